//! The expressions of a stated event, with their names resolved. They can do nothing but compute.

use crate::words::worded;

worded! {
    /// What an expression may read of a knight, besides his rolls, his score and the event's own fields.
    pub enum Trait {
        Level = "level",
        Thac0 = "thac0",
        Ac = "ac",
        Hp = "hp",
        ToHit = "to_hit",
        Fc = "fc",
        Honour = "honour",
        Birth = "birth",
        Need = "need",
    }
}

/// What a name stands for. Rolls, fields and numbers go by their place in the event's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Roll(usize),
    Trait(Trait),
    Field(usize),
    Score,
    Round,
    Number(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    Less,
    And,
    Or,
}

/// True is 1 and false is 0. Any number but 0 holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(i64),
    Read {
        term: Term,
        of_foe: bool,
    },
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// The condition, the value if it holds, and the value if it does not.
    If(Box<[Self; 3]>),
}

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It reads something that is not known yet.
    Unknown {
        term: Term,
        of_foe: bool,
    },
    DividesByZero,
    TooLarge,
}

impl Formula {
    /// `read` gives a term's value, for the knight or for his foe. Nothing is read that the value does not need.
    pub fn value(&self, read: &mut impl FnMut(Term, bool) -> Option<i64>) -> Result<i64, Halt> {
        let (operator, [left, right]) = match self {
            Self::Constant(value) => return Ok(*value),
            &Self::Read { term, of_foe } => return read(term, of_foe).ok_or(Halt::Unknown { term, of_foe }),
            Self::Not(inner) => return Ok((inner.value(read)? == 0).into()),
            Self::If(parts) => return parts[if parts[0].value(read)? == 0 { 2 } else { 1 }].value(read),
            Self::Binary(operator, parts) => (*operator, &**parts),
        };
        let left = left.value(read)?;
        if (operator == Operator::And && left == 0) || (operator == Operator::Or && left != 0) {
            return Ok(left);
        }
        let right = right.value(read)?;
        let value = match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide if right == 0 => return Err(Halt::DividesByZero),
            Operator::Divide => {
                let is_rounded_up = || left % right != 0 && (left < 0) != (right < 0);
                left.checked_div(right).map(|quotient| quotient - i64::from(is_rounded_up()))
            }
            Operator::Equal => Some((left == right).into()),
            Operator::Less => Some((left < right).into()),
            Operator::And | Operator::Or => Some(right),
        };
        value.ok_or(Halt::TooLarge)
    }

    /// Visits the formula and every part of it.
    pub fn each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let parts: &[Self] = match self {
            Self::Constant(_) | Self::Read { .. } => &[],
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Binary(_, parts) => &parts[..],
            Self::If(parts) => &parts[..],
        };
        parts.iter().for_each(|part| part.each_part(visit));
    }
}

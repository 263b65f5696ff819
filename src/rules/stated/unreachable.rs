//! Proves that a row can never apply, whoever the knights are.
//!
//! # Method
//! A row applies when its `when` holds and no earlier one does. Each way for that to be so is a set of linear
//! inequalities over the rolls and the knights' numbers, and a linear program tells whether the set has a solution.
//! Whatever is not linear is taken to be any number at all, and so is a named number of 0, which is how a row is
//! switched off. So a row that can apply is never refused, though one that cannot may be missed.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::definition::Definition;
use super::formula::{Formula, Operator, Term, Trait};
use crate::solve::Numbering;

/// The most linear programs that are tried for one row.
const MOST_TRIES: usize = 2000;

pub enum Cause {
    Itself,
    EarlierRows,
}

/// Why row `number` can never apply. None if it may.
pub fn cause(definition: &Definition, number: usize) -> Option<Cause> {
    let always = Formula::Constant(1);
    let when = |row: usize| definition.rows[row].when.as_ref().map_or(&always, |when| &when.formula);
    let is_possible = |goals: Vec<_>| {
        Search { definition, unknowns: Numbering::default(), known: Vec::new(), tries: 0 }.is_possible(goals)
    };
    if !is_possible(vec![(when(number), true)]) {
        return Some(Cause::Itself);
    }
    (!is_possible((0..=number).map(|row| (when(row), row == number)).collect())).then_some(Cause::EarlierRows)
}

/// A constant, and then a factor for each unknown by its number.
type Linear = (f64, Vec<(usize, f64)>);

struct Search<'a> {
    definition: &'a Definition,
    unknowns: Numbering<&'a Formula>,
    /// Each of these is at least 0.
    known: Vec<Linear>,
    tries: usize,
}

impl<'a> Search<'a> {
    /// Whether each of `goals` can hold or fail, as it asks, given what is known.
    fn is_possible(&mut self, mut goals: Vec<(&'a Formula, bool)>) -> bool {
        let Some((goal, holds)) = goals.pop() else { return true };
        let mut with =
            |search: &mut Self, more: &[(&'a Formula, bool)]| search.is_possible([&goals, more].concat());
        let (difference, is_zero) = match goal {
            Formula::Not(inner) => return with(self, &[(inner, !holds)]),
            Formula::If(parts) => {
                let [test, yes, no] = &**parts;
                return with(self, &[(yes, holds), (test, true)])
                    || with(self, &[(no, holds), (test, false)]);
            }
            Formula::Binary(operator @ (Operator::And | Operator::Or), parts) => {
                let both = [(&parts[0], holds), (&parts[1], holds)];
                let needs_both = (*operator == Operator::And) == holds;
                return if needs_both {
                    with(self, &both)
                } else {
                    with(self, &both[..1]) || with(self, &both[1..])
                };
            }
            Formula::Binary(Operator::Less, parts) => {
                let gap = self.difference(&parts[1], &parts[0]);
                return self.given(&[if holds { shifted(gap, -1.0) } else { scaled(gap, -1.0) }], &mut with);
            }
            Formula::Binary(Operator::Equal, parts) => (self.difference(&parts[0], &parts[1]), holds),
            number => (self.linear(number), !holds),
        };
        let either_way = [difference.clone(), scaled(difference, -1.0)];
        if is_zero {
            return self.given(&either_way, &mut with);
        }
        either_way.into_iter().any(|gap| self.given(&[shifted(gap, -1.0)], &mut with))
    }

    /// Whether the `rest` of the goals are possible once each of `facts` is at least 0.
    fn given(
        &mut self,
        facts: &[Linear],
        rest: &mut impl FnMut(&mut Self, &[(&'a Formula, bool)]) -> bool,
    ) -> bool {
        self.known.extend_from_slice(facts);
        self.tries += 1;
        let is_possible = self.tries > MOST_TRIES || (self.has_solution() && rest(self, &[]));
        self.known.truncate(self.known.len() - facts.len());
        is_possible
    }

    fn has_solution(&self) -> bool {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let unknowns: Vec<_> =
            self.unknowns.iter().map(|own| problem.add_var(0.0, self.bounds(own))).collect();
        for (constant, factors) in &self.known {
            let mut summed = vec![0.0; unknowns.len()];
            factors.iter().for_each(|&(unknown, factor)| summed[unknown] += factor);
            let terms: Vec<_> =
                unknowns.iter().copied().zip(summed).filter(|&(_, factor)| factor != 0.0).collect();
            if !terms.is_empty() {
                problem.add_constraint(&terms[..], ComparisonOp::Ge, -constant);
            } else if *constant < 0.0 {
                return false;
            }
        }
        !matches!(problem.solve(), Err(microlp::Error::Infeasible))
    }

    fn bounds(&self, unknown: &Formula) -> (f64, f64) {
        let (least, most) = match unknown {
            Formula::Read { term: Term::Roll(roll), .. } => {
                let totals = Vec::from_iter(self.definition.rolls[*roll].1.chances().map(|(total, _)| total));
                (totals[0], totals[totals.len() - 1])
            }
            Formula::Read { term: Term::Round, .. } => (1, self.definition.rounds),
            Formula::Read { term: Term::Trait(Trait::Birth), .. } => (0, 3),
            _ => return (f64::NEG_INFINITY, f64::INFINITY),
        };
        (least.into(), most.into())
    }

    fn difference(&mut self, left: &'a Formula, right: &'a Formula) -> Linear {
        sum(self.linear(left), scaled(self.linear(right), -1.0))
    }

    fn linear(&mut self, formula: &'a Formula) -> Linear {
        let number = |term| {
            if let Term::Number(at) = term { Some(self.definition.numbers[at].1.into()) } else { None }
        };
        let constant =
            |formula: &Formula| formula.value(&mut |term, _| number(term).filter(|&own| own != 0)).ok();
        if let Some(value) = constant(formula) {
            return (value as f64, Vec::new());
        }
        if let Formula::Binary(operator, parts) = formula {
            match (operator, constant(&parts[0]), constant(&parts[1])) {
                (Operator::Add, ..) => return sum(self.linear(&parts[0]), self.linear(&parts[1])),
                (Operator::Subtract, ..) => return self.difference(&parts[0], &parts[1]),
                (Operator::Multiply, Some(factor), _) => {
                    return scaled(self.linear(&parts[1]), factor as f64);
                }
                (Operator::Multiply, _, Some(factor)) => {
                    return scaled(self.linear(&parts[0]), factor as f64);
                }
                _ => {}
            }
        }
        (0.0, vec![(self.unknowns.insert_full(formula).0, 1.0)])
    }
}

fn sum(left: Linear, right: Linear) -> Linear {
    (left.0 + right.0, [left.1, right.1].concat())
}

fn shifted(linear: Linear, by: f64) -> Linear {
    (linear.0 + by, linear.1)
}

fn scaled(linear: Linear, by: f64) -> Linear {
    (linear.0 * by, linear.1.into_iter().map(|(unknown, factor)| (unknown, factor * by)).collect())
}

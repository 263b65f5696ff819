//! What a rules file says of a stated event's matches.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value as Json;

use super::formula::{Formula, Term};
use crate::dice::Expression;
use crate::game::Outcome;
use crate::name::Name;
use crate::rules::key::{Domain, Key, Keyed, Rule, keys};
use crate::words::worded;

pub const KEYS: &[Key<Definition>] = keys! {
    rounds: i32 [1, 100],
    first_to: i32 [0, 10_000],
    tie_break: TieBreak,
};

/// The bounds of a field's blank value, and of a number.
const BOUNDS: [i32; 2] = [-10_000, 10_000];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Definition {
    pub rounds: i32,
    /// 0 means that no score ends a match.
    pub first_to: i32,
    pub tie_break: TieBreak,
    pub rolls: Vec<(Name, Expression)>,
    /// Each with its value when blank.
    pub fields: Vec<(Name, i32)>,
    pub numbers: Vec<(Name, i32)>,
    pub rows: Arc<Vec<Row>>,
    pub origin: Origin,
}

worded! {
    #[derive(Default)]
    pub enum TieBreak {
        #[default]
        ExtraRounds = "extra_rounds",
        Lots = "lots",
    }
}

/// One thing that a knight's round may come to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row {
    pub when: Option<Written>,
    pub score: Option<Written>,
    pub wins: bool,
    pub loses: bool,
    pub say: Option<String>,
    pub mark: Option<Outcome>,
    pub origin: Origin,
}

/// An expression, as it was typed and as it was understood.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Written {
    pub text: String,
    pub formula: Formula,
}

/// The file and the line, for a fault that shows only when knights meet. Rules are equal whatever their origins.
#[derive(Clone, Debug, Default)]
pub struct Origin(pub String);

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Definition {
    /// Each term that an expression reads, and whether it is the foe's.
    pub fn reads(&self) -> Vec<(Term, bool)> {
        let mut reads = Vec::new();
        for written in self.rows.iter().flat_map(|row| [&row.when, &row.score]).flatten() {
            written.formula.each_part(&mut |part| {
                if let &Formula::Read { term, of_foe } = part {
                    reads.push((term, of_foe));
                }
            });
        }
        reads.sort_unstable();
        reads.dedup();
        reads
    }

    /// Each mark once, in the order of the rows.
    pub fn marks(&self) -> Vec<Outcome> {
        let mut marks = Vec::new();
        for mark in self.rows.iter().filter_map(|row| row.mark) {
            marks.extend((!marks.contains(&mark)).then_some(mark));
        }
        marks
    }

    /// Its keys, in the order of a rules file.
    pub fn keys(&self) -> Vec<String> {
        let rolls = self.rolls.iter().map(|(name, _)| format!("rolls.{name}"));
        let fields = self.fields.iter().map(|(name, _)| format!("fields.{name}"));
        let numbers = self.numbers.iter().map(|(name, _)| format!("numbers.{name}"));
        KEYS.iter().map(|key| key.name.to_owned()).chain(rolls).chain(fields).chain(numbers).collect()
    }
}

/// The dice of a roll. 0 and 1 are allowed, so that a roll can be switched off.
fn dice(text: &str) -> Result<Expression, String> {
    match Expression::parse(text)? {
        Expression { count: 0, plus: flat @ 2.., .. } => {
            Err(format!("{flat} is no die; write \"d{flat}\", or put a fixed number in `numbers`"))
        }
        dice => Ok(dice),
    }
}

/// Where the key `list.name` is in `entries`.
fn place<T>(entries: &[(Name, T)], list: &str, key: &str) -> Option<usize> {
    let name = key.strip_prefix(list)?;
    entries.iter().position(|(own, _)| own.as_str() == name)
}

impl Keyed for Definition {
    fn domain(&self, key: &str) -> Option<Domain> {
        let whole = place(&self.fields, "fields.", key).or(place(&self.numbers, "numbers.", key));
        (Key::find(KEYS, key).map(|key| (key.domain)())).or(whole.map(|_| i32::domain(BOUNDS))).or(place(
            &self.rolls,
            "rolls.",
            key,
        )
        .map(|_| Domain::Text))
    }

    fn get(&self, key: &str) -> Option<Json> {
        (Key::find(KEYS, key).map(|key| (key.get)(self)))
            .or(place(&self.rolls, "rolls.", key).map(|at| self.rolls[at].1.write()))
            .or(place(&self.fields, "fields.", key).map(|at| self.fields[at].1.into()))
            .or(place(&self.numbers, "numbers.", key).map(|at| self.numbers[at].1.into()))
    }

    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
        if let Some(at) = place(&self.rolls, "rolls.", key) {
            return Some(dice(text).map(|dice| self.rolls[at].1 = dice));
        }
        let whole = match (place(&self.fields, "fields.", key), place(&self.numbers, "numbers.", key)) {
            (Some(at), _) => &mut self.fields[at].1,
            (_, Some(at)) => &mut self.numbers[at].1,
            _ => return Some((Key::find(KEYS, key)?.set)(self, text)),
        };
        Some(i32::read(text, BOUNDS).map(|value| *whole = value))
    }
}

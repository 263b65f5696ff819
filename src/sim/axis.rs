//! Reading a sweep's axis: `a.thac0=1..20`, `Sir Odo.birth=common,king`, `rules.melee.mercy=0..1:0.25`.

use serde_json::Value as Json;

use super::Scenario;
use super::table::{Axis, ScenarioKind};
use crate::game::{Game, KnightId};
use crate::knight::Key;
use crate::rules::{Domain, Rules};
use crate::sheet::number;
use crate::value::{Value, Values};
use crate::words::{fold, thousands};

pub const MOST_CELLS: u64 = 10_000_000;

/// A knight's field or a rule: something that can be varied.
#[derive(Clone, Debug)]
pub enum Target {
    Field(KnightId, Key),
    Rule(&'static str),
}

impl Target {
    /// Reads `a.FIELD`, `b.FIELD`, `NAME.FIELD` or `rules.KEY`.
    pub fn parse(name: &str, scenario: &Scenario) -> Result<Self, String> {
        if let Some((_, key)) = name.split_once('.').filter(|(head, _)| fold(head) == "rules") {
            return scenario.rules.key(key).map(Self::Rule);
        }
        let knight = |owner: &str| match (scenario.kind, owner.trim()) {
            (ScenarioKind::Match, "a" | "A") => Ok(0),
            (ScenarioKind::Match, "b" | "B") => Ok(1),
            _ => scenario.roster.find(owner),
        };
        let vocabulary = scenario.rules.vocabulary();
        // A name may hold dots, and so may a field.
        let cuts: Vec<_> =
            name.rmatch_indices('.').take(2).map(|(dot, _)| (&name[..dot], &name[dot + 1..])).collect();
        let owned = cuts.iter().find_map(|&(owner, key)| Some((knight(owner).ok()?, key)));
        let Some((knight, key)) = owned else {
            let first = if scenario.kind == ScenarioKind::Match { "a.FIELD, b.FIELD" } else { "NAME.FIELD" };
            let has_field = cuts.iter().rev().find(|(_, key)| vocabulary.key(key).is_ok());
            return Err(match (scenario.rules.key(name), has_field) {
                (Ok(key), _) => format!("a rule's axis starts with `rules.`; did you mean `rules.{key}`?"),
                (_, Some((owner, _))) => knight(owner).err().unwrap_or_default(),
                _ => format!("an axis is {first} or rules.KEY"),
            });
        };
        let (key, game) = (vocabulary.key(key)?, scenario.rules.game());
        match key.game() {
            Some(other) if !vocabulary.uses(key) => Err(format!(
                "`{key}` is a field of {}, and this is {}; use --rules {other}",
                other.title(),
                game.title()
            )),
            _ => Ok(Self::Field(knight, key)),
        }
    }

    /// The game that an axis belongs to, if its name alone tells.
    pub fn game(axis: &str) -> Option<Game> {
        let name = axis.split_once('=').map_or(axis, |(name, _)| name);
        match name.split_once('.') {
            Some((head, key)) if fold(head) == "rules" => Rules::game_of(key),
            _ => Key::parse(name.rsplit('.').next()?).ok()?.game(),
        }
    }

    /// Checks one value, and gives it its natural type.
    pub fn value(&self, text: &str, rules: &Rules) -> Result<Value, String> {
        let key = match self {
            Self::Field(_, key) => return key.value(text),
            Self::Rule(key) if rules.domain(key) == Some(Domain::Table) => {
                return Err("a table cannot be an axis; give each its own rules file".into());
            }
            Self::Rule(key) => key,
        };
        let mut rules = rules.clone();
        rules.set(key, text)?;
        rules.check().map_err(|error| error.to_string())?;
        Ok(match rules.get(key).unwrap_or_default() {
            Json::Bool(flag) => Value::Flag(flag),
            Json::Number(number) => {
                number.as_i64().map_or(Value::Real(number.as_f64().unwrap_or(0.0)), Value::Whole)
            }
            Json::String(word) => Value::Text(word),
            _ => Value::Text(text.trim().into()),
        })
    }

    pub fn set(&self, value: &Value, scenario: &mut Scenario) -> Result<(), String> {
        match self {
            Self::Field(knight, key) => scenario.roster.knight_mut(*knight).set_value(key, value),
            Self::Rule(key) => scenario.rules.set(key, &value.to_string()),
        }
    }

    /// The axis called `name` over `values`: a range, or a list that may hold ranges.
    pub fn axis(&self, name: &str, values: &str, rules: &Rules) -> Result<Axis, String> {
        let read = |text: &str| self.value(text, rules);
        let values = if values.contains("..") && !values.contains(',') {
            range(values, read)
        } else {
            list(values, read)
        }?;
        let (knight, key) = match self {
            Self::Field(knight, key) => (Some(*knight), key.to_string()),
            Self::Rule(key) => (None, (*key).to_owned()),
        };
        Ok(Axis { name: name.trim().into(), knight, key, values })
    }
}

fn range(text: &str, read: impl Fn(&str) -> Result<Value, String>) -> Result<Values, String> {
    let (from, rest) = text.split_once("..").unwrap_or((text, text));
    let (to, step) =
        rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    let (first, last) = (read(from)?, read(to)?);
    let (Some(from), Some(to)) = (first.number(), last.number()) else {
        return Err(format!("only numbers make a range; list the values, as `{first},{last}`"));
    };
    let step = number::real(step).or_else(|fault| number::chance(step).map_err(|_| fault))?.abs();
    let whole_at = |scale: i64| {
        let scaled = [from, to, step].map(|number| number * scale as f64);
        let whole = scaled.iter().all(|number| (number - number.round()).abs() < 1e-7 && number.abs() < 1e15);
        (whole && scaled[2].round() >= 1.0).then(|| (scaled.map(|number| number.round() as i64), scale))
    };
    let Some(([from, to, step], scale)) = (0..=9).find_map(|places| whole_at(10_i64.pow(places))) else {
        return Err("the step must be above 0, and no number have over nine decimals; try `0..1:0.25`".into());
    };
    let (count, step) = (from.abs_diff(to) / step as u64 + 1, if to < from { -step } else { step });
    if count > MOST_CELLS {
        return Err(format!(
            "that is {} values; a sweep may have {} cells",
            thousands(count),
            thousands(MOST_CELLS)
        ));
    }
    let count = count as usize;
    let reals = Values::RealRange { from, step, count, scale };
    // The ends are in bounds, so the second value shows whether the step suits the field.
    read(&reals.get(1.min(count - 1)).to_string())?;
    Ok(match first {
        Value::Whole(from) => Values::WholeRange { from, step: step / scale, count },
        _ => reals,
    })
}

fn list(text: &str, read: impl Fn(&str) -> Result<Value, String>) -> Result<Values, String> {
    /// A list is kept whole in the result's metadata.
    const MOST_LISTED: usize = 10_000;
    let mut values: Vec<Value> = Vec::new();
    for item in text.split(',') {
        if item.trim().is_empty() {
            return Err("a value is missing; write `1..20`, `0..1:0.25` or a list such as `5,10,20`".into());
        } else if item.contains("..") {
            let range = range(item, &read)?;
            values.extend((0..range.len().min(MOST_LISTED + 1)).map(|at| range.get(at)));
        } else {
            values.push(read(item).map_err(|fault| dashed_range(item).unwrap_or(fault))?);
        }
        if values.len() > MOST_LISTED {
            return Err(format!("a list may hold {} values; use one range", thousands(MOST_LISTED as u64)));
        }
    }
    if let Some((_, twice)) = values.iter().enumerate().find(|&(at, value)| values[..at].contains(value)) {
        return Err(format!("`{twice}` is listed twice; keep one"));
    }
    Ok(match values[0] {
        Value::Flag(_) => Values::Flags(values.iter().map(|value| *value == Value::Flag(true)).collect()),
        Value::Whole(_) => {
            Values::Wholes(values.iter().filter_map(Value::number).map(|whole| whole as i64).collect())
        }
        Value::Real(_) => Values::Reals(values.iter().filter_map(Value::number).collect()),
        Value::Text(_) => Values::Texts(values.iter().map(Value::to_string).collect()),
    })
}

/// The advice for a range that is written as `1-20`.
fn dashed_range(text: &str) -> Option<String> {
    let (from, to) = text.trim().rsplit_once(['-', '–'])?;
    let are_numbers = number::real(from).is_ok() && number::real(to).is_ok();
    are_numbers.then(|| format!("write a range with two dots, as `{}..{}`", from.trim(), to.trim()))
}

//! A change to the rules, as something to try.

use std::fmt;

use serde_json::Value as Json;

use crate::rules::Rules;
use crate::sim::Scenario;
use crate::words::list;

/// Some keys, each with its new value as `--set` takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change(pub Vec<(String, String)>);

impl Change {
    pub fn of(key: &str, value: impl ToString) -> Self {
        Self(vec![(key.to_owned(), value.to_string())])
    }

    /// The change that turns `before` into `after`. A key that `after` lacks is left out.
    pub fn between(before: &Rules, after: &Rules) -> Self {
        let differing = after.keys().into_iter().filter(|key| before.get(key) != after.get(key));
        Self(differing.map(|key| (key.to_string(), written(after.get(key).unwrap_or_default()))).collect())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    /// Both changes together, unless they set the same key.
    pub(super) fn with(&self, other: &Self) -> Option<Self> {
        let overlaps = other.keys().any(|key| self.keys().any(|own| own == key));
        (!overlaps).then(|| Self([&self.0[..], &other.0].concat()))
    }

    /// The scenario under the changed rules, unless they are out of range or no different.
    pub fn applied(&self, scenario: &Scenario) -> Option<Scenario> {
        let rules =
            self.0.iter().try_fold(scenario.rules.clone(), |rules, (key, value)| rules.with(key, value));
        Some(Scenario { rules: rules.ok().filter(|rules| *rules != scenario.rules)?, ..scenario.clone() })
    }

    /// How far it departs from `rules`. Each key counts 1, and up to a half more for how far it moves.
    pub(super) fn size(&self, rules: &Rules) -> f64 {
        let distance = |(key, value): &(String, String)| {
            let numbers = rules.get(key).and_then(|old| old.as_f64()).zip(value.parse::<f64>().ok());
            numbers.map_or(1.0, |(old, new)| (new - old).abs() / (old.abs() + new.abs()).max(1e-9))
        };
        self.0.iter().map(|setting| 1.0 + distance(setting) / 2.0).sum()
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&list(&each, "and"))
    }
}

/// A rule's value as `--set` takes it. A table is too long for that, and is only mentioned.
pub fn written(value: Json) -> String {
    match value {
        Json::String(table) if table.contains('\n') => "(another table)".into(),
        Json::String(word) => word,
        Json::Array(names) => names.iter().filter_map(Json::as_str).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

//! A change to the rules, as something to try.

use std::fmt;

use serde_json::Value as Json;

use crate::rules::Rules;
use crate::sim::Scenario;
use crate::words::list;

/// Some keys, each with its new value as `--set` takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change(pub Vec<(&'static str, String)>);

impl Change {
    pub fn of(key: &'static str, value: impl ToString) -> Self {
        Self::default().and(key, value)
    }

    pub fn and(mut self, key: &'static str, value: impl ToString) -> Self {
        self.0.push((key, value.to_string()));
        self
    }

    /// What makes `after` of `before`. Both are of one game.
    pub fn between(before: &Rules, after: &Rules) -> Self {
        let differing = after.keys().into_iter().filter(|key| before.get(key) != after.get(key));
        Self(differing.map(|key| (key, written(after.get(key).unwrap_or_default()))).collect())
    }

    /// The contest under the changed rules, unless they are out of range or no different.
    pub fn applied(&self, scenario: &Scenario) -> Option<Scenario> {
        let rules =
            self.0.iter().try_fold(scenario.rules.clone(), |rules, (key, value)| rules.with(key, value));
        Some(Scenario { rules: rules.ok().filter(|rules| *rules != scenario.rules)?, ..scenario.clone() })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.write_str(&list(&each, "and"))
    }
}

/// A rule's value, short enough for a sentence.
pub(super) fn written(value: Json) -> String {
    match value {
        Json::String(table) if table.contains('\n') => "(another table)".into(),
        Json::String(word) => word,
        Json::Array(names) => names.iter().filter_map(Json::as_str).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

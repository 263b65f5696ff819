//! What a result held fixed: the knights' fields, the rules that were changed, and the state of play.

use serde_json::Value as Json;

use crate::game::KnightId;
use crate::output::{label, rule_name};
use crate::rules::Rules;
use crate::sim::table::Run;
use crate::words::list_some;

/// The most changed rules that are named.
const MOST_RULES: usize = 4;

/// `Sir Odo (THAC0 11, AC 2)`: a knight with the fields that he states and that no axis varies.
pub fn knight(run: &Run, knight: KnightId) -> String {
    let is_varied = |key: &str| run.axes.iter().any(|axis| axis.knight == Some(knight) && axis.key == key);
    let is_played =
        |key: &str| key.split_once('.').is_none_or(|(event, _)| run.event.as_deref() == Some(event));
    let fields = run.knights[usize::from(knight)].iter();
    let fields = fields.filter(|(key, _)| {
        !["name", "events", "player"].contains(&key.as_str()) && !is_varied(key) && is_played(key)
    });
    let fields: Vec<String> =
        fields.map(|(key, value)| format!("{} {}", label::field(key), text(value))).collect();
    match fields.is_empty() {
        true => run.name(knight).to_owned(),
        false => format!("{} ({})", run.name(knight), fields.join(", ").replace('_', " ")),
    }
}

/// A sentence on the rules, and one on the draw and the results if there were any. A CSV file says nothing of these.
pub fn settings(run: &Run) -> Vec<String> {
    let Some(game) = run.game().filter(|_| !run.version.is_empty()) else { return Vec::new() };
    let standard = Rules::standard(game);
    let is_varied = |key: &str| run.axes.iter().any(|axis| axis.knight.is_none() && axis.key == key);
    let changed = standard.keys().into_iter().filter(|key| !is_varied(key)).filter_map(|key| {
        let value = run
            .rules
            .pointer(&format!("/{}", key.replace('.', "/")))
            .filter(|own| standard.get(key).as_ref() != Some(own))?;
        Some(match text(value) {
            table if table.contains('\n') => format!("{} to another", rule_name::named(key)),
            value => rule_name::setting(key, &value),
        })
    });
    let changed: Vec<String> = changed.collect();
    let has_own_events =
        run.rules.get("events").and_then(Json::as_object).is_some_and(|events| !events.is_empty());
    let rules = match changed.is_empty() {
        true if has_own_events => None,
        true if run.axes.iter().any(|axis| axis.knight.is_none()) => {
            Some("The other rules are standard".to_owned())
        }
        true => Some("The rules are standard".to_owned()),
        false => Some(format!("The rules set {}", list_some(changed.into_iter(), MOST_RULES, "and"))),
    };
    let state = (!run.held_to.is_null()).then(|| "It plays on from the draw and results given".to_owned());
    rules.into_iter().chain(state).collect()
}

fn text(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
        Json::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

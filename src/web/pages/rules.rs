//! House rules: a control for every rule.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use crate::game::Event;
use crate::output::label;
use crate::rules::{Domain, Setting};
use crate::web::views::trial::Trial;
use crate::web::visit::Visit;
use crate::{Error, Result};

pub fn view(visit: &Visit) -> Result<Json> {
    let trial = Trial::of(visit)?;
    let mut sections: IndexMap<String, Vec<Json>> = IndexMap::new();
    for setting in trial.rules.settings() {
        let key = setting.key.to_string();
        let saved = trial.base.get(&key).unwrap_or_default();
        let asked = visit.question.get(&format!("rule.{key}"));
        if setting.in_use || asked.is_some() {
            let mut control = control(&setting, &saved);
            control["value"] = asked.map_or_else(|| typed(&saved), str::to_owned).into();
            control["fault"] = json!(trial.faults.get(&key));
            sections.entry(section(&key)).or_default().push(control);
        }
    }
    let sections: Vec<Json> =
        sections.into_iter().map(|(title, rules)| json!({ "title": title, "rules": rules })).collect();
    Ok(json!({ "sections": sections, "comparison": trial.comparison(visit)?, "trial": trial.summary() }))
}

pub fn adopt(visit: &Visit) -> Result<String> {
    let trial = Trial::of(visit)?;
    if trial.is_faulty() {
        return Err(Error::input("the rules on trial have a fault; mend what is marked"));
    }
    visit.apply(&trial.action())
}

fn section(key: &str) -> String {
    match key.trim_start_matches("events.").split_once('.') {
        None => "The whole tournament".to_owned(),
        Some(("blank", _)) => "What a blank field means".to_owned(),
        Some((head, _)) => {
            Event::read(head).map_or_else(|_| label::capital(head), |event| label::event(event).to_owned())
        }
    }
}

/// A rule's value as its control holds it.
fn typed(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(", "),
        Json::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

fn control(setting: &Setting, saved: &Json) -> Json {
    let number = |least: f64, most: f64, step: f64| {
        let slider = window(saved.as_f64().unwrap_or_default(), least, most);
        json!({ "kind": "number", "bounds": [least, most], "slider": slider, "step": step })
    };
    let mut control = match &setting.domain {
        &Domain::Whole { least, most } if setting.key.ends_with(".best_of") => {
            number(least.into(), most.into(), 2.0)
        }
        &Domain::Whole { least, most } => number(least.into(), most.into(), 1.0),
        &Domain::Real { least, most } => number(least, most, if most <= 1.0 { 0.01 } else { 0.1 }),
        Domain::Flag => json!({ "kind": "choice", "choices": [["true", "yes"], ["false", "no"]] }),
        Domain::Words(words) => {
            let choices: Vec<_> = words.iter().map(|word| (word, word.replace('_', " "))).collect();
            // Some of these take names as well, which a list could not show.
            let is_listed = words.contains(&typed(saved).as_str()) && !setting.about.contains("names");
            json!({ "kind": if is_listed { "choice" } else { "text" }, "choices": choices })
        }
        Domain::Text => json!({ "kind": "text", "choices": [] }),
        Domain::Table => json!({ "kind": "table" }),
    };
    control["key"] = json!(setting.key);
    control["about"] = label::capital(setting.about).into();
    control["ruling"] = setting.ruling.into();
    control["saved"] = typed(saved).into();
    control
}

/// The stretch of a rule's range that is worth sliding over, given its value.
pub(super) fn window(value: f64, least: f64, most: f64) -> [f64; 2] {
    let reach = value.abs().max(6.0).ceil();
    [
        (value - reach).floor().max(if value > 0.0 { least.max(0.0) } else { least }),
        (value + reach).ceil().min(most),
    ]
}

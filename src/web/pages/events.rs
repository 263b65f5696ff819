//! House rules: the editor for stated events.

use serde_json::{Value as Json, json};

use crate::Result;
use crate::output::label;
use crate::rules::stated::{READY_MADE, ReadyMade};
use crate::web::views::trial::Trial;
use crate::web::visit::Visit;

const FEWEST_LINES: usize = 12;

pub fn view(visit: &Visit) -> Result<Json> {
    let trial = Trial::of(visit)?;
    let count = (trial.events.lines().count() + 2).max(FEWEST_LINES);
    let is_wrong = |line| trial.event_faults.iter().any(|fault| fault.line == Some(line));
    let added = |event: &ReadyMade| {
        let text = format!("{}\n\n{}", trial.events.trim_end(), event.text).trim_start().to_owned();
        let title = label::capital(&event.name.replace('_', " "));
        json!({ "title": title, "summary": event.summary(), "query": trial.query_with([("events".to_owned(), text)]) })
    };
    // An event that takes the place of one which is stated already cannot be added beside it.
    let is_free = |event: &&ReadyMade| {
        let heading = event.text.lines().find(|line| line.starts_with("[events."));
        heading.is_some_and(|heading| !trial.events.contains(heading))
    };
    let ready_made: Vec<Json> = READY_MADE.iter().filter(is_free).map(added).collect();
    Ok(json!({
        "text": trial.events,
        "saved": trial.saved_events,
        "lines": (1..=count).map(is_wrong).collect::<Vec<_>>(),
        "faults": trial.event_faults,
        "ready_made": ready_made,
        "comparison": trial.comparison(visit)?,
        "trial": trial.summary(),
    }))
}

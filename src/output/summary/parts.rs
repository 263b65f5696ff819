//! What the pages of one result and of a sweep share.

use indexmap::IndexMap;

use crate::game::Event;
use crate::output::label;
use crate::output::number::Digits;
use crate::sim::table::{ResultRow, Run, ScenarioKind};

pub fn by_event(rows: &[ResultRow]) -> IndexMap<Event, Vec<&ResultRow>> {
    let mut events = IndexMap::<Event, Vec<&ResultRow>>::new();
    rows.iter().for_each(|row| events.entry(row.event).or_default().push(row));
    events
}

/// `Planchet joust`, and in a match who meets whom.
pub fn title(run: &Run, event: Event) -> String {
    let event = match run.game() {
        Some(game) if event != Event::All => {
            format!("{} {}", game.title(), label::event(event).to_lowercase())
        }
        _ => label::event(event).to_owned(),
    };
    match run.scenario {
        ScenarioKind::Match => format!("{event}: {} against {}", run.name(0), run.name(1)),
        ScenarioKind::Tournament => event,
    }
}

/// One more digit than the estimate beside it, to show how near that came.
pub fn exact(digits: Digits, row: &ResultRow) -> String {
    Digits((digits.0 + 1).max(2)).exact(row).unwrap_or_default()
}

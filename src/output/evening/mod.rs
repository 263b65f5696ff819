//! An evening in words: what an action did, what comes next, and where everything stands.

mod changes;
mod json;
mod next;
mod standings;

pub use changes::{confirmation, undone};
pub use json::json;
pub use next::next_up;
#[cfg(feature = "web")]
pub use standings::{condition, is_worth_listing};

use super::Page;
use super::board::Reader;
use crate::Result;
use crate::evening::Evening;
use crate::game::Event;

/// The next matches and then every event, or `only` one. The players are shown no odds and no statistics.
pub fn page(evening: &Evening, only: Option<Event>, reader: Reader) -> Result<Page> {
    let (status, mut page) = (evening.status(), Page::default());
    page.heading(format!("{} ({})", status.title, status.game.title()).trim_start());
    next::write(&mut page, evening, &status, only, reader)?;
    let endurance = if reader == Reader::GameMaster { evening.endurance() } else { &[] };
    for event in status.events.iter().filter(|own| only.is_none_or(|only| only.includes(own.event))) {
        standings::write(&mut page, &status, event, endurance);
    }
    standings::honour(&mut page, &status);
    standings::earnings(&mut page, &status);
    Ok(page)
}

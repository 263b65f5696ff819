//! An evening of Planchet, whose three events each go their own way.

mod groups;
mod joust;
mod knockout;
mod melee;
mod round;
mod sword;

pub use round::{due, lots, next_round};
#[cfg(feature = "pdf")]
pub use {
    joust::{is_grouped, seeded},
    knockout::SOMEBODY,
};

use super::fact::Entry;
use super::{PlayState, Progress};
use crate::game::{Event, Game, KnightId};
use crate::knight::Roster;
use crate::planchet::Tournament;
use crate::{Error, Result};

/// Holds each event that is played to the evening, and tells where it stands.
pub fn apply(tournament: &mut Tournament, state: &PlayState, roster: &Roster) -> Result<Vec<Progress>> {
    let entries = state.entries(roster, Game::Planchet)?;
    let of = |event: Event| {
        let enters = |&knight: &KnightId| roster.knight(knight).enters(event);
        let own = |entry: &&Entry| entry.row.event.includes(event);
        let own = entries.iter().filter(own).filter(|entry| entry.fact.knights().iter().all(enters));
        own.copied().collect::<Vec<_>>()
    };
    let events = [
        tournament.sword.as_mut().map(|event| sword::apply(event, &of(Event::Sword))),
        tournament.joust.as_mut().map(|event| joust::apply(event, &of(Event::Joust))),
        tournament.melee.as_mut().map(|event| melee::apply(event, &of(Event::Melee))),
    ];
    let faults = events.iter().flatten().filter_map(|event| event.as_ref().err());
    Error::unless_empty(faults.map(Error::to_string).collect())?;
    let mut events: Vec<Progress> = events.into_iter().flatten().flatten().collect();
    if events.len() == Game::Planchet.events().len() {
        let mut all = Progress::new(Event::All, &roster.ids().collect::<Vec<_>>());
        all.out.extend(all.entrants.iter().filter(|&&knight| !events.iter().any(|own| own.can_win(knight))));
        all.finished = events.iter().all(|event| event.finished);
        events.push(all);
    }
    Ok(events)
}

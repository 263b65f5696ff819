//! Who wins when two entrants of an event meet.

use crate::game::{Event, KnightId};
use crate::sim::Tournament;

/// The exact chance that the first, who is the challenger if there is one, wins a match that must have a
/// winner. None for an event that is not played, or is not made of matches.
pub fn chance(tournament: &Tournament, event: Event, knights: [KnightId; 2]) -> Option<f64> {
    let solved = match (tournament, event) {
        (Tournament::Planchet(own), Event::Sword) => own.sword.as_ref()?.matches.get(knights),
        (Tournament::Planchet(own), Event::Joust) => own.joust.as_ref()?.knockout_matches.get(knights),
        (Tournament::Vionhous(own), Event::Joust) => &own.jousts.as_ref()?.matches.get(knights).solved,
        (Tournament::Vionhous(own), Event::Duel) => &own.duels.as_ref()?.matches.get(knights).solved,
        _ => return None,
    };
    Some(solved.endings.win())
}

//! Who wins when two entrants of an event meet.

use crate::game::{Event, KnightId};
use crate::sim::Tournament;

/// The exact chance that the first, who is the challenger if there is one, wins a match that must have a
/// winner. None for an event that is not played, or is not made of matches.
pub fn chance(tournament: &Tournament, event: Event, knights: [KnightId; 2]) -> Option<f64> {
    if let Some(own) = tournament.scheduled(event) {
        return Some(own.decisive.get(knights).endings.win());
    }
    let days = tournament.days.as_ref()?;
    let solved =
        &days.jousts.iter().chain(&days.duels).find(|day| day.event == event)?.matches.get(knights).solved;
    Some(solved.endings.win())
}

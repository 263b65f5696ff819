//! Checks on one result that do not depend on the format.

use crate::Result;
use crate::contest::Side;
use crate::diagnostic::PlayProblem;
use crate::game::KnightId;
use crate::state::entry::Entry;
use crate::tournament::ScheduledEvent;
use crate::words::Worded;

/// Refuses a score that gives none of `winners`, before any tie-break. The first of them is the row's own.
pub fn check_score(
    event: &ScheduledEvent,
    entry: &Entry,
    knights: [KnightId; 2],
    winners: &[Option<Side>],
) -> Result<()> {
    let is_impossible =
        |&score: &[i16; 2]| !winners.iter().any(|&winner| event.can_end(knights, winner, score));
    let Some(score) = entry.fact.score().filter(is_impossible) else { return Ok(()) };
    Err(entry.fault(PlayProblem::ImpossibleScore {
        event: event.event.word(),
        knights: knights.map(|knight| entry.name(knight)),
        score,
        unit: event.rules.unit(),
        winner: winners[0].map(|side| entry.name(knights[side])),
    }))
}

/// Refuses a result that `knight` did not lose, if he had `withdrawn` before it.
pub fn check_present(entry: &Entry, knight: KnightId, withdrawn: &[KnightId]) -> Result<()> {
    if withdrawn.contains(&knight) {
        let name = entry.name(knight);
        return Err(entry.fault(PlayProblem::Withdrawn(name)));
    }
    Ok(())
}

//! Checks on one result that do not depend on the format.

use crate::Result;
use crate::contest::Side;
use crate::game::KnightId;
use crate::state::entry::Entry;
use crate::tournament::ScheduledEvent;
use crate::words::counted;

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
    let (name, unit) = (|side: Side| entry.name(knights[side]), event.rules.unit());
    let [a, b] = Side::BOTH.map(|side| format!("{} to {}", counted(score[side], unit), name(side)));
    let result = winners[0].map_or("a draw".into(), |side| format!("a win for {}", name(side)));
    Err(entry.fault(format!(
        "no {} match with {a} and {b} is {result}; mend the score or the winner",
        event.event
    )))
}

/// Refuses a result that `knight` did not lose, if he had `withdrawn` before it.
pub fn check_present(entry: &Entry, knight: KnightId, withdrawn: &[KnightId]) -> Result<()> {
    if withdrawn.contains(&knight) {
        let name = entry.name(knight);
        return Err(entry.fault(format!("{name} has withdrawn; put this row before the one that says so")));
    }
    Ok(())
}

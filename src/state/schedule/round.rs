//! Drawing the lots that are due in a scheduled event, and rolling its matches.

use super::bracket::around;
use super::groups::rank_at;
use super::progress::due;
use crate::contest::{Happening, Observer};
use crate::dice::Dice;
use crate::formats::{Matches, Series};
use crate::game::KnightId;
use crate::knight::Roster;
use crate::state::fact::{Fact, Lot};
use crate::state::{Due, Round, sides};
use crate::tournament::ScheduledEvent;

/// The lots that can be drawn now. With `afresh`, a seeded bracket or group counts as one too.
pub fn lots(event: &ScheduledEvent, afresh: bool, dice: &mut impl Dice) -> Vec<Fact> {
    let ScheduledEvent { schedule, position, .. } = event;
    let mut slots = position.start.clone();
    position.opening.draw(&mut slots, dice);
    if afresh || !position.is_drawn {
        if !schedule.groups.is_empty() {
            return sides::facts(
                Lot::Group,
                schedule.groups.iter().map(|group| slots[group.clone()].to_vec()),
            );
        }
        let places = match schedule.rounds.first() {
            Some(_) if !position.is_drawn && !position.stretches.is_empty() => {
                around(&position.stretches, &event.entrants, dice).unwrap_or_default()
            }
            Some(first) => {
                first.meetings.iter().flat_map(|own| own.slots).map(|slot| Some(slots[slot?])).collect()
            }
            None => slots.into_iter().map(Some).collect(),
        };
        return sides::facts(Lot::Pair, places.chunks(2).map(|pair| pair.iter().flatten().copied()));
    }
    if schedule.groups.is_empty() || position.ranked.contains(&false) {
        return Vec::new();
    }
    let ties = position.opening.pools.iter().flatten().map(|&slot| (slots[slot], rank_at(event, slot)));
    let places = ties.filter(|&(_, rank)| rank < schedule.ranks_that_matter);
    let mut facts: Vec<_> = places.map(|(knight, rank)| Fact::Drawn(Lot::Place, knight, rank)).collect();
    if let Some(lots) = position.lots.first() {
        lots.draw(&mut slots, dice);
        let by_lots = schedule
            .seeds
            .iter()
            .enumerate()
            .filter(|(_, slot)| lots.pools.iter().any(|pool| pool.contains(slot)));
        facts.extend(by_lots.map(|(seed, &slot)| Fact::Drawn(Lot::Seed, slots[slot], seed)));
    }
    facts
}

/// Rolls what is left of the earliest round, but no match of a knight in `skip`. The lots that are due must have
/// been drawn.
pub fn next_round(
    event: &ScheduledEvent,
    skip: &[KnightId],
    roster: &Roster,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Round {
    let (all, mut round, mut stage) = (due(event, &event.course()), Round::default(), None);
    for due in all.iter().take_while(|due| due.round == all[0].round) {
        if due.knights.iter().any(|knight| skip.contains(knight)) {
            let [a, b] = due.knights.map(|knight| roster.name(knight));
            round.left.push(format!("{a} v {b}"));
            continue;
        }
        if stage.replace(due.stage) != Some(due.stage) {
            observer.observe(Happening::Stage(due.stage));
        }
        let mut series = Series { won: due.won, ..Series::new(due.best_of.into()) };
        while series.winner.is_none() {
            let ending = event.play_match(due.knights, due.must_have_winner, dice, observer);
            round.facts.push(Fact::of(due.knights, ending));
            let Some(side) = ending.winner else { break };
            series = series.after(side);
        }
    }
    round
}

/// Rolls one match that is due.
pub fn roll_match(
    event: &ScheduledEvent,
    due: &Due,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Fact {
    observer.observe(Happening::Stage(due.stage));
    Fact::of(due.knights, event.play_match(due.knights, due.must_have_winner, dice, observer))
}

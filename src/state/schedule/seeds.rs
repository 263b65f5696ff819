//! The lots that follow the groups: places among knights who are level, and seeds.

use super::groups::{check_finished, group_of, rank_at, slot_of};
use crate::Result;
use crate::diagnostic::{PlayProblem, TooEarly};
use crate::formats::{Course, Position, Slot};
use crate::game::KnightId;
use crate::state::entry::Entry;
use crate::state::fact::Lot;
use crate::tournament::ScheduledEvent;
use crate::words::Worded;

/// The slot of a knight's rank in his group, and the slot of his seed.
type Choice = [Slot; 2];

/// Each rank and seed with which `knight` may go on from `position`.
fn choices(event: &ScheduledEvent, position: &Position, knight: KnightId) -> Vec<Choice> {
    let slot = position.start.iter().position(|&own| own == knight);
    let ranks = slot.into_iter().flat_map(|slot| position.opening.destinations(slot));
    let seeds = |rank| position.lots.first().map_or_else(|| vec![rank], |lots| lots.destinations(rank));
    let going_on = ranks.filter(|rank| event.schedule.seeds.contains(rank));
    going_on.flat_map(|rank| seeds(rank).into_iter().map(move |seed| [rank, seed])).collect()
}

fn settle_rank(position: &mut Position, knight: KnightId, rank: Slot) {
    if let Some(slot) = position.start.iter().position(|&own| own == knight) {
        position.start.swap(slot, rank);
        position.opening.exclude(rank);
    }
}

fn settle(position: &mut Position, knight: KnightId, [rank, seed]: Choice) {
    settle_rank(position, knight, rank);
    position.lots.iter_mut().take(1).for_each(|lots| lots.settle(rank, seed));
}

/// Enters a knight's place in his group, or his seed. `number` counts from 0.
pub fn enter(
    event: &mut ScheduledEvent,
    entry: &Entry,
    lot: Lot,
    knight: KnightId,
    number: usize,
) -> Result<()> {
    let (group, name) = (group_of(event, knight), entry.name(knight));
    check_finished(event, group, entry, TooEarly::Lot { name: name.clone(), lot: lot.word() })?;
    let numbered: Vec<(usize, Choice)> = if lot == Lot::Seed {
        let seed = |slot| event.schedule.seeds.iter().position(|&own| own == slot);
        choices(event, &event.position, knight)
            .into_iter()
            .filter_map(|own| Some((seed(own[1])?, own)))
            .collect()
    } else {
        let ranks = event.position.opening.destinations(slot_of(event, knight));
        ranks.into_iter().map(|slot| (rank_at(event, slot), [slot; 2])).collect()
    };
    match numbered.iter().find(|&&(own, _)| own == number) {
        Some(&(_, choice)) if lot == Lot::Seed => settle(&mut event.position, knight, choice),
        Some(&(_, [rank, _])) => settle_rank(&mut event.position, knight, rank),
        None if numbered.is_empty() => {
            let group = group + 1;
            return Err(entry.fault(PlayProblem::NoSeed { name, group }));
        }
        None => {
            let mut numbers: Vec<_> = numbered.iter().map(|&(own, _)| own).collect();
            numbers.sort_unstable();
            let left = numbers.into_iter().map(|own| lot.label(own)).collect();
            return Err(entry.fault(PlayProblem::LotTaken {
                name,
                lot: lot.word(),
                label: lot.label(number),
                left,
            }));
        }
    }
    Ok(())
}

/// Settles the ranks and seeds that two knights must have drawn, since they met after the groups. If they had a
/// choice, `check_scores` may give a plainer fault.
pub fn infer(
    event: &mut ScheduledEvent,
    entry: &Entry,
    knights: [KnightId; 2],
    check_scores: impl Fn(&ScheduledEvent) -> Result<()>,
) -> Result<()> {
    let (groups, names) = (knights.map(|knight| group_of(event, knight) + 1), entry.names(&knights));
    let not_in_group = match groups {
        _ if event.schedule.rounds.is_empty() => {
            return Err(entry.fault(PlayProblem::ResultTwice { names }));
        }
        [a, b] if a == b => TooEarly::Rematch { names: names.clone() },
        _ => TooEarly::AcrossGroups { names: names.clone(), groups },
    };
    if let Some(number) = event.position.ranked.iter().position(|&is_over| !is_over) {
        return check_finished(event, number, entry, not_in_group);
    }
    let open = knights.map(|knight| choices(event, &event.position, knight));
    if let Some(side) = open.iter().position(Vec::is_empty) {
        let (name, group) = (entry.name(knights[side]), groups[side]);
        return Err(entry.fault(PlayProblem::OutInGroup { name, group }));
    }
    let is_certain = |knight| event.position.opening.destinations(slot_of(event, knight)).len() == 1;
    if open.iter().all(|own| own.len() == 1) && knights.into_iter().all(is_certain) {
        return Ok(());
    }
    let with = |position: &Position, knight, choice| {
        let mut position = position.clone();
        settle(&mut position, knight, choice);
        position
    };
    let mut ways = Vec::new();
    for &first in &open[0] {
        let half_settled = with(&event.position, knights[0], first);
        for second in choices(event, &half_settled, knights[1]) {
            let position = with(&half_settled, knights[1], second);
            let is_theirs = |pair: [KnightId; 2]| pair.iter().all(|knight| knights.contains(knight));
            if Course::of(&event.schedule, &position)
                .encounters()
                .any(|(_, own)| own.knights().is_some_and(is_theirs))
            {
                ways.push([first, second]);
            }
        }
    }
    let &[first, second] =
        ways.first().ok_or_else(|| entry.fault(PlayProblem::NoSeedsFit { names: names.clone() }))?;
    // It does not matter which of two equals stands above the other.
    let is_mirror = |&[a, b]: &[Choice; 2]| {
        [a[1], b[1]] == [second[1], first[1]]
            && [a, b, second].iter().all(|own| rank_at(event, own[0]) == rank_at(event, first[0]))
    };
    if !ways[1..].iter().all(is_mirror) {
        check_scores(event)?;
        return Err(entry.fault(PlayProblem::SeedsUnknown { names }));
    }
    settle(&mut event.position, knights[0], first);
    settle(&mut event.position, knights[1], second);
    Ok(())
}

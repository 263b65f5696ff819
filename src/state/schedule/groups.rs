//! The draw of the groups, and the results in them.

use std::sync::Arc;

use super::score::{check_present, check_score};
use crate::contest::{Ending, Side};
use crate::diagnostic::{PlayProblem, TooEarly};
use crate::formats::{GroupResult, Position, Slot};
use crate::game::KnightId;
use crate::solve::Solved;
use crate::state::entry::Entry;
use crate::state::fact::{Fact, Fate, Lot};
use crate::state::sides;
use crate::tournament::ScheduledEvent;
use crate::words::{Worded, counted};
use crate::{Error, Result};

/// Enters the groups and their results, and ranks those that are finished. Gives the entries that are left for what
/// follows, with the lots first, since a match can only guess at them.
pub fn apply<'a>(event: &mut ScheduledEvent, entries: &[Entry<'a>]) -> Result<(Vec<Entry<'a>>, Unscored)> {
    draw(event, entries)?;
    let mut rest = Vec::new();
    for entry in entries {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(Lot::Group, ..), _) => continue,
            (Fact::Befalls(Fate::Withdraws, knight), _)
                if !event.position.is_drawn || due(event, group_of(event, knight)).next().is_some() =>
            {
                event.position.left_group.push(knight);
            }
            (Fact::Drawn(Lot::Place | Lot::Seed, ..), _) | (_, Some(_)) if !event.position.is_drawn => {
                return Err(entry.fault(PlayProblem::GroupsUnknown(event.event.word())));
            }
            (_, Some((knights @ [a, b], ending)))
                if group_of(event, a) == group_of(event, b) && !event.position.have_met_in_group(knights) =>
            {
                enter(event, entry, knights, ending)?;
                continue;
            }
            _ => {}
        }
        rest.push(*entry);
    }
    rest.sort_by_key(|entry| !matches!(entry.fact, Fact::Drawn(..)));
    Ok((rest, rank_finished(event)))
}

pub fn slot_of(event: &ScheduledEvent, knight: KnightId) -> Slot {
    event.position.start.iter().position(|&own| own == knight).expect("every entrant has a slot")
}

/// The number of his group, counted from 0.
pub fn group_of(event: &ScheduledEvent, knight: KnightId) -> usize {
    group_at(event, slot_of(event, knight))
}

fn group_at(event: &ScheduledEvent, slot: Slot) -> usize {
    event.schedule.groups.partition_point(|group| group.end <= slot)
}

/// The rank, counted from 0, that `slot` stands for in its group.
pub fn rank_at(event: &ScheduledEvent, slot: Slot) -> usize {
    slot - event.schedule.groups[group_at(event, slot)].start
}

/// The matches that are yet to be played in group `number`, as lines of its table and as knights.
pub fn due(event: &ScheduledEvent, number: usize) -> impl Iterator<Item = ([usize; 2], [KnightId; 2])> {
    let ScheduledEvent { schedule, position, .. } = event;
    position
        .group_pairs(schedule, number)
        .filter(|&(_, pair)| position.group_result(pair, schedule).is_none())
}

/// Refuses `entry`, which is `early`, if group `number` is not over.
pub fn check_finished(event: &ScheduledEvent, number: usize, entry: &Entry, early: TooEarly) -> Result<()> {
    due(event, number).next().map_or(Ok(()), |(_, pair)| {
        let (group, names) = (number + 1, entry.names(&pair));
        Err(entry.fault(PlayProblem::GroupUnfinished { early, names, group }))
    })
}

fn draw(event: &mut ScheduledEvent, entries: &[Entry]) -> Result<()> {
    let wanted = &event.schedule.groups;
    let Some((groups, last)) = sides::dealt(entries, Lot::Group, wanted.len(), &event.entrants)? else {
        return Ok(());
    };
    if !groups.iter().map(Vec::len).eq(wanted.iter().map(|group| group.len())) {
        let given: Vec<_> = groups.iter().map(Vec::len).collect();
        let wanted: Vec<_> = wanted.iter().map(|group| group.len()).collect();
        return Err(last.fault(PlayProblem::GroupSizes { given, wanted, event: event.event.word() }));
    }
    event.position = Position::new(&event.schedule, &event.entrants, false);
    event.position.start = groups.concat();
    Ok(())
}

fn enter(event: &mut ScheduledEvent, entry: &Entry, [a, b]: [KnightId; 2], ending: Ending) -> Result<()> {
    for side in Side::BOTH.into_iter().filter(|&side| ending.winner != Some(side.other())) {
        check_present(entry, [a, b][side], &event.position.left_group)?;
    }
    check_score(event, entry, [a, b], &[ending.winner])?;
    let is_walkover = event.position.group_result([a, b], &event.schedule).is_some();
    let lacks_score = matches!(entry.fact, Fact::Match { score: None, .. }) && !is_walkover;
    let Ending { winner, score: [first, second], .. } = ending;
    let reversed = Ending { winner: winner.map(Side::other), score: [second, first], ..ending };
    for (knights, ending) in [([a, b], ending), ([b, a], reversed)] {
        let unscored = lacks_score.then(|| event.group_match(knights)).transpose()?.map(|solved| {
            let all = solved.endings.iter();
            let fitting = Vec::from_iter(all.filter(|(other, _)| other.winner == ending.winner));
            // The players may have had help that the roster knows nothing of.
            let fitting = if fitting.is_empty() { vec![(ending, 1.0)] } else { fitting };
            let total: f64 = fitting.iter().map(|&(_, chance)| chance).sum();
            Arc::new(Solved::new(fitting.into_iter().map(|(own, chance)| (own, chance / total)).collect()))
        });
        event
            .position
            .enter_group_result(knights, GroupResult { ending, unscored, ..GroupResult::default() });
    }
    Ok(())
}

/// Puts each finished group in its order, and leaves its ties to lots.
fn rank_finished(event: &mut ScheduledEvent) -> Unscored {
    let mut unscored = Unscored::default();
    for (number, group) in event.schedule.groups.iter().enumerate() {
        if !event.position.is_drawn || due(event, number).next().is_some() {
            continue;
        }
        let (table, position) = (event.position.table(&event.schedule, number), &mut event.position);
        position.ranked[number] = true;
        position.start.splice(group.clone(), table.standings.iter().map(|line| line.knight));
        for tie in table.ties {
            let slots = Vec::from_iter(tie.ranks.clone().map(|rank| group.start + rank));
            unscored
                .0
                .extend(tie.lacks_scores.then(|| (slots.clone(), table.standings[tie.ranks.start].points)));
            position.opening.pools.push(slots);
        }
    }
    unscored
}

/// Whether anything depends on the lots among the slots of `tie`.
fn matters(event: &ScheduledEvent, tie: &[Slot]) -> bool {
    rank_at(event, tie[0]) < event.schedule.ranks_that_matter
}

/// Forgets the ties among those who neither go on nor are placed.
pub fn drop_idle_ties(event: &mut ScheduledEvent) {
    if !event.schedule.groups.is_empty() {
        let ties = std::mem::take(&mut event.position.opening.pools);
        event.position.opening.pools = ties.into_iter().filter(|tie| matters(event, tie)).collect();
    }
}

/// The ties in finished groups that scores which were not given might part: their slots, and their points.
#[derive(Default)]
pub struct Unscored(Vec<(Vec<Slot>, i32)>);

impl Unscored {
    /// Refuses each such tie that is still open and matters.
    pub fn check(&self, event: &ScheduledEvent, entries: &[Entry]) -> Result<()> {
        let ScheduledEvent { position, schedule, .. } = event;
        let faults = self.0.iter().filter_map(|(slots, points)| {
            let tie = position.opening.pools.iter().find(|tie| slots.contains(&tie[0]) && matters(event, tie))?;
            let mut level: Vec<_> = tie.iter().map(|&slot| position.start[slot]).collect();
            level.sort_unstable();
            let lacks_score = |entry: &&Entry| match entry.fact {
                Fact::Match { knights, score: None, .. } if knights.iter().any(|own| level.contains(own)) => {
                    position.group_result(knights, schedule).is_some_and(|result| result.unscored.is_some())
                }
                _ => false,
            };
            let rows: Vec<&Entry> = entries.iter().filter(lacks_score).collect();
            let matches = rows.iter().map(|entry| format!("\n  {}: {}", entry.row.origin, entry.names(entry.fact.knights())));
            Some(format!(
                "{} are level on {} in group {}, so its order hangs on {}s; give their `place` rows, or `score_a` and \
                 `score_b` for:{}",
                rows.first()?.names(&level),
                counted(*points, "point"),
                group_at(event, tie[0]) + 1,
                event.rules.unit(),
                matches.collect::<String>()
            ))
        });
        Error::unless_empty(faults.collect())
    }
}

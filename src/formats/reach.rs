//! The finishing positions that each knight can still reach.

use std::ops::Range;

use super::course::Step;
use super::lots::{Lots, Slot};
use super::position::Position;
use super::schedule::Schedule;

/// By slot of `position.start`: the stretch of finishing positions that its knight may yet take. It is found by
/// going back through the `steps` from the finish. `best_rank` gives the best that a slot's knight can still do in
/// an unfinished group.
pub fn reach(
    schedule: &Schedule,
    position: &Position,
    steps: &[Step<'_>],
    best_rank: impl Fn(Slot) -> usize,
) -> Vec<Range<usize>> {
    let mut reach = vec![0..0; schedule.slots()];
    schedule.finish.iter().enumerate().for_each(|(at, &slot)| reach[slot] = at..at + 1);
    for step in steps.iter().rev() {
        match *step {
            Step::Swap([a, b]) => reach.swap(a, b),
            Step::Meet(slots, _) => mix(&mut reach, &slots),
            Step::Lots(lots) => undo_lots(&mut reach, lots),
            Step::Group(number) => {
                let group = schedule.groups[number].clone();
                let by_rank = reach[group.clone()].to_vec();
                group.for_each(|slot| reach[slot] = span(by_rank[best_rank(slot)..].iter()));
            }
        }
    }
    undo_lots(&mut reach, &position.opening);
    reach
}

fn undo_lots(reach: &mut [Range<usize>], lots: &Lots) {
    lots.pools.iter().for_each(|pool| mix(reach, pool));
    lots.swaps.iter().rev().for_each(|&[a, b]| reach.swap(a, b));
}

/// The knight in any of `slots` may go to any other.
fn mix(reach: &mut [Range<usize>], slots: &[Slot]) {
    let all = span(slots.iter().map(|&slot| &reach[slot]));
    slots.iter().for_each(|&slot| reach[slot] = all.clone());
}

fn span<'a>(ranges: impl Iterator<Item = &'a Range<usize>>) -> Range<usize> {
    ranges.cloned().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

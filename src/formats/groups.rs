//! Groups, all against all, and then a knockout of the best of each.

use std::ops::Range;

use super::builder::{Builder, bracket};
use super::knockout;
use super::lots::{Lots, Slot};
use super::settings::Settings;
use crate::game::Outcome;

pub const KEYS: &[&str] = &[
    "best_of",
    "final_best_of",
    "third_place",
    "group_size",
    "smallest_group",
    "advance",
    "points",
    "rank_by",
    "withdrawn_results",
];

pub fn build(builder: &mut Builder<'_>) {
    let (groups, advance) = (spans(builder.knights, builder.settings), builder.settings.advance as usize);
    builder.groups(&groups, advance);
    builder.place(groups.iter().flat_map(|group| group.clone().skip(advance)).map(Some));
    let (seeds, lots) = seeding(&groups, advance);
    builder.seed(seeds.clone(), lots);
    knockout::rounds(builder, bracket(&seeds));
    builder.outcome(Outcome::Advance, 0..seeds.len());
}

/// Each group's slots: as even as can be, the larger first.
fn spans(knights: usize, settings: &Settings) -> Vec<Range<Slot>> {
    let (size, smallest) = (settings.group_size as usize, settings.smallest_group as usize);
    let groups = knights.div_ceil(size).min(knights / smallest).max(1);
    let start = |group: usize| group * (knights / groups) + group.min(knights % groups);
    (0..groups).map(|group| start(group)..start(group + 1)).collect()
}

/// Whether a seed stands in the top half. It is the same in a bracket of any size.
fn is_in_top_half(seed: usize) -> bool {
    matches!(seed % 4, 0 | 3)
}

/// The slot of each seed, and the lots among them. The winners come first, in group order. Each runner-up goes by
/// lots into the half without his group's winner. The thirds and then the fourths follow by lots, and meet nobody
/// of their own group in the first round if that can be avoided.
fn seeding(groups: &[Range<Slot>], advance: usize) -> (Vec<Slot>, Lots) {
    let ranked = |rank: usize| groups.iter().filter_map(move |group| group.clone().nth(rank));
    let (mut seeds, mut halves) = (Vec::from_iter(ranked(0)), [Vec::new(), Vec::new()]);
    for (winner, slot) in ranked(1).enumerate().filter(|_| advance > 1) {
        halves[usize::from(!is_in_top_half(winner))].push(slot);
    }
    let mut waiting = halves.each_ref().map(|half| half.iter());
    while let Some(&slot) = waiting[usize::from(is_in_top_half(seeds.len()))].next() {
        seeds.push(slot);
    }
    let later: Vec<Vec<Slot>> = (2..advance).map(|rank| ranked(rank).collect()).collect();
    seeds.extend(later.iter().flatten());
    if later.is_empty() || groups.len() == 1 {
        return (seeds, Lots::among(halves));
    }
    let group_of = groups.iter().enumerate().flat_map(|(number, group)| group.clone().map(move |_| number));
    let pairs = bracket(&seeds).chunks(2).filter_map(|pair| Some([pair[0]?, pair[1]?])).collect::<Vec<_>>();
    let apart = |later: Vec<Vec<Slot>>| {
        let mut lots = Lots::among(halves.iter().cloned().chain(later));
        (lots.keep_apart(group_of.clone().collect(), pairs.clone()), lots)
    };
    // Thirds and fourths draw together only where that spares a rematch.
    let choices = [apart(later.clone()), apart(vec![later.concat()])];
    (seeds, choices.into_iter().min_by_key(|&(rematches, _)| rematches).unwrap_or_default().1)
}

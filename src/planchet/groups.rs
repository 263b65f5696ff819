//! The joust's groups: their sizes, the deal, and the table.

use std::ops::Range;

use crate::contest::{Ending, Side, Standing};
use crate::game::KnightId;
use crate::rules::planchet::{Joust, Points};

/// Each group's part of a list of `knights`: as even as can be, the larger first.
pub fn spans(knights: usize, rules: &Joust) -> Vec<Range<usize>> {
    let groups =
        knights.div_ceil(rules.group_size as usize).min(knights / rules.smallest_group as usize).max(1);
    let start = |group: usize| group * (knights / groups) + group.min(knights % groups);
    (0..groups).map(|group| start(group)..start(group + 1)).collect()
}

/// How many go on from these groups to the knockout.
pub fn going_on(spans: &[Range<usize>], rules: &Joust) -> usize {
    spans.iter().map(|group| group.len().min(rules.advance as usize)).sum()
}

/// Deals the seeds to the groups there and back again, passing over any group that is full.
pub fn snake(seeded: &[KnightId], spans: &[Range<usize>]) -> Vec<KnightId> {
    let there_and_back = (0..spans.len()).chain((0..spans.len()).rev()).cycle();
    let mut open = spans.to_vec();
    let mut dealt = seeded.to_vec();
    for (&knight, seat) in seeded.iter().zip(there_and_back.filter_map(|group| open[group].next())) {
        dealt[seat] = knight;
    }
    dealt
}

impl Standing {
    /// Enters one match, ridden on `side`.
    #[inline]
    pub fn enter(&mut self, ending: Ending, side: Side, points: Points) {
        self.points += match ending.winner {
            None => points.draw,
            Some(winner) if winner == side => points.win,
            Some(_) => points.loss,
        };
        self.flags += i32::from(ending.score[side]);
        self.against += i32::from(ending.score[side.other()]);
    }

    /// Points, then flag difference, then flags scored.
    #[inline]
    pub fn merit(&self) -> [i32; 3] {
        [self.points, self.flags - self.against, self.flags]
    }
}

//! The stages of a scheduled event, and a knight's line in a group's table.

use super::ending::{Ending, Side};
use crate::game::KnightId;

/// A group, or a round of a bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Counted from 1.
    Group(usize),
    /// The one group of an event that has no bracket.
    RoundRobin,
    /// A round of a knockout with this many places, byes included.
    Knockout {
        places: usize,
    },
    ThirdPlace,
    /// The same in the upper bracket of a double elimination.
    Upper {
        places: usize,
    },
    /// A round of the lower bracket, counted from 1.
    Lower {
        round: usize,
        of: usize,
    },
    /// The winners of the upper and the lower bracket meet.
    GrandFinal,
}

/// A knight's line in his group's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub knight: KnightId,
    pub played: i32,
    pub wins: i32,
    pub points: i32,
    pub scored: i32,
    pub against: i32,
    /// He withdrew before the group was over, so he comes last.
    pub has_left: bool,
}

impl Standing {
    /// Enters a match in which he was on `side`, and which gave him `points`.
    #[inline]
    pub fn enter(&mut self, ending: Ending, side: Side, points: i32) {
        self.played += 1;
        self.wins += i32::from(ending.winner == Some(side));
        self.points += points;
        self.scored += i32::from(ending.score[side]);
        self.against += i32::from(ending.score[side.other()]);
    }
}

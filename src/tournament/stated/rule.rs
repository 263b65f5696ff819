//! How the rounds of a stated match add up to its ending.

use std::sync::Arc;

use super::numbers::Numbers;
use super::round::Effect;
use crate::contest::{Detail, Ending, Side};
use crate::rules::stated::Definition;

/// All that one match depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchRule {
    pub definition: Arc<Definition>,
    pub knights: [Numbers; 2],
    pub must_have_winner: bool,
    pub detail: Detail,
    /// The ending says which marks each knight has had.
    pub keeps_marks: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub so_far: Ending,
    /// The rounds that are over, while the match is undecided.
    played: u8,
}

impl State {
    /// Whether it is won or drawn. A tie-break may follow.
    pub fn is_decided(&self) -> bool {
        self.so_far.winner.is_some() || self.so_far.level
    }
}

impl MatchRule {
    /// By row: the bit of its mark in an ending, or 0.
    pub fn marks(&self) -> Vec<u8> {
        let marks = if self.keeps_marks { self.definition.marks() } else { Vec::new() };
        let bit = |mark| marks.iter().position(|&own| Some(own) == mark).map_or(0, |at| 1 << at);
        self.definition.rows.iter().map(|row| bit(row.mark)).collect()
    }

    pub fn needs_tie_break(&self, state: &State) -> bool {
        self.must_have_winner && state.so_far.level && state.so_far.winner.is_none()
    }

    /// `round` and `score`, as the round after `state` reads them.
    pub fn next_round(&self, state: &State) -> (u8, [i16; 2]) {
        if state.so_far.level {
            (self.definition.rounds as u8, [0; 2])
        } else {
            (state.played + 1, state.so_far.score)
        }
    }

    /// The state after a round with these `effects`.
    #[inline]
    pub fn after(&self, state: State, effects: [Effect; 2]) -> State {
        let (mut so_far, played) = (state.so_far, state.played + 1);
        if so_far.level {
            return State { so_far: Ending { winner: extra_round(effects), ..so_far }, played: 0 };
        }
        so_far.score = Side::BOTH.map(|side| so_far.score[side].saturating_add(effects[side].score));
        so_far.marks = Side::BOTH.map(|side| so_far.marks[side] | effects[side].mark);
        let (claims, first_to) = (claims(effects), self.definition.first_to);
        let is_reached = first_to > 0 && so_far.score.iter().any(|&own| i32::from(own) >= first_to);
        so_far.score = self.detail.keep(so_far.score);
        if claims.contains(&true) {
            so_far.winner = Side::ahead(claims);
            so_far.level = so_far.winner.is_none();
        } else if is_reached || i32::from(played) == self.definition.rounds {
            so_far = so_far.on_score();
        } else {
            return State { so_far, played };
        }
        State { so_far, played: 0 }
    }
}

/// By side: whether he claims the match.
#[inline]
fn claims(effects: [Effect; 2]) -> [bool; 2] {
    Side::BOTH.map(|side| effects[side].wins || effects[side.other()].loses)
}

/// Who takes an extra round: one who alone claims it, or else whoever scores more in it.
pub fn extra_round(effects: [Effect; 2]) -> Option<Side> {
    Side::ahead(claims(effects)).or(Side::ahead(effects.map(|effect| effect.score)))
}

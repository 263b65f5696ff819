//! The rules that formats read. `data/format.toml` says what each means, and holds its default.

use crate::contest::Side;
use crate::words::worded;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub best_of: i32,
    /// 0 means as many as `best_of`.
    pub final_best_of: i32,
    pub third_place: bool,
    pub final_reset: bool,
    pub group_size: i32,
    pub smallest_group: i32,
    pub advance: i32,
    pub points: Points,
    pub rank_by: Vec<Criterion>,
    pub withdrawn_results: WithdrawnResults,
    /// The places that earn a prize or points. This is no key: it follows from the rest of the rules.
    pub rewarded: usize,
}

/// What a match in a group is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    pub win: i32,
    pub draw: i32,
    pub loss: i32,
}

impl Points {
    /// What `side` takes from a match with this `winner`.
    #[inline]
    pub fn taken(self, winner: Option<Side>, side: Side) -> i32 {
        match winner {
            None => self.draw,
            Some(winner) if winner == side => self.win,
            Some(_) => self.loss,
        }
    }
}

worded! {
    /// What parts knights who are level on points.
    pub enum Criterion {
        /// His score less his opponents'.
        Difference = "difference",
        Scored = "scored",
        /// His points from the matches among those who are still level.
        HeadToHead = "head_to_head",
        Wins = "wins",
    }
}

worded! {
    /// What becomes of the matches of a knight who leaves an unfinished group.
    #[derive(Default)]
    pub enum WithdrawnResults {
        /// Those that he played stand, and the rest are walkovers.
        #[default]
        Stand = "stand",
        Annulled = "annulled",
    }
}

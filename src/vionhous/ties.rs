//! Who takes a level joust or duel.

use crate::contest::{Ending, Side};
use crate::rules::vionhous::Ties;

impl Ties {
    /// The ending on the score. It has no winner while lots have yet to decide.
    pub fn settle(self, so_far: Ending) -> Ending {
        let ending = so_far.on_score();
        let favoured = match self {
            Self::Challenger => Some(Side::A),
            Self::Challenged => Some(Side::B),
            Self::Lots => None,
        };
        Ending { winner: ending.winner.or(favoured), ..ending }
    }

    /// The challenger's chance, with the match over at this score.
    pub fn chance(self, score: [i16; 2]) -> f64 {
        self.settle(Ending { score, ..Ending::default() })
            .winner
            .map_or(0.5, |side| f64::from(side == Side::A))
    }
}

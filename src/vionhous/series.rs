//! How bouts add up to a duel.

use crate::contest::{Ending, Side};
use crate::rules::vionhous::Ties;

#[derive(Clone, Copy, Debug)]
pub struct Series {
    pub bouts: u16,
    pub ties: Ties,
}

impl Series {
    pub fn add(mut tally: Ending, bout: Ending) -> Ending {
        for side in Side::BOTH {
            tally.score[side] += i16::from(bout.winner == Some(side));
            tally.injured[side] |= bout.injured[side];
        }
        tally
    }

    pub fn is_over(self, tally: Ending, fought: u16) -> bool {
        fought == self.bouts || tally.score.iter().any(|&won| 2 * won as u16 > self.bouts)
    }
}

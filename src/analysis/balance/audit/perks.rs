//! What a bye, a small group or a command is worth to the knight who gets it.

use crate::contest::SHARE;
use crate::sim::blocks::Count;
use crate::sim::tally::Z_95;
use crate::words::worded;

worded! {
    /// Something that falls to a knight in some tournaments and not in others.
    pub enum Perk {
        Bye = "bye",
        SmallGroup = "small_group",
        Captaincy = "captaincy",
        Generalship = "generalship",
    }
}

/// The same knights' chance of winning the event with a perk and without it.
#[derive(Clone, Copy, Debug)]
pub struct PerkWorth {
    pub perk: Perk,
    pub with: f64,
    pub without: f64,
    /// Half the width of the 95% interval of the difference.
    pub doubt: f64,
}

/// Wins with a perk and without. Only cases of one kind, as of one knight, are set against each other, so
/// that the strength of those who tend to get it is not put down to the perk.
#[derive(Clone, Debug)]
pub struct PerkTally {
    perk: Perk,
    /// By kind, then without and with, then the cases and their wins.
    counts: Vec<i128>,
}

impl PerkTally {
    pub fn new(perk: Perk, kinds: usize) -> Self {
        Self { perk, counts: vec![0; 4 * kinds] }
    }

    /// `won` is in parts of [`SHARE`].
    pub fn see(&mut self, kind: usize, has: bool, won: i64) {
        let at = 4 * kind + 2 * usize::from(has);
        self.counts[at] += 1;
        self.counts[at + 1] += i128::from(won);
    }

    /// None if no knight was seen both with it and without. Kinds have Mantel and Haenszel's weights.
    pub fn worth(&self) -> Option<PerkWorth> {
        let (mut weights, mut sums, mut variance) = (0.0, [0.0; 2], 0.0);
        for kind in self.counts.chunks(4).filter(|kind| kind[0] > 0 && kind[2] > 0) {
            let (cases, wins) =
                ([0, 2].map(|at| kind[at] as f64), [1, 3].map(|at| kind[at] as f64 / SHARE as f64));
            let all = cases[0] + cases[1];
            let (weight, pooled) = (cases[0] * cases[1] / all, (wins[0] + wins[1]) / all);
            sums = [0, 1].map(|has| sums[has] + weight * wins[has] / cases[has]);
            weights += weight;
            variance += weight * pooled * (1.0 - pooled);
        }
        (weights > 0.0).then(|| PerkWorth {
            perk: self.perk,
            with: sums[1] / weights,
            without: sums[0] / weights,
            doubt: Z_95 * variance.sqrt() / weights,
        })
    }
}

impl Count for PerkTally {
    fn merge(&mut self, other: Self) {
        self.counts.merge(other.counts);
    }
}

//! A set of lanes.

use super::streams::STREAMS;

/// The tournaments that are played at once.
pub const LANES: usize = 4 * STREAMS;

/// A bit for each lane. It yields the lanes in order, as indices that need no check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(pub u128);

impl IntoIterator for Lanes {
    type Item = usize;
    type IntoIter = Each;

    #[inline(always)]
    fn into_iter(self) -> Each {
        Each(self.0)
    }
}

pub struct Each(u128);

impl Iterator for Each {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lane as usize % LANES)
    }
}

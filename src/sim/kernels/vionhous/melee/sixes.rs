//! A d6 for each lane, three from every 16 bits.

use crate::sim::kernels::Kernel;
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng, peel};

#[repr(align(64))]
pub struct Sixes {
    arrays: [LaneArray<u8>; 3],
    left: usize,
}

impl Sixes {
    pub fn new() -> Self {
        Self { arrays: [[0; LANES]; 3], left: 0 }
    }

    /// From 1 to 6 each.
    #[inline(always)]
    pub fn roll(&mut self, rng: &mut LaneRng) -> &LaneArray<u8> {
        if self.left == 0 {
            self.refill(rng);
        }
        self.left -= 1;
        &self.arrays[self.left]
    }

    #[inline(never)]
    fn refill(&mut self, rng: &mut LaneRng) {
        rng.width.run(Refill(self, rng));
    }
}

struct Refill<'a>(&'a mut Sixes, &'a mut LaneRng);

impl Kernel for Refill<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self(sixes, rng) = self;
        let mut bits = rng.fair_bits_for(6 * 6 * 6);
        for array in &mut sixes.arrays {
            for lane in 0..LANES {
                array[lane] = peel(&mut bits[lane], 6) as u8 + 1;
            }
        }
        sixes.left = sixes.arrays.len();
    }
}

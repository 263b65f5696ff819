//! The ceiling for a sword match: drawing its random bits, and doing nothing with them.

use std::array::from_fn;
use std::hint::black_box;

use pulp::{Arch, Simd, WithSimd};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::Counts;

const LANES: usize = 8;

/// An exact two-way roll takes 2 fair bits on average. Needing 11 against 13, a match is 20 swings,
/// and the 16% that end level take 2 more pairs of swings on average.
const BITS_A_MATCH: f64 = 2.0 * (20.0 + 0.16 * 4.0);

/// Eight xoshiro256++ generators side by side, laid out so that the compiler vectorises them.
struct Lanes {
    state: [[u64; LANES]; 4],
    steps: u64,
}

impl WithSimd for Lanes {
    type Output = [u64; LANES];

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let [mut a, mut b, mut c, mut d] = self.state;
        let mut folded = [0; LANES];
        for _ in 0..self.steps {
            for lane in 0..LANES {
                folded[lane] ^= a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]);
                let shifted = b[lane] << 17;
                c[lane] ^= a[lane];
                d[lane] ^= b[lane];
                b[lane] ^= c[lane];
                a[lane] ^= d[lane];
                c[lane] ^= shifted;
                d[lane] = d[lane].rotate_left(45);
            }
        }
        folded
    }
}

pub fn for_sword_matches(runs: u64) -> Counts {
    let mut seeds = SplitMix64::seed_from_u64(1);
    let state = black_box(from_fn(|_| from_fn(|_| seeds.next_u64())));
    let steps = (runs as f64 * BITS_A_MATCH / (64 * LANES) as f64) as u64;
    black_box(Arch::new().dispatch(Lanes { state, steps }));
    Counts::new()
}

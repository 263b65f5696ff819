//! Eight xoshiro256++ streams side by side.

use crate::dice::Stream;

/// One AVX-512 vector, two of AVX2 or four of NEON.
pub const LANES: usize = 8;
pub type Words = [u64; LANES];

#[derive(Clone)]
pub struct Lanes([Words; 4]);

impl Lanes {
    pub fn new(dice: &mut Stream) -> Self {
        Self(std::array::from_fn(|_| std::array::from_fn(|_| dice.word())))
    }

    /// The state of one lane, as `rand_xoshiro` takes it.
    #[cfg(test)]
    pub fn seed(&self, lane: usize) -> [u8; 32] {
        std::array::from_fn(|byte| self.0[byte / 8][lane].to_le_bytes()[byte % 8])
    }

    #[inline(always)]
    pub fn next(&mut self) -> Words {
        let [a, b, c, d] = &mut self.0;
        let mut words = [0; LANES];
        for lane in 0..LANES {
            words[lane] = a[lane].wrapping_add(d[lane]).rotate_left(23).wrapping_add(a[lane]);
            let shifted = b[lane] << 17;
            c[lane] ^= a[lane];
            d[lane] ^= b[lane];
            b[lane] ^= c[lane];
            a[lane] ^= d[lane];
            c[lane] ^= shifted;
            d[lane] = d[lane].rotate_left(45);
        }
        words
    }

    /// Tosses `coins` fair coins, one to a bit, and counts the heads.
    #[inline(always)]
    pub fn heads(&mut self, coins: u64) -> u64 {
        const AT_ONCE: u64 = 64 * LANES as u64;
        let mut heads = [0; LANES];
        for _ in 0..coins / AT_ONCE {
            let words = self.next();
            for lane in 0..LANES {
                heads[lane] += u64::from(words[lane].count_ones());
            }
        }
        let (words, rest) = (self.next(), coins % AT_ONCE);
        for lane in 0..LANES {
            let own = rest.saturating_sub(64 * lane as u64);
            let mask = if own >= 64 { u64::MAX } else { (1 << own) - 1 };
            heads[lane] += u64::from((words[lane] & mask).count_ones());
        }
        heads.iter().sum()
    }
}

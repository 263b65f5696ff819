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
        if coins >= 16 * AT_ONCE {
            heads = self.heads_by_sixteens(coins / AT_ONCE / 16);
        }
        for _ in 0..coins / AT_ONCE % 16 {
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

    /// The bits set in 16 × `sixteens` words of each lane. Adding them up column by column first (Harley and
    /// Seal) leaves one word in sixteen to be counted, which without AVX-512 is the slow part.
    #[inline(always)]
    fn heads_by_sixteens(&mut self, sixteens: u64) -> Words {
        let mut lanes = self.clone();
        let [mut ones, mut twos, mut fours, mut eights, mut heads] = [[0; LANES]; 5];
        for _ in 0..sixteens {
            let first = lanes.carry_eights(&mut ones, &mut twos, &mut fours);
            let carry = add(&mut eights, first, lanes.carry_eights(&mut ones, &mut twos, &mut fours));
            for lane in 0..LANES {
                heads[lane] += 16 * u64::from(carry[lane].count_ones());
            }
        }
        for (place, column) in [ones, twos, fours, eights].into_iter().enumerate() {
            for lane in 0..LANES {
                heads[lane] += u64::from(column[lane].count_ones()) << place;
            }
        }
        *self = lanes;
        heads
    }

    #[inline(always)]
    fn carry_eights(&mut self, ones: &mut Words, twos: &mut Words, fours: &mut Words) -> Words {
        let first = self.carry_fours(ones, twos);
        add(fours, first, self.carry_fours(ones, twos))
    }

    #[inline(always)]
    fn carry_fours(&mut self, ones: &mut Words, twos: &mut Words) -> Words {
        let first = add(ones, self.next(), self.next());
        add(twos, first, add(ones, self.next(), self.next()))
    }
}

/// Adds two words to `column`, bit by bit, and gives the carries.
#[inline(always)]
fn add(column: &mut Words, a: Words, b: Words) -> Words {
    let mut carry = [0; LANES];
    for lane in 0..LANES {
        let odd = column[lane] ^ a[lane];
        carry[lane] = (column[lane] & a[lane]) | (odd & b[lane]);
        column[lane] = odd ^ b[lane];
    }
    carry
}

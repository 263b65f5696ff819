//! Xoshiro256++ streams side by side.
//!
//! Each function is a loop over the lanes with one lane's work inside, which is the shape that the compiler
//! reliably turns into vectors. There are enough lanes that it does not unroll the loop instead.

use crate::dice::Stream;

pub const STREAMS: usize = 32;
pub type Words = [u64; STREAMS];

#[derive(Clone)]
#[repr(align(64))]
pub struct Streams([Words; 4]);

impl Streams {
    pub fn new(dice: &mut Stream) -> Self {
        Self(std::array::from_fn(|_| std::array::from_fn(|_| dice.word())))
    }

    /// The state of one lane, as `rand_xoshiro` takes it.
    #[cfg(test)]
    pub fn seed(&self, lane: usize) -> [u8; 32] {
        std::array::from_fn(|byte| self.0[byte / 8][lane].to_le_bytes()[byte % 8])
    }

    #[inline(always)]
    fn each(&mut self, mut work: impl FnMut(usize, &mut Lane)) {
        let [a, b, c, d] = &mut self.0;
        for at in 0..STREAMS {
            let mut lane = Lane([a[at], b[at], c[at], d[at]]);
            work(at, &mut lane);
            [a[at], b[at], c[at], d[at]] = lane.0;
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Words {
        let mut words = [0; STREAMS];
        self.each(
            #[inline(always)]
            |at, lane| words[at] = lane.next(),
        );
        words
    }

    /// Tosses `coins` fair coins, one to a bit, and counts the heads.
    #[inline(always)]
    pub fn heads(&mut self, coins: u64) -> u64 {
        const AT_ONCE: u64 = 64 * STREAMS as u64;
        let (steps, rest) = (coins / AT_ONCE, coins % AT_ONCE);
        let mut heads = if steps >= 16 { self.heads_by_sixteens(steps / 16) } else { 0 };
        for _ in 0..steps % 16 {
            self.each(
                #[inline(always)]
                |_, lane| heads += u64::from(lane.next().count_ones()),
            );
        }
        let (words, whole) = (self.next(), rest as usize / 64);
        heads += words[..whole].iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        heads + u64::from((words[whole] & ((1 << (rest % 64)) - 1)).count_ones())
    }

    /// The bits set in 16 × `sixteens` words of each lane. Adding them up column by column first (Harley and
    /// Seal) leaves one word in sixteen to be counted, which without AVX-512 is the slow part.
    #[inline(always)]
    fn heads_by_sixteens(&mut self, sixteens: u64) -> u64 {
        let [mut ones, mut twos, mut fours, mut eights] = [[0; STREAMS]; 4];
        let mut heads = 0;
        for _ in 0..sixteens {
            self.each(
                #[inline(always)]
                |at, lane| {
                    let mut columns = [ones[at], twos[at], fours[at]];
                    let (first, second) = (lane.carry_eight(&mut columns), lane.carry_eight(&mut columns));
                    heads += u64::from(add(&mut eights[at], first, second).count_ones());
                    [ones[at], twos[at], fours[at]] = columns;
                },
            );
        }
        for column in [&eights, &fours, &twos, &ones] {
            heads = 2 * heads + column.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        }
        heads
    }
}

struct Lane([u64; 4]);

impl Lane {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), (d ^ b).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    #[inline(always)]
    fn carry_eight(&mut self, [ones, twos, fours]: &mut [u64; 3]) -> u64 {
        let (first, second) = (self.carry_four(ones, twos), self.carry_four(ones, twos));
        add(fours, first, second)
    }

    #[inline(always)]
    fn carry_four(&mut self, ones: &mut u64, twos: &mut u64) -> u64 {
        let (first, second) = (add(ones, self.next(), self.next()), add(ones, self.next(), self.next()));
        add(twos, first, second)
    }
}

/// Adds two words to `column`, bit by bit, and gives the carries.
#[inline(always)]
fn add(column: &mut u64, a: u64, b: u64) -> u64 {
    let odd = *column ^ a;
    let carry = (*column & a) | (odd & b);
    *column = odd ^ b;
    carry
}

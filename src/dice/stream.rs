//! Seeded, unbiased dice.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Dice, Loaded};

/// Dice that depend on nothing but a seed and a path, such as a cell and a block within it.
///
/// # Precision
/// Dice, lots and shuffles are exactly uniform: a word that would tilt them is thrown away.
/// [`Dice::happens`] is right to 2⁻⁵³ and [`Dice::pick`] to 2⁻⁶².
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub fn new(seed: u64, path: &[u64]) -> Self {
        // Each quarter of the state hashes the whole path, so that two streams share a state no more
        // often than 256 random bits would.
        let mix = |word: u64| SplitMix64::seed_from_u64(word).next_u64();
        let mut quarters = SplitMix64::seed_from_u64(seed);
        let mut state = [0; 32];
        for bytes in state.chunks_exact_mut(8) {
            let word = path.iter().fold(quarters.next_u64(), |word, &step| mix(word ^ step));
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Draws two lots from one word.
    #[inline(always)]
    pub fn two_lots(&mut self, [first, second]: [u32; 2]) -> [usize; 2] {
        let mut word = self.fair_word(u64::from(first) * u64::from(second));
        [peel(&mut word, first.into()) as usize, peel(&mut word, second.into()) as usize]
    }

    /// A word whose product with `outcomes` is uniform in its high half (Lemire's method). Several dice
    /// whose sides multiply to `outcomes` can be peeled off it with [`peel`].
    #[inline(always)]
    fn fair_word(&mut self, outcomes: u64) -> u64 {
        loop {
            let word = self.word();
            let low = word.wrapping_mul(outcomes);
            // The first test spares the division nearly always.
            if low >= outcomes || low >= outcomes.wrapping_neg() % outcomes {
                return word;
            }
        }
    }
}

/// Takes a number below `count` off a word from [`Stream::fair_word`].
#[inline(always)]
fn peel(word: &mut u64, count: u64) -> u64 {
    let product = u128::from(*word) * u128::from(count);
    *word = product as u64;
    (product >> 64) as u64
}

impl Dice for Stream {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.lots(sides as usize) as u32 + 1
    }

    #[inline(always)]
    fn lots(&mut self, count: usize) -> usize {
        peel(&mut self.fair_word(count as u64), count as u64) as usize
    }

    #[inline]
    fn shuffle<T>(&mut self, things: &mut [T]) {
        // Fisher and Yates, with one word for the last 18 places: 18! is under 2⁵³.
        const FACTORIALS: [u64; 19] = {
            let mut table = [1; 19];
            let mut n = 1;
            while n < table.len() {
                table[n] = table[n - 1] * n as u64;
                n += 1;
            }
            table
        };
        let batched = things.len().min(FACTORIALS.len() - 1);
        for last in (batched..things.len()).rev() {
            things.swap(last, self.lots(last + 1));
        }
        let mut word = self.fair_word(FACTORIALS[batched]);
        for last in (1..batched).rev() {
            things.swap(last, peel(&mut word, last as u64 + 1) as usize);
        }
    }

    #[inline(always)]
    fn happens(&mut self, chance: f64) -> bool {
        ((self.word() >> 11) as f64) < chance * (1u64 << 53) as f64
    }

    #[inline(always)]
    fn pick(&mut self, die: &Loaded) -> usize {
        die.face(self.word())
    }
}

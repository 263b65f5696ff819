//! A set of knights as bits.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Not};

/// A 1 in each byte.
const EACH: u64 = 0x0101_0101_0101_0101;

/// Knights numbered below 64 × `WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn word(&mut self, knight: u8) -> &mut u64 {
        &mut self.0[usize::from(knight / 64) % WORDS]
    }

    /// Puts him in or takes him out, without a branch.
    #[inline(always)]
    pub fn put(&mut self, knight: u8, within: bool) {
        let word = self.word(knight);
        *word = *word & !(1 << (knight % 64)) | u64::from(within) << (knight % 64);
    }

    #[inline(always)]
    pub fn flip(&mut self, knight: u8) {
        *self.word(knight) ^= 1 << (knight % 64);
    }

    #[inline(always)]
    pub fn has(mut self, knight: u8) -> bool {
        *self.word(knight) >> (knight % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// There must be more than `nth`.
    #[inline(always)]
    pub fn nth(self, mut nth: u32) -> u8 {
        let mut at = 0;
        for word in 0..WORDS - 1 {
            let passed = at == word && nth >= self.0[word].count_ones();
            nth -= if passed { self.0[word].count_ones() } else { 0 };
            at += usize::from(passed);
        }
        (64 * at as u32 + nth_bit(self.0[at % WORDS], nth)) as u8
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = u8> + Clone {
        std::iter::from_fn(move || {
            let at = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[at].trailing_zeros();
            self.0[at] &= self.0[at] - 1;
            Some((64 * at as u32 + bit) as u8)
        })
    }
}

/// Something for each knight that a [`Set`] can hold.
#[derive(Clone)]
pub struct ByKnight<T, const WORDS: usize>([[T; 64]; WORDS]);

impl<T: Copy + Default, const WORDS: usize> Default for ByKnight<T, WORDS> {
    fn default() -> Self {
        Self([[T::default(); 64]; WORDS])
    }
}

impl<T, const WORDS: usize> Index<u8> for ByKnight<T, WORDS> {
    type Output = T;

    #[inline(always)]
    fn index(&self, knight: u8) -> &T {
        &self.0.as_flattened()[usize::from(knight) % (64 * WORDS)]
    }
}

impl<T, const WORDS: usize> IndexMut<u8> for ByKnight<T, WORDS> {
    #[inline(always)]
    fn index_mut(&mut self, knight: u8) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(knight) % (64 * WORDS)]
    }
}

impl<const WORDS: usize> Default for Set<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> Not for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|at| !self.0[at]))
    }
}

/// Where the `nth` set bit is, without a loop: the byte from running counts, and then a table.
#[inline(always)]
fn nth_bit(word: u64, nth: u32) -> u32 {
    static IN_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut entry) = ([[0; 8]; 256], 0);
        while entry < 256 * 8 {
            let (byte, bit) = (entry / 8, entry % 8);
            if byte >> bit & 1 == 1 {
                table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
            }
            entry += 1;
        }
        table
    };
    // Most fields are this small.
    if word < 1 << 16 {
        let low = (word as u8).count_ones();
        let (shift, nth) = std::hint::select_unpredictable(nth < low, (0, nth), (8, nth.wrapping_sub(low)));
        return shift + u32::from(IN_BYTE[usize::from((word >> shift) as u8)][nth as usize % 8]);
    }
    let pairs = word - (word >> 1 & (0x55 * EACH));
    let nibbles = (pairs & (0x33 * EACH)) + (pairs >> 2 & (0x33 * EACH));
    let running = ((nibbles + (nibbles >> 4)) & (0x0f * EACH)).wrapping_mul(EACH);
    let shift =
        (8 * ((((u64::from(nth) * EACH) | (0x80 * EACH)) - running) & (0x80 * EACH)).count_ones()) % 64;
    let before = (running << 8 >> shift) as u8;
    shift + u32::from(IN_BYTE[usize::from((word >> shift) as u8)][usize::from((nth as u8 - before) % 8)])
}

//! A set of knights in each lane, as `P` vectors of bytes: knight `k` is bit `k % 8` of plane `k / 8`.
//!
//! `P` is 2, 4, 6 or 8. A knight's number is a byte, and [`NOBODY`] stands for none.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::bytes::{Bytes, Stored, Table};

pub const NOBODY: u8 = u8::MAX;

/// Builds a [`Table`] from an expression in the index, at compile time.
macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let (mut entries, mut $index) = ([0; 16], 0_usize);
        while $index < 16 {
            entries[$index] = $entry as u8;
            $index += 1;
        }
        Table::new(entries)
    }};
}

const COUNTS: Table = table!(|nibble| nibble.count_ones());
/// The bit of knights 0 to 15 in the first plane, and in the second.
const BITS: [Table; 2] = [table!(|knight| 1_u32 << knight), table!(|knight| 1_u32 << knight >> 8)];

/// A byte for each of up to 64 knights.
#[derive(Clone, Copy, Debug, Default)]
pub struct KnightTable([Table; 4]);

impl KnightTable {
    pub fn new(entries: impl IntoIterator<Item = u8>) -> Self {
        let mut all = [[0; 16]; 4];
        all.as_flattened_mut().iter_mut().zip(entries).for_each(|(slot, entry)| *slot = entry);
        Self(all.map(Table::new))
    }

    /// For each count from 1 to 64, less one: the low bytes of a product that would make [`Bytes::widening_mul`]
    /// by that count unfair are those below this (Lemire's method).
    pub fn unfair_lots() -> Self {
        Self::new((1..=64).map(|count| (256 % count) as u8))
    }

    /// It is 0 for [`NOBODY`].
    #[inline(always)]
    pub fn get<B: Bytes, const P: usize>(&self, knight: B) -> B {
        let mut byte = knight.look_up(&self.0[0]);
        for sixteen in 1..P / 2 {
            byte = reaches(knight, sixteen).select(knight.look_up(&self.0[sixteen]), byte);
        }
        byte
    }
}

/// Whether each knight's number is at least so many sixteens. That of [`NOBODY`] is not.
#[inline(always)]
fn reaches<B: Bytes>(knight: B, sixteens: usize) -> B {
    knight.exceeds(knight.splat(16 * sixteens as u8 - 1))
}

/// Each lane's own vector of `vectors`, by a tree of selects. It means nothing for [`NOBODY`].
#[inline(always)]
pub fn gather<B: Bytes, const P: usize>(vectors: &[[Stored; 8]; P], knight: B) -> B {
    // Each bit of the number in turn, from the highest of four, is moved to the top of the byte.
    let (mut bits, mut moved) = ([knight; 4], knight);
    for _ in 0..3 {
        moved = moved.wrapping_add(moved);
    }
    for bit in bits.iter_mut().rev() {
        moved = moved.wrapping_add(moved);
        *bit = moved;
    }
    let mut planes = [knight; P];
    for (plane, vectors) in planes.iter_mut().zip(vectors) {
        let mut pairs = [knight; 4];
        for (at, pair) in pairs.iter_mut().enumerate() {
            *pair = bits[0].select(knight.load(&vectors[2 * at + 1]), knight.load(&vectors[2 * at]));
        }
        *plane = bits[2].select(bits[1].select(pairs[3], pairs[2]), bits[1].select(pairs[1], pairs[0]));
    }
    let mut own = bits[3].select(planes[1], planes[0]);
    for sixteen in 1..P / 2 {
        own = reaches(knight, sixteen)
            .select(bits[3].select(planes[2 * sixteen + 1], planes[2 * sixteen]), own);
    }
    own
}

#[derive(Clone, Copy)]
pub struct Sets<B, const P: usize>(pub [B; P]);

impl<B: Bytes, const P: usize> Sets<B, P> {
    #[inline(always)]
    pub fn load(zero: B, stored: &[Stored; P]) -> Self {
        let mut planes = [zero; P];
        for (plane, stored) in planes.iter_mut().zip(stored) {
            *plane = zero.load(stored);
        }
        Self(planes)
    }

    #[inline(always)]
    pub fn store(self, stored: &mut [Stored; P]) {
        for (plane, stored) in self.0.iter().zip(stored) {
            *stored = plane.store();
        }
    }

    /// Everyone where the mask is set, and otherwise nobody.
    #[inline(always)]
    pub fn everyone_if(mask: B) -> Self {
        Self([mask; P])
    }

    #[inline(always)]
    pub fn only(knight: B) -> Self {
        let (mut planes, sixteen) = ([knight; P], knight.high_nibble());
        for (at, plane) in planes.iter_mut().enumerate() {
            let bit = knight.look_up(&BITS[at % 2]);
            *plane = if P <= 2 { bit } else { bit & sixteen.equals(knight.splat(at as u8 / 2)) };
        }
        Self(planes)
    }

    #[inline(always)]
    pub fn is_empty(self) -> B {
        let mut any = self.0[0];
        for &plane in &self.0[1..] {
            any = any | plane;
        }
        any.is_zero()
    }

    /// This set where it has anyone, and otherwise the other.
    #[inline(always)]
    pub fn or_else(self, other: Self) -> Self {
        self | other & Self::everyone_if(self.is_empty())
    }

    #[inline(always)]
    pub fn len(self) -> B {
        let mut len = count(self.0[0]);
        for &plane in &self.0[1..] {
            len = len.wrapping_add(count(plane));
        }
        len
    }

    /// The knight who has `nth` members before him. It means nothing where there are too few.
    #[inline(always)]
    pub fn nth(self, mut nth: B) -> B {
        const LOW_PAIR: Table = table!(|nibble| (nibble & 3).count_ones());
        const HIGH_PAIR: Table = table!(|nibble| nibble >> 2);
        let (zero, mut bits) = (nth.splat(0), self.0[0]);
        let mut knight = zero;
        // Each step keeps the part of the bits that holds him, and counts those that it has passed.
        for &next in &self.0[1..] {
            let here = count(bits);
            let stays = here.exceeds(nth);
            (nth, bits) = (nth.wrapping_sub(here & !stays), stays.select(bits, next));
            knight = knight.wrapping_add(zero.splat(8) & !stays);
        }
        let low = bits & zero.splat(15);
        let here = low.look_up(&COUNTS);
        let stays = here.exceeds(nth);
        (nth, bits) = (nth.wrapping_sub(here & !stays), stays.select(low, bits.high_nibble()));
        knight = knight | zero.splat(4) & !stays;
        let here = bits.look_up(&LOW_PAIR);
        let stays = here.exceeds(nth);
        (nth, bits) = (nth.wrapping_sub(here & !stays), stays.select(bits, bits.look_up(&HIGH_PAIR)));
        knight | zero.splat(2) & !stays | (nth | !bits) & zero.splat(1)
    }
}

#[inline(always)]
fn count<B: Bytes>(bits: B) -> B {
    (bits & bits.splat(15)).look_up(&COUNTS).wrapping_add(bits.high_nibble().look_up(&COUNTS))
}

macro_rules! by_plane {
    ($($operator:ident $name:ident),+) => {$(
        impl<B: Bytes, const P: usize> $operator for Sets<B, P> {
            type Output = Self;
            #[inline(always)]
            fn $name(mut self, other: Self) -> Self {
                for (own, other) in self.0.iter_mut().zip(other.0) {
                    *own = own.$name(other);
                }
                self
            }
        }
    )+};
}

by_plane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<B: Bytes, const P: usize> Not for Sets<B, P> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::everyone_if(self.0[0].splat(u8::MAX))
    }
}

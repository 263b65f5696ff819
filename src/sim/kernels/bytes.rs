//! Vectors of 32 bytes, for kernels whose look-ups and selects a compiler would not turn into vectors itself.
//!
//! A mask has every bit of a lane set or none. [`Portable`] states what each operation means, and AVX2 is tested
//! against it. Code that uses these must be inlined into [`ByteKernel::run`], so it avoids closures.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub const BYTES: usize = 32;

/// A vector at rest in memory, where single lanes can be read and written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Stored(pub [u8; BYTES]);

/// A byte for each index below 16, written twice over, as [`Bytes::look_up`] needs it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Table(pub(super) Stored);

impl Table {
    pub const fn new(entries: [u8; 16]) -> Self {
        let (mut twice, mut at) = ([0; BYTES], 0);
        while at < BYTES {
            twice[at] = entries[at % 16];
            at += 1;
        }
        Self(Stored(twice))
    }
}

/// Work that is compiled for each kind of [`Bytes`]. `zero` is the vector from which it makes all others.
pub trait ByteKernel {
    type Output;
    fn run<B: Bytes>(self, zero: B) -> Self::Output;
}

pub trait Bytes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Another vector of this kind, whatever this one holds.
    fn load(self, stored: &Stored) -> Self;
    /// Another vector of this kind, with `byte` in every lane.
    fn splat(self, byte: u8) -> Self;
    fn store(self) -> Stored;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares the bytes as signed numbers.
    fn exceeds(self, other: Self) -> Self;
    /// `yes` where this has its top bit set, and otherwise `no`.
    fn select(self, yes: Self, no: Self) -> Self;
    fn high_nibble(self) -> Self;
    /// The entry at each lane's low four bits, or 0 where its top bit is set.
    fn look_up(self, table: &Table) -> Self;
    /// The high and the low byte of each product. `factor` must be below 128.
    fn widening_mul(self, factor: Self) -> [Self; 2];
    /// The top bit of each lane.
    fn top_bits(self) -> u32;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(self.splat(0))
    }

    /// Compares the bytes as unsigned numbers.
    #[inline(always)]
    fn at_least(self, other: Self) -> Self {
        self.max(other).equals(self)
    }
}

/// Implements a trait's methods that take one more vector. The macro `$via` applies each operation.
macro_rules! binary {
    ($via:ident: $($name:ident => $operation:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            $via!(self, other, $operation)
        }
    )+};
}

/// Implements the bitwise operators, from the operations for and, or and exclusive or.
macro_rules! bitwise {
    ($kind:ty, $via:ident, $and:expr, $or:expr, $xor:expr) => {
        impl BitAnd for $kind {
            type Output = Self;
            binary!($via: bitand => $and;);
        }
        impl BitOr for $kind {
            type Output = Self;
            binary!($via: bitor => $or;);
        }
        impl BitXor for $kind {
            type Output = Self;
            binary!($via: bitxor => $xor;);
        }
        impl Not for $kind {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.splat(u8::MAX)
            }
        }
    };
}

/// Plain loops, which the compiler may turn into whatever vectors the target always has.
#[derive(Clone, Copy, Default)]
pub struct Portable(Stored);

impl Portable {
    // Inlining is left to the compiler only where this is the usual kind. Elsewhere it would just slow the build.
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    #[cfg_attr(not(target_arch = "x86_64"), inline)]
    fn zip(mut self, other: &Stored, operation: impl Fn(u8, u8) -> u8) -> Self {
        for (own, other) in self.0.0.iter_mut().zip(&other.0) {
            *own = operation(*own, *other);
        }
        self
    }
}

macro_rules! by_lane {
    ($a:ident, $b:ident, $operation:expr) => {
        $a.zip(&$b.0, $operation)
    };
}

bitwise!(Portable, by_lane, u8::bitand, u8::bitor, u8::bitxor);

impl Bytes for Portable {
    binary! { by_lane:
        wrapping_add => u8::wrapping_add;
        wrapping_sub => u8::wrapping_sub;
        saturating_sub => u8::saturating_sub;
        min => Ord::min;
        max => Ord::max;
        equals => |a, b| u8::from(a == b).wrapping_neg();
        exceeds => |a, b| u8::from(a as i8 > b as i8).wrapping_neg();
    }

    #[inline(always)]
    fn load(self, stored: &Stored) -> Self {
        Self(*stored)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        Self(Stored([byte; BYTES]))
    }

    #[inline(always)]
    fn store(self) -> Stored {
        self.0
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (no ^ yes).zip(&self.0, |change, own| change & (own as i8 >> 7) as u8)
    }

    #[inline(always)]
    fn high_nibble(self) -> Self {
        self.zip(&self.0, |own, _| own >> 4)
    }

    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        self.zip(&self.0, |own, _| table.0.0[usize::from(own % 16)] & !(own as i8 >> 7) as u8)
    }

    #[inline(always)]
    fn widening_mul(self, factor: Self) -> [Self; 2] {
        let high = |a, b| ((u16::from(a) * u16::from(b)) >> 8) as u8;
        [self.zip(&factor.0, high), self.zip(&factor.0, u8::wrapping_mul)]
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.0.0.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
            // The product has the top bit of every byte in its own top byte.
            let tops = u64::from_le_bytes(eight) & 0x8080_8080_8080_8080;
            bits << 8 | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        })
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use {binary, bitwise};

//! [`Bytes`] in AVX2's instructions.

use std::arch::x86_64::__m256i;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use pulp::core_arch::x86::Avx2 as Isa;
use pulp::x86::V3;

use super::bytes::{BYTES, Bytes, Stored, Table, binary, bitwise};

#[derive(Clone, Copy)]
pub struct Avx2(Isa, __m256i);

impl Avx2 {
    #[inline(always)]
    pub fn zero(simd: V3) -> Self {
        Self(simd.avx2, pulp::cast([0_u8; BYTES]))
    }
}

macro_rules! at_once {
    ($a:ident, $b:ident, $instruction:expr) => {
        Avx2($a.0, $instruction($a.0, $a.1, $b.1))
    };
}

bitwise!(Avx2, at_once, Isa::_mm256_and_si256, Isa::_mm256_or_si256, Isa::_mm256_xor_si256);

impl Bytes for Avx2 {
    binary! { at_once:
        wrapping_add => Isa::_mm256_add_epi8;
        wrapping_sub => Isa::_mm256_sub_epi8;
        saturating_sub => Isa::_mm256_subs_epu8;
        min => Isa::_mm256_min_epu8;
        max => Isa::_mm256_max_epu8;
        equals => Isa::_mm256_cmpeq_epi8;
        exceeds => Isa::_mm256_cmpgt_epi8;
    }

    #[inline(always)]
    fn load(self, stored: &Stored) -> Self {
        Self(self.0, pulp::cast(stored.0))
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        Self(self.0, pulp::cast([byte; BYTES]))
    }

    #[inline(always)]
    fn store(self) -> Stored {
        Stored(pulp::cast(self.1))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(self.0, self.0._mm256_blendv_epi8(no.1, yes.1, self.1))
    }

    #[inline(always)]
    fn high_nibble(self) -> Self {
        Self(self.0, self.0._mm256_srli_epi16::<4>(self.1)) & self.splat(15)
    }

    #[inline(always)]
    fn look_up(self, table: &Table) -> Self {
        Self(self.0, self.0._mm256_shuffle_epi8(self.load(&table.0).1, self.1))
    }

    #[inline(always)]
    fn widening_mul(self, factor: Self) -> [Self; 2] {
        let (isa, evens) = (self.0, Self(self.0, pulp::cast([0x00ff_u16; BYTES / 2])));
        let even = isa._mm256_maddubs_epi16(self.1, (factor & evens).1);
        let odd = isa._mm256_maddubs_epi16(self.1, (factor & !evens).1);
        [
            Self(isa, isa._mm256_srli_epi16::<8>(even)) | Self(isa, odd) & !evens,
            Self(isa, isa._mm256_slli_epi16::<8>(odd)) | Self(isa, even) & evens,
        ]
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.0._mm256_movemask_epi8(self.1) as u32
    }
}

//! The kinds of vector that kernels are compiled for.

use pulp::{Arch, Simd, WithSimd};

use super::bytes::{ByteKernel, Bytes, Portable, Stored};
use super::lanes::{LANES, Lanes};

/// Work that is compiled for each kind of vector. `run` and all that it calls must be inlined.
pub trait Kernel {
    type Output;

    fn run(self) -> Self::Output;
}

/// The vectors that kernels run in.
#[derive(Clone, Copy, Debug)]
pub struct Width(Arch);

impl Width {
    pub fn widest() -> Self {
        Self(Arch::new())
    }

    /// Every width that this processor has, the portable one first.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let between = pulp::x86::V3::try_new().map(Arch::V3);
        #[cfg(not(target_arch = "x86_64"))]
        let between = None;
        [Some(Arch::Scalar), between, Some(Arch::new())].into_iter().flatten().map(Self).collect()
    }

    /// The lanes for which something `is_so`.
    #[inline(always)]
    pub(super) fn lanes_where(self, is_so: impl Fn(usize) -> bool) -> Lanes {
        let (mut marks, mut lanes) = ([0; LANES], 0);
        for (lane, mark) in marks.iter_mut().enumerate() {
            *mark = u8::from(is_so(lane)).wrapping_neg();
        }
        for (nth, marks) in marks.as_chunks().0.iter().enumerate() {
            lanes |= u128::from(self.top_bits(*marks)) << (32 * nth);
        }
        Lanes(lanes)
    }

    /// Compilers do not find the one instruction that does this.
    #[inline(always)]
    fn top_bits(self, bytes: [u8; 32]) -> u32 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Arch::V3(simd) => simd.avx2._mm256_movemask_epi8(pulp::cast(bytes)) as u32,
            #[cfg(target_arch = "x86_64")]
            Arch::V4(simd) => simd.avx2._mm256_movemask_epi8(pulp::cast(bytes)) as u32,
            _ => Portable::default().load(&Stored(bytes)).top_bits(),
        }
    }

    /// AVX-512 runs these in AVX2's vectors, since a batch has 32 lanes on every processor.
    pub(super) fn run_bytes<K: ByteKernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        {
            struct Compiled<K>(K, pulp::x86::V3);
            impl<K: ByteKernel> WithSimd for Compiled<K> {
                type Output = K::Output;
                #[inline(always)]
                fn with_simd<S: Simd>(self, _: S) -> K::Output {
                    self.0.run(super::avx2::Avx2::zero(self.1))
                }
            }
            let simd = match self.0 {
                Arch::V3(simd) => Some(simd),
                Arch::V4(simd) => Some(*simd),
                _ => None,
            };
            if let Some(simd) = simd {
                return Simd::vectorize(simd, Compiled(kernel, simd));
            }
        }
        kernel.run(Portable::default())
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        struct Compiled<K>(K);
        impl<K: Kernel> WithSimd for Compiled<K> {
            type Output = K::Output;

            #[inline(always)]
            fn with_simd<S: Simd>(self, _: S) -> K::Output {
                self.0.run()
            }
        }
        self.0.dispatch(Compiled(kernel))
    }
}

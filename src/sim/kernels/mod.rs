//! The fast paths. Each takes its numbers from the stated rules, and is tested against them.
//!
//! They are plain loops over a fixed number of lanes, which `pulp` compiles once for each kind of vector and
//! picks among at run time. So every processor gives the same answer.

pub mod crowd;
mod lanes;
#[cfg(test)]
mod tests;

use pulp::{Arch, Simd, WithSimd};

/// Work that is compiled for each kind of vector. `run` and all that it calls must be inlined.
trait Kernel {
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

    fn run<K: Kernel>(self, kernel: K) -> K::Output {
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

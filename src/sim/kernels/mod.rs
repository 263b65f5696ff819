//! The fast paths. Each takes its numbers from the stated rules, and is tested against them.
//!
//! They are plain loops over a fixed number of lanes, which `pulp` compiles once for each kind of vector and
//! picks among at run time. So every processor gives the same answer.

mod alias;
pub mod crowd;
mod cup;
mod lanes;
mod planchet;
mod set;
#[cfg(test)]
mod tests;
mod vionhous;

use pulp::{Arch, Simd, WithSimd};

use super::blocks::Block;
use super::tally::Tally;
use super::{Tournament, Watch};
use crate::Result;
use crate::game::Event;

/// The kernels for a whole tournament.
pub enum Kernels<'a> {
    Planchet(Box<planchet::Planchet<'a>>),
    Vionhous(Box<vionhous::Vionhous<'a>>),
}

impl<'a> Kernels<'a> {
    /// None for a tournament that is left to the plain rules: one with hardly any knights or with very many.
    pub fn new(tournament: &'a Tournament, knights: usize) -> Option<Self> {
        Some(match tournament {
            Tournament::Planchet(tournament) => {
                Self::Planchet(planchet::Planchet::new(tournament, knights)?.into())
            }
            Tournament::Vionhous(tournament) => Self::Vionhous(vionhous::Vionhous::new(tournament)?.into()),
        })
    }

    pub fn play(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        match self {
            Self::Planchet(kernels) => kernels.play(job, tally),
            Self::Vionhous(kernels) => kernels.play(job, tally),
        }
    }
}

/// One block of tournaments to play.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub block: Block,
    pub width: Width,
    pub watch: &'a Watch,
}

impl Job<'_> {
    /// Each event has its own dice, so that it gives the same rows when it is played alone.
    fn cup(&self, event: Event) -> cup::Cup {
        cup::Cup::new(self.block.dice(event as u64), self.width)
    }
}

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

//! The fast paths. Each takes its numbers from the stated rules, and is tested against them.
//!
//! They are plain loops over a fixed number of lanes, which `pulp` compiles once for each kind of vector and
//! picks among at run time. So every processor gives the same answer.

mod alias;
pub mod crowd;
mod cup;
mod lanes;
mod planchet;
mod rows;
mod set;
mod streams;
#[cfg(test)]
mod tests;
mod vionhous;
mod width;

use width::Kernel;
pub use width::Width;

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

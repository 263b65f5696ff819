//! The fast paths. Each takes its numbers from the stated rules, and is tested against them.
//!
//! They are plain loops over a fixed number of lanes, which `pulp` compiles once for each kind of vector and
//! picks among at run time. So every processor gives the same answer.

mod alias;
mod by_knight;
mod lane_rng;
mod lanes;
pub mod match_batch;
mod planchet;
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
use super::{Monitor, Record, Tournament};
use crate::Result;
use crate::game::Event;

/// The kernels that can play a tournament. Whatever they cannot is left to the plain rules: hardly any knights or
/// very many, and matches that are held to a draw or to results.
pub enum Kernels<'a> {
    /// With those for all its events, if each has one.
    Planchet(&'a crate::planchet::Tournament, Option<Box<planchet::Planchet<'a>>>),
    Vionhous(Option<Box<vionhous::Vionhous<'a>>>),
}

impl<'a> Kernels<'a> {
    pub fn new(tournament: &'a Tournament, knights: usize) -> Self {
        match tournament {
            Tournament::Planchet(own) => {
                Self::Planchet(own, planchet::Planchet::new(own, knights).map(Box::new))
            }
            Tournament::Vionhous(own) => Self::Vionhous(vionhous::Vionhous::new(own).map(Box::new)),
        }
    }

    /// Adds a block to `tally`, if they can.
    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Option<Result<()>> {
        Some(match self {
            Self::Planchet(_, kernels) => kernels.as_ref()?.count(job, tally),
            Self::Vionhous(kernels) => kernels.as_ref()?.count(job, tally),
        })
    }

    /// Shows each of a block's records to `visit`, if they can.
    pub fn each_record(&self, job: Job<'_>, visit: &mut dyn FnMut(&Record)) -> Option<Result<()>> {
        match self {
            Self::Planchet(tournament, _) => planchet::each_record(tournament, job, visit),
            Self::Vionhous(kernels) => Some(kernels.as_ref()?.each_record(job, visit)),
        }
    }
}

/// One block of tournaments to play.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub block: Block,
    pub width: Width,
    pub monitor: &'a Monitor,
}

impl Job<'_> {
    /// Each event has its own dice, so that it gives the same rows when it is played alone.
    fn rng(&self, event: Event) -> lane_rng::LaneRng {
        lane_rng::LaneRng::new(self.block.dice(event.stream()), self.width)
    }
}

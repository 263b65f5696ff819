//! The fast paths. Each takes its numbers from the stated rules, and is tested against them.
//!
//! Most are plain loops over a fixed number of lanes, which `pulp` compiles once for each kind of vector and
//! picks among at run time. Lanes and dice never depend on that kind, so every processor gives the same answer.

mod alias;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod byte_sets;
mod bytes;
mod known_keys;
mod lane_rng;
mod lanes;
pub mod match_batch;
mod planchet;
mod schedule;
mod streams;
#[cfg(test)]
mod tests;
mod unchanged;
mod vionhous;
mod whole;
mod width;

pub use whole::Kernels;
use width::Kernel;
pub use width::Width;

use super::blocks::Block;
use super::{Monitor, Options};
use crate::game::Event;

/// One block of tournaments to play.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub block: Block,
    pub width: Width,
    pub monitor: &'a Monitor,
}

impl<'a> Job<'a> {
    pub fn new(block: Block, options: &'a Options) -> Self {
        Self { block, width: Width::widest(), monitor: &options.monitor }
    }

    /// Each event has its own dice, so that it gives the same figures when it is played alone.
    fn rng(&self, event: Event) -> lane_rng::LaneRng {
        lane_rng::LaneRng::new(self.block.dice(event.stream()), self.width)
    }
}

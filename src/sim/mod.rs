//! Playing a match or a tournament many times: seeds, threads, vector kernels, tallies and sweeps.

#[cfg(test)]
pub mod arbitrary;
mod at_the_table;
mod axis;
mod block_results;
pub mod blocks;
mod effort;
mod kernels;
pub mod marks;
mod monitor;
mod next_round;
mod pairing;
mod play;
mod scenario;
mod simulator;
mod sweep;
pub mod table;
pub mod tally;
#[cfg(test)]
mod tests;
mod unplayable;

pub use axis::Target;
pub use block_results::{BlockResults, Column};
pub use effort::{DEFAULT_RUNS, DEFAULT_SEED, Options, default_runs, parse_precision, parse_runs};
pub use monitor::Monitor;
pub use next_round::NextRound;
pub use pairing::{Pairing, Solution};
pub use scenario::Scenario;
pub use simulator::Simulator;
pub use sweep::Sweep;

pub use crate::tournament::{Record, Tournament};

//! Playing a contest many times: seeds, threads, vector kernels, tallies and sweeps.

#[cfg(test)]
pub mod arbitrary;
mod axis;
pub mod blocks;
mod contest;
mod effort;
mod evening;
mod kernels;
mod pairing;
mod sweep;
pub mod table;
pub mod tally;
#[cfg(test)]
mod tests;
mod tourney;
mod watch;

pub use axis::Target;
pub use contest::Contest;
pub use effort::{DEFAULT_RUNS, DEFAULT_SEED, Options, parse_precision, parse_runs};
pub use evening::NextRound;
pub use pairing::{Pairing, Solution};
pub use sweep::Sweep;
pub use tourney::{Record, Tournament, Tourney};
pub use watch::Watch;

//! Exact answers for any game: sums over steps, and equilibria.

mod chain;
mod equilibrium;
mod loops;
mod memo;
mod numbering;
mod solved;
mod steps;
#[cfg(test)]
mod tests;

pub use chain::{Chain, Link, Node};
pub use equilibrium::{equilibrium, first_best};
pub use memo::Memo;
pub use numbering::Numbering;
pub use solved::{Pairs, Solved};
pub use steps::{Choice, Die, Next, Roll, Steps};

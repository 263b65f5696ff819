//! Exact answers for any game: sums over steps, and equilibria.

mod chain;
mod equilibrium;
mod layout;
mod loops;
mod memo;
mod numbering;
mod pattern;
mod solved;
mod steps;
mod stop;
#[cfg(test)]
mod tests;

pub use chain::{Chain, DieResult};
pub use equilibrium::{equilibrium, first_best};
pub use layout::Step;
pub use memo::Memo;
pub use numbering::Numbering;
pub(crate) use pattern::{Patterned, Patterns};
pub use solved::{Pairs, Solved};
pub use steps::{Choice, Die, Next, Roll, Steps};
pub use stop::{poll, unless_stopped};

//! Exact answers for any game: sums over steps, and equilibria.

mod chain;
mod equilibrium;
mod layout;
mod loops;
mod memo;
mod pattern;
mod solved;
mod steps;
mod stop;
#[cfg(test)]
mod tests;

pub use chain::{Chain, DieResult};
pub use equilibrium::{equilibrium, first_best, game_value};
pub use layout::Step;
pub use memo::Memo;
pub(crate) use pattern::{Patterned, Patterns};
pub use solved::{Pairs, Solved};
pub use steps::{Choice, Die, Next, Roll, Steps};
pub use stop::{poll, unless_stopped};

/// Numbers things in the order that they are first seen.
pub type Numbering<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

//! Questions put to a set of rules: what is unfair, by how much, and what would mend it.

mod audit;
mod change;
mod compare;
mod flaws;
mod goal;
mod in_step;
mod rulings;
mod shift;
mod steps;
mod worth;

pub use audit::{Audit, Figures, Perk, audit};
pub use change::Change;
pub use compare::{Comparison, compare};
pub use flaws::Finding;
pub use goal::{Attempt, Goal, Solution};
pub use rulings::{PILOT_RUNS, Ruling, rank_rulings};
pub use shift::{Shift, gain};
pub use steps::{Quality, Step};
pub use worth::{Exchange, Gain, Worth, worth};

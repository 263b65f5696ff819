//! The state of Planchet's melee. Its other events are schedules.

pub(super) mod melee;
mod round;

pub use melee::fight_round;
pub use round::{awaited, lots, next_round};

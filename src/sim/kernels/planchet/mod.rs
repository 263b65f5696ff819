//! Planchet's own kernel. Its other events are schedules.

pub mod melee;

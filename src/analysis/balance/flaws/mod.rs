//! The flaws that the audit looks for, and how a set of rules stands as to each.

pub(super) mod field;
pub(super) mod matches;
mod reading;
pub(super) mod remedies;

pub use reading::{Evidence, Flaw, Grade, Reading};

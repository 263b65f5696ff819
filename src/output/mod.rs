//! Output.

pub mod chart;

//! Views of results: the terminal, files, charts and reports.

pub mod chart;
pub mod label;
pub mod number;

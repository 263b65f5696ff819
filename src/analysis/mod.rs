//! Analysis.

pub mod book;

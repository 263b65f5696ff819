//! Analysis.

pub mod balance;
pub mod book;
#[cfg(feature = "pdf")]
pub mod programme;
pub mod strategy;

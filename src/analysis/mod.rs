//! Analysis.

pub mod book;
#[cfg(feature = "pdf")]
pub mod programme;

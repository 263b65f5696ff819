//! Questions put to results: odds, balance, strategy, and what a report has to say.

pub mod balance;
pub mod book;
pub mod drawn;
mod meeting;
#[cfg(feature = "pdf")]
pub mod programme;
pub mod strategy;

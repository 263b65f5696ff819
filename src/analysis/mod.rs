//! Questions put to results: odds, balance, strategy, and what a report has to say.

pub mod balance;
pub mod book;
pub mod drawn;
pub mod match_card;
mod meeting;
pub mod origins;
pub mod pocket;
#[cfg(feature = "pdf")]
pub mod programme;
pub mod strategy;

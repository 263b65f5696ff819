//! Views of results: the terminal, files, charts and reports.

pub mod balance;
mod billing;
pub mod board;
pub mod chart;
mod destination;
#[cfg(feature = "charts")]
mod direction;
pub mod evening;
pub mod export;
pub mod file;
pub mod frame;
pub mod label;
pub mod match_card;
pub mod no_effect;
pub mod number;
mod ours;
pub mod page;
#[cfg(feature = "charts")]
mod png;
pub mod pocket;
#[cfg(feature = "pdf")]
pub mod report;
pub mod roster;
pub mod rule_name;
#[cfg(test)]
mod sample;
pub mod saved;
pub mod shell;
pub mod state;
pub mod strategy;
pub mod stream;
pub mod summary;
pub mod sweep_file;
pub mod telling;
pub mod terminal;
pub mod tidy;
#[cfg(feature = "pdf")]
mod typeset;

pub use destination::{Answer, Destination};
pub use frame::Frame;
pub use page::Page;

//! An event that a rules file states: its dice, its numbers and its rows of results.

mod definition;
mod formula;
mod parse;
mod read;
mod ready_made;
mod unreachable;
mod write;

pub use definition::{Definition, Row, TieBreak};
pub use formula::{Halt, Term, Trait};
pub(super) use read::{check_rows, declare};
pub use ready_made::{READY_MADE, ReadyMade};
pub(super) use write::{about, json_rows, toml};

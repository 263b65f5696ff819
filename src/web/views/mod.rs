//! Pieces that several pages show, as values for their templates.

pub mod bets;
pub mod bracket;
pub mod draw;
pub mod file;
pub mod odds;
pub mod prices;
pub mod trial;
pub mod who;

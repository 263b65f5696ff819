//! Who will win a knightly tournament, and why.

mod analysis;
mod cli;
mod dice;
mod error;
mod game;
mod knight;
mod output;
mod sheet;
mod sim;
mod value;
mod words;

pub use error::{Error, Result};

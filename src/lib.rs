//! Who will win a knightly tournament, and why.

mod analysis;
#[doc(hidden)]
pub mod cli;
mod contest;
mod dice;
mod error;
mod evening;
mod game;
mod knight;
mod output;
mod planchet;
mod rules;
mod sheet;
mod sim;
mod simulation;
mod solve;
mod value;
mod vionhous;
mod words;

pub use error::{Error, Result};
pub use game::{Event, Game, Outcome};
pub use knight::{Knight, Roster};
pub use rules::Rules;
pub use simulation::{Results, Row, Simulation};
pub use value::Value;

//! How a knight of Vionhous should choose: in the joust, in the duel, and whom to challenge.

mod challenge;
mod d20;
mod duel;
mod joust;

pub use challenge::{Prospect, prospects};
pub use d20::{D20Table, faces};
pub use duel::{DuelAdvice, Opening, Reply};
pub use joust::{JoustAdvice, Moment};

use crate::rules::Rulebook;
use crate::rules::vionhous::Vionhous;
use crate::sim::Scenario;
use crate::{Error, Result};

/// The challenger's exact chance as each knight chooses at random or as well as he can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub both_random: f64,
    /// By the side that alone chooses well.
    pub one_best: [f64; 2],
    pub both_best: f64,
}

fn vionhous(scenario: &Scenario) -> Result<&Vionhous> {
    match &scenario.rules.0 {
        Rulebook::Vionhous(rules) => Ok(rules),
        Rulebook::Planchet(_) => Err(Error::input(
            "Planchet leaves a knight nothing to choose; use knights of Vionhous, such as fc=4 fc=6, or ask \
             `tiltyard balance worth` what his fields are worth",
        )),
    }
}

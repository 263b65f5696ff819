//! The exact odds when any two entrants of an event meet.

use super::pairs;
use crate::Result;
use crate::analysis::meeting;
use crate::game::Event;
use crate::sim::{Scenario, Simulator};

/// For each pair, the chance of each when he is the first named, or the challenger.
pub struct Meetings(Vec<[f64; 2]>);

impl Meetings {
    /// None for an event that is not made of matches, or that has nobody to meet.
    pub fn of(scenario: &Scenario, event: Event) -> Result<Option<Self>> {
        let pairs = pairs(scenario, event);
        if pairs.is_empty() || matches!(event, Event::Melee | Event::All) {
            return Ok(None);
        }
        let simulator = Simulator::new(&Scenario { event: Some(event), ..scenario.clone() })?;
        let wins = |knights| meeting::chance(&simulator.tournament, event, knights);
        Ok(pairs
            .into_iter()
            .map(|[a, b]| Some([wins([a, b])?, wins([b, a])?]))
            .collect::<Option<_>>()
            .map(Self))
    }

    /// How far the better knight's chance is from a half, as a share of the way to certainty. Lots are drawn
    /// for who challenges.
    pub fn skill(&self) -> f64 {
        self.mean(|[a, b]| (a - b).abs())
    }

    pub fn challenger(&self) -> f64 {
        self.mean(|[a, b]| (a + b) / 2.0)
    }

    fn mean(&self, figure: impl Fn([f64; 2]) -> f64) -> f64 {
        self.0.iter().copied().map(figure).sum::<f64>() / self.0.len() as f64
    }
}

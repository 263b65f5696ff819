//! The exact odds when any two entrants of an event meet.

use crate::Result;
use crate::analysis::meeting;
use crate::game::{Event, KnightId};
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

/// Every pair of entrants, or in a great field an even spread of them.
pub fn pairs(scenario: &Scenario, event: Event) -> Vec<[KnightId; 2]> {
    const MOST: usize = 1000;
    let entrants = scenario.roster.entrants(event);
    let all = entrants.iter().enumerate().flat_map(|(at, &a)| entrants[..at].iter().map(move |&b| [b, a]));
    let count = entrants.len() * entrants.len().saturating_sub(1) / 2;
    all.step_by(count.div_ceil(MOST).max(1)).collect()
}

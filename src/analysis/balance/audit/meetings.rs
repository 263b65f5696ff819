//! The exact odds when any two entrants of an event meet.

use super::pairs;
use crate::Result;
use crate::game::{Event, KnightId};
use crate::rules::Rulebook;
use crate::sim::Contest;
use crate::{planchet, vionhous};

/// For each pair, the chance of each when he is the first named, or the challenger.
pub struct Meetings(Vec<[f64; 2]>);

impl Meetings {
    /// None for an event that is not made of matches, or that has nobody to meet.
    pub fn of(contest: &Contest, event: Event) -> Result<Option<Self>> {
        let (knights, pairs) = (contest.roster.knights(), pairs(contest, event));
        let by = |wins: &dyn Fn([KnightId; 2]) -> f64| {
            (!pairs.is_empty())
                .then(|| Self(pairs.iter().map(|&[a, b]| [wins([a, b]), wins([b, a])]).collect()))
        };
        Ok(match (&contest.rules.0, event) {
            (Rulebook::Planchet(rules), Event::Sword) => {
                let sword = planchet::SwordEvent::new(knights, rules)?;
                by(&|pair| sword.matches.get(pair).endings.win())
            }
            (Rulebook::Planchet(rules), Event::Joust) => {
                let joust = planchet::JoustEvent::new(knights, rules)?;
                by(&|pair| joust.knockout_matches.get(pair).endings.win())
            }
            (Rulebook::Vionhous(rules), Event::Joust | Event::Duel) => {
                let days = vionhous::Tournament::new(&contest.roster, rules, event)?;
                days.jousts.or(days.duels).and_then(|day| by(&|pair| 1.0 - day.matches.get(pair).hope))
            }
            _ => None,
        })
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

//! The audit: how each event plays, and what is wrong with it.

mod meetings;
mod perks;
mod survey;

pub(super) use meetings::Meetings;
pub use perks::{Perk, PerkWorth};
pub(super) use survey::survey;

use super::flaws::{self, Finding};
use crate::Result;
use crate::game::{Event, KnightId};
use crate::sim::{Options, Scenario};

#[derive(Clone, Debug)]
pub struct Audit {
    /// Each event that two or more enter, and then Vionhous's three days together.
    pub events: Vec<Figures>,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub runs: u64,
}

/// How one event plays. A day of Vionhous is won by whoever gains the most honour on it.
#[derive(Clone, Debug)]
pub struct Figures {
    pub event: Event,
    /// Each entrant's chance of winning, the favourite first.
    pub chances: Vec<(KnightId, f64)>,
    /// The share of meetings that go to the better knight as of right, if the rest are tossed for. So he wins
    /// (1 + skill) / 2 of them. Exact for matches; in a melee, or over three days, to win is to finish ahead.
    pub skill: f64,
    /// The challenger's exact chance, over all pairs of entrants.
    pub challenger: Option<f64>,
    /// The share that end level: of knockout matches and challenges, of Vionhous melees, or of its titles.
    pub ties: Option<f64>,
    /// The share of groups in which points alone do not settle who goes on.
    pub group_ties: Option<f64>,
    pub perks: Vec<PerkWorth>,
    /// The mean number of knights injured or felled, where the event can hurt.
    pub hurt: Option<f64>,
    pub slain: Option<f64>,
    /// The mean number of dice rolled at the table.
    pub dice: f64,
}

impl Figures {
    pub fn favourite(&self) -> (KnightId, f64) {
        self.chances[0]
    }

    /// The number of equal knights who would make the event as open as it is.
    pub fn contenders(&self) -> f64 {
        1.0 / self.chances.iter().map(|(_, chance)| chance * chance).sum::<f64>()
    }
}

pub fn audit(scenario: &Scenario, options: &Options) -> Result<Audit> {
    let runs = options.effort.most_runs();
    let events = survey(scenario, &options.with_runs(runs))?;
    Ok(Audit { findings: flaws::find(scenario, &events, &options.with_runs(runs))?, events, runs })
}

/// Every pair of entrants, or in a great field an even spread of them.
pub(super) fn pairs(scenario: &Scenario, event: Event) -> Vec<[KnightId; 2]> {
    const MOST: usize = 1000;
    let entrants = scenario.roster.entrants(event);
    let all = entrants.iter().enumerate().flat_map(|(at, &a)| entrants[..at].iter().map(move |&b| [b, a]));
    let count = entrants.len() * entrants.len().saturating_sub(1) / 2;
    all.step_by(count.div_ceil(MOST).max(1)).collect()
}

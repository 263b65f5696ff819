//! Every reading of one scenario, and what a change does to them.

use rayon::prelude::*;

use super::audit::{Figures, survey};
use super::flaws::{Flaw, Reading, field, matches};
use crate::Result;
use crate::game::Event;
use crate::sim::{Options, Scenario};
use crate::words::Worded;

/// A flaw has been made worse if its severity has grown by this much, which noise seldom does.
pub const WORSE: f64 = 0.025;

/// How a scenario stands as to every flaw that it could have.
#[derive(Clone, Debug)]
pub struct Checkup {
    pub scenario: Scenario,
    pub events: Vec<Figures>,
    /// The most severe first.
    pub readings: Vec<Reading>,
}

impl Checkup {
    pub fn new(scenario: Scenario, options: &Options) -> Result<Self> {
        let events = survey(&scenario, options)?;
        Self::of(scenario, events)
    }

    /// Reads a scenario whose `events` have been surveyed.
    pub fn of(scenario: Scenario, events: Vec<Figures>) -> Result<Self> {
        let quick = Flaw::ALL.iter().filter(|flaw| flaw.is_quick());
        let quick: Vec<_> = quick.flat_map(|&flaw| events.iter().map(move |own| (flaw, own.event))).collect();
        let quick = quick.into_par_iter().map(|(flaw, event)| matches::read(flaw, &scenario, event));
        let mut readings: Vec<Reading> = quick.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        readings.extend(events.iter().flat_map(|figures| field::read(&scenario.rules, figures)));
        readings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        Ok(Self { scenario, events, readings })
    }

    /// Reads a changed scenario. If the change is confined to `only` one event, no other is played again.
    pub fn after(&self, changed: Scenario, only: Option<Event>, options: &Options) -> Result<Self> {
        // Where there is a champion, every event bears on him.
        let only = only.filter(|_| changed.rules.championship().is_none() && changed.event.is_none());
        let Some(event) = only else { return Self::new(changed, options) };
        let mut events = self.events.clone();
        for figures in survey(&Scenario { event: Some(event), ..changed.clone() }, options)? {
            events.iter_mut().filter(|old| old.event == figures.event).for_each(|old| *old = figures.clone());
        }
        Self::of(changed, events)
    }

    /// Its own reading of the same flaw in the same event.
    pub fn like(&self, other: &Reading) -> Option<&Reading> {
        self.readings.iter().find(|own| own.is_like(other))
    }

    /// The flaws that are worth telling, the worst first. Where a weak challenger wins duels, it goes without
    /// saying that an equal one does too, and that skill does not count.
    pub fn flaws(&self) -> impl Iterator<Item = &Reading> {
        let flawed = || self.readings.iter().filter(|reading| reading.is_flawed());
        flawed().filter(move |own| {
            let follows = matches!(own.flaw, Flaw::UnevenDuel | Flaw::AllLuck);
            !follows || !flawed().any(|other| (other.flaw, other.event) == (Flaw::WeakChallenger, own.event))
        })
    }

    /// The weight of all its flaws together.
    pub fn burden(&self) -> f64 {
        self.readings.iter().filter(|reading| reading.is_flawed()).map(Reading::weight).sum()
    }

    /// How much severity a flaw has gained since this checkup. All of a new flaw's is a gain.
    pub fn harm(&self, later: &Reading) -> f64 {
        later.severity - self.like(later).filter(|own| own.is_flawed()).map_or(0.0, |own| own.severity)
    }

    /// The flaws that `later` tells and this does not, and those that it has made worse.
    pub fn side_effects(&self, later: &Self) -> Vec<Reading> {
        let is_news =
            |reading: &&Reading| !self.flaws().any(|own| own.is_like(reading)) || self.harm(reading) > WORSE;
        later.flaws().filter(is_news).cloned().collect()
    }
}

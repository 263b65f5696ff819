//! Searching for the smallest change to the rules that clears some flaws, and judging what else it does.
//!
//! The search tries one rule at a time, then adds a second rule to the most promising of those, and so on. A
//! change that brings its targets to their goals is then audited in full, so that its side effects are known.

use rayon::prelude::*;

use super::change::Change;
use super::checkup::Checkup;
use super::flaws::remedies::{self, Ladder};
use super::flaws::{Grade, Reading, matches};
use super::lever::Handicap;
use crate::game::Event;
use crate::sim::{Options, Scenario};
use crate::{Error, Result};

/// The most rules that one cure may combine.
const MOST_RULES: usize = 4;
/// The changes that are extended by another rule, where trying one takes no tournaments. Otherwise it is one.
const BEAM: usize = 4;
/// The most changes with one number of rules that are audited in full.
const MOST_AUDITS: usize = 3;
/// What one rule changed weighs against the flaws that are left.
const COST_OF_A_RULE: f64 = 0.02;
/// A change eases its targets if it takes this share off their weight.
const EASES: f64 = 0.1;

/// Something that a game master can do about a flaw.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Rules(Change),
    Handicap(Handicap),
}

/// What came of trying a remedy, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The flaw reached its goal, and nothing worse came of it.
    Clears,
    /// The flaw is less, but short of its goal.
    Eases,
    /// The flaw reached its goal, but at the price of worse.
    Backfires,
    NoHelp,
}

/// A remedy that was tried against a flaw.
#[derive(Clone, Debug)]
pub struct Cure {
    pub remedy: Remedy,
    pub verdict: Verdict,
    /// The flaw's reading with the remedy, unless it no longer arises.
    pub after: Option<Reading>,
    /// The flaws that it brings, uncovers or makes worse. They are looked for only if it reaches its goal.
    pub side_effects: Vec<Reading>,
}

/// What a search is to achieve.
pub struct Aim<'a> {
    pub base: &'a Checkup,
    /// Readings of `base` that must reach their goals. There is at least one.
    pub targets: &'a [Reading],
    /// Flaws that were cleared earlier, and must stay so.
    pub guards: &'a [Reading],
    /// A severity that will do in place of the goal, where the aim is only to undo a side effect.
    pub enough: Option<f64>,
    pub options: &'a Options,
}

/// One change, as far as it has been examined.
#[derive(Clone)]
pub struct Trial {
    pub change: Change,
    pub verdict: Verdict,
    /// The targets' readings with the change, less those that no longer arise.
    readings: Vec<Reading>,
    /// The weight of those that fall short of the aim.
    shortfall: f64,
    /// It is there if tournaments were played, as they always are for a change that clears its targets.
    pub checkup: Option<Checkup>,
    scenario: Scenario,
}

impl Trial {
    /// The trial as a cure for the first target.
    pub fn cure(&self, aim: &Aim) -> Cure {
        let audited = self.checkup.as_ref().filter(|_| self.shortfall == 0.0);
        Cure {
            remedy: Remedy::Rules(self.change.clone()),
            verdict: self.verdict,
            after: self.readings.iter().find(|own| own.is_like(&aim.targets[0])).cloned(),
            side_effects: audited.map(|later| aim.base.side_effects(later)).unwrap_or_default(),
        }
    }
}

/// What a search found.
pub struct Found {
    /// The change that cleared the targets, or else the one that came nearest.
    pub best: Option<Trial>,
    /// The rules that eased the targets when changed alone.
    pub levers: Vec<String>,
}

impl Aim<'_> {
    pub fn search(&self, ladders: &[Ladder]) -> Result<Found> {
        let (mut stems, mut tried, mut levers) = (vec![Change::default()], Vec::<Trial>::new(), Vec::new());
        for rules in 1..=MOST_RULES {
            let mut trials = self.extend(&stems, ladders)?;
            if rules == 1 {
                let helpful = trials.iter().filter(|trial| trial.verdict != Verdict::NoHelp);
                levers = helpful.filter_map(|trial| trial.change.keys().next().map(str::to_owned)).collect();
            }
            let size = |trial: &Trial| trial.change.size(&self.base.scenario.rules);
            // Rounding errors must not upset the order in which the remedies are listed.
            trials.sort_by_key(|trial| [trial.shortfall, size(trial)].map(|own| (own * 1e6).round() as i64));
            if let Some(best) = self.best_cure(&mut trials)? {
                return Ok(Found { best: Some(best), levers });
            }
            let least = tried.iter().map(|trial| trial.shortfall).fold(self.weight(), f64::min);
            let promising = trials.iter().filter(|trial| trial.shortfall > 0.0);
            stems = match self.is_quick() {
                true => promising.take(BEAM).map(|trial| trial.change.clone()).collect(),
                false => {
                    let nearer = promising.filter(|trial| trial.shortfall < (1.0 - EASES) * least);
                    nearer.take(1).map(|trial| trial.change.clone()).collect()
                }
            };
            // A change that reached the goal but was never audited has no verdict to report.
            tried.extend(trials.into_iter().filter(|trial| trial.verdict != Verdict::Clears));
        }
        // Among changes that do about as well, the one that was tried first has the fewest rules.
        let rank = |trial: &Trial| (trial.verdict, (trial.shortfall / (EASES * self.weight())) as i64);
        Ok(Found { best: tried.into_iter().min_by_key(rank), levers })
    }

    /// Judges a scenario in which the targets have reached their goals. No flaw may gain more severity than the
    /// worst target had, and the flaws together must weigh less than they did.
    pub fn judge(&self, later: &Checkup) -> Verdict {
        let cured = self.targets.iter().map(|target| target.severity).fold(0.0, f64::max);
        let brings_worse = later.flaws().any(|flaw| self.base.harm(flaw) > cured);
        let is_undone =
            self.guards.iter().filter_map(|guard| later.like(guard)).any(|own| own.grade != Grade::Sound);
        // A target that was already under the line adds nothing to the burden, so it is counted here.
        let borderline: f64 = self.targets.iter().filter(|own| !own.is_flawed()).map(Reading::weight).sum();
        let is_lighter = later.burden() < self.base.burden() + borderline;
        if brings_worse || is_undone || !is_lighter { Verdict::Backfires } else { Verdict::Clears }
    }

    /// The verdict on readings that leave the targets this much weight, before side effects are looked for.
    pub fn first_verdict(&self, shortfall: f64) -> Verdict {
        match shortfall {
            0.0 => Verdict::Clears,
            _ if shortfall < (1.0 - EASES) * self.weight() => Verdict::Eases,
            _ => Verdict::NoHelp,
        }
    }

    fn weight(&self) -> f64 {
        self.targets.iter().map(Reading::weight).sum()
    }

    fn is_quick(&self) -> bool {
        self.targets.iter().all(|target| target.flaw.is_quick())
    }

    /// Adds each ladder to each stem, and climbs it until the targets reach their goals.
    fn extend(&self, stems: &[Change], ladders: &[Ladder]) -> Result<Vec<Trial>> {
        let mut seen = Vec::new();
        let mut is_new = |change: &Change| {
            let mut settings = change.0.clone();
            settings.sort();
            !seen.contains(&settings) && {
                seen.push(settings);
                true
            }
        };
        let mut climbs: Vec<Ladder> = Vec::new();
        for (stem, ladder) in stems.iter().flat_map(|stem| ladders.iter().map(move |ladder| (stem, ladder))) {
            let steps = ladder.iter().filter(|step| step.applied(&self.base.scenario).is_some());
            climbs.push(steps.filter_map(|step| stem.with(step)).filter(&mut is_new).collect());
        }
        let climb = |ladder: Ladder| {
            let mut trials: Vec<Trial> = Vec::new();
            for change in ladder {
                trials.extend(self.attempt(change)?);
                if trials.last().is_some_and(|trial| trial.verdict == Verdict::Clears) {
                    break;
                }
            }
            Ok(trials)
        };
        Ok(climbs.into_par_iter().map(climb).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Reads the targets under a change. There is no trial of rules that this roster cannot play under.
    fn attempt(&self, change: Change) -> Result<Option<Trial>> {
        let Some(scenario) = change.applied(&self.base.scenario) else { return Ok(None) };
        let mut trial = Trial {
            change,
            verdict: Verdict::NoHelp,
            readings: Vec::new(),
            shortfall: 0.0,
            checkup: None,
            scenario,
        };
        let read = |trial: &mut Trial| {
            for target in self.targets {
                let reading = match self.is_quick() {
                    true => matches::read(target.flaw, &trial.scenario, target.event)?,
                    false => self.audit(trial)?.like(target).cloned(),
                };
                trial.readings.extend(reading);
            }
            Ok(())
        };
        let read = playable(read(&mut trial))?;
        let falls_short = |own: &&Reading| self.enough.is_none_or(|enough| own.severity > enough);
        trial.shortfall = trial.readings.iter().filter(falls_short).map(Reading::weight).sum();
        trial.verdict = self.first_verdict(trial.shortfall);
        Ok(read.map(|()| trial))
    }

    fn audit<'a>(&self, trial: &'a mut Trial) -> Result<&'a Checkup> {
        let checkup = match trial.checkup.take() {
            Some(checkup) => checkup,
            None => {
                let only = confined_to(&trial.change, &trial.scenario);
                self.base.after(trial.scenario.clone(), only, self.options)?
            }
        };
        Ok(trial.checkup.insert(checkup))
    }

    /// Audits the first few of `trials` that reach the goals, and gives the one that leaves the least to mend.
    fn best_cure(&self, trials: &mut [Trial]) -> Result<Option<Trial>> {
        let mut best: Option<(f64, Trial)> = None;
        for trial in trials.iter_mut().filter(|trial| trial.verdict == Verdict::Clears).take(MOST_AUDITS) {
            let cost = COST_OF_A_RULE * trial.change.size(&self.base.scenario.rules);
            let Some(later) = playable(self.audit(trial))? else { continue };
            let (score, is_clean) = (later.burden() + cost, self.base.side_effects(later).is_empty());
            trial.verdict = self.judge(later);
            if trial.verdict == Verdict::Clears && best.as_ref().is_none_or(|(least, _)| score < least - 1e-3)
            {
                best = Some((score, trial.clone()));
                if is_clean {
                    break;
                }
            }
        }
        Ok(best.map(|(_, trial)| trial))
    }
}

/// The one event whose rules a change touches, if there is just one.
pub fn confined_to(change: &Change, scenario: &Scenario) -> Option<Event> {
    let mut events = change.keys().map(|key| remedies::event_of(key, &scenario.rules));
    let first = events.next()?;
    first.filter(|_| events.all(|other| other == first))
}

/// A change of our own may be refused, as when it makes a match too long to solve. That is no fault of the user's.
pub fn playable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Input(_)) => Ok(None),
        other => other.map(Some),
    }
}

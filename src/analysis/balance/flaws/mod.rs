//! Finding flaws in the rules in force, and trying changes against each.

mod field;
mod matches;
mod remedies;

use rayon::prelude::*;

use super::Change;
use super::audit::{Figures, survey};
use crate::Result;
use crate::game::{Event, Game};
use crate::sim::{Options, Scenario};
use crate::words::{Worded, list, worded};

worded! {
    /// What the audit looks for.
    pub enum Flaw {
        /// A weak challenger beats the strongest knight in a duel.
        WeakChallenger = "weak_challenger",
        /// Between equals who joust as well as can be, the result is all but foregone.
        ForegoneJoust = "foregone_joust",
        /// In a joust between equals, it matters who challenges.
        UnevenTies = "uneven_ties",
        /// The same in a duel, where he also has the choice of arms.
        UnevenDuel = "uneven_duel",
        /// Many riders cannot unhorse their opponents on any roll.
        NoUnhorsing = "no_unhorsing",
        /// Birth alone makes one of two equals a strong favourite.
        Birth = "birth",
        /// The better knight hardly wins more often than the worse.
        AllLuck = "all_luck",
        /// One knight wins most of the time.
        Runaway = "runaway",
        /// Much of the field has next to no chance.
        NoHope = "no_hope",
        Bye = "bye",
        SmallGroup = "small_group",
        Command = "command",
        Injuries = "injuries",
        Deaths = "deaths",
        /// The event takes a great many dice.
        Slow = "slow",
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub flaw: Flaw,
    pub event: Event,
    /// From 0 to 1: how far the rules are from fair, scaled so that different flaws can be ranked.
    pub severity: f64,
    /// The number that `sentence` turns on.
    pub figure: f64,
    pub sentence: String,
    /// The rulings, and the house rules' own keys, that were seen to ease the flaw when changed.
    pub rulings: Vec<&'static str>,
    pub house_rules: Vec<&'static str>,
    /// The first change that removed the flaw, or else the one that came nearest.
    pub trial: Option<Trial>,
}

/// A change that was tried against a flaw.
#[derive(Clone, Debug)]
pub struct Trial {
    pub change: Change,
    /// The finding's figure under the change, if there still is one.
    pub figure: Option<f64>,
    pub cures: bool,
    /// What was tried and what it did.
    pub sentence: String,
}

impl Finding {
    /// What the flaw hangs on, and what was tried.
    pub fn remarks(&self) -> Vec<String> {
        self.hangs_on().into_iter().chain(self.trial.as_ref().map(|trial| trial.sentence.clone())).collect()
    }

    fn hangs_on(&self) -> Option<String> {
        let named = |what: &str, keys: &[&str]| {
            let plural = if keys.len() > 1 { "s" } else { "" };
            (!keys.is_empty()).then(|| format!("{what}{plural} {}", list(keys, "and")))
        };
        let both = [named("our ruling", &self.rulings), named("the house rule", &self.house_rules)];
        let both: Vec<String> = both.into_iter().flatten().collect();
        (!both.is_empty()).then(|| format!("It hangs on {}.", both.join(", and on ")))
    }
}

/// How one set of rules stands as to one flaw.
struct Reading {
    figure: f64,
    flawed: bool,
    severity: f64,
    sentence: String,
    /// The figure in a clause, to follow "With this change,".
    clause: String,
}

impl Flaw {
    /// Whether it is worked out from solved matches, with no simulation.
    fn is_exact(self) -> bool {
        self <= Self::AllLuck
    }

    /// None where the flaw does not apply. `events` is only needed by those that are not exact.
    fn read(self, scenario: &Scenario, event: Event, events: &[Figures]) -> Result<Option<Reading>> {
        if self.is_exact() {
            return matches::read(self, scenario, event);
        }
        Ok(events.iter().find(|own| own.event == event).and_then(|own| field::read(self, scenario, own)))
    }
}

pub fn find(scenario: &Scenario, events: &[Figures], options: &Options) -> Result<Vec<Finding>> {
    // A trial only has to show whether a gross flaw is still there.
    let runs = options.effort.most_runs();
    let options = options.with_runs((runs / 5).max(runs.min(5000)));
    let mut flawed: Vec<(Flaw, Event, Reading)> = Vec::new();
    for (flaw, event) in Flaw::ALL.iter().flat_map(|&flaw| events.iter().map(move |own| (flaw, own.event))) {
        // Where a weak challenger wins, a strong one does too, and skill cannot count.
        let implied = matches!((flaw, event), (Flaw::UnevenDuel | Flaw::AllLuck, Event::Duel))
            && flawed.iter().any(|&(found, ..)| found == Flaw::WeakChallenger);
        if !implied {
            flawed.extend(
                flaw.read(scenario, event, events)?.filter(|it| it.flawed).map(|it| (flaw, event, it)),
            );
        }
    }
    let examine = |(flaw, event, reading)| finding(flaw, event, reading, scenario, &options);
    let mut findings: Vec<Finding> = flawed.into_par_iter().map(examine).collect::<Result<_>>()?;
    findings.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    Ok(findings)
}

fn finding(
    flaw: Flaw,
    event: Event,
    now: Reading,
    scenario: &Scenario,
    options: &Options,
) -> Result<Finding> {
    /// A rule that takes this share off a flaw's severity is one that the flaw hangs on.
    const EASES: f64 = 0.1;
    // Planchet's events stand alone, so only the one need be played.
    let only = if scenario.rules.game() == Game::Planchet { Some(event) } else { scenario.event };
    let scenario = &Scenario { event: only, ..scenario.clone() };
    let mut tried: Vec<(Change, Option<Reading>)> = Vec::new();
    let cures = |reading: &Option<Reading>| reading.as_ref().is_none_or(|reading| !reading.flawed);
    for change in remedies::against(flaw, event, &scenario.rules) {
        // A rule is pushed no further than it takes.
        let done = tried.iter().any(|(earlier, reading)| earlier.0[0].0 == change.0[0].0 && cures(reading));
        let Some(changed) = change.applied(scenario).filter(|_| !done) else { continue };
        let events = if flaw.is_exact() { Vec::new() } else { survey(&changed, options)? };
        tried.push((change, flaw.read(&changed, event, &events)?));
    }
    let left =
        |reading: &Option<Reading>| reading.as_ref().filter(|it| it.flawed).map_or(0.0, |it| it.severity);
    let eased = |key: &str| {
        let mut with_key = tried.iter().filter(|(change, _)| change.0[0].0 == key);
        with_key.any(|(_, reading)| left(reading) < (1.0 - EASES) * now.severity)
    };
    let settings = scenario.rules.settings();
    let keys = |ruling: bool| {
        settings.iter().filter(|rule| rule.ruling == ruling && eased(rule.key)).map(|rule| rule.key).collect()
    };
    let best = tried.iter().min_by(|a, b| left(&a.1).total_cmp(&left(&b.1)));
    let trial = best.map(|(change, reading)| {
        let verdict = match (cures(reading), eased(change.0[0].0)) {
            (true, _) => "clears the finding",
            (false, true) => "is better, but not enough",
            (false, false) => "is no real help",
        };
        let clause = reading.as_ref().map_or("it no longer arises", |reading| &reading.clause);
        Trial {
            change: change.clone(),
            figure: reading.as_ref().map(|reading| reading.figure),
            cures: cures(reading),
            sentence: format!("With {change}, {clause}, which {verdict}."),
        }
    });
    let (rulings, house_rules) = (keys(true), keys(false));
    let Reading { figure, severity, sentence, .. } = now;
    Ok(Finding { flaw, event, severity, figure, sentence, rulings, house_rules, trial })
}

/// A chance as it is spoken: `62%`, `over 99%`.
fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.99 && chance < 1.0 => "over 99%".into(),
        _ if chance < 0.01 && chance > 0.0 => "under 1%".into(),
        _ => format!("{:.0}%", 100.0 * chance.abs()),
    }
}

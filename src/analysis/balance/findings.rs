//! The audit: how each event plays, what is wrong with it, and what would cure that.

use rayon::prelude::*;

use super::audit::{Figures, survey};
use super::checkup::Checkup;
use super::cure::{Aim, Cure, Remedy, Verdict, playable};
use super::flaws::{Evidence, Reading, field, remedies};
use super::lever::Lever;
use crate::Result;
use crate::game::Outcome;
use crate::sim::table::ResultRow;
use crate::sim::{Options, Scenario};

#[derive(Clone, Debug)]
pub struct Audit {
    /// Each event that two or more enter, and then the championship if there is one.
    pub events: Vec<Figures>,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub runs: u64,
}

/// A flaw that the rules have with this roster.
#[derive(Clone, Debug)]
pub struct Finding {
    pub reading: Reading,
    /// The keys of the rulings that eased the flaw when changed alone.
    pub rulings: Vec<String>,
    /// The same for the house rules' own keys.
    pub house_rules: Vec<String>,
    /// The smallest remedy that cleared the flaw, or else the one that came nearest.
    pub cure: Option<Cure>,
}

pub fn audit(scenario: &Scenario, options: &Options) -> Result<Audit> {
    audit_agreeing(scenario, &[], options)
}

/// An audit that takes each knight's chance of winning from `odds`, wherever they have it. They must be the odds
/// of this same scenario. A reader who is shown both then never sees two estimates of one chance.
pub fn audit_agreeing(scenario: &Scenario, odds: &[ResultRow], options: &Options) -> Result<Audit> {
    let runs = options.effort.most_runs();
    let mut events = survey(scenario, &options.with_runs(runs))?;
    for figures in &mut events {
        for row in odds.iter().filter(|row| (row.event, row.outcome) == (figures.event, Outcome::Win)) {
            figures.chances.iter_mut().filter(|own| own.0 == row.knight).for_each(|own| own.1 = row.estimate);
        }
        figures.chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    let (checkup, trials) = (Checkup::of(scenario.clone(), events)?, for_trials(options));
    let flaws: Vec<&Reading> = checkup.flaws().collect();
    let findings =
        flaws.into_par_iter().map(|flaw| finding(&checkup, flaw, &trials)).collect::<Result<_>>()?;
    Ok(Audit { findings, events: checkup.events, runs })
}

/// A trial only has to show whether a gross flaw is there, so it gets fewer runs.
pub(super) fn for_trials(options: &Options) -> Options {
    let runs = options.effort.most_runs();
    options.with_runs((runs / 10).max(runs.min(5000)))
}

fn finding(base: &Checkup, reading: &Reading, options: &Options) -> Result<Finding> {
    let rules = &base.scenario.rules;
    let aim = Aim { base, targets: std::slice::from_ref(reading), guards: &[], enough: None, options };
    let clears = |cure: &Option<Cure>| cure.as_ref().is_some_and(|cure| cure.verdict == Verdict::Clears);
    // Where one knight stands far above the rest, the fault is in the roster and not in the rules.
    let stands_alone =
        matches!(reading.evidence, Evidence::Favourite { next, .. } if reading.figure > 2.0 * next);
    let (mut cure, mut levers) = (if stands_alone { handicap(&aim)? } else { None }, Vec::new());
    if !clears(&cure) {
        let ladders = [
            remedies::against(reading.flaw, reading.event, rules),
            remedies::restoring(reading.event, rules),
        ];
        let found = aim.search(&ladders.concat())?;
        let by_rules = found.best.map(|trial| trial.cure(&aim));
        let by_handicap = if stands_alone || clears(&by_rules) { cure } else { handicap(&aim)? };
        cure = by_handicap.into_iter().chain(by_rules).min_by_key(|cure| cure.verdict);
        levers = found.levers;
    }
    let settings = rules.settings();
    let keys = |ruling: bool| {
        let eased =
            settings.iter().filter(|rule| rule.ruling == ruling && levers.iter().any(|key| key == rule.key));
        eased.map(|rule| rule.key.to_string()).collect()
    };
    Ok(Finding { reading: reading.clone(), rulings: keys(true), house_rules: keys(false), cure })
}

/// The least handicap that brings a runaway favourite back to the field. There is none for any other flaw.
pub(super) fn handicap(aim: &Aim) -> Result<Option<Cure>> {
    /// The search stops this far under the goal, so that noise does not take its answer back over.
    const SPARE: f64 = 0.97;
    let (target, scenario) = (&aim.targets[0], &aim.base.scenario);
    let Evidence::Favourite { knight, field, .. } = target.evidence else { return Ok(None) };
    let Some(lever) = playable(Lever::usual(scenario, target.event, aim.options))? else { return Ok(None) };
    let most = SPARE * field::fair_chance(field);
    let (tried, nearest) = lever.search(scenario, knight, most, aim.options)?;
    let low_enough = tried.iter().rfind(|(_, row)| row.estimate <= most).or(tried.get(nearest));
    let Some((handicap, _)) = low_enough.filter(|(handicap, _)| handicap.by != 0) else { return Ok(None) };
    let later = aim.base.after(handicap.applied(scenario), Some(target.event), aim.options)?;
    let after = later.like(target).cloned();
    let (verdict, side_effects) = match aim.first_verdict(after.as_ref().map_or(0.0, Reading::weight)) {
        Verdict::Clears => (aim.judge(&later), aim.base.side_effects(&later)),
        verdict => (verdict, Vec::new()),
    };
    Ok(Some(Cure { remedy: Remedy::Handicap(handicap.clone()), verdict, after, side_effects }))
}

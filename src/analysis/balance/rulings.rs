//! Which rulings matter: how far the alternatives to each move the odds.

use rayon::prelude::*;

use super::Change;
use super::change::written;
use super::shift::{self, Apart, Shift};
use crate::Result;
use crate::game::Event;
use crate::rules::{Domain, Setting};
use crate::sim::tally::Measure;
use crate::sim::{Options, Scenario};

/// The tournaments, with common dice, that show whether an alternative changes anything and how to weigh it.
pub const PILOT_RUNS: u64 = 2000;

#[derive(Clone, Debug)]
pub struct Ruling {
    pub key: &'static str,
    /// Its value in the rules in force.
    pub value: String,
    pub about: &'static str,
    /// The alternative that moves a knight's odds furthest, and how. None if no alternative changed who won
    /// in any of [`PILOT_RUNS`] tournaments.
    pub furthest: Option<(Change, Shift)>,
}

/// Every ruling that these rules use, the weightiest first.
pub fn rank_rulings(scenario: &Scenario, options: &Options) -> Result<Vec<Ruling>> {
    let settings: Vec<Setting> =
        scenario.rules.settings().into_iter().filter(|rule| rule.ruling && rule.in_use).collect();
    let changes: Vec<Change> = settings.iter().flat_map(alternatives).collect();
    // Where every event counts towards a title, the title is all that need be watched.
    let rules = &scenario.rules;
    let only = scenario.event.filter(|&event| event != Event::All).or(rules.championship());
    let events = only.map_or_else(|| rules.events(), |event| vec![event]);
    let mut moves = Vec::new();
    for event in events {
        moves.extend(weigh(&Scenario { event: Some(event), ..scenario.clone() }, event, &changes, options)?);
    }
    shift::mark_changes(moves.iter_mut().map(|(_, shift)| shift));
    moves.sort_by(|(_, a), (_, b)| {
        (b.changed.cmp(&a.changed)).then(b.difference.abs().total_cmp(&a.difference.abs()))
    });
    let mut rulings: Vec<_> =
        settings.iter().map(|rule| (moves.iter().position(|own| own.0.0[0].0 == rule.key), rule)).collect();
    rulings.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    let ruling = |(place, rule): (Option<usize>, &Setting)| Ruling {
        key: rule.key,
        value: written(rule.value.clone()),
        about: rule.about,
        furthest: place.map(|place| (moves[place].0.clone(), moves[place].1)),
    };
    Ok(rulings.into_iter().map(ruling).collect())
}

/// What each change that does anything in `event` does to each knight.
fn weigh<'a>(
    scenario: &Scenario,
    event: Event,
    changes: &'a [Change],
    options: &Options,
) -> Result<Vec<(&'a Change, Shift)>> {
    /// A run with common dice costs about this many in the vector kernels.
    const COST: u64 = 8;
    let outcome = scenario.rules.headline(event);
    let measures: Vec<_> = scenario.roster.ids().map(|knight| Measure { event, knight, outcome }).collect();
    let (changes, variants): (Vec<_>, Vec<_>) =
        changes.iter().filter_map(|change| Some((change, change.applied(scenario)?))).unzip();
    let runs = options.effort.most_runs();
    let pilots = shift::together(scenario, &variants, &measures, &options.with_runs(runs.min(PILOT_RUNS)))?;
    let apart = Apart::new(scenario, &options.with_runs(runs))?;
    let weigh_one = |(number, pilot): (usize, &Vec<Shift>)| {
        let shifts = match shift::gain(pilot.iter()) {
            _ if pilot.iter().all(|shift| (shift.difference, shift.error) == (0.0, 0.0)) => Vec::new(),
            Some(gain) if gain > COST as f64 => {
                let options = options.with_runs(runs.div_ceil(COST).max(runs.min(PILOT_RUNS)));
                shift::together(scenario, &variants[number..=number], &measures, &options)?.concat()
            }
            _ => apart.shifts(&variants[number], number, &measures)?,
        };
        Ok(shifts.into_iter().map(|shift| (changes[number], shift)).collect::<Vec<_>>())
    };
    Ok(pilots.par_iter().enumerate().map(weigh_one).collect::<Result<Vec<_>>>()?.concat())
}

/// What else a game master might well rule: any other word, or a step each way, and our own ruling.
fn alternatives(rule: &Setting) -> Vec<Change> {
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let mut values: Vec<String> = match (rule.key, &rule.domain, rule.value.as_i64()) {
        ("melee.yield_at", ..) => words(&["0", "0.5"]),
        ("melee.mercy", ..) => words(&["0.5"]),
        ("melee.max_rounds", ..) => words(&["100"]),
        ("forfeit_below", ..) => words(&["0.25", "0.5"]),
        ("blank.hp_per_level", ..) => words(&["4.5", "6.5"]),
        ("blank.damage", ..) => words(&["1d6", "1d10"]),
        ("duel.barred", ..) => words(&[""]),
        (_, Domain::Flag, _) => words(&["true", "false"]),
        (_, Domain::Words(choices), _) => words(choices),
        (_, _, Some(whole)) => vec![(whole - 1).to_string(), (whole + 1).to_string()],
        _ => Vec::new(),
    };
    let ours = written(rule.standard.clone());
    if !values.contains(&ours) {
        values.push(ours);
    }
    values.into_iter().map(|value| Change::of(rule.key, value)).collect()
}

//! Handicaps that make an event as even as whole numbers allow, or give one knight a chosen chance.
//!
//! The search for a whole field moves every knight at once towards an even chance. Each has his own stride, which
//! grows while he keeps going one way and halves when he overshoots. The best set that this finds is then improved
//! one knight and one point at a time, and its large handicaps are cut back to what is needed.

use super::findings::for_trials;
use super::flaws::field::fair_chance;
use super::lever::{Handicap, Lever, REACH};
use crate::dice::Stream;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Roster;
use crate::sim::table::ResultRow;
use crate::sim::{Options, Scenario};
use crate::{Error, Result};

/// How often every knight is moved at once.
const ROUNDS: usize = 20;
/// The most tries at moving one knight by one point.
const MOST_NUDGES: usize = 80;

/// What is wanted.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The field to move, if not the usual one for each event.
    pub field: Option<String>,
    /// The only knight to handicap.
    pub knight: Option<KnightId>,
    /// His chance, or his mean, if not an even one.
    pub target: Option<f64>,
}

/// The handicaps for one event.
#[derive(Clone, Debug)]
pub struct Handicapping {
    pub lever: Lever,
    pub outcome: Outcome,
    /// Every entrant, the favourite without handicaps first.
    pub entries: Vec<Entry>,
    /// The search for one knight's handicap, if only he was to have one.
    pub single: Option<Single>,
}

impl Handicapping {
    /// Whether the handicaps leave no runaway favourite.
    pub fn is_even(&self) -> bool {
        let is_fair = |entry: &Entry| entry.after.estimate <= fair_chance(self.entries.len());
        self.outcome.is_mean() || self.entries.iter().all(is_fair)
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// It is missing for a knight who leaves the field blank, where the rules do not fill it in.
    pub handicap: Option<Handicap>,
    pub before: ResultRow,
    pub after: ResultRow,
}

#[derive(Clone, Debug)]
pub struct Single {
    pub knight: KnightId,
    pub target: f64,
    /// The handicaps on each side of the chosen one, with how he does under each.
    pub neighbours: Vec<(Handicap, ResultRow)>,
    /// Whether the target lies between two of the handicaps that were tried, or within the noise of one.
    pub within_reach: bool,
}

/// The events to handicap: the scenario's own, or else the championship, or else every event.
pub fn events(scenario: &Scenario) -> Vec<Event> {
    let rules = &scenario.rules;
    let only = scenario.event.filter(|&event| event != Event::All).or(rules.championship());
    only.map_or_else(|| rules.events(), |event| vec![event])
}

/// Handicaps each of the scenario's [`events`] that two or more enter. Gives the handicapped roster too.
pub fn handicap(
    scenario: &Scenario,
    request: &Request,
    options: &Options,
) -> Result<(Vec<Handicapping>, Roster)> {
    let (mut scenario, mut all) = (scenario.clone(), Vec::new());
    for event in events(&scenario) {
        let roster = &scenario.roster;
        let entrants = if event == Event::All { roster.ids().collect() } else { roster.entrants(event) };
        if entrants.len() < 2 || request.knight.is_some_and(|knight| !entrants.contains(&knight)) {
            continue;
        }
        let handicapping = of_event(&scenario, event, request, options)?;
        for handicap in
            handicapping.entries.iter().flat_map(|entry| &entry.handicap).filter(|own| own.by != 0)
        {
            scenario = handicap.applied(&scenario);
        }
        all.push(handicapping);
    }
    match (&all[..], request.knight) {
        ([], Some(knight)) => {
            let name = scenario.roster.name(knight);
            Err(Error::input(format!("{name} has nobody to meet here; see the `events` of the roster")))
        }
        ([], None) => Err(Error::input("fewer than two knights enter; see the `events` of the roster")),
        _ => Ok((all, scenario.roster)),
    }
}

fn of_event(scenario: &Scenario, event: Event, request: &Request, options: &Options) -> Result<Handicapping> {
    let lever = match &request.field {
        Some(field) => Lever::named(scenario, event, field, options)?,
        None => Lever::usual(scenario, event, options)?,
    };
    let before = lever.odds(scenario, options)?;
    let field = Field { scenario, lever: &lever, knights: before.iter().map(|row| row.knight).collect() };
    let (steps, single) = match request.knight {
        Some(knight) => {
            let target = request.target.unwrap_or_else(|| even(&before));
            let (chosen, single) = single(&field, knight, target, options)?;
            (field.knights.iter().map(|&own| if own == knight { chosen } else { 0 }).collect(), Some(single))
        }
        None => {
            // The search has dice of its own, so that the luck that it picks out does not flatter the result.
            let seed = Stream::new(options.seed, &[event.stream()]).word();
            (field.levelled(&Options { seed, ..for_trials(options) })?, None)
        }
    };
    let after = field.odds(&steps, options)?;
    let entry = |((before, after), steps): ((ResultRow, ResultRow), i32)| Entry {
        handicap: lever.handicap(scenario, before.knight, steps),
        before,
        after,
    };
    let mut entries: Vec<Entry> = before.into_iter().zip(after).zip(steps).map(entry).collect();
    entries.sort_by(|a, b| b.before.estimate.total_cmp(&a.before.estimate));
    Ok(Handicapping { outcome: lever.outcome(&scenario.rules), lever, entries, single })
}

/// The steps that bring one knight nearest `target`.
fn single(field: &Field, knight: KnightId, target: f64, options: &Options) -> Result<(i32, Single)> {
    let (tried, nearest) = field.lever.search(field.scenario, knight, target, options)?;
    let within_reach =
        tried.iter().any(|(_, row)| row.low <= target) && tried.iter().any(|(_, row)| row.high >= target);
    let steps = tried[nearest].0.by * field.lever.sense;
    let beside = tried.into_iter().enumerate().filter(|(at, _)| at.abs_diff(nearest) == 1);
    Ok((steps, Single { knight, target, neighbours: beside.map(|(_, own)| own).collect(), within_reach }))
}

/// What each knight would have if all did equally well.
fn even(rows: &[ResultRow]) -> f64 {
    rows.iter().map(|row| row.estimate).sum::<f64>() / rows.len() as f64
}

/// How far each knight is above an even share. Chances are compared by their square roots, so that a knight with no
/// hope counts for about as much as a favourite does.
fn leads(rows: &[ResultRow]) -> Vec<f64> {
    let scaled = |value: f64| if rows[0].outcome.is_mean() { value } else { value.sqrt() };
    let even = scaled(even(rows));
    rows.iter().map(|row| scaled(row.estimate) - even).collect()
}

fn unevenness(leads: &[f64]) -> f64 {
    leads.iter().map(|lead| lead * lead).sum()
}

/// The entrants of one event. A set of handicaps is the steps for the better that each of them gets, in order.
struct Field<'a> {
    scenario: &'a Scenario,
    lever: &'a Lever,
    knights: Vec<KnightId>,
}

impl Field<'_> {
    fn odds(&self, steps: &[i32], options: &Options) -> Result<Vec<ResultRow>> {
        let mut scenario = self.scenario.clone();
        for (&knight, &steps) in self.knights.iter().zip(steps).filter(|(_, steps)| **steps != 0) {
            if let Some(handicap) = self.lever.handicap(self.scenario, knight, steps) {
                *scenario.roster.knight_mut(knight) = handicap.handicapped;
            }
        }
        self.lever.odds(&scenario, options)
    }

    /// The fewest and the most steps that keep a knight's field in range.
    fn bounds(&self, knight: KnightId) -> [i32; 2] {
        let is_allowed = |steps: &i32| self.lever.handicap(self.scenario, knight, *steps).is_some();
        [-1, 1].map(|way| (1..=REACH).map(|steps| way * steps).take_while(is_allowed).last().unwrap_or(0))
    }

    fn levelled(&self, options: &Options) -> Result<Vec<i32>> {
        let count = self.knights.len();
        let bounds: Vec<[i32; 2]> = self.knights.iter().map(|&knight| self.bounds(knight)).collect();
        // Noise alone makes a level field look about this uneven, so a smaller gain is no reason for a handicap.
        let noise = count as f64 / 4.0 / options.effort.most_runs() as f64;
        let mut best = (vec![0; count], leads(&self.odds(&vec![0; count], options)?));
        let attempt = |steps: Vec<i32>, best: &mut (Vec<i32>, Vec<f64>)| -> Result<Vec<f64>> {
            let leads = leads(&self.odds(&steps, options)?);
            if unevenness(&leads) < unevenness(&best.1) - noise {
                *best = (steps, leads.clone());
            }
            Ok(leads)
        };
        let (mut places, mut strides, mut latest) =
            (vec![0.0_f64; count], vec![0.0_f64; count], best.1.clone());
        for _ in 0..ROUNDS {
            for ((place, stride), lead) in places.iter_mut().zip(&mut strides).zip(&latest) {
                let length = match *stride * lead {
                    0.0 => 1.0,
                    ..0.0 => 1.3 * stride.abs(),
                    _ => 0.5 * stride.abs(),
                };
                *stride = -length.copysign(*lead);
                *place += *stride;
            }
            // The middle knight keeps his own numbers, so that the handicaps are as small as they can be.
            let mut sorted = places.clone();
            sorted.sort_by(f64::total_cmp);
            for (place, [least, most]) in places.iter_mut().zip(&bounds) {
                *place = (*place - sorted[count / 2]).clamp(f64::from(*least), f64::from(*most));
            }
            latest = attempt(places.iter().map(|place| place.round() as i32).collect(), &mut best)?;
        }
        let mut untried: Vec<usize> = (0..count).collect();
        for _ in 0..MOST_NUDGES {
            untried.sort_by(|&a, &b| best.1[a].abs().total_cmp(&best.1[b].abs()));
            let Some(at) = untried.pop() else { break };
            let mut steps = best.0.clone();
            steps[at] = (steps[at] - best.1[at].signum() as i32).clamp(bounds[at][0], bounds[at][1]);
            if steps != best.0 {
                attempt(steps.clone(), &mut best)?;
                if steps == best.0 {
                    untried = (0..count).collect();
                }
            }
        }
        self.trimmed(best.0, unevenness(&best.1) + noise, options)
    }

    /// Cuts each handicap back as far as keeps the unevenness within `most`. One may have grown past the point where
    /// it does any more, as when a knight already hits only on a natural 20.
    fn trimmed(&self, mut steps: Vec<i32>, most: f64, options: &Options) -> Result<Vec<i32>> {
        /// Smaller handicaps were each tried a point either way.
        const LARGE: i32 = 8;
        for at in 0..steps.len() {
            let (way, mut too_little, mut enough) = (steps[at].signum(), LARGE - 1, steps[at].abs());
            while enough - too_little > 1 {
                let middle = too_little.midpoint(enough);
                steps[at] = way * middle;
                let will_do = unevenness(&leads(&self.odds(&steps, options)?)) <= most;
                *(if will_do { &mut enough } else { &mut too_little }) = middle;
            }
            steps[at] = way * enough;
        }
        Ok(steps)
    }
}

//! What one step of each field is worth to each knight, and the rates at which fields exchange.

use rayon::prelude::*;

use super::shift::{self, Apart, Shift};
use super::steps::in_thac0;
use super::{Quality, Step};
use crate::game::{Event, KnightId};
use crate::knight::{Birth, Knight};
use crate::planchet::Fighter;
use crate::rules::Rulebook;
use crate::sim::tally::{Measure, Z_95};
use crate::sim::{Options, Scenario};
use crate::words::Worded;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Worth {
    /// By event, knight, field and step.
    pub gains: Vec<Gain>,
    pub exchanges: Vec<Exchange>,
}

/// What one step does to the knight who takes it.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    pub quality: Quality,
    pub step: Step,
    pub shift: Shift,
}

/// What an exchange rate puts a value on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Step(Quality),
    /// This birth, against a commoner's.
    Birth(Birth),
    /// Two attacks a round, against one.
    SecondAttack,
}

/// So much of one field in points of another.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub event: Event,
    pub what: Thing,
    pub money: Quality,
    pub rate: f64,
    /// Half the width of the 95% interval; 0 for a rate that follows from the rules.
    pub doubt: f64,
}

/// Weighs the steps of `knights`, each on his own while the rest stay as they are.
pub fn worth(scenario: &Scenario, knights: &[KnightId], options: &Options) -> Result<Worth> {
    let (rules, mut gains) = (&scenario.rules, Vec::new());
    let played: Vec<Option<Event>> = match scenario.event {
        Some(event) if event != Event::All => vec![Some(event)],
        // Events that are won stand alone. Days that are played for honour bear on one another, so they go together.
        _ => {
            let (days, alone): (Vec<_>, Vec<_>) =
                rules.events().into_iter().partition(|&own| rules.headline(own).is_mean());
            alone.into_iter().map(Some).chain((!days.is_empty()).then_some(None)).collect()
        }
    };
    for event in played {
        gains.extend(weigh(&Scenario { event, ..scenario.clone() }, knights, options)?);
    }
    if gains.is_empty() {
        return Err(Error::input(
            "none of these knights enters an event in which his fields count; see the `events` of the roster",
        ));
    }
    gains.sort_by_key(|gain| gain.shift.measure.event);
    shift::mark_changes(gains.iter_mut().map(|gain| &mut gain.shift));
    let by_event = gains.chunk_by(|a, b| a.shift.measure.event == b.shift.measure.event);
    let exchanges = by_event.flat_map(|gains| exchanges(scenario, gains)).collect();
    Ok(Worth { gains, exchanges })
}

fn weigh(scenario: &Scenario, knights: &[KnightId], options: &Options) -> Result<Vec<Gain>> {
    let (rules, played) = (&scenario.rules, scenario.event.unwrap_or(Event::All));
    let days = || rules.events().into_iter().filter(|&own| rules.headline(own).is_mean());
    let shown: Vec<Event> =
        scenario.event.map_or_else(|| days().chain([Event::All]).collect(), |only| vec![only]);
    let qualities = Quality::all_in(scenario, played);
    // In a melee one roll changes all that follows, so common dice gain nothing.
    let has_melee = matches!(played, Event::Melee | Event::All);
    let apart = has_melee.then(|| Apart::new(scenario, options)).transpose()?;
    let of_knight = |&knight: &KnightId| {
        let own = scenario.roster.knight(knight);
        let entered = shown.iter().filter(|&&event| own.enters(event));
        let measures: Vec<_> =
            entered.map(|&event| Measure { event, knight, outcome: rules.headline(event) }).collect();
        if measures.is_empty() || qualities.is_empty() {
            return Ok(Vec::new());
        }
        let Variants { steps, scenarios } = Variants::of(scenario, knight, played, &qualities);
        let shifts = match &apart {
            None => shift::together(scenario, &scenarios, &measures, options)?,
            Some(apart) => {
                let play =
                    |(number, variant)| apart.shifts(variant, usize::from(knight) << 8 | number, &measures);
                scenarios.iter().enumerate().map(play).collect::<Result<_>>()?
            }
        };
        let gains = |&(quality, step, variant): &(Quality, Step, usize)| {
            shifts[variant].iter().map(move |&shift| Gain { quality, step, shift })
        };
        Ok(steps.iter().flat_map(gains).collect())
    };
    Ok(knights.par_iter().map(of_knight).collect::<Result<Vec<_>>>()?.concat())
}

/// One knight's steps. Those that come to the same thing, as THAC0 and birth may, share a scenario.
struct Variants {
    /// Each with its place in `scenarios`.
    steps: Vec<(Quality, Step, usize)>,
    scenarios: Vec<Scenario>,
}

impl Variants {
    fn of(scenario: &Scenario, knight: KnightId, event: Event, qualities: &[Quality]) -> Self {
        let (mut variants, mut fighters) = (Self { steps: Vec::new(), scenarios: Vec::new() }, Vec::new());
        let fighter = |stepped: &Knight| match &scenario.rules.0 {
            Rulebook::Planchet(rules) if !scenario.rules.is_stated(event) => {
                Fighter::new(stepped, event, rules).ok()
            }
            _ => None,
        };
        let own = scenario.roster.knight(knight);
        for &quality in qualities {
            for &step in Step::ALL {
                let Some(stepped) = quality.stepped(step, own, event, &scenario.rules) else { continue };
                let fighter = fighter(&stepped).filter(|_| quality != Quality::Hp);
                let known = fighters.iter().position(|&other| fighter.is_some() && other == fighter);
                variants.steps.push((quality, step, known.unwrap_or(fighters.len())));
                if known.is_none() {
                    let mut variant = scenario.clone();
                    *variant.roster.knight_mut(knight) = stepped;
                    variants.scenarios.push(variant);
                    fighters.push(fighter);
                }
            }
        }
        variants
    }
}

/// The rates in one event, whose `gains` these are.
fn exchanges(scenario: &Scenario, gains: &[Gain]) -> Vec<Exchange> {
    let event = gains[0].shift.measure.event;
    let measured = |quality: Quality, money: Quality| {
        let [(worth, error), (price, price_error)] = [quality, money].map(|own| mean_step(gains, own));
        // A rate means nothing if either of its two effects may be nothing.
        (price > 4.0 * price_error && worth.abs() > 4.0 * error).then(|| Exchange {
            event,
            what: Thing::Step(quality),
            money,
            rate: worth / price,
            doubt: Z_95 * libm::hypot(error, price_error * worth / price) / price,
        })
    };
    let mut weighed: Vec<Quality> = gains.iter().map(|gain| gain.quality).collect();
    weighed.sort();
    weighed.dedup();
    let rules = match &scenario.rules.0 {
        _ if scenario.rules.is_stated(event) => {
            return weighed[1..].iter().filter_map(|&own| measured(own, weighed[0])).collect();
        }
        Rulebook::Planchet(rules) => rules,
        Rulebook::Vionhous(_) => {
            return Vec::from_iter(measured(Quality::Fc, Quality::Honour).filter(|_| event == Event::All));
        }
    };
    let births = [Birth::King, Birth::Noble, Birth::Knight]
        .map(|own| (Thing::Birth(own), Quality::Birth, ["common", own.word()]));
    let bonuses = births.into_iter().chain([(Thing::SecondAttack, Quality::Attacks, ["1", "2"])]);
    let exact =
        bonuses.filter(|(_, quality, _)| weighed.contains(quality)).filter_map(|(what, quality, values)| {
            let rate = in_thac0(quality, values, event, rules)?.into();
            Some(Exchange { event, what, money: Quality::Thac0, rate, doubt: 0.0 })
        });
    exact
        .chain([Quality::Ac, Quality::Hp].into_iter().filter_map(|own| measured(own, Quality::Thac0)))
        .collect()
}

/// What a step for the better is worth, over all knights and both ways, with its standard error.
fn mean_step(gains: &[Gain], quality: Quality) -> (f64, f64) {
    let own: Vec<&Gain> = gains.iter().filter(|gain| gain.quality == quality).collect();
    let forwards =
        |gain: &&Gain| if gain.step == Step::Better { gain.shift.difference } else { -gain.shift.difference };
    let variance: f64 = own.iter().map(|gain| gain.shift.error * gain.shift.error).sum();
    (own.iter().map(forwards).sum::<f64>() / own.len() as f64, variance.sqrt() / own.len() as f64)
}

//! The value of a field or a rule that brings an outcome nearest a target.

pub(super) mod search;

use super::flaws::remedies;
use super::whole_field;
use crate::game::{Event, KnightId, Outcome};
use crate::rules::vionhous::Vionhous;
use crate::rules::{Domain, Rulebook};
use crate::sheet::number;
use crate::sim::table::{Axis, ResultRow, ScenarioKind};
use crate::sim::{Options, Scenario, Target};
use crate::value::Value;
use crate::words::{Worded, list};
use crate::{Error, Result};

/// What is wanted, and what may be changed to get it.
#[derive(Clone, Debug)]
pub struct Goal {
    pub scenario: Scenario,
    pub axis: Axis,
    varied: Target,
    pub event: Event,
    /// None for whoever does best at each value: the favourite.
    pub knight: Option<KnightId>,
    pub outcome: Outcome,
    pub target: f64,
}

/// The outcome at one value.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub value: Value,
    /// Its `estimate`, `low` and `high` are the solved value, where there is one.
    pub row: ResultRow,
}

#[derive(Clone, Debug)]
pub struct Solution {
    /// Every value that was tried, in the axis's order. Those next to the nearest are its neighbours.
    pub attempts: Vec<Attempt>,
    pub nearest: usize,
    /// The target lies between two of the attempts, or within the noise of one.
    pub within_reach: bool,
}

impl Goal {
    /// `vary` is an axis, with or without its values. `knight` is a name, `a`, `b` or `favourite`.
    pub fn new(
        mut scenario: Scenario,
        vary: &str,
        knight: Option<&str>,
        outcome: Option<Outcome>,
        target: &str,
    ) -> Result<Self> {
        let (varied, axis) =
            axis(&scenario, vary).map_err(|fault| Error::input(format!("--vary {vary}: {fault}")))?;
        let rules = &scenario.rules;
        let implied = remedies::event_of(&axis.key, rules);
        let event = scenario.event.or(rules.championship()).or(implied).ok_or_else(|| {
            let events: Vec<String> = rules.events().iter().map(Event::to_string).collect();
            Error::input(format!(
                "there is no champion of the whole; choose one event with --event {}",
                list(&events, "or")
            ))
        })?;
        scenario.event = Some(event);
        let is_match = scenario.kind == ScenarioKind::Match;
        let knight = match knight.map(|name| (scenario.roster.find(name), name.to_lowercase())) {
            None if is_match => Some(0),
            None => axis.knight,
            Some((_, name)) if is_match && (name == "a" || name == "b") => Some((name == "b").into()),
            Some((Err(_), name)) if name == "favourite" || name == "favorite" => None,
            Some((found, _)) => Some(found.map_err(|fault| Error::input(format!("--knight: {fault}")))?),
        };
        let outcome = outcome.unwrap_or(if is_match { Outcome::Win } else { scenario.rules.headline(event) });
        let target = if outcome.is_mean() { number::real(target) } else { number::chance(target) };
        let target = target.map_err(|fault| Error::input(format!("--target for `{outcome}`: {fault}")))?;
        Ok(Self { scenario, axis, varied, event, knight, outcome, target })
    }

    pub fn solve(&self, options: &Options) -> Result<Solution> {
        /// So few values are all tried, as are those that have no order.
        const FEW: usize = 12;
        /// The same where each is a solved match of much the same size.
        const FEW_SOLVED: usize = 128;
        let (values, is_match) = (&self.axis.values, self.scenario.kind == ScenarioKind::Match);
        let few = if is_match && self.axis.knight.is_some() { FEW_SOLVED } else { FEW };
        let all = values.len() <= few || values.get(0).number().is_none();
        let (tried, nearest) = search::nearest(values.len(), self.start(), all, |at| {
            let attempt = self.attempt(values.get(at), options)?;
            Ok((attempt.row.estimate - self.target, attempt))
        })?;
        let reaches =
            |side: fn(&ResultRow, f64) -> bool| tried.iter().any(|attempt| side(&attempt.row, self.target));
        let within_reach = reaches(|row, target| row.low <= target + search::ALIKE)
            && reaches(|row, target| row.high >= target - search::ALIKE);
        Ok(Solution { attempts: tried, nearest, within_reach })
    }

    /// The place of the value that is nearest to the one in force.
    fn start(&self) -> usize {
        let now = match self.axis.knight.map(|knight| self.scenario.roster.knight(knight)) {
            None => self.scenario.rules.get(&self.axis.key).and_then(|rule| rule.as_f64()),
            Some(knight) => {
                let general = self.axis.key.rsplit('.').next().unwrap_or_default();
                let whole =
                    whole_field::get(knight, self.event, general, &self.scenario.rules).map(f64::from);
                knight
                    .get(&self.axis.key)
                    .or_else(|| knight.get(general))
                    .and_then(|field| field.number())
                    .or(whole)
            }
        };
        let off = |at: usize| (self.axis.values.get(at).number().unwrap_or(0.0) - now.unwrap_or(0.0)).abs();
        (0..self.axis.values.len()).min_by(|&a, &b| off(a).total_cmp(&off(b))).unwrap_or(0)
    }

    /// Every value has the same seed, so that noise seldom puts two neighbours in the wrong order.
    fn attempt(&self, value: Value, options: &Options) -> Result<Attempt> {
        let mut scenario = self.scenario.clone();
        self.varied.set(&value, &mut scenario).map_err(Error::Input)?;
        let mut rows = scenario.play(&options.with_runs(1), "")?.rows;
        let known: Vec<_> = rows.iter().filter(|row| row.knight == 0).map(|row| row.outcome.word()).collect();
        if !known.contains(&self.outcome.word()) {
            let (outcome, known) = (self.outcome, list(&known, "or"));
            return Err(Error::input(format!("--outcome: there is no `{outcome}` here; use {known}")));
        }
        if rows.iter().any(|row| row.outcome == self.outcome && row.exact.is_none()) {
            rows = scenario.play(options, "")?.rows;
        }
        let wanted =
            |row: &ResultRow| row.outcome == self.outcome && self.knight.is_none_or(|own| own == row.knight);
        let solved = |row: ResultRow| {
            row.exact.map_or(row, |exact| ResultRow {
                estimate: exact,
                low: exact,
                high: exact,
                runs: 0,
                ..row
            })
        };
        let best = rows
            .into_iter()
            .filter(wanted)
            .map(solved)
            .rev()
            .max_by(|a, b| a.estimate.total_cmp(&b.estimate));
        Ok(Attempt { value, row: best.expect("every knight has every outcome") })
    }
}

fn axis(scenario: &Scenario, vary: &str) -> Result<(Target, Axis), String> {
    let vary = vary.replace("..=", "..");
    // A name may hold `=`.
    let (name, values) = match (Target::parse(&vary, scenario), vary.rsplit_once('=')) {
        (Err(_), Some((name, values))) => (name, Some(values.to_owned())),
        _ => (&vary[..], None),
    };
    let target = Target::parse(name, scenario)?;
    let values = values.or_else(|| all_values(&target, scenario));
    let values = values.ok_or_else(|| format!("list the values to try, as `{name}=FIRST,SECOND`"))?;
    let axis = target.axis(name, &values, &scenario.rules)?;
    Ok((target, axis))
}

/// All that a rule may be, or all that is likely of a field.
fn all_values(target: &Target, scenario: &Scenario) -> Option<String> {
    const SHARES: &str = "0..1:0.01";
    let of_field = |field: &str| match field {
        "level" => Some("1..30"),
        "thac0" => Some("-10..30"),
        "ac" | "to_hit" => Some("-20..20"),
        "attacks" => Some("1..10:0.5"),
        "birth" => Some("common,knight,noble,king"),
        "hp" => Some("1..1000"),
        "fc" => Some("1..20"),
        "honour" => Some("-100..1000"),
        "yield_at" | "mercy" | "forfeit_below" => Some(SHARES),
        "tactics" => Some("random,optimal"),
        "terms" => Some("first_blood,knockout"),
        _ => None,
    };
    let key = match target {
        Target::Field(_, key) => key.to_string(),
        Target::Rule(key) => (*key).to_owned(),
    };
    match (target, key.rsplit('.').next()?, &scenario.rules.0) {
        (_, "armour", Rulebook::Vionhous(Vionhous { duel, .. })) => Some(duel.table.armours.join(",")),
        (_, "weapon", Rulebook::Vionhous(Vionhous { duel, .. })) => {
            Some(duel.weapons().iter().map(|&at| &duel.table.weapons[at][..]).collect::<Vec<_>>().join(","))
        }
        (Target::Field(..), field, _) => {
            let is_custom = scenario.rules.custom_fields().iter().any(|own| own.1.as_str() == field);
            of_field(field).or(is_custom.then_some("-30..30")).map(str::to_owned)
        }
        (Target::Rule(key), ..) => match scenario.rules.domain(key)? {
            Domain::Whole { least, most } => {
                Some(format!("{}..{}", least.max(-1_000_000), most.min(1_000_000)))
            }
            Domain::Real { most: 1.0, .. } => Some(SHARES.into()),
            Domain::Real { least, most } => Some(format!("{least}..{most}:0.5")),
            Domain::Flag => Some("false,true".into()),
            Domain::Words(words) => Some(words.join(",")),
            Domain::Text | Domain::Table => None,
        },
    }
}

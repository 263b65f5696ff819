//! The field of a knight that a handicap moves.

use super::goal::search;
use super::whole_field;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::{Key, Knight};
use crate::rules::Rules;
use crate::sim::table::ResultRow;
use crate::sim::{Options, Scenario};
use crate::words::list;
use crate::{Error, Result};

/// The built-in fields that a handicap can move, in the order in which they are tried.
const FIELDS: [&str; 7] = ["to_hit", "honour", "fc", "level", "thac0", "ac", "hp"];
/// The furthest that a handicap goes either way.
pub const REACH: i32 = 100;
/// The most tournaments that are played to see whether a field counts.
const PROBE_RUNS: u64 = 4000;

/// A whole-numbered field that counts in one event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lever {
    pub event: Event,
    pub field: String,
    /// 1 if more of the field is better for a knight, and -1 if less is.
    pub sense: i32,
}

/// One knight with one field moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Handicap {
    pub knight: KnightId,
    /// The roster's column for it, such as `sword.to_hit`.
    pub key: String,
    /// What is added to the field.
    pub by: i32,
    /// What the field then is.
    pub value: i32,
    /// The knight with the handicap.
    pub handicapped: Knight,
}

impl Handicap {
    pub fn applied(&self, scenario: &Scenario) -> Scenario {
        let mut scenario = scenario.clone();
        *scenario.roster.knight_mut(self.knight) = self.handicapped.clone();
        scenario
    }
}

impl Lever {
    /// The first field that counts in `event`: one of its own if it has any, and otherwise the bonus to hit.
    pub fn usual(scenario: &Scenario, event: Event, options: &Options) -> Result<Self> {
        // Starting honour is the handicap for a championship. In one event it only changes who meets whom.
        let fields = Self::fields(&scenario.rules, event).into_iter();
        for field in fields.filter(|field| field != "honour" || event == Event::All) {
            if let Some(lever) = Self::probed(scenario, event, field, options)? {
                return Ok(lever);
            }
        }
        Err(Error::input(format!("no field of a knight counts in the {event}, so nobody can be handicapped")))
    }

    /// The field that the user chose, if it counts in `event`.
    pub fn named(scenario: &Scenario, event: Event, typed: &str, options: &Options) -> Result<Self> {
        let fields = Self::fields(&scenario.rules, event);
        let key = Key::parse(typed).map_or_else(|_| typed.trim().to_lowercase(), |key| key.to_string());
        let Some(field) = fields.iter().find(|field| key.rsplit('.').next() == Some(field)) else {
            return Err(Error::input(format!(
                "a handicap cannot move `{typed}`; use {}",
                list(&fields, "or")
            )));
        };
        Self::probed(scenario, event, field.clone(), options)?.ok_or_else(|| {
            Error::input(format!(
                "`{field}` makes no difference to these knights in the {event}; choose another"
            ))
        })
    }

    fn fields(rules: &Rules, event: Event) -> Vec<String> {
        let custom = rules.custom_fields().into_iter().filter(|&(own, ..)| own == event);
        let is_known = |field: &&str| {
            Key::parse(field)
                .is_ok_and(|key| key.game() == Some(rules.game()) || matches!(event, Event::Stated(_)))
        };
        custom
            .map(|(_, name, _)| name.to_string())
            .chain(FIELDS.into_iter().filter(is_known).map(Into::into))
            .collect()
    }

    /// Moves the favourite down and up, with the same dice, to see whether the field counts. He goes as far as a
    /// handicap can, since a few points make no difference to a knight who is far ahead.
    fn probed(scenario: &Scenario, event: Event, field: String, options: &Options) -> Result<Option<Self>> {
        let (lever, options) = (Self { event, field, sense: 1 }, options.with_runs(PROBE_RUNS));
        let odds = lever.odds(scenario, &options)?;
        let Some(favourite) = odds.iter().max_by(|a, b| a.estimate.total_cmp(&b.estimate)) else {
            return Ok(None);
        };
        let moved = |way: i32| {
            let furthest =
                (0..=REACH).rev().find_map(|by| lever.handicap(scenario, favourite.knight, way * by));
            lever.odds(&furthest.map_or_else(|| scenario.clone(), |own| own.applied(scenario)), &options)
        };
        let (down, up) = (moved(-1)?, moved(1)?);
        let own = |rows: &[ResultRow]| {
            rows.iter().find(|row| row.knight == favourite.knight).map(|row| row.estimate)
        };
        let is_less_better = match lever.field.as_str() {
            field if FIELDS.contains(&field) => matches!(field, "thac0" | "ac"),
            _ => own(&down) > own(&up),
        };
        Ok((down != up).then_some(Self { sense: if is_less_better { -1 } else { 1 }, ..lever }))
    }

    /// What it is to do well in the event.
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        rules.headline(self.event)
    }

    /// How well each entrant does, in the roster's order.
    pub fn odds(&self, scenario: &Scenario, options: &Options) -> Result<Vec<ResultRow>> {
        let mut rows = Scenario { event: Some(self.event), ..scenario.clone() }.play(options, "")?.rows;
        let enters = |knight| self.event == Event::All || scenario.roster.knight(knight).enters(self.event);
        rows.retain(|row| {
            (row.event, row.outcome) == (self.event, self.outcome(&scenario.rules)) && enters(row.knight)
        });
        Ok(rows)
    }

    /// The knight made `steps` better in this event alone, unless that takes the field out of range.
    pub fn handicap(&self, scenario: &Scenario, knight: KnightId, steps: i32) -> Option<Handicap> {
        let (own, by) = (scenario.roster.knight(knight), steps * self.sense);
        let value = whole_field::get(own, self.event, &self.field, &scenario.rules)? + by;
        let (mut handicapped, key) = whole_field::with(own, self.event, &self.field, value)?;
        // Over the whole tournament, what he states for single events moves too.
        for event in scenario.rules.events().into_iter().filter(|_| self.event == Event::All) {
            let key = format!("{event}.{}", self.field);
            if let Some(stated) = own.get(&key).and_then(|stated| stated.number()) {
                handicapped.set(&key, &(stated as i32 + by).to_string()).ok()?;
            }
        }
        Some(Handicap { knight, key, by, value, handicapped })
    }

    /// Looks for the handicap that brings one knight nearest `target`. Gives each that was tried with how he did,
    /// from the worst for him to the best, and the place of the nearest.
    pub fn search(
        &self,
        scenario: &Scenario,
        knight: KnightId,
        target: f64,
        options: &Options,
    ) -> Result<(Vec<(Handicap, ResultRow)>, usize)> {
        let all: Vec<Handicap> =
            (-REACH..=REACH).filter_map(|steps| self.handicap(scenario, knight, steps)).collect();
        let name = scenario.roster.name(knight);
        let Some(start) = all.iter().position(|own| own.by == 0) else {
            return Err(Error::input(format!("{name} has no `{}` to move; fill it in", self.field)));
        };
        search::nearest(all.len(), start, false, |at| {
            let row =
                self.odds(&all[at].applied(scenario), options)?.into_iter().find(|row| row.knight == knight);
            let row = row.ok_or_else(|| Error::input(format!("{name} does not enter the {}", self.event)))?;
            Ok((row.estimate - target, (all[at].clone(), row)))
        })
    }
}

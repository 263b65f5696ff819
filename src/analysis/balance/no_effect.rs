//! Why varying a field or a rule changes nothing, or less than one would think.

use crate::game::{Event, KnightId};
use crate::knight::{Key, Knight};
use crate::rules::stated::Term;
use crate::sim::table::{Axis, ResultRow};
use crate::sim::{Options, Scenario, Target};
use crate::value::Value;
use crate::words::Worded;

/// The runs that are played with the same dice before values are said to make no difference.
pub const PROBE_RUNS: u64 = 4096;
/// Most values show that they matter in far fewer.
const FIRST_PROBE_RUNS: u64 = 128;

/// An axis that has no effect, or lacks its main one.
#[derive(Clone, Debug, PartialEq)]
pub struct NoEffect {
    pub axis: Axis,
    pub reason: Reason,
    /// False if it still changes something.
    pub is_total: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The knight gives this field for one event alone, and there it takes the place of the general one.
    Overridden(Vec<String>),
    /// Level only fills blank fields, and the knight has filled these in.
    FilledIn(Vec<String>),
    /// The knight does not enter what is played.
    Absent,
    /// The field or the rule is for these events, which are not played.
    OtherEvents(Vec<Event>),
    /// None of the results of these stated events reads the field.
    Unread(Vec<Event>),
    /// The rule only stands in for this field, and every knight states his own.
    EveryoneStates(String),
    /// Nothing more is known than that every value gave the same results.
    SameResults,
}

/// The axes of a sweep or a search that do nothing, each with its reason.
pub fn find(scenario: &Scenario, axes: &[Axis]) -> Vec<NoEffect> {
    // One axis may matter only at some values of the others, so it is tried at their first, last and middle.
    let corners = if axes.len() > 1 { &[0.0, 1.0, 0.5][..] } else { &[0.0] };
    let corners: Vec<Scenario> = corners.iter().filter_map(|&along| at(scenario, axes, along)).collect();
    let examine = |axis: &Axis| {
        let reason = reason(corners.first()?, axis);
        let is_total = corners.iter().all(|corner| is_flat(corner, axis));
        let reason =
            if is_total { reason.unwrap_or(Reason::SameResults) } else { reason.filter(is_surprise)? };
        Some(NoEffect { axis: axis.clone(), reason, is_total })
    };
    axes.iter().filter(|axis| axis.values.len() > 1).filter_map(examine).collect()
}

/// Whether a reason is worth giving even for an axis that still changes something.
fn is_surprise(reason: &Reason) -> bool {
    match reason {
        Reason::FilledIn(fields) => fields.iter().any(|field| field.ends_with("thac0")),
        _ => matches!(reason, Reason::Overridden(_)),
    }
}

/// The scenario with each axis that far along its values, from 0 to 1.
fn at(scenario: &Scenario, axes: &[Axis], along: f64) -> Option<Scenario> {
    let value = |axis: &Axis| axis.values.get(((axis.values.len() - 1) as f64 * along) as usize);
    axes.iter().try_fold(scenario.clone(), |scenario, axis| with(&scenario, axis, &value(axis)))
}

fn with(scenario: &Scenario, axis: &Axis, value: &Value) -> Option<Scenario> {
    let mut changed = scenario.clone();
    Target::parse(&axis.name, scenario)
        .and_then(|target| target.set(value, &mut changed))
        .ok()
        .map(|()| changed)
}

/// Whether values from all along the axis give the very same results with the same dice.
fn is_flat(scenario: &Scenario, axis: &Axis) -> bool {
    const MOST_VALUES: usize = 12;
    let last = axis.values.len() - 1;
    let between = (1..last).step_by(last.div_ceil(MOST_VALUES));
    let play = |place: usize, runs: u64| -> Option<Vec<ResultRow>> {
        let changed = with(scenario, axis, &axis.values.get(place))?;
        changed.play(&Options::default().with_runs(runs), "").ok().map(|table| table.rows)
    };
    [FIRST_PROBE_RUNS, PROBE_RUNS].into_iter().all(|runs| {
        let first = play(0, runs);
        first.is_some() && [last].into_iter().chain(between.clone()).all(|place| play(place, runs) == first)
    })
}

fn reason(scenario: &Scenario, axis: &Axis) -> Option<Reason> {
    let (all, only) = (scenario.rules.events(), scenario.event.unwrap_or(Event::All));
    let played: Vec<Event> = all.iter().copied().filter(|&event| only.includes(event)).collect();
    let (heading, name) =
        axis.key.strip_prefix("events.").unwrap_or(&axis.key).split_once('.').unwrap_or(("", &axis.key));
    if let Some(&event) = all.iter().find(|event| event.to_string() == heading && !played.contains(event)) {
        return Some(Reason::OtherEvents(vec![event]));
    }
    match axis.knight {
        Some(knight) => of_field(scenario, knight, &axis.key, &played),
        None => of_rule(scenario, heading, name, &played),
    }
}

fn of_field(scenario: &Scenario, knight: KnightId, key: &str, played: &[Event]) -> Option<Reason> {
    let knight = scenario.roster.knight(knight);
    let (own_event, field) = key.split_once('.').map_or((None, key), |(event, field)| (Some(event), field));
    let counts_in = |event: &Event| Key::parse(&format!("{event}.{field}")).is_ok();
    let counting: Vec<Event> = scenario.rules.events().into_iter().filter(counts_in).collect();
    let is_own = |event: &&Event| own_event.is_none_or(|own| own == event.to_string());
    let entered: Vec<Event> =
        played.iter().filter(is_own).copied().filter(|&event| knight.enters(event)).collect();
    // The keys under which he states a field for the events that he enters.
    let stated = |field: &str, general: bool| -> Vec<String> {
        let keys =
            entered.iter().map(|event| format!("{event}.{field}")).chain(general.then(|| field.to_owned()));
        keys.filter(|key| knight.get(key).is_some()).collect()
    };
    let overriding = if own_event.is_none() { stated(field, false) } else { Vec::new() };
    // Whether a stated event reads one of these names. There is no answer for any other event.
    let reads = |event: &Event, names: &[&str]| {
        let definition = scenario.rules.stated(*event)?;
        Some(definition.reads().iter().any(|(term, _)| match term {
            Term::Trait(own) => names.contains(&own.word()),
            Term::Field(at) => names.contains(&definition.fields[*at].0.as_str()),
            _ => false,
        }))
    };
    let through: &[&str] = match field {
        "level" => &["level", "thac0", "hp", "need"],
        "thac0" | "ac" | "to_hit" | "attacks" => &[field, "need"],
        _ => &[field],
    };
    if entered.is_empty() {
        Some(Reason::Absent)
    } else if entered.iter().all(|event| reads(event, through) == Some(false)) {
        Some(Reason::Unread(entered))
    } else if !overriding.is_empty() {
        Some(Reason::Overridden(overriding))
    } else if entered.iter().any(|event| reads(event, &[field]) == Some(true)) {
        None
    } else if field == "level" {
        let fields = ["thac0", "attacks"].into_iter().chain(entered.contains(&Event::Melee).then_some("hp"));
        let filled: Vec<String> = fields.flat_map(|field| stated(field, true)).collect();
        (!filled.is_empty()).then_some(Reason::FilledIn(filled))
    } else {
        (!counting.is_empty()
            && !entered.iter().any(|own| counts_in(own) || reads(own, through) == Some(true)))
        .then_some(Reason::OtherEvents(counting))
    }
}

/// Some rules only fill a field that a knight leaves blank.
fn of_rule(scenario: &Scenario, heading: &str, name: &str, played: &[Event]) -> Option<Reason> {
    let field = match (heading, name) {
        ("blank", "three_halves_level" | "two_attacks_level") => "attacks",
        ("blank", "hp_per_level" | "hit_dice_levels" | "hp_per_later_level") => "hp",
        _ => name,
    };
    let states = |knight: &Knight| {
        knight.get(field).is_some()
            || played.iter().any(|event| knight.get(&format!("{event}.{field}")).is_some())
    };
    scenario.roster.knights().iter().all(states).then(|| Reason::EveryoneStates(field.to_owned()))
}

//! One roster under two sets of rules.

use std::collections::{BTreeMap, BTreeSet};

use super::Change;
use super::audit::{Figures, survey};
use super::findings::for_trials;
use super::shift::{self, Shift};
use crate::game::Event;
use crate::rules::Rules;
use crate::sim::table::ResultRow;
use crate::sim::{Options, Scenario, Simulator};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Comparison {
    pub against: Rules,
    pub change: Change,
    /// In the order of the result table's rows.
    pub shifts: Vec<Shift>,
    /// By shift: the solved difference, where both sides can be solved.
    pub exact: Vec<Option<f64>>,
    /// How an event plays before and after, if one side states it differently or gives it another format.
    pub restated: Vec<[Figures; 2]>,
    /// The events that only one side holds.
    pub one_sided: Vec<Event>,
}

pub fn compare(scenario: &Scenario, against: Rules, options: &Options) -> Result<Comparison> {
    let [game, other] = [&scenario.rules, &against].map(|rules| rules.game());
    if game != other {
        return Err(Error::input(format!(
            "the rules in force are {}'s and the others are {}'s; compare two sets of one game, as with --rules \
             {other}",
            game.title(),
            other.title()
        )));
    }
    let changed = [Scenario { rules: against.clone(), ..scenario.clone() }];
    // A change of format or a stated event may add or remove outcomes. Only those on both sides can be compared.
    let (mut measures, others) = (Simulator::new(scenario)?.measures, Simulator::new(&changed[0])?.measures);
    let [before, after] = [&scenario.rules, &against].map(Rules::contests);
    let one_sided = before
        .iter()
        .chain(&after)
        .copied()
        .filter(|own| scenario.shows(*own) && before.contains(own) != after.contains(own))
        .collect();
    let others: BTreeSet<_> = others.iter().map(|own| (own.event, own.outcome)).collect();
    measures.retain(|own| others.contains(&(own.event, own.outcome)));
    let mut shifts = shift::together(scenario, &changed, &measures, options)?.concat();
    shift::mark_changes(shifts.iter_mut());
    let once = Options::default().with_runs(1);
    let [before, after] = [scenario, &changed[0]].map(|side| side.play(&once, ""));
    let solved = |rows: Vec<ResultRow>| -> BTreeMap<_, f64> {
        rows.iter().filter_map(|row| Some(((row.event, row.knight, row.outcome), row.exact?))).collect()
    };
    let (before, after) = (solved(before?.rows), solved(after?.rows));
    let keys = measures.iter().map(|own| (own.event, own.knight, own.outcome));
    let exact = keys.map(|key| Some(after.get(&key)? - before.get(&key)?)).collect();
    let restated = restated([scenario, &changed[0]], options)?;
    Ok(Comparison {
        change: Change::between(&scenario.rules, &against),
        against,
        shifts,
        exact,
        restated,
        one_sided,
    })
}

/// How each event plays on the two sides, where its matches or its format are of another kind.
fn restated(sides: [&Scenario; 2], options: &Options) -> Result<Vec<[Figures; 2]>> {
    let [before, after] = sides.map(|side| &side.rules);
    let differs = |&event: &Event| {
        let [old, new] = [before, after]
            .map(|rules| (rules.format(event).map(|own| own.kind), rules.stated(event).map(|own| &own.rows)));
        old != new && after.events().contains(&event) && sides[0].shows(event)
    };
    let mut all = Vec::new();
    for event in before.events().into_iter().filter(differs) {
        let [old, new] =
            sides.map(|side| survey(&Scenario { event: Some(event), ..side.clone() }, &for_trials(options)));
        all.extend(old?.into_iter().zip(new?).map(|(old, new)| [old, new]));
    }
    Ok(all)
}

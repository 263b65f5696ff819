//! One roster under two sets of rules.

use std::collections::BTreeMap;

use super::Change;
use super::shift::{self, Shift};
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
    let mut shifts =
        shift::together(scenario, &changed, &Simulator::new(scenario)?.measures, options)?.concat();
    shift::mark_changes(shifts.iter_mut());
    let once = Options::default().with_runs(1);
    let [before, after] = [scenario, &changed[0]].map(|side| side.play(&once, ""));
    let measure = |row: &ResultRow| (row.event, row.knight, row.outcome);
    let after: BTreeMap<_, _> = after?.rows.iter().map(|row| (measure(row), row.exact)).collect();
    let exact = before?.rows.iter().map(|row| Some((*after.get(&measure(row))?)? - row.exact?)).collect();
    Ok(Comparison { change: Change::between(&scenario.rules, &against), against, shifts, exact })
}

//! Made-up results for testing the views, with figures that can be checked by eye.

use crate::game::{Event, KnightId, Outcome};
use crate::sim::table::{Axis, Effort, FORMAT, ResultRow, Run, ScenarioKind, Table};
use crate::value::Values;

pub fn run(scenario: ScenarioKind, names: &[&str]) -> Run {
    Run {
        format: FORMAT,
        version: "0.1.0".to_owned(),
        command: "tiltyard".to_owned(),
        seed: 7,
        scenario,
        event: None,
        rules: serde_json::json!({ "base": "planchet" }),
        knights: names.iter().map(|&name| [("name".to_owned(), name.into())].into_iter().collect()).collect(),
        held_to: serde_json::Value::Null,
        effort: Effort::Runs(1_000_000),
        axes: Vec::new(),
        shard: None,
        partial: false,
    }
}

pub fn row(event: Event, knight: KnightId, outcome: Outcome, estimate: f64) -> ResultRow {
    let (low, high) = (estimate - 0.001, estimate + 0.001);
    ResultRow {
        cell: 0,
        event,
        knight,
        outcome,
        estimate,
        low: low.max(0.0),
        high,
        exact: None,
        runs: 1_000_000,
    }
}

/// A sword match between `names`, swept along the first knight's `axes`. In cell c he wins
/// (c + 1) ÷ (cells + 1) of the time.
pub fn sweep(names: [&str; 2], axes: &[(&str, Values)]) -> Table {
    let mut run = run(ScenarioKind::Match, &names);
    for (key, values) in axes {
        let (name, key) = (format!("a.{key}"), (*key).to_owned());
        run.axes.push(Axis { name, knight: Some(0), key, values: values.clone() });
    }
    let mut rows = Vec::new();
    for cell in 0..run.cells() {
        let first = (cell + 1) as f64 / (run.cells() + 1) as f64;
        for (knight, win) in [(0, first), (1, 1.0 - first)] {
            let wins = ResultRow { cell, exact: Some(win), ..row(Event::Sword, knight, Outcome::Win, win) };
            rows.push(ResultRow { high: wins.high.min(1.0), ..wins });
            rows.push(ResultRow { cell, ..row(Event::Sword, knight, Outcome::Score, 10.0 * win) });
        }
    }
    Table { run, rows }
}

use serde_json::json;

use super::*;
use crate::game::{Event, KnightId, Outcome};
use crate::output::chart::{Body, Estimate};
use crate::sim::table::{Axis, Effort, FORMAT, ResultRow, Run, ScenarioKind, Shard};
use crate::value::{Value, Values};

/// A tournament in which an estimate spells out its own row: the cell in thousandths, and the
/// knight in millionths. Each axis is a field of the last knight, counting from 0.
fn table(knights: KnightId, lengths: &[usize]) -> Table {
    let axis = |(&count, key): (&usize, &str)| Axis {
        name: key.to_owned(),
        knight: Some(knights - 1),
        key: key.to_owned(),
        values: Values::WholeRange { from: 0, step: 1, count },
    };
    let run = Run {
        format: FORMAT,
        version: String::new(),
        command: String::new(),
        seed: 7,
        scenario: ScenarioKind::Tournament,
        event: None,
        rules: json!({"base": "planchet"}),
        knights: (0..knights)
            .map(|k| [("name".to_owned(), json!(format!("K{k}")))].into_iter().collect())
            .collect(),
        held_to: json!(null),
        effort: Effort::Runs(100),
        axes: lengths.iter().zip(["thac0", "ac", "hp", "level"]).map(axis).collect(),
        shard: None,
        partial: false,
    };
    let row = |cell, knight| {
        let estimate = code(cell, knight);
        let (event, outcome) = (Event::Joust, Outcome::Win);
        ResultRow { cell, event, knight, outcome, estimate, low: 0.0, high: 1.0, exact: None, runs: 100 }
    };
    let rows = (0..run.cells()).flat_map(|cell| (0..knights).map(move |knight| row(cell, knight))).collect();
    Table { run, rows }
}

fn code(cell: u64, knight: KnightId) -> f64 {
    cell as f64 / 1e3 + f64::from(knight) / 1e6
}

fn picked(table: &Table) -> Chart {
    pick(table, &Focus::default()).unwrap()
}

fn values(cells: &[Option<Estimate>]) -> Vec<Option<f64>> {
    cells.iter().map(|cell| cell.map(|cell| cell.value)).collect()
}

#[test]
fn a_large_field_shows_its_leaders_and_says_so() {
    let chart = picked(&table(200, &[]));
    let Body::Bars(panels) = &chart.body else { panic!("{chart:?}") };
    assert_eq!(chart.title, "Who wins the joust");
    assert_eq!((panels[0].items.len(), panels[0].items[0].label.as_str()), (32, "K199"));
    assert!(chart.notes[0].contains("32 of 200"));
}

#[test]
fn one_axis_makes_lines_with_the_swept_knight_first() {
    let mut table = table(9, &[3]);
    table.run.axes[0].knight = Some(0);
    let Body::Lines { panels, .. } = picked(&table).body else { panic!() };
    let labels: Vec<&str> = panels[0].items.iter().map(|series| series.label.as_str()).collect();
    assert_eq!(labels, ["K0", "K8", "K7", "K6", "K5", "K4"]);
    assert_eq!(values(&panels[0].items[1].points), [0, 1, 2].map(|cell| Some(code(cell, 8))));
}

#[test]
fn the_shortest_of_three_axes_makes_the_panels() {
    let chart = picked(&table(2, &[3, 2, 4]));
    let Body::Heat { x, y, panels } = &chart.body else { panic!("{chart:?}") };
    assert_eq!((y.title.as_str(), x.title.as_str()), ("K1's THAC0", "K1's hit points"));
    assert_eq!(panels[1].title, "K1's AC: 1");
    let cells = [4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23];
    assert_eq!(values(&panels[1].items), cells.map(|cell| Some(code(cell, 1))));
}

#[test]
fn an_axis_too_many_is_held_still_and_named() {
    let chart = picked(&table(2, &[5, 5, 4, 4]));
    let Body::Heat { panels, .. } = &chart.body else { panic!("{chart:?}") };
    assert_eq!(panels.len(), 4);
    assert!(chart.subtitle.ends_with("K1's level: 0") && chart.notes[0].contains("only the first"));
}

#[test]
fn a_long_axis_is_thinned() {
    let chart = picked(&table(2, &[100, 2]));
    let Body::Heat { y, .. } = &chart.body else { panic!("{chart:?}") };
    assert_eq!((y.values.len(), &y.values[1]), (34, &Value::Whole(3)));
    assert!(chart.notes[0].contains("one value in 3"));
}

#[test]
fn a_shard_leaves_gaps_and_says_so() {
    let mut table = table(2, &[2, 3]);
    table.run.shard = Some(Shard { part: 1, of: 2 });
    table.rows.retain(|row| row.cell % 2 == 0);
    let chart = picked(&table);
    let Body::Heat { panels, .. } = &chart.body else { panic!("{chart:?}") };
    let played: Vec<bool> = panels[0].items.iter().map(Option::is_some).collect();
    assert_eq!(played, [true, false, true, false, true, false]);
    assert_eq!(chart.notes[0], "This is part 1 of 2: 3 of its 6 cells have been played.");
}

#[test]
fn a_focus_on_what_is_not_there_names_what_is() {
    let fault = |focus| pick(&table(2, &[]), &focus).unwrap_err().to_string();
    assert!(fault(Focus { event: Some(Event::Duel), ..Focus::default() }).ends_with("use joust"));
    assert!(fault(Focus { outcome: Some(Outcome::Slain), ..Focus::default() }).ends_with("use win"));
    assert!(fault(Focus { knight: Some("Odo".into()), ..Focus::default() }).ends_with("use K0 or K1"));
}

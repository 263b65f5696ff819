//! The answers of `strategy`: for each, a page for people, a table for programs and a chart.

pub mod challenge;
pub mod d20;
pub mod duel;
pub mod joust;

use super::Page;
use super::chart::Ruler;
use super::number::{Digits, exact_chance};
use super::page::Grid;
use crate::analysis::strategy::Edge;
use crate::contest::Side;
use crate::sim::table::Run;
use crate::value::Value;

const SOLVED: &str = "Every figure is solved exactly.";

/// `two handed sword`, for a name from one of Chainmail's tables.
fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

fn name(run: &Run, side: Side) -> &str {
    run.name(side as u16)
}

/// The challenger's chance as `side` sees it.
fn own_chance(challenger: f64, side: Side) -> f64 {
    // A sum of chances may stray a hair outside its bounds, or fall a hair short of them.
    let challenger =
        if (challenger - challenger.round()).abs() < 1e-15 { challenger.round().abs() } else { challenger };
    if side == Side::A { challenger } else { 1.0 - challenger }
}

fn ruler<'a>(title: &str, names: impl IntoIterator<Item = &'a String>) -> Ruler {
    Ruler { title: title.into(), values: names.into_iter().map(|name| Value::Text(spoken(name))).collect() }
}

fn tell_edge(page: &mut Page, run: &Run, edge: &Edge) {
    let [a, b] = Side::BOTH.map(|side| name(run, side));
    let [for_a, for_b] = edge.one_best.map(|best| Digits(1).mean(100.0 * (best - edge.both_random).abs()));
    let mut grid = Grid::new([format!("{a} wins"), format!("{b} at random"), format!("{b} at his best")]);
    let shown = |chance: f64| exact_chance(own_chance(chance, Side::A));
    grid.row([format!("{a} at random"), shown(edge.both_random), shown(edge.one_best[Side::B])]);
    grid.row([format!("{a} at his best"), shown(edge.one_best[Side::A]), shown(edge.both_best)]);
    page.heading("What best play gains").say(format!(
        "Against an opponent who chooses at random, best play gains {a} {for_a} percentage points, and {b} {for_b}."
    ));
    page.grid(grid);
}

/// The run, with what has no place in the rows. Nothing was rolled, so it has no seed or effort.
fn solved_run(
    run: &Run,
    more: impl IntoIterator<Item = (&'static str, serde_json::Value)>,
) -> serde_json::Value {
    let mut json = serde_json::json!(run);
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|key, _| !["seed", "effort", "axes", "partial"].contains(&key.as_str()));
        fields.extend(more.into_iter().map(|(key, value)| (key.to_owned(), value)));
    }
    json
}

fn edge_json(edge: &Edge) -> (&'static str, serde_json::Value) {
    let Edge { both_random, one_best: [a_best, b_best], both_best } = *edge;
    (
        "challenger_wins",
        serde_json::json!({"both_random": both_random, "a_best": a_best, "b_best": b_best, "both_best": both_best}),
    )
}

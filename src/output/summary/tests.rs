use super::*;
use crate::output::sample::{self, row};
use crate::value::Values;

fn range(count: usize) -> Values {
    Values::WholeRange { from: 1, step: 1, count }
}

#[test]
fn a_match_has_the_exact_value_beside_each_estimate() {
    let mut table = sample::sweep(["Odo", "Piers"], &[]);
    table.run.knights[0].extend([("thac0".to_owned(), 11.into()), ("attacks".to_owned(), "3/2".into())]);
    let expected = "\
Planchet sword: Odo against Piers
═════════════════════════════════

• Odo: THAC0 11, attacks 3/2

              Odo   exact  Piers   exact
────────────────────────────────────────
Wins        50.0%  50.00%  50.0%  50.00%
Mean flags  5.000          5.000

1,000,000 matches, seed 7. Chances are good to ±0.1% (95% interval).
";
    assert_eq!(page(&table).terminal(), expected);
}

#[test]
fn a_tournament_puts_the_favourite_first() {
    let figures = [(0, 0.0001, 0.2), (1, 0.75, 0.9), (2, 0.2499, 0.9)];
    let rows = figures.into_iter().flat_map(|(knight, win, last_two)| {
        [row(Event::Joust, knight, Outcome::Win, win), row(Event::Joust, knight, Outcome::Final, last_two)]
    });
    let run = sample::run(ScenarioKind::Tournament, &["Odo", "Piers", "Ralf"]);
    let expected = "\
Knight   Wins  Final
────────────────────
Piers   75.0%  90.0%
Ralf    25.0%  90.0%
Odo     <0.2%  20.0%
";
    let shown = page(&Table { run, rows: rows.collect() }).terminal();
    assert!(shown.starts_with("Planchet joust\n") && shown.contains(expected), "{shown}");
}

#[test]
fn two_axes_make_a_grid() {
    let shown = page(&sample::sweep(["A", "B"], &[("thac0", range(3)), ("ac", range(3))])).terminal();
    let expected = "\
A: wins. Down: A's THAC0. Across: A's AC.

       1      2      3
──────────────────────
1  10.0%  20.0%  30.0%
2  40.0%  50.0%  60.0%
3  70.0%  80.0%  90.0%
";
    assert!(shown.contains(expected), "{shown}");
}

#[test]
fn a_long_second_axis_runs_down_the_grid() {
    let shown = page(&sample::sweep(["A", "B"], &[("thac0", range(3)), ("hp", range(33))])).terminal();
    assert!(
        shown.contains("Down: A's hit points.") && shown.contains("\n 2   2.0%  35.0%  68.0%\n"),
        "{shown}"
    );
}

#[test]
fn a_long_sweep_is_abridged() {
    let shown = page(&sample::sweep(["A", "B"], &[("hp", range(99))])).terminal();
    assert!(
        shown.contains(" 50  50.0%  50.00%  50.0%  50.00%\n\nThese are the first 50 of 99 cells."),
        "{shown}"
    );
    assert!(shown.contains("1,000,000 matches in each cell, seed 7."));
}

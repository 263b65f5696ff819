//! The result table pivoted and rounded for people.

mod parts;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::number::{self, Digits};
use super::page::{Grid, Page};
use super::{billing, label};
use crate::game::{Event, KnightId, Outcome};
use crate::sim::table::{ResultRow, Run, ScenarioKind, Table};
use parts::{by_event, exact, title};
pub use sweep::CELLS_NEEDED;

/// Of a sweep, `table` need hold only the headline outcomes of the first [`CELLS_NEEDED`] cells.
pub fn page(table: &Table) -> Page {
    let (run, mut page) = (&table.run, Page::default());
    let shown = if !run.axes.is_empty() {
        sweep::show(&mut page, table)
    } else {
        for (event, rows) in by_event(&table.rows) {
            page.heading(title(run, event));
            match run.scenario {
                ScenarioKind::Match => page.list(contestants(run)).grid(match_grid(run, event, &rows)),
                ScenarioKind::Tournament => page.grid(tournament_grid(run, event, &rows)),
            };
        }
        table.rows.iter().collect()
    };
    page.say(footnote(run, &shown));
    page
}

/// `A: THAC0 11, AC 2`, so that it is plain what was played.
fn contestants(run: &Run) -> impl Iterator<Item = String> {
    run.knights.iter().zip(0..).filter_map(|(fields, knight)| {
        let stated = fields.iter().filter(|(key, _)| *key != "name").map(|(key, value)| {
            format!("{} {}", label::field(key), value.as_str().map_or_else(|| value.to_string(), Into::into))
        });
        let stated = stated.collect::<Vec<_>>().join(", ");
        (!stated.is_empty()).then(|| format!("{}: {stated}", run.name(knight)))
    })
}

/// An outcome to a line, with each knight's estimate and exact value.
fn match_grid(run: &Run, event: Event, rows: &[&ResultRow]) -> Grid {
    let solved = rows.iter().any(|row| row.exact.is_some());
    let header = [0, 1].into_iter().flat_map(|knight| [Some(run.name(knight)), solved.then_some("exact")]);
    let mut grid = Grid::new([""].into_iter().chain(header.flatten()));
    for outcome in rows.iter().map(|row| row.outcome).collect::<BTreeSet<_>>() {
        let alike = rows.iter().copied().filter(|row| row.outcome.is_mean() == outcome.is_mean());
        let digits = Digits::for_rows(alike);
        let mut line = vec![label::outcome(run, event, outcome).to_owned()];
        for knight in [0, 1] {
            let row = rows.iter().find(|row| (row.knight, row.outcome) == (knight, outcome));
            line.push(row.map(|row| digits.estimate(row)).unwrap_or_default());
            line.extend(solved.then(|| row.map(|row| exact(digits, row)).unwrap_or_default()));
        }
        grid.row(line);
    }
    grid
}

/// A knight to a line, favourites first.
fn tournament_grid(run: &Run, event: Event, rows: &[&ResultRow]) -> Grid {
    let first = billing::headline(rows.iter().copied());
    let mut columns: BTreeMap<(bool, Outcome), BTreeMap<KnightId, &ResultRow>> = BTreeMap::new();
    for row in rows {
        columns.entry((Some(row.outcome) != first, row.outcome)).or_default().insert(row.knight, row);
    }
    let names = columns.keys().map(|&(_, outcome)| label::column(run, event, outcome));
    let mut grid = Grid::new(["Knight"].into_iter().chain(names));
    let columns: Vec<_> =
        columns.values().map(|rows| (Digits::for_rows(rows.values().copied()), rows)).collect();
    for knight in billing::knights(run, rows, |row| Some(row.outcome) == first) {
        let figures = columns.iter().map(|(digits, rows)| match rows.get(&knight) {
            // What results have settled is 0% or 100%, and not merely near it.
            Some(row) if row.exact == Some(row.estimate) => digits.exact(row).unwrap_or_default(),
            row => row.map(|row| digits.estimate(row)).unwrap_or_default(),
        });
        grid.row([run.name(knight).to_owned()].into_iter().chain(figures));
    }
    grid
}

/// How much was played, from what seed, and how far the chances among `shown` can be trusted.
fn footnote(run: &Run, shown: &[&ResultRow]) -> String {
    let is_settled =
        |row: &ResultRow| run.scenario == ScenarioKind::Tournament && row.exact == Some(row.estimate);
    let doubt = number::widest_doubt(shown.iter().copied().filter(|row| !is_settled(row)))
        .map(|doubt| format!(" Chances are good to ±{doubt}% (95% interval)."));
    format!("{}.{}", label::played(run, shown.iter().copied()), doubt.unwrap_or_default())
}

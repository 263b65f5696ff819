//! A sweep for people: a grid for two axes, and otherwise a line for each cell.

use std::collections::BTreeMap;

use super::parts::{by_event, exact, title};
use crate::game::{Event, KnightId, Outcome};
use crate::output::number::Digits;
use crate::output::page::{Grid, Page};
use crate::output::{billing, label};
use crate::sim::table::{ResultRow, Run, Table, axis_values};
use crate::value::Value;
use crate::words::thousands;

/// About a screen.
const MOST_LINES: usize = 50;
/// Enough for AC -10 to 10.
const MOST_ACROSS: usize = 21;
const MOST_KNIGHTS: usize = 5;

/// No view shows more cells than the largest grid has.
pub const CELLS_NEEDED: usize = MOST_LINES * MOST_ACROSS;

/// Adds the sweep to `page`, and returns the rows that it showed.
pub fn show<'a>(page: &mut Page, table: &'a Table) -> Vec<&'a ResultRow> {
    let run = &table.run;
    let across = across(run);
    let cells = table.rows.chunk_by(|one, next| one.cell == next.cell);
    let cells: Vec<&[ResultRow]> =
        cells.take(if across.is_some() { CELLS_NEEDED } else { MOST_LINES }).collect();
    let mut shown = Vec::new();
    for (event, rows) in by_event(&table.rows[..cells.iter().map(|cell| cell.len()).sum()]) {
        let Some(outcome) = billing::headline(rows.iter().copied()) else { continue };
        let view = View { run, event, outcome, rows };
        page.heading(title(run, event));
        shown.extend(match across {
            Some(across) => view.grid(page, across),
            None => view.lines(page),
        });
    }
    if let Some(shard) = run.shard {
        page.say(format!("This is part {} of {} of the sweep.", shard.part, shard.of));
    }
    if (cells.len() as u64) < run.own_cells() {
        let (shown, all) = (thousands(cells.len() as u64), thousands(run.own_cells()));
        page.say(format!(
            "These are the first {shown} of {all} cells. --out FILE or --format csv gives them all."
        ));
    }
    shown
}

/// The axis to set across a grid, if the sweep makes one that fits. The second, unless it is long.
fn across(run: &Run) -> Option<usize> {
    const SHORT: usize = 12;
    let [first, second] = run.axes.as_slice() else { return None };
    let lengths = [first.values.len(), second.values.len()];
    let across = usize::from(lengths[1] <= SHORT || lengths[1] <= lengths[0]);
    let fits = lengths[across] <= MOST_ACROSS && lengths[1 - across] <= MOST_LINES;
    (fits && run.own_cells() == run.cells()).then_some(across)
}

/// One event of a sweep.
struct View<'a> {
    run: &'a Run,
    event: Event,
    outcome: Outcome,
    rows: Vec<&'a ResultRow>,
}

impl<'a> View<'a> {
    /// Those worth showing.
    fn knights(&self) -> Vec<KnightId> {
        let mut knights = billing::knights(self.run, &self.rows, |row| row.outcome == self.outcome);
        knights.truncate(MOST_KNIGHTS);
        knights
    }

    fn by_cell(&self, knight: KnightId, outcome: Outcome) -> BTreeMap<u64, &'a ResultRow> {
        let rows = self.rows.iter().filter(|row| (row.knight, row.outcome) == (knight, outcome));
        rows.map(|&row| (row.cell, row)).collect()
    }

    fn measure(&self) -> &'static str {
        label::outcome(self.run, self.event, self.outcome)
    }

    fn grid(&self, page: &mut Page, across: usize) -> Vec<&'a ResultRow> {
        /// With more columns than this, decimals would run off the screen.
        const ROOMY: usize = 12;
        let (run, knight) = (self.run, self.knights()[0]);
        let (down, along) = (&run.axes[1 - across], &run.axes[across]);
        let rows = self.by_cell(knight, self.outcome);
        let room = if along.values.len() > ROOMY { usize::from(self.outcome.is_mean()) } else { 2 };
        let digits = Digits::for_rows(rows.values().copied()).min(Digits(room));
        let heads = (0..along.values.len()).map(|x| along.values.get(x).to_string());
        let words = matches!(down.values.get(0), Value::Text(_)).then_some(0);
        let mut grid = Grid::new([String::new()].into_iter().chain(heads)).words(words);
        for y in 0..down.values.len() {
            let figures = (0..along.values.len()).map(|x| {
                let cell = if across == 1 { y * along.values.len() + x } else { x * down.values.len() + y };
                rows.get(&(cell as u64)).map(|row| digits.estimate(row)).unwrap_or_default()
            });
            grid.row([down.values.get(y).to_string()].into_iter().chain(figures));
        }
        let (name, measure) = (run.name(knight), self.measure().to_lowercase());
        let (down, along) = (label::axis(run, down), label::axis(run, along));
        page.say(format!("{name}: {measure}. Down: {down}. Across: {along}.")).grid(grid);
        rows.into_values().collect()
    }

    fn lines(&self, page: &mut Page) -> Vec<&'a ResultRow> {
        let run = self.run;
        let columns: Vec<_> =
            self.knights().into_iter().map(|knight| (knight, self.by_cell(knight, self.outcome))).collect();
        let shown: Vec<&ResultRow> = columns.iter().flat_map(|(_, rows)| rows.values().copied()).collect();
        let digits = Digits::for_rows(shown.iter().copied());
        let solved = shown.iter().any(|row| row.exact.is_some());

        let mut header: Vec<String> = run.axes.iter().map(|axis| label::axis(run, axis)).collect();
        for (knight, _) in &columns {
            header.push(run.name(*knight).to_owned());
            header.extend(solved.then(|| "exact".to_owned()));
        }
        let words =
            (0..run.axes.len()).filter(|&axis| matches!(run.axes[axis].values.get(0), Value::Text(_)));
        let mut grid = Grid::new(header).words(words);
        for &cell in columns[0].1.keys() {
            let mut line: Vec<String> = axis_values(&run.axes, cell).iter().map(Value::to_string).collect();
            for row in columns.iter().map(|(_, rows)| rows.get(&cell)) {
                line.push(row.map(|row| digits.estimate(row)).unwrap_or_default());
                line.extend(solved.then(|| row.map(|row| exact(digits, row)).unwrap_or_default()));
            }
            grid.row(line);
        }
        let some = if columns.len() < run.knights.len() {
            format!(" ({} of the {} knights)", columns.len(), run.knights.len())
        } else {
            String::new()
        };
        page.say(format!("{}{some}:", self.measure())).grid(grid);
        shown
    }
}

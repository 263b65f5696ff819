//! Choosing the chart that fits a result: bars, then lines, heat maps and rows of heat maps as axes
//! are added. Whatever has to be left out is said in the chart's notes.

mod fixed;
mod sweep;
#[cfg(test)]
mod tests;
mod view;

use super::Chart;
use crate::Result;
use crate::output::label;
use crate::sim::table::Table;
pub use view::Focus;
use view::View;

/// The chart that fits `table`.
pub fn pick(table: &Table, focus: &Focus) -> Result<Chart> {
    let view = View::new(table, focus)?;
    let mut chart = if table.run.cells() > 1 { sweep::chart(&view) } else { view.bars() };
    if table.run.cells() == 1 || view.rows.iter().any(|row| row.exact.is_none()) {
        chart.notes.push(format!("From {}.", label::played(view.run, view.rows.iter().copied())));
    }
    Ok(chart)
}

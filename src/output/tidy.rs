//! The result table as rows and columns, the same in every format.

use std::io;

use super::export::{Export, Format, Out};
use super::frame::{Column, Datum, Kind};
use crate::sim::table::{ResultRow, Run, Table, axis_values};
use crate::words::Worded;

/// The columns that follow the axes.
pub const COLUMNS: [(&str, Kind); 8] = [
    ("event", Kind::Text),
    ("knight", Kind::Text),
    ("outcome", Kind::Text),
    ("estimate", Kind::Real),
    ("low", Kind::Real),
    ("high", Kind::Real),
    ("exact", Kind::Real),
    ("runs", Kind::Whole),
];

pub fn columns(run: &Run) -> Vec<Column> {
    let axes = run.axes.iter().map(|axis| (axis.name.clone(), Kind::of(&axis.values.get(0))));
    axes.chain(COLUMNS.map(|(name, kind)| (name.to_owned(), kind))).collect()
}

/// Writes a whole table.
pub fn write(table: &Table, format: Format, out: Out) -> io::Result<()> {
    let run = serde_json::to_value(&table.run)?;
    let mut export = format.start(out, &columns(&table.run), Some(&run))?;
    write_rows(export.as_mut(), &table.run, &table.rows)?;
    export.finish(Some(&run))
}

/// Writes the next rows of a table that was started with [`columns`].
pub fn write_rows(export: &mut dyn Export, run: &Run, rows: &[ResultRow]) -> io::Result<()> {
    let mut fields: Vec<Datum> = Vec::new();
    for cell in rows.chunk_by(|one, next| one.cell == next.cell) {
        fields.clear();
        fields.extend(axis_values(&run.axes, cell[0].cell).into_iter().map(Datum::from));
        for his in cell.chunk_by(|one, next| one.knight == next.knight) {
            let name = run.name(his[0].knight);
            for row in his {
                fields.truncate(run.axes.len());
                fields.extend([row.event.word(), name, row.outcome.word()].map(Datum::from));
                fields.extend([row.estimate, row.low, row.high].map(Datum::from));
                fields.extend([row.exact.into(), row.runs.into()]);
                export.row(&fields)?;
            }
        }
    }
    Ok(())
}

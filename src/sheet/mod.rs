//! Reading the tables that users keep, however they were saved.
//!
//! A caller describes its columns in a [`Layout`], [`parse`]s a file, and takes the rows with
//! [`Sheet::each`], which gathers every fault before it gives up.

mod date;
mod delimited;
mod edit;
mod grid;
pub mod guard;
mod header;
mod layout;
mod markdown;
pub mod number;
mod records;
mod row;
pub mod source;
#[cfg(test)]
mod tests;
mod workbook;

use std::path::Path;

pub use date::Date;
pub use edit::Editable;
pub use grid::Dialect;
use grid::Grid;
pub use header::warn_of_unknown;
pub use layout::{Layout, is_own_note};
pub use row::{Sheet, SheetRow, Unknown};

use crate::diagnostic::{Diagnostics, Place, Problem};
use crate::{Error, Result};

/// Reads a table in any format, and warns of the columns that `layout` does not know.
pub fn parse(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    warnings: &mut Vec<String>,
) -> Result<Sheet> {
    Diagnostics::worded(warnings, |found| {
        open(name, bytes, sheet, layout, found)
            .inspect(|sheet| warn_of_unknown(sheet.place(), sheet.unknown(), true, found))
    })
}

/// Finds the table in a file's bytes. Their content tells their kind, with `name` as a hint.
pub fn open(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    found: &mut Diagnostics,
) -> Option<Sheet> {
    let (place, mut doubts) = (Place::of_file(name), Vec::new());
    let grid = grid(name, bytes, sheet, layout, &mut doubts);
    doubts.into_iter().for_each(|doubt| found.warn(place.clone(), doubt));
    let grid = grid.map_err(|problem| found.fault(place.clone(), problem)).ok()?;
    header::apply(place, grid, layout, found)
}

/// A table whose columns are the user's own, as plain CSV. `layout` only helps to find its header.
pub fn as_csv(path: &Path, layout: &Layout) -> Result<String> {
    let (name, bytes) = (source::name(path), source::bytes(path)?);
    let refuse = |problem: Problem| Error::input(format!("{name}: {problem}"));
    let mut doubts = Vec::new();
    let grid = grid(&name, &bytes, None, layout, &mut doubts).map_err(refuse)?;
    if doubts.iter().any(|doubt| matches!(doubt, Problem::RivalSheets { .. })) {
        return Err(refuse(Problem::SeveralTables));
    }
    delimited::join(&grid.lines[header::find(&grid, layout).map_or(0, |found| found.line)..]).map_err(refuse)
}

fn grid(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    doubts: &mut Vec<Problem>,
) -> Result<Grid, Problem> {
    if workbook::is_one(bytes) {
        return workbook::grid(bytes, sheet, layout, doubts);
    }
    let text = source::decode(bytes, doubts)?;
    if sheet.is_some() {
        return Err(Problem::NoSheets);
    }
    let is_note = markdown::has_extension(name);
    if let Some(grid) = markdown::grid(&text.text, text.dialect(b'|'), is_note, layout, doubts)? {
        return Ok(grid);
    }
    match records::Syntax::of(name, &text.text).filter(|_| !is_note) {
        Some(syntax) => records::grid(&text.text, syntax, layout, doubts),
        None => delimited::grid(&text, layout),
    }
}

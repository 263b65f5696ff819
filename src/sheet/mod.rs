//! Reading the tables that users keep, however they were saved.
//!
//! A caller describes its columns in a [`Layout`], [`read`]s a file, and takes the rows with
//! [`Sheet::each`], which gathers every fault before it gives up.

mod date;
mod delimited;
mod grid;
pub mod guard;
mod header;
mod layout;
pub mod number;
mod records;
mod row;
pub mod source;
#[cfg(test)]
mod tests;
mod workbook;

use std::path::Path;

pub use date::Date;
use grid::Grid;
pub use layout::Layout;
pub use row::{Sheet, SheetRow};

use crate::{Error, Result};

/// Reads CSV, TSV, XLSX, ODS, TOML or JSON from a file, or from standard input for `-`.
pub fn read(path: &Path, layout: &Layout, warnings: &mut Vec<String>) -> Result<Sheet> {
    parse(&source::name(path), &source::bytes(path)?, None, layout, warnings)
}

/// Reads a file that is already in memory. Its content tells its kind, with `name` as a hint.
pub fn parse(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    warnings: &mut Vec<String>,
) -> Result<Sheet> {
    let mut doubts = Vec::new();
    let grid = grid(name, bytes, sheet, layout, &mut doubts);
    warnings.extend(doubts.iter().map(|doubt| format!("{name}: {doubt}")));
    header::apply(name, grid.map_err(|fault| Error::input(format!("{name}: {fault}")))?, layout, warnings)
}

/// A table whose columns are the user's own, as plain CSV. `layout` only helps to find its header.
pub fn as_csv(path: &Path, layout: &Layout) -> Result<String> {
    let (name, bytes) = (source::name(path), source::bytes(path)?);
    let refuse = |fault: &str| Error::input(format!("{name}: {fault}"));
    let mut doubts = Vec::new();
    let grid = grid(&name, &bytes, None, layout, &mut doubts).map_err(|fault| refuse(&fault))?;
    if workbook::is_one(&bytes) && !doubts.is_empty() {
        return Err(refuse("several of its sheets hold such a table; save the one that is meant by itself"));
    }
    delimited::join(&grid.lines[header::find(&grid, layout).map_or(0, |found| found.line)..])
        .map_err(|fault| refuse(&fault))
}

fn grid(
    name: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    doubts: &mut Vec<String>,
) -> Result<Grid, String> {
    if workbook::is_one(bytes) {
        return workbook::grid(bytes, sheet, layout, doubts);
    }
    let text = source::decode(bytes, doubts)?;
    if sheet.is_some() {
        return Err("only an XLSX or ODS workbook has sheets; leave out --sheet".to_owned());
    }
    match records::Syntax::of(name, &text) {
        Some(syntax) => records::grid(&text, syntax, layout, doubts),
        None => delimited::grid(&text, layout),
    }
}

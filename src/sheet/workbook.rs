//! XLSX and ODS.

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::grid::{Grid, MOST_CELLS, Shape, UNWORKED, too_many_cells};
use super::source::{MOST_BYTES, too_large};
use super::{Layout, header};
use crate::diagnostic::Problem;
use crate::words::suggest;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

const ZIP: &[u8] = b"PK\x03\x04";
/// Both `.xls` and any workbook with a password are compound files.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// The named sheet, or else the visible one with the best header.
pub fn grid(
    bytes: &[u8],
    sheet: Option<&str>,
    layout: &Layout,
    doubts: &mut Vec<Problem>,
) -> Result<Grid, Problem> {
    let mut book = open(bytes)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(wanted) = sheet {
        let names = || sheets.iter().map(|sheet| sheet.name.as_str());
        let named = names().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let numbered = || names().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        return match named.or_else(numbered) {
            Some(name) => cells(&mut book, name, layout.most_lines()),
            None => Err(Problem::NoSuchSheet { wanted: wanted.into(), fix: suggest(wanted, names()) }),
        };
    }
    let mut scored = Vec::new();
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let opening = cells(&mut book, &sheet.name, header::SEARCHED)?;
        let found = header::find(&opening, layout).map(|found| (found.complete, found.known));
        scored.push((sheet.name.as_str(), found, !opening.lines.is_empty()));
    }
    let best = scored.iter().rev().max_by_key(|(_, found, filled)| (*found, *filled));
    let &(best, ..) = best.ok_or(Problem::NoVisibleSheet)?;
    let rivals = scored.iter().filter(|(name, found, _)| *name != best && matches!(found, Some((true, 2..))));
    let others: Vec<String> = rivals.map(|(name, ..)| (*name).to_owned()).collect();
    if !others.is_empty() {
        doubts.push(Problem::RivalSheets { read: best.into(), others, rows: layout.rows.into() });
    }
    cells(&mut book, best, layout.most_lines())
}

fn damaged(cause: impl Display) -> Problem {
    Problem::DamagedWorkbook { cause: cause.to_string() }
}

/// Unpacks every part once to measure it, since the sizes that an archive declares may be false.
fn open(bytes: &[u8]) -> Result<Book<'_>, Problem> {
    if bytes.starts_with(COMPOUND) {
        return Err(Problem::OldWorkbook);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let content = archive.index_for_name("content.xml");
    let (mut left, mut part) = (MOST_BYTES, Vec::new());
    for index in 0..archive.len() {
        part.clear();
        let size = archive.by_index(index).map_err(damaged)?.take(left + 1).read_to_end(&mut part);
        left = left.checked_sub(size.map_err(damaged)? as u64).ok_or_else(too_large)?;
        if content == Some(index) {
            measure_ods(&String::from_utf8_lossy(&part))?;
        }
    }
    match content {
        Some(_) => Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(damaged),
        None => Xlsx::new(Cursor::new(bytes)).map(Sheets::Xlsx).map_err(damaged),
    }
}

/// ODS says "this row, a million times" in a few bytes, and calamine spells out each sheet's whole
/// rectangle as it opens the file. So the size of those is found first.
fn measure_ods(content: &str) -> Result<(), Problem> {
    let repeats = |tag: &str, attribute: &str| {
        let digits = tag.split_once(attribute).and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        digits.and_then(|digits| digits.parse::<u32>().ok()).map_or(1, u128::from)
    };
    let (mut earlier, mut bytes) = (0, 0);
    let (mut height, mut width) = (0, 0);
    let (mut row, mut rows, mut column, mut copies) = (0, 1, 0, 1);
    for tag in content.split('<') {
        match tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next() {
            Some("table:table") => (earlier, height, width, row) = (earlier + height * width, 0, 0, 0),
            Some("table:table-row") => {
                rows = repeats(tag, "table:number-rows-repeated");
                (row, column, copies) = (row + rows, 0, 1);
            }
            Some("table:table-cell" | "table:covered-table-cell") => {
                let columns = repeats(tag, "table:number-columns-repeated");
                column += columns;
                copies = 1;
                if tag.contains("value") || tag.contains("table:formula") {
                    (height, width, copies) = (row, width.max(column), rows * columns);
                }
            }
            _ => {}
        }
        bytes += copies * tag.len() as u128;
        if earlier + height * width > MOST_CELLS as u128 {
            return Err(too_many_cells());
        } else if bytes > u128::from(MOST_BYTES) {
            return Err(too_large());
        }
    }
    Ok(())
}

fn cells(book: &mut Book, name: &str, most_lines: usize) -> Result<Grid, Problem> {
    let mut grid = Grid::new(Shape::Sheet(name.to_owned()));
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, so that a stray note in a far corner costs nothing.
        let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
        while grid.lines.len() < most_lines
            && let Some(cell) = reader.next_cell_with_formula().map_err(damaged)?
        {
            let text = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => UNWORKED.to_owned(),
                value => text(&value),
            };
            grid.put(cell.pos.0 as usize + 1, cell.pos.1 as usize, &text)?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            grid.put(top as usize + row + 1, left as usize + column, &text(value))?;
        }
    }
    Ok(grid)
}

fn text(value: &Data) -> String {
    match value {
        // A spreadsheet shows 15 digits, and hides the rounding errors of its formulas beyond them.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

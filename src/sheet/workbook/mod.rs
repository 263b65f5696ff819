//! XLSX and ODS, in which a cell means what it shows.

mod book;
mod ods;
mod shown;
mod xlsx;

use std::io::{Cursor, Read};

use super::grid::{Grid, MOST_BYTES, too_large};
use super::{Layout, header};
use crate::diagnostic::Problem;
use crate::words::suggest;
use book::{Book, damaged};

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
    let sheets = book.sheets();
    if let Some(wanted) = sheet {
        let names = || sheets.iter().map(|(name, _)| name.as_str());
        let named = names().position(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < sheets.len());
        return match named.or_else(numbered) {
            Some(at) => book.cells(at, layout.most_lines()),
            None => Err(Problem::NoSuchSheet { wanted: wanted.into(), fix: suggest(wanted, names()) }),
        };
    }
    let mut scored = Vec::new();
    for at in (0..sheets.len()).filter(|&at| sheets[at].1) {
        let opening = book.cells(at, header::SEARCHED)?;
        let found = header::find(&opening, layout).map(|found| (found.complete, found.known));
        scored.push((at, found, !opening.lines.is_empty()));
    }
    let best = scored.iter().rev().max_by_key(|(_, found, filled)| (*found, *filled));
    let &(best, ..) = best.ok_or(Problem::NoVisibleSheet)?;
    let rivals = scored.iter().filter(|(at, found, _)| *at != best && matches!(found, Some((true, 2..))));
    let others: Vec<String> = rivals.map(|&(at, ..)| sheets[at].0.clone()).collect();
    if !others.is_empty() {
        doubts.push(Problem::RivalSheets { read: sheets[best].0.clone(), others, rows: layout.rows.into() });
    }
    book.cells(best, layout.most_lines())
}

/// Unpacks every part once to measure it, since the sizes that an archive declares may be false.
fn open(bytes: &[u8]) -> Result<Box<dyn Book + '_>, Problem> {
    if bytes.starts_with(COMPOUND) {
        return Err(Problem::OldWorkbook);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let wanted = ["content.xml", "styles.xml", "xl/workbook.xml"].map(|name| archive.index_for_name(name));
    let (mut left, mut parts) = (MOST_BYTES, [const { None }; 3]);
    for index in 0..archive.len() {
        let mut part = Vec::new();
        let size = archive.by_index(index).map_err(damaged)?.take(left + 1).read_to_end(&mut part);
        left = left.checked_sub(size.map_err(damaged)? as u64).ok_or_else(too_large)?;
        if let Some(at) = wanted.iter().position(|&wanted| wanted == Some(index)) {
            parts[at] = Some(String::from_utf8_lossy(&part).into_owned());
        }
    }
    Ok(match parts {
        [Some(content), styles, _] => Box::new(ods::Ods::new(content, &styles.unwrap_or_default())?),
        [None, _, workbook] => Box::new(xlsx::Xlsx::new(bytes, &workbook.unwrap_or_default())?),
    })
}

//! Finding a table's header, and sorting its columns into the known and the ignored.

use std::collections::BTreeSet;

use super::grid::{Grid, Line, Shape, letters};
use super::row::{Column, Sheet};
use super::{Layout, number};
use crate::words::{fold, list, list_some, thousands};
use crate::{Error, Result};

/// The header is looked for in this many filled rows.
pub const SEARCHED: usize = 50;
/// A message lists no more headings than this.
const LISTED: usize = 50;

pub struct Found {
    pub line: usize,
    /// How many different columns of the layout it names.
    pub known: usize,
    /// Whether the required ones are among them.
    pub complete: bool,
}

/// The first of the rows that name the most columns. Whatever is above it is a title.
pub fn find(grid: &Grid, layout: &Layout) -> Option<Found> {
    let searched = if grid.shape == Shape::Records { 1 } else { SEARCHED };
    let scored = grid.lines.iter().take(searched).enumerate().map(|(line, row)| {
        let names = names(row.cells.iter().take(1000), layout);
        Found { line, known: names.len(), complete: layout.required.iter().all(|name| names.contains(*name)) }
    });
    scored.filter(|found| found.known > 0).rev().max_by_key(|found| found.known)
}

fn names<'a>(cells: impl Iterator<Item = &'a (usize, String)>, layout: &Layout) -> BTreeSet<String> {
    cells.filter_map(|(_, text)| layout.column(text)?.ok()).collect()
}

/// Reads `grid` by its header.
pub fn apply(name: &str, grid: Grid, layout: &Layout, warnings: &mut Vec<String>) -> Result<Sheet> {
    let place = match &grid.shape {
        Shape::Sheet(sheet) => format!("{name}, sheet `{sheet}`"),
        _ => name.to_owned(),
    };
    let refuse = |fault: String| Error::input(format!("{place}: {fault}"));
    layout.allow(grid.lines.len()).map_err(refuse)?;
    let start = start(&grid, layout).map_err(refuse)?;
    let Grid { shape, mut lines, .. } = grid;
    lines.drain(..start);
    let header = lines.remove(0);

    let mut sheet =
        Sheet { place: place.clone(), shape, columns: Vec::new(), lines: Vec::new(), faults: Vec::new() };
    let mut unknown = Vec::new();
    for (index, heading) in &header.cells {
        match layout.column(heading) {
            Some(Ok(name)) => sheet.columns.push(Column { name, heading: heading.clone(), index: *index }),
            Some(Err(fault)) => {
                sheet.faults.push(format!("{place}, {}: {fault}", sheet.column(*index, heading)))
            }
            None => unknown.push(heading.as_str()),
        }
    }
    warn_of_ignored(&sheet, &header, &unknown, &lines, layout, warnings);

    let known: BTreeSet<usize> = sheet.columns.iter().map(|column| column.index).collect();
    // A printed list repeats its header on each page.
    lines.retain(|line| {
        line.cells != header.cells && line.cells.iter().any(|(index, _)| known.contains(index))
    });
    // Markdown rules a line under it.
    lines.retain(|line| !line.cells.iter().all(|(_, text)| text.chars().all(|c| "-:".contains(c))));
    if sheet.shape != Shape::Records
        && let Some(totals) = lines.pop_if(|line| is_totals(line))
    {
        warnings.push(format!("{place}: ignored row {}, which holds totals", totals.number));
    }
    if lines.len() > layout.most_rows {
        let (count, limit) = (thousands(lines.len() as u64), thousands(layout.most_rows as u64));
        return Err(refuse(format!("it has {count} {}, and the limit is {limit}", layout.rows)));
    }
    if sheet.shape == Shape::Commas {
        sheet.faults.extend(shifted(&lines, &header, &known).into_iter().map(|line| {
            let row = line.number;
            format!(
                "{place}, row {row}: it has more cells than the header; put quotes round a value with a comma"
            )
        }));
    }
    Ok(Sheet { lines, ..sheet })
}

/// Which line the header is, or why there is none.
fn start(grid: &Grid, layout: &Layout) -> Result<usize, String> {
    let found = find(grid, layout);
    let first_cells = grid.lines.iter().take(SEARCHED).filter_map(|line| line.cells.first());
    let is_sideways =
        found.as_ref().is_none_or(|found| found.known < 2) && names(first_cells, layout).len() > 2;
    let rows = layout.rows;
    let Some(line) = grid.lines.get(found.as_ref().map_or(0, |found| found.line)) else {
        return Err(format!("it is empty; it should list {rows}"));
    };
    if is_sideways {
        return Err(format!("its headings run down the side; transpose it, so that the {rows} are the rows"));
    }
    if let Some(Found { line, complete: true, .. }) = found {
        return Ok(line);
    }
    let named = names(line.cells.iter(), layout);
    let mut lacking: Vec<&str> =
        layout.required.iter().copied().filter(|name| !named.contains(*name)).collect();
    if lacking.is_empty() {
        lacking.push(layout.first_column());
    }
    let headings = quoted(line.cells.iter().map(|(_, text)| text.as_str()), "and");
    let lacking = quoted(lacking.into_iter(), "or");
    Err(match grid.shape {
        Shape::Records => format!("no entry has {lacking}; the keys are {headings}"),
        _ => format!(
            "no column is headed {lacking}; row {} has {headings}. Give each column a heading, above the {rows}",
            line.number
        ),
    })
}

fn warn_of_ignored(
    sheet: &Sheet,
    header: &Line,
    unknown: &[&str],
    lines: &[Line],
    layout: &Layout,
    warnings: &mut Vec<String>,
) {
    let (place, noun) = (&sheet.place, if sheet.shape == Shape::Records { "key" } else { "column" });
    let mut others = Vec::new();
    for (count, &heading) in unknown.iter().enumerate() {
        match (count < LISTED).then(|| layout.near_miss(heading)).flatten() {
            Some(near) => {
                warnings
                    .push(format!("{place}: ignored the {noun} {}; did you mean `{near}`?", quote(heading)));
            }
            None => others.push(heading),
        }
    }
    if !others.is_empty() {
        let plural = if others.len() == 1 { "" } else { "s" };
        warnings.push(format!("{place}: ignored the {noun}{plural} {}", quoted(others.into_iter(), "and")));
    }
    let headed: BTreeSet<usize> = header.cells.iter().map(|(index, _)| *index).collect();
    let filled = lines.iter().flat_map(|line| &line.cells).map(|(index, _)| *index);
    let unheaded: BTreeSet<usize> = filled.filter(|index| !headed.contains(index)).collect();
    if !unheaded.is_empty() && sheet.shape != Shape::Records {
        let columns: Vec<String> = unheaded.into_iter().take(LISTED).map(letters).collect();
        warnings.push(format!("{place}: ignored what has no heading, in column {}", list(&columns, "and")));
    }
}

fn is_totals(line: &Line) -> bool {
    let label = line.cells.first().map(|(_, text)| fold(text)).unwrap_or_default();
    ["total", "totals", "grandtotal", "sum", "average", "mean"].contains(&label.as_str())
}

/// The rows in which a comma inside a value has pushed a number to where none belongs. A note typed
/// after the last column also makes a row too long, but is harmless.
fn shifted<'a>(lines: &'a [Line], header: &Line, known: &BTreeSet<usize>) -> Vec<&'a Line> {
    let is_number = |line: &Line, column| line.cell(column).is_some_and(|text| number::real(text).is_ok());
    let (long, sound): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.width > header.width);
    let beyond = known.last().map_or(0, |last| last + 1);
    let holds_numbers = sound.iter().any(|line| is_number(line, beyond));
    let is_shifted =
        |line: &&Line| is_number(line, header.width) || (!holds_numbers && is_number(line, beyond));
    long.into_iter().filter(is_shifted).collect()
}

fn quote(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(60)];
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" }).replace('\n', " ")
}

fn quoted<'a>(texts: impl ExactSizeIterator<Item = &'a str>, conjunction: &str) -> String {
    list_some(texts.map(quote), LISTED, conjunction)
}

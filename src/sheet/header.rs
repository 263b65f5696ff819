//! Finding a table's header, and sorting its columns into the known and the unknown.

use std::collections::BTreeSet;

use super::grid::{self, Grid, Line, Shape};
use super::layout::is_own_note;
use super::row::{Known, Sheet, Unknown};
use super::{Layout, number};
use crate::diagnostic::{Column, Diagnostics, Place, Problem};
use crate::words::fold;

/// The header is looked for in this many filled rows.
pub const SEARCHED: usize = 50;
/// No more columns than this are searched for near misses, or listed as having no heading.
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
    let name = |text: &str| match layout.column(text) {
        Some(name) => name.ok(),
        None => layout.stand_in(text).map(|(name, _)| name.to_owned()),
    };
    cells.filter_map(|(_, text)| name(text)).collect()
}

/// Reads `grid` by its header.
pub fn apply(file: Place, grid: Grid, layout: &Layout, found: &mut Diagnostics) -> Option<Sheet> {
    let sheet = if let Shape::Sheet { name, .. } = &grid.shape { Some(name.as_str().into()) } else { None };
    let place = Place { sheet, in_records: grid.shape == Shape::Records, ..file };
    let sheet = layout.allow(grid.lines.len()).and_then(|()| table(place.clone(), grid, layout, found));
    sheet.map_err(|problem| found.fault(place, problem)).ok()
}

fn table(place: Place, grid: Grid, layout: &Layout, found: &mut Diagnostics) -> Result<Sheet, Problem> {
    let start = start(&grid, layout)?;
    if let Some(above) = row_above(&grid, start, layout) {
        found.warn(place.clone(), Problem::AboveHeader { above, header: grid.lines[start].number });
    }
    let Grid { shape, mut lines, merges, .. } = grid;
    lines.drain(..start);
    let header = lines.remove(0);
    // A printed list repeats its header on each page, and a pasted table has a rule under it.
    let is_rule = |line: &Line| line.cells.iter().all(|(_, text)| text.chars().all(|c| "-:".contains(c)));
    lines.retain(|line| line.cells != header.cells && !is_rule(line));
    grid::spread(&merges, &mut lines, &header.cells.iter().map(|(index, _)| *index).collect::<Vec<_>>())?;

    let mut sheet = Sheet {
        place,
        shape,
        columns: Vec::new(),
        unknown: Vec::new(),
        lines,
        faults: Diagnostics::default(),
    };
    sort_columns(&mut sheet, &header, layout);
    find_required(&mut sheet, &header, layout, found)?;
    warn_of_unheaded(&sheet, &header, found);

    let known: BTreeSet<usize> = sheet.columns.iter().map(|column| column.index).collect();
    sheet.lines.retain(|line| line.cells.iter().any(|(index, _)| known.contains(index)));
    if sheet.shape != Shape::Records
        && let Some(totals) = sheet.lines.pop_if(|line| is_totals(line))
    {
        found.warn(sheet.place.clone(), Problem::Totals { row: totals.number });
    }
    if sheet.lines.len() > layout.most_rows {
        let (count, limit) = (sheet.lines.len(), layout.most_rows);
        return Err(Problem::TooManyRows { count, limit, rows: layout.rows.into() });
    }
    if sheet.dialect().is_some_and(|dialect| dialect.separator == b',') {
        for line in shifted(&sheet.lines, &header, &known) {
            sheet.faults.fault(sheet.place.at_row(line.number), Problem::ShiftedRow);
        }
    }
    Ok(sheet)
}

/// Which line the header is, or why there is none.
fn start(grid: &Grid, layout: &Layout) -> Result<usize, Problem> {
    let (found, rows) = (find(grid, layout), layout.rows.to_owned());
    let first_cells = grid.lines.iter().take(SEARCHED).filter_map(|line| line.cells.first());
    if grid.lines.is_empty() {
        Err(Problem::Empty { rows })
    } else if found.as_ref().is_none_or(|found| found.known < 2) && names(first_cells, layout).len() > 2 {
        Err(Problem::Sideways { rows })
    } else {
        Ok(found.map_or(0, |found| found.line))
    }
}

/// A row above the header that is no title: another header, or a row that starts as one below it does.
fn row_above(grid: &Grid, header: usize, layout: &Layout) -> Option<usize> {
    let (above, below) = grid.lines.split_at(header);
    let is_no_title = |line: &&Line| {
        let names = names(line.cells.iter().take(1000), layout);
        let is_header = names.len() > 1 && layout.required.iter().all(|name| names.contains(*name));
        is_header || (line.cells.len() > 2 && below[1..].iter().any(|row| row.cells[0] == line.cells[0]))
    };
    above.iter().find(is_no_title).map(|line| line.number)
}

fn sort_columns(sheet: &mut Sheet, header: &Line, layout: &Layout) {
    let mut others = Vec::new();
    for (index, heading) in &header.cells {
        let column = Column { index: Some(*index), heading: heading.as_str().into() };
        match layout.column(heading) {
            Some(Ok(name)) => sheet.columns.push(Known { name, index: *index, heading: column.heading }),
            Some(Err(fault)) => sheet.faults.fault(sheet.place.at_column(column), fault.into()),
            None => others.push((*index, column)),
        }
    }
    let mut stand_ins: Vec<_> = others
        .iter()
        .filter_map(|(index, column)| {
            Some((layout.stand_in(&column.heading)?, *index, column.heading.clone()))
        })
        .collect();
    stand_ins.sort();
    for ((name, _), index, heading) in stand_ins {
        if sheet.position(name).is_none() {
            sheet.columns.push(Known { name: name.to_owned(), index, heading });
            others.retain(|(other, _)| *other != index);
        }
    }
    sheet.columns.sort_by_key(|column| column.index);
    let unknown = others.into_iter().enumerate().map(|(count, (_, column))| {
        let near = (count < LISTED).then(|| layout.near_miss(&column.heading)).flatten();
        let near = near.filter(|name| sheet.position(name).is_none()).map(str::to_owned);
        Unknown { column, near }
    });
    sheet.unknown = unknown.collect();
}

/// Refuses a table that lacks a required column. Where the rows' names are all that it lacks, and its first column
/// is unknown and holds words, that column is taken for them.
fn find_required(
    sheet: &mut Sheet,
    header: &Line,
    layout: &Layout,
    found: &mut Diagnostics,
) -> Result<(), Problem> {
    let mut lacking: Vec<&str> =
        layout.required.iter().copied().filter(|name| sheet.position(name).is_none()).collect();
    if lacking.is_empty() && sheet.columns.is_empty() {
        lacking.push(layout.first_column());
    }
    let first = sheet.lines.iter().filter_map(|line| line.cells.first()).map(|(index, _)| *index).min();
    let holds_names = |&index: &usize| {
        let is_word =
            |line: &Line| line.cell(index).is_some_and(|text| text.starts_with(char::is_alphabetic));
        sheet.columns.len() > 1
            && sheet.columns.iter().all(|column| column.index > index)
            && sheet.lines.iter().all(is_word)
    };
    match (&lacking[..], first.filter(holds_names)) {
        ([], _) => Ok(()),
        (["name"], Some(index)) if sheet.shape != Shape::Records => {
            let known =
                Known { name: "name".into(), index, heading: header.cell(index).unwrap_or("").into() };
            found.warn(sheet.place.at_column(known.column()), Problem::TakenFor { name: "name".into() });
            sheet.unknown.retain(|unknown| unknown.column.index != Some(index));
            sheet.columns.insert(0, known);
            Ok(())
        }
        _ => {
            let lacking = lacking.into_iter().map(str::to_owned).collect();
            let found = header.cells.iter().map(|(_, text)| text.clone()).collect();
            Err(match sheet.shape {
                Shape::Records => Problem::NoKey { lacking, found },
                _ => Problem::NoHeading { lacking, row: header.number, found, rows: layout.rows.into() },
            })
        }
    }
}

/// Names the columns that nothing reads, unless their headings mark them as notes. Before the rules are known,
/// it is not sure that nothing does.
pub fn warn_of_unknown<'a>(
    place: &Place,
    unknown: impl IntoIterator<Item = &'a Unknown>,
    is_sure: bool,
    found: &mut Diagnostics,
) {
    let mut headings = Vec::new();
    for Unknown { column, near } in unknown.into_iter().filter(|one| !is_own_note(&one.column.heading)) {
        let heading = column.heading.to_string();
        match near.clone() {
            Some(near) => {
                found.warn(
                    place.clone(),
                    Problem::MisspeltHeading { noun: place.column_noun(1), heading, near },
                );
            }
            None => headings.push(heading),
        }
    }
    if !headings.is_empty() {
        found.warn(
            place.clone(),
            Problem::UnknownHeadings { noun: place.column_noun(headings.len()), headings, is_sure },
        );
    }
}

fn warn_of_unheaded(sheet: &Sheet, header: &Line, found: &mut Diagnostics) {
    let headed = header.cells.iter().map(|(index, _)| *index);
    let headed: BTreeSet<usize> = headed.chain(sheet.columns.iter().map(|column| column.index)).collect();
    let filled = sheet.lines.iter().flat_map(|line| &line.cells).map(|(index, _)| *index);
    let unheaded: BTreeSet<usize> = filled.filter(|index| !headed.contains(index)).collect();
    if !unheaded.is_empty() && sheet.shape != Shape::Records {
        let columns = unheaded.into_iter().take(LISTED).map(Column::letters).collect();
        found.warn(sheet.place.clone(), Problem::Unheaded { columns });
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

//! CSV and its kin.

use std::collections::BTreeSet;

use super::grid::{Dialect, Grid, Line, Shape};
use super::source::Text;
use super::{Layout, guard, header};
use crate::diagnostic::Problem;

/// The separator is the one that a `sep=` line names, or else the one that shows the best header.
pub fn grid(source: &Text, layout: &Layout) -> Result<Grid, Problem> {
    let (text, dialect) = (&source.text, |separator| source.dialect(separator));
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let [b's', b'e', b'p', b'=', separator, ..] = *first.trim_matches('"').to_lowercase().as_bytes()
        && separator.is_ascii()
    {
        // A spreadsheet does not count that line as a row.
        return whole(rest, dialect(separator), layout);
    }
    let mut best = (None, b',');
    for separator in *b",;\t|" {
        let (opening, _) = split(text, dialect(separator), header::SEARCHED)?;
        let (line, known) = header::find(&opening, layout).map_or((0, 0), |found| (found.line, found.known));
        let score = opening.lines.get(line).map(|header| (known, header.cells.len()));
        if score > best.0 {
            best = (score, separator);
        }
    }
    whole(text, dialect(best.1), layout)
}

fn whole(text: &str, dialect: Dialect, layout: &Layout) -> Result<Grid, Problem> {
    match split(text, dialect, layout.most_lines())? {
        (grid, None) => Ok(grid),
        (_, Some(row)) => Err(Problem::OpenQuote { row }),
    }
}

fn not_csv(why: csv::Error) -> Problem {
    Problem::BadSyntax { syntax: "CSV", why: why.to_string() }
}

/// The first lines, and the row in which a quote is left open, if there is one.
fn split(text: &str, dialect: Dialect, most_lines: usize) -> Result<(Grid, Option<usize>), Problem> {
    // A quote that is never closed swallows the rest of the file, this last line included.
    const END: &str = "\u{3}";
    let text = format!("{}\n{END}", tighten(text, dialect.separator.into()));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(dialect.separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = Grid::new(Shape::Delimited(dialect));
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    while grid.lines.len() < most_lines && reader.read_record(&mut record).map_err(not_csv)? {
        // The reader passes over empty lines, but they are rows to whoever looks for the fault.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        if reader.position().byte() as usize == text.len() {
            return Ok((grid, (record.as_slice() != END).then_some(number)));
        }
        for (column, cell) in record.iter().enumerate() {
            grid.put(number, column, guard::unescape(cell))?;
        }
    }
    Ok((grid, None))
}

/// A header and its rows as CSV, less the columns that have no heading. The corner may be blank.
pub fn join(lines: &[Line]) -> Result<String, Problem> {
    const LONGEST: usize = 200;
    let corner = lines.iter().flat_map(|line| line.cells.first()).map(|(column, _)| *column).min();
    let headed = lines.iter().take(1).flat_map(|header| &header.cells).map(|(column, _)| *column);
    let columns: BTreeSet<usize> = corner.into_iter().chain(headed).collect();
    if columns.len().max(lines.len()) > LONGEST {
        return Err(Problem::TooMany { limit: LONGEST, parts: "rows or columns" });
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        let cells = columns.iter().map(|column| line.cell(*column).unwrap_or_default());
        writer.write_record(cells).map_err(not_csv)?;
    }
    let bytes = writer.into_inner().map_err(|fault| fault.to_string())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Takes the spaces out of `, "Odo, the Bold"`: the reader knows a quote only at a cell's very start.
fn tighten(text: &str, separator: char) -> String {
    let mut tight = String::with_capacity(text.len());
    for (place, part) in text.split('"').enumerate() {
        let unspaced = part.trim_end_matches(' ');
        let opens = place % 2 == 0 && unspaced.ends_with([separator, '\n']);
        tight.push_str(if opens { unspaced } else { part });
        tight.push('"');
    }
    tight.pop();
    tight
}

//! The filled cells of a table, as text, before anything is known of its columns.

use std::ops::RangeInclusive;

use encoding_rs::Encoding;

use crate::diagnostic::Problem;

/// The most that one input may hold, unpacked.
pub const MOST_BYTES: u64 = 16 << 20;

/// Far more than any table needs, and little enough to hold in memory.
pub const MOST_CELLS: usize = 2_000_000;

/// A spreadsheet has no more columns than this.
const WIDEST: usize = 16_384;

/// Stands for a formula that no spreadsheet has worked out yet, which must not pass for a blank.
pub const UNWORKED: &str = "#FORMULA!";

pub fn too_large() -> Problem {
    Problem::TooLarge { megabytes: MOST_BYTES >> 20 }
}

pub fn too_many_cells() -> Problem {
    Problem::TooMany { limit: MOST_CELLS, parts: "cells" }
}

/// How a file of delimited text is written, so that rows can be added in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub separator: u8,
    pub encoding: &'static Encoding,
    pub line_end: &'static str,
    /// The last line has no line break.
    pub unended: bool,
}

/// Where a grid came from, which decides how its places are named.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// CSV and the like.
    Delimited(Dialect),
    Markdown(Dialect),
    /// A sheet of a workbook. Old Macs count a date's serial number from 1904, and all else from 1900.
    Sheet {
        name: String,
        counts_from_1904: bool,
    },
    /// TOML or JSON. Line 0 holds the keys.
    Records,
}

/// What a workbook's format does to a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Plain,
    /// It is shown as a fraction, so `2` stands for 2/1.
    Fraction,
    /// What it shows is not the value that it holds, which is this.
    Rounded(f64),
}

/// Cells of a workbook that are shown as one. Only the first holds the value.
#[derive(Debug)]
pub struct Merge {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

/// A row with something in it.
#[derive(Debug)]
pub struct Line {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    /// The filled cells, each with its column, from 0.
    pub cells: Vec<(usize, String)>,
    /// The count of its cells, the empty ones included.
    pub width: usize,
    /// The columns of its cells whose format changes how they look.
    pub looks: Vec<(usize, Look)>,
}

impl Line {
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, text)| text.as_str())
    }

    pub fn look(&self, column: usize) -> Look {
        self.looks.iter().find(|(own, _)| *own == column).map_or(Look::Plain, |(_, look)| *look)
    }
}

#[derive(Debug)]
pub struct Grid {
    pub shape: Shape,
    pub lines: Vec<Line>,
    pub merges: Vec<Merge>,
    cells: usize,
    bytes: usize,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        Self { shape, lines: Vec::new(), merges: Vec::new(), cells: 0, bytes: 0 }
    }

    /// Adds a cell. Rows must come in order.
    pub fn put(&mut self, number: usize, column: usize, text: &str) -> Result<(), Problem> {
        self.put_with_look(number, column, text, Look::Plain)
    }

    pub fn put_with_look(
        &mut self,
        number: usize,
        column: usize,
        text: &str,
        look: Look,
    ) -> Result<(), Problem> {
        let unseen = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(unseen);
        if !text.is_empty() && column >= WIDEST {
            return Err(Problem::TooMany { limit: WIDEST, parts: "columns" });
        }
        if !text.is_empty() && self.lines.last().is_none_or(|line| line.number != number) {
            self.lines.push(Line { number, cells: Vec::new(), width: 0, looks: Vec::new() });
        }
        if let Some(line) = self.lines.last_mut().filter(|line| line.number == number) {
            line.width = column + 1;
            if !text.is_empty() {
                line.cells.push((column, text.to_owned()));
                line.looks.extend((look != Look::Plain).then_some((column, look)));
                self.cells += 1;
                self.bytes += text.len();
            }
        }
        if self.cells > MOST_CELLS {
            Err(too_many_cells())
        } else if self.bytes as u64 > MOST_BYTES {
            Err(too_large())
        } else {
            Ok(())
        }
    }
}

/// Copies each merged cell's value to the other cells that it covers in `lines`, within the table's `columns`. No
/// row is added, and a heading that runs across a row of its own is left as it is.
pub fn spread(merges: &[Merge], lines: &mut [Line], columns: &[usize]) -> Result<(), Problem> {
    let mut bytes_left = MOST_BYTES as usize;
    for Merge { rows, columns: covered } in merges {
        let [first, end] =
            [*rows.start(), rows.end() + 1].map(|row| lines.partition_point(|line| line.number < row));
        let Some(top) = lines.get(first).filter(|line| line.number == *rows.start()) else { continue };
        let Some(text) = top.cell(*covered.start()).map(str::to_owned) else { continue };
        if top.cells.len() == 1 && rows.start() == rows.end() {
            continue;
        }
        let look = top.look(*covered.start());
        for line in lines.iter_mut().take(end).skip(first) {
            for &column in columns.iter().filter(|column| covered.contains(column)) {
                bytes_left = bytes_left.checked_sub(text.len() + 8).ok_or_else(too_large)?;
                if let Err(at) = line.cells.binary_search_by_key(&column, |(own, _)| *own) {
                    line.cells.insert(at, (column, text.clone()));
                    line.looks.push((column, look));
                }
            }
        }
    }
    Ok(())
}

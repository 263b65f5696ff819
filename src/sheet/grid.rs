//! The filled cells of a table, as text, before anything is known of its columns.

use encoding_rs::Encoding;

use super::source::{MOST_BYTES, too_large};
use crate::diagnostic::Problem;

/// Far more than any table needs, and little enough to hold in memory.
pub const MOST_CELLS: usize = 2_000_000;

/// A spreadsheet has no more columns than this.
const WIDEST: usize = 16_384;

/// Stands for a formula that no spreadsheet has worked out yet, which must not pass for a blank.
pub const UNWORKED: &str = "#FORMULA!";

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
    /// A named sheet of a workbook.
    Sheet(String),
    /// TOML or JSON. Line 0 holds the keys.
    Records,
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
}

impl Line {
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.iter().find(|(own, _)| *own == column).map(|(_, text)| text.as_str())
    }
}

#[derive(Debug)]
pub struct Grid {
    pub shape: Shape,
    pub lines: Vec<Line>,
    cells: usize,
    bytes: usize,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        Self { shape, lines: Vec::new(), cells: 0, bytes: 0 }
    }

    /// Adds a cell. Rows must come in order.
    pub fn put(&mut self, number: usize, column: usize, text: &str) -> Result<(), Problem> {
        let unseen = |c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}');
        let text = text.trim_matches(unseen);
        if !text.is_empty() && column >= WIDEST {
            return Err(Problem::TooMany { limit: WIDEST, parts: "columns" });
        }
        if !text.is_empty() && self.lines.last().is_none_or(|line| line.number != number) {
            self.lines.push(Line { number, cells: Vec::new(), width: 0 });
        }
        if let Some(line) = self.lines.last_mut().filter(|line| line.number == number) {
            line.width = column + 1;
            if !text.is_empty() {
                line.cells.push((column, text.to_owned()));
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

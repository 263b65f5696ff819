//! A table whose columns are known, and the reading of its rows.

use std::fmt::Display;
use std::sync::Arc;

use super::grid::{Dialect, Line, Look, Shape, UNWORKED};
use super::{Date, number};
use crate::Result;
use crate::diagnostic::{Column, Diagnostics, Place, Problem};
use crate::words::counted;

const LONGEST_CELL: usize = 2000;

/// A column that the layout knows.
#[derive(Debug)]
pub(super) struct Known {
    /// The layout's name for it.
    pub name: String,
    pub index: usize,
    /// The user's name for it.
    pub heading: Arc<str>,
}

impl Known {
    pub fn column(&self) -> Column {
        Column { index: Some(self.index), heading: self.heading.clone() }
    }
}

/// A column that the layout does not know.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub column: Column,
    /// The column that it may have been meant for.
    pub near: Option<String>,
}

/// The rows under a header.
#[derive(Debug)]
pub struct Sheet {
    pub(super) place: Place,
    pub(super) shape: Shape,
    /// Both lists of columns run from left to right.
    pub(super) columns: Vec<Known>,
    pub(super) unknown: Vec<Unknown>,
    pub(super) lines: Vec<Line>,
    /// What is wrong with the header or the shape of a row. It is reported with the faults of the cells.
    pub(super) faults: Diagnostics,
}

impl Sheet {
    /// The file, and the sheet if it is a workbook.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// How the file is written, if it is CSV or the like.
    pub fn dialect(&self) -> Option<Dialect> {
        if let Shape::Delimited(dialect) = self.shape { Some(dialect) } else { None }
    }

    /// How a row that is added at the end must be written, if the file is CSV or Markdown.
    pub fn row_dialect(&self) -> Option<Dialect> {
        if let Shape::Markdown(dialect) = self.shape { Some(dialect) } else { self.dialect() }
    }

    /// The layout's names for the columns that the table has, each once.
    pub fn columns(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for column in &self.columns {
            if !names.contains(&column.name.as_str()) {
                names.push(&column.name);
            }
        }
        names
    }

    pub fn unknown(&self) -> &[Unknown] {
        &self.unknown
    }

    /// The first column that the layout calls `name`.
    pub fn column(&self, name: &str) -> Column {
        self.columns
            .iter()
            .find(|column| column.name == name)
            .map_or_else(|| Column::absent(name), Known::column)
    }

    /// Where a column stands, counting from 0.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.column(name).index
    }

    /// Reads every row with `read`, and fails with all the faults that it reported, if any.
    pub fn each<T>(
        &self,
        warnings: &mut Vec<String>,
        read: impl FnMut(&mut SheetRow) -> Option<T>,
    ) -> Result<Vec<T>> {
        Diagnostics::worded(warnings, |found| Some(self.gather(found, read)))
    }

    /// Reads every row with `read`, and adds what it reported to `found`.
    pub fn gather<T>(
        &self,
        found: &mut Diagnostics,
        mut read: impl FnMut(&mut SheetRow) -> Option<T>,
    ) -> Vec<T> {
        let mut notes = Notes { found: self.faults.clone(), ..Notes::default() };
        let rows =
            self.lines.iter().filter_map(|line| read(&mut SheetRow { sheet: self, line, notes: &mut notes }));
        let items = rows.collect();
        found.append(notes.found);
        for column in &self.columns {
            let readings = notes.recovered.iter().filter(|(index, _)| *index == column.index);
            let mut readings: Vec<String> = readings.map(|(_, reading)| reading.clone()).collect();
            let count = counted(readings.len() as u32, "value");
            readings.sort_unstable();
            readings.dedup();
            if !readings.is_empty() {
                found
                    .warn(self.place.at_column(column.column()), Problem::RecoveredDates { count, readings });
            }
        }
        items
    }
}

#[derive(Default)]
struct Notes {
    found: Diagnostics,
    /// Each value that was recovered from a date, with its column.
    recovered: Vec<(usize, String)>,
    /// The second columns of one name that have been reported.
    clashes: Vec<usize>,
}

/// One row. Its methods take the layout's name for a column, and report faults with their place.
pub struct SheetRow<'a> {
    sheet: &'a Sheet,
    line: &'a Line,
    notes: &'a mut Notes,
}

impl<'a> SheetRow<'a> {
    pub fn at(&self) -> Place {
        self.sheet.place.at_row(self.line.number)
    }

    /// The cell's text, unless it is blank.
    pub fn text(&self, column: &str) -> Option<&'a str> {
        self.filled(column).next().map(|(_, text)| text)
    }

    /// Whether a workbook shows the cell as a fraction, and so shows 2/1 as `2`.
    pub fn is_fraction(&self, column: &str) -> bool {
        self.filled(column).next().is_some_and(|(known, _)| self.line.look(known.index) != Look::Plain)
    }

    /// The filled cells in the columns that the layout does not know.
    pub fn unknown(&self) -> impl Iterator<Item = (&'a Column, &'a str)> + use<'a> {
        let unknown = &self.sheet.unknown;
        self.line.cells.iter().filter(|(_, text)| !is_blank(text)).filter_map(|(index, text)| {
            let at = unknown.binary_search_by_key(&Some(*index), |one| one.column.index).ok()?;
            Some((&unknown[at].column, text.as_str()))
        })
    }

    /// The filled cells under this name.
    fn filled(&self, name: &str) -> impl Iterator<Item = (&'a Known, &'a str)> {
        let line = self.line;
        let columns = self.sheet.columns.iter().filter(move |column| column.name == name);
        let cells = columns.filter_map(move |column| Some((column, line.cell(column.index)?)));
        cells.filter(|(_, text)| !is_blank(text))
    }

    fn cell_place(&self, name: &str) -> Place {
        let filled = self.filled(name).next().map(|(column, _)| column.column());
        self.at().at_column(filled.unwrap_or_else(|| self.sheet.column(name)))
    }

    /// Reports what is wrong with a cell, in the caller's words.
    pub fn fault(&mut self, column: &str, fault: impl Display) {
        self.refuse(column, Problem::Invalid(fault.to_string()));
    }

    pub fn refuse(&mut self, column: &str, problem: Problem) {
        self.notes.found.fault(self.cell_place(column), problem);
    }

    pub fn warn(&mut self, column: &str, problem: Problem) {
        self.notes.found.warn(self.cell_place(column), problem);
    }

    /// The heading that the user gave to a column.
    pub fn heading(&self, column: &str) -> Option<Arc<str>> {
        Some(self.sheet.column(column)).filter(|column| column.index.is_some()).map(|column| column.heading)
    }

    /// The value of a cell that must be filled.
    pub fn required<T>(&mut self, column: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        if self.text(column).is_none() {
            self.refuse(column, Problem::Missing { column: column.into() });
        }
        self.optional(column, parse)
    }

    /// The value of a cell; none if it is blank or at fault.
    pub fn optional<T>(&mut self, column: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let (_, text) = self.sound(column)?;
        self.value(column, text, parse)
    }

    fn value<T>(&mut self, column: &str, text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let explain = |fault: String| match Date::parse(text) {
            Some(_) => Problem::BecameDate { date: text.into(), readings: Vec::new() },
            None => fault.into(),
        };
        parse(text).map_err(|fault| self.refuse(column, explain(fault))).ok()
    }

    /// The same for a value such as `3/2`, which a spreadsheet may have turned into a date. It is
    /// recovered, with a warning, if just one of the date's `readings` is a valid value.
    pub fn recovered<T: PartialEq>(
        &mut self,
        column: &str,
        parse: impl Fn(&str) -> Result<T, String>,
        readings: impl Fn(Date) -> Vec<String>,
    ) -> Option<T> {
        let (index, text) = self.sound(column)?;
        let counts_from_1904 = matches!(self.sheet.shape, Shape::Sheet { counts_from_1904: true, .. });
        let Some(date) = Date::parse(text).or_else(|| Date::from_serial(text, counts_from_1904)) else {
            return self.value(column, text, parse);
        };
        let mut valid: Vec<(String, T)> = Vec::new();
        for reading in readings(date) {
            let new = parse(&reading).ok().filter(|value| valid.iter().all(|(_, known)| known != value));
            valid.extend(new.map(|value| (reading, value)));
        }
        if valid.len() == 1 {
            let (reading, value) = valid.remove(0);
            self.notes.recovered.push((index, format!("`{text}` as {reading}")));
            return Some(value);
        }
        let readings = valid.into_iter().map(|(reading, _)| reading).collect();
        self.refuse(column, Problem::BecameDate { date: text.into(), readings });
        None
    }

    /// The cell's column and text, unless it is blank or has a fault that no column would allow.
    fn sound(&mut self, column: &str) -> Option<(usize, &'a str)> {
        let (first, text) = self.filled(column).next()?;
        let clash = self.filled(column).find(|(_, other)| *other != text);
        let problem = match clash {
            Some((second, _)) if self.notes.clashes.contains(&second.index) => return None,
            Some((second, _)) => {
                self.notes.clashes.push(second.index);
                Problem::Clash {
                    other: self.sheet.place.name_column(&second.column()),
                    column: column.into(),
                }
            }
            None if text.len() > LONGEST_CELL => Problem::TooLong,
            None if text == UNWORKED => Problem::UnworkedFormula,
            None if is_error(text) => Problem::FormulaError { code: text.into() },
            None => {
                if let Look::Rounded(holds) = self.line.look(first.index) {
                    self.warn(column, Problem::Rounded { shows: text.into(), holds: holds.to_string() });
                }
                return Some((first.index, text));
            }
        };
        self.refuse(column, problem);
        None
    }
}

/// A lone dash and `n/a` are how people write a blank.
fn is_blank(text: &str) -> bool {
    text.len() <= 3 && (number::plain(text) == "-" || text.eq_ignore_ascii_case("n/a"))
}

/// Whether a spreadsheet wrote this for a formula that failed: `#REF!`, `#SPILL!`, `#WERT!`, `#N/A`, `Err:502`.
fn is_error(text: &str) -> bool {
    let is_code = |code: &str| code.chars().all(|c| c.is_uppercase() || "0/_.¡¿".contains(c));
    match (text.strip_prefix('#'), text.strip_prefix("Err:")) {
        (Some("N/A" | "N/D" | "N/B" | "NV" | "GETTING_DATA"), _) => true,
        (Some(code), _) => code.strip_suffix(['!', '?']).is_some_and(is_code),
        (_, number) => number.is_some_and(|number| number.parse::<u16>().is_ok()),
    }
}

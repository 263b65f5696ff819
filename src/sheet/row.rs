//! A table whose columns are known, and the reading of its rows.

use std::fmt::Display;

use super::grid::{Line, Shape, letters};
use super::workbook::UNWORKED;
use super::{Date, number};
use crate::words::{counted, list};
use crate::{Error, Result};

const LONGEST_CELL: usize = 2000;
const STOP_DATES: &str = "format the column as Text";

#[derive(Debug)]
pub(super) struct Column {
    /// The layout's name for it.
    pub name: String,
    /// The user's.
    pub heading: String,
    pub index: usize,
}

/// The rows under a header.
#[derive(Debug)]
pub struct Sheet {
    pub(super) place: String,
    pub(super) shape: Shape,
    pub(super) columns: Vec<Column>,
    pub(super) lines: Vec<Line>,
    pub(super) faults: Vec<String>,
}

impl Sheet {
    /// The file, and the sheet if it is a workbook.
    pub fn place(&self) -> &str {
        &self.place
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

    /// Where a column stands, counting from 0.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns.iter().find(|column| column.name == name).map(|column| column.index)
    }

    /// Reads every row with `read`, and fails with all the faults that it reported, if any.
    pub fn each<T>(
        &self,
        warnings: &mut Vec<String>,
        read: impl FnMut(&mut SheetRow) -> Option<T>,
    ) -> Result<Vec<T>> {
        let (items, faults) = self.gather(warnings, read);
        Error::unless_empty(faults).map(|()| items)
    }

    /// The same, for a caller that has faults of its own to add.
    pub fn gather<T>(
        &self,
        warnings: &mut Vec<String>,
        mut read: impl FnMut(&mut SheetRow) -> Option<T>,
    ) -> (Vec<T>, Vec<String>) {
        let mut notes = Notes { faults: self.faults.clone(), ..Notes::default() };
        let rows =
            self.lines.iter().filter_map(|line| read(&mut SheetRow { sheet: self, line, notes: &mut notes }));
        let items = rows.collect();
        for column in &self.columns {
            let readings = notes.recovered.iter().filter(|(index, _)| *index == column.index);
            let mut readings: Vec<&str> = readings.map(|(_, reading)| reading.as_str()).collect();
            let count = counted(readings.len() as u32, "value");
            readings.sort_unstable();
            readings.dedup();
            if !readings.is_empty() {
                let (column, readings) = (self.column(column.index, &column.heading), list(&readings, "and"));
                warnings.push(format!(
                    "{}, {column}: a spreadsheet made a date of {count}, so read {readings}; to stop it, {STOP_DATES}",
                    self.place
                ));
            }
        }
        (items, notes.faults)
    }

    pub(super) fn column(&self, index: usize, heading: &str) -> String {
        let heading = heading.replace('\n', " ");
        match self.shape {
            Shape::Records => format!("key `{heading}`"),
            _ => format!("column {} ({heading})", letters(index)),
        }
    }
}

#[derive(Default)]
struct Notes {
    faults: Vec<String>,
    /// Each value that was won back from a date, with its column.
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
    /// `knights.csv, row 5`.
    pub fn place(&self) -> String {
        let noun = if self.sheet.shape == Shape::Records { "entry" } else { "row" };
        format!("{}, {noun} {}", self.sheet.place, self.line.number)
    }

    /// The cell's text, unless it is blank.
    pub fn text(&self, column: &str) -> Option<&'a str> {
        self.filled(column).next().map(|(_, text)| text)
    }

    /// The filled cells under this name. A lone dash is how people write a blank.
    fn filled(&self, name: &str) -> impl Iterator<Item = (&'a Column, &'a str)> {
        let line = self.line;
        let columns = self.sheet.columns.iter().filter(move |column| column.name == name);
        let cells = columns.filter_map(move |column| Some((column, line.cell(column.index)?)));
        cells.filter(|(_, text)| text.len() > 3 || number::plain(text) != "-")
    }

    /// Reports what is wrong with a cell.
    pub fn fault(&mut self, column: &str, fault: impl Display) {
        let headed = || self.sheet.columns.iter().find(|known| known.name == column);
        let column = match self.filled(column).next().map(|(column, _)| column).or_else(headed) {
            Some(column) => self.sheet.column(column.index, &column.heading),
            None => format!("`{column}`"),
        };
        self.notes.faults.push(format!("{}, {column}: {fault}", self.place()));
    }

    /// The value of a cell that must be filled.
    pub fn required<T>(&mut self, column: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        if self.text(column).is_none() {
            self.fault(column, format!("the {column} is missing; fill it in, or delete the row"));
        }
        self.optional(column, parse)
    }

    /// The value of a cell; none if it is blank or at fault.
    pub fn optional<T>(&mut self, column: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let (_, text) = self.sound(column)?;
        let explain = |fault| Date::parse(text).map_or(fault, |_| became_a_date(text, ""));
        parse(text).map_err(|fault| self.fault(column, explain(fault))).ok()
    }

    /// The same for a value such as `3/2`, which a spreadsheet may have turned into a date. It is
    /// won back, with a warning, if just one of the date's `readings` is a valid value.
    pub fn recovered<T: PartialEq>(
        &mut self,
        column: &str,
        parse: impl Fn(&str) -> Result<T, String>,
        readings: impl Fn(Date) -> Vec<String>,
    ) -> Option<T> {
        let (index, text) = self.sound(column)?;
        let Some(date) = Date::parse(text).or_else(|| Date::from_serial(text)) else {
            return self.optional(column, parse);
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
        let choices = list(&valid.iter().map(|(reading, _)| reading).collect::<Vec<_>>(), "or");
        let doubt = if valid.is_empty() { choices } else { format!(", which may have been {choices}") };
        self.fault(column, became_a_date(text, &doubt));
        None
    }

    /// The cell's column and text, unless it is blank or has a fault that no column would allow.
    fn sound(&mut self, column: &str) -> Option<(usize, &'a str)> {
        const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
        let (first, text) = self.filled(column).next()?;
        let clash = self.filled(column).find(|(_, other)| *other != text);
        let fault = match clash {
            Some((second, _)) if self.notes.clashes.contains(&second.index) => return None,
            Some((second, _)) => {
                self.notes.clashes.push(second.index);
                let second = self.sheet.column(second.index, &second.heading);
                format!("{second} gives `{column}` too, and they differ; rename or delete one of them")
            }
            None if text.len() > LONGEST_CELL => "the text is far too long; shorten it".to_owned(),
            None if text == UNWORKED => {
                "the formula has no saved value; open the workbook in a spreadsheet and save it".to_owned()
            }
            None if ERRORS.contains(&text) => {
                format!("its formula gives the error `{text}`; mend the formula")
            }
            None => return Some((first.index, text)),
        };
        self.fault(column, fault);
        None
    }
}

fn became_a_date(text: &str, doubt: &str) -> String {
    format!("a spreadsheet turned this into the date `{text}`{doubt}; {STOP_DATES} and type it again")
}

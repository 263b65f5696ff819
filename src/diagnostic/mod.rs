//! Faults and warnings about a user's file, as values that know their place.
//!
//! A terminal prints a [`Diagnostic`] as one line, and a page can mark the cell that its [`Place`] names.

mod place;
mod play;
mod problem;

use std::fmt;
use std::mem::discriminant;

pub use place::{Column, Place};
pub use play::{Bar, Next, PlayProblem, TooEarly};
pub use problem::Problem;

use crate::words::list_some;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file is refused.
    Fault,
    /// The file is read, but perhaps not as its owner meant.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub place: Place,
    pub problem: Problem,
    /// Later rows of the same column that have the same kind of problem.
    pub more_rows: Vec<usize>,
}

impl Diagnostic {
    pub fn new(severity: Severity, place: Place, problem: impl Into<Problem>) -> Self {
        Self { severity, place, problem: problem.into(), more_rows: Vec::new() }
    }

    pub fn error(&self) -> Error {
        Error::input(self.to_string())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 8;
        write!(f, "{}: {}", self.place, self.problem)?;
        if self.more_rows.is_empty() {
            return Ok(());
        }
        let rows = list_some(self.more_rows.iter().map(usize::to_string), LISTED, "and");
        write!(f, " (likewise {} {rows})", self.place.row_noun(self.more_rows.len()))
    }
}

/// All that was found in reading, in order. Reading goes on past a fault, so that a file is mended in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Runs `read`, which gives nothing only if it has reported a fault. Its faults become one error, and its
    /// warnings are added to `warnings` in either case.
    pub fn worded<T>(warnings: &mut Vec<String>, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T> {
        let mut found = Self::default();
        let value = read(&mut found);
        warnings.extend(found.lines(Severity::Warning));
        value.filter(|_| !found.has_faults()).ok_or_else(|| found.error())
    }

    pub fn fault(&mut self, place: Place, problem: Problem) {
        self.0.push(Diagnostic::new(Severity::Fault, place, problem));
    }

    /// Adds a warning. The cells of one column share one warning of each kind.
    pub fn warn(&mut self, place: Place, problem: Problem) {
        let is_alike = |earlier: &&mut Diagnostic| {
            (earlier.severity, discriminant(&earlier.problem)) == (Severity::Warning, discriminant(&problem))
                && (&earlier.place.file, &earlier.place.column) == (&place.file, &place.column)
        };
        match (self.0.iter_mut().find(is_alike), place.row) {
            (Some(earlier), Some(row)) => earlier.more_rows.push(row),
            _ => self.0.push(Diagnostic::new(Severity::Warning, place, problem)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn has_faults(&self) -> bool {
        self.iter().any(|found| found.severity == Severity::Fault)
    }

    pub fn lines(&self, severity: Severity) -> impl Iterator<Item = String> {
        self.iter().filter(move |found| found.severity == severity).map(Diagnostic::to_string)
    }

    /// The faults as one error, with a line for each.
    pub fn error(&self) -> Error {
        Error::input(self.lines(Severity::Fault).collect::<Vec<_>>().join("\n"))
    }
}

//! A table of typed columns, which any command can write in any format.

use std::borrow::Cow;

use crate::value::Value;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Whole,
    Real,
    Text,
}

impl Kind {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Flag(_) => Self::Flag,
            Value::Whole(_) => Self::Whole,
            Value::Real(_) => Self::Real,
            Value::Text(_) => Self::Text,
        }
    }
}

/// A column's name and what it holds.
pub type Column = (String, Kind);

/// One value of a row. Numbers, text and options of them all turn `into()` one.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum<'a> {
    Null,
    Flag(bool),
    Whole(i64),
    Real(f64),
    Text(Cow<'a, str>),
}

impl Datum<'_> {
    /// Other programs drop the point from `2.0`, so a whole number will do for a real one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl From<bool> for Datum<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i64> for Datum<'_> {
    fn from(whole: i64) -> Self {
        Self::Whole(whole)
    }
}

impl From<u64> for Datum<'_> {
    fn from(count: u64) -> Self {
        Self::Whole(count.try_into().unwrap_or(i64::MAX))
    }
}

impl From<f64> for Datum<'_> {
    /// JSON has no infinity, and every format should say the same.
    fn from(real: f64) -> Self {
        if real.is_finite() { Self::Real(real) } else { Self::Null }
    }
}

impl<'a> From<&'a str> for Datum<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Datum<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Value> for Datum<'_> {
    fn from(value: Value) -> Self {
        match value {
            Value::Flag(flag) => flag.into(),
            Value::Whole(whole) => whole.into(),
            Value::Real(real) => real.into(),
            Value::Text(text) => text.into(),
        }
    }
}

impl<T: Into<Self>> From<Option<T>> for Datum<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A whole table, in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame<'a> {
    /// What the rows came from: JSON's `run`, and Parquet's `tiltyard` metadata.
    pub(super) run: Option<serde_json::Value>,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Datum<'a>>>,
}

impl<'a> Frame<'a> {
    pub fn new(columns: impl IntoIterator<Item = (impl Into<String>, Kind)>) -> Self {
        let columns = columns.into_iter().map(|(name, kind)| (name.into(), kind)).collect();
        Self { run: None, columns, rows: Vec::new() }
    }

    pub fn with_run(self, run: serde_json::Value) -> Self {
        Self { run: Some(run), ..self }
    }

    /// Adds a row, with a field for each column.
    pub fn push(&mut self, row: impl IntoIterator<Item = Datum<'a>>) {
        let row: Vec<Datum> = row.into_iter().collect();
        debug_assert_eq!(row.len(), self.columns.len());
        self.rows.push(row);
    }
}

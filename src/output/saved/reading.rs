//! What the readers of each format share.

use std::fs::File;
use std::path::Path;

use crate::output::frame::{Column, Datum};
use crate::{Error, Result};

/// Is handed each row of a file in turn, with a field for each column that was asked for.
pub type Each<'a> = &'a mut dyn FnMut(&[Datum]) -> Result<()>;

/// A field as text.
pub fn spelt(field: &Datum) -> String {
    match field {
        Datum::Null => String::new(),
        Datum::Flag(flag) => flag.to_string(),
        Datum::Whole(whole) => whole.to_string(),
        Datum::Real(real) => format!("{real:?}"),
        Datum::Text(text) => text.to_string(),
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| Error::input(format!("cannot be read: {error}")))
}

pub fn damaged(why: impl std::fmt::Display) -> Error {
    Error::input(format!("not a result as Tiltyard saves it: {why}"))
}

pub fn missing((name, _): &Column) -> Error {
    damaged(format!("it has no column `{name}`"))
}

pub fn within(path: &Path, error: Error) -> Error {
    match error {
        Error::Input(fault) => Error::input(format!("{}: {fault}", path.display())),
        other => other,
    }
}

//! Reading CSV a row at a time.

use std::path::Path;

use super::reading::{Each, damaged, missing, open};
use crate::Result;
use crate::output::frame::{Column, Datum, Kind};
use crate::sheet::guard::unescape;

pub fn header(path: &Path) -> Result<Vec<String>> {
    let mut reader = csv::Reader::from_reader(open(path)?);
    Ok(reader.headers().map_err(damaged)?.iter().map(|name| unescape(name).to_owned()).collect())
}

pub fn rows(path: &Path, columns: &[Column], each: Each) -> Result<()> {
    let header = header(path)?;
    let place =
        |column: &Column| header.iter().position(|name| *name == column.0).ok_or_else(|| missing(column));
    let places = columns.iter().map(place).collect::<Result<Vec<_>>>()?;
    let (mut reader, mut record) = (csv::Reader::from_reader(open(path)?), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(damaged)? {
        let fields = places.iter().zip(columns).map(|(&place, (_, kind))| field(&record[place], *kind));
        each(&fields.collect::<Vec<_>>())?;
    }
    Ok(())
}

/// What is not of its column's kind stays text, for the caller to refuse.
fn field(text: &str, kind: Kind) -> Datum<'_> {
    let parsed = match kind {
        Kind::Text => None,
        _ if text.is_empty() => Some(Datum::Null),
        Kind::Flag => text.parse().ok().map(Datum::Flag),
        Kind::Whole => text.parse().ok().map(Datum::Whole),
        Kind::Real => text.parse().ok().map(Datum::Real),
    };
    parsed.unwrap_or_else(|| unescape(text).into())
}

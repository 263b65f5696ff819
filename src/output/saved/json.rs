//! Reading JSON a row at a time, with `run` before the rows or after them.

use std::fmt;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value as Json};

use super::reading::{Each, damaged, missing, open};
use crate::output::frame::{Column, Datum};
use crate::{Error, Result};

pub fn run(path: &Path) -> Result<Option<Json>> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with `run` and `rows`")]
    struct Whole {
        run: Option<Json>,
    }
    Ok(serde_json::from_reader::<_, Whole>(BufReader::new(open(path)?)).map_err(damaged)?.run)
}

pub fn rows(path: &Path, columns: &[Column], each: Each) -> Result<()> {
    let mut rows = Rows { columns, each, stopped: None };
    let read = serde_json::Deserializer::from_reader(BufReader::new(open(path)?)).deserialize_map(&mut rows);
    rows.stopped.map_or(read.map_err(damaged), Err)
}

/// Visits the file's one object, and then the list under its `rows`.
struct Rows<'a> {
    columns: &'a [Column],
    each: Each<'a>,
    /// Our own error, which serde could only carry as text.
    stopped: Option<Error>,
}

impl Rows<'_> {
    fn take(&mut self, row: &Map<String, Json>) -> Result<()> {
        let fields = self.columns.iter().map(|column| {
            Ok(match row.get(&column.0).ok_or_else(|| missing(column))? {
                Json::Bool(flag) => Datum::Flag(*flag),
                Json::Number(number) => number.as_i64().map_or(number.as_f64().into(), Datum::Whole),
                other => other.as_str().into(),
            })
        });
        (self.each)(&fields.collect::<Result<Vec<_>>>()?)
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "rows" {
                map.next_value_seed(&mut *self)?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        while let Some(row) = rows.next_element()? {
            self.take(&row).map_err(|error| de::Error::custom(self.stopped.insert(error)))?;
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, rows: D) -> Result<(), D::Error> {
        rows.deserialize_seq(self)
    }
}

//! The file formats. Each takes a row at a time, so a table of any length needs little memory.

mod csv;
mod json;
pub mod markdown;
#[cfg(feature = "parquet")]
pub mod parquet;
#[cfg(test)]
mod tests;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde_json::Value as Json;

use super::frame::{Column, Datum, Frame};
use crate::{Error, Result};

/// Writes one table in one format.
pub trait Export: Send {
    fn row(&mut self, row: &[Datum]) -> io::Result<()>;

    /// Ends and flushes the table. Only now is it known whether a sweep's `run` is partial.
    fn finish(self: Box<Self>, run: Option<&Json>) -> io::Result<()>;
}

/// Where an export goes.
pub struct Out {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// A terminal obeys the control codes that a file merely holds.
    terminal: bool,
}

impl Out {
    pub fn new(writer: impl Write + Send + 'static, terminal: bool) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, Box::new(writer)), terminal }
    }

    pub fn text(self, text: &str) -> io::Result<()> {
        self.bytes(text.as_bytes())
    }

    pub fn bytes(mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)?;
        self.writer.flush()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
    Markdown,
    #[cfg(feature = "parquet")]
    Parquet,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let refuse = |why| Err(Error::input(format!("{}: {why}", path.display())));
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" => Ok(Self::Csv),
            "json" => Ok(Self::Json),
            "md" => Ok(Self::Markdown),
            #[cfg(feature = "parquet")]
            "parquet" => Ok(Self::Parquet),
            #[cfg(not(feature = "parquet"))]
            "parquet" => {
                refuse("this build has no Parquet; use .csv or .json, or build with the `parquet` feature")
            }
            "png" | "svg" => {
                refuse("a table's name must end in .parquet, .csv, .json or .md; pictures go to --chart")
            }
            _ => refuse("a table's name must end in .parquet, .csv, .json or .md"),
        }
    }

    /// Whether the file itself says what was played, and whether all of it was.
    pub fn holds_run(self) -> bool {
        !matches!(self, Self::Csv | Self::Markdown)
    }

    pub fn is_read_back(self) -> bool {
        self != Self::Markdown
    }

    /// Begins a table. Give `run` if it is already settled, and it comes first where order shows.
    pub fn start(self, out: Out, columns: &[Column], run: Option<&Json>) -> io::Result<Box<dyn Export>> {
        Ok(match self {
            Self::Csv => Box::new(csv::Csv::start(out, columns)?),
            Self::Json => Box::new(json::JsonRows::start(out, columns, run)?),
            Self::Markdown => Box::new(markdown::Markdown::start(out, columns)?),
            #[cfg(feature = "parquet")]
            Self::Parquet => Box::new(parquet::Parquet::start(out, columns)?),
        })
    }
}

/// Writes a field as JSON would, numbers in the fewest digits that read back the same, but with
/// nothing for a null and with text as the format would have it.
fn spell(field: &Datum, line: &mut Vec<u8>, text: impl FnOnce(&str, &mut Vec<u8>)) -> io::Result<()> {
    match field {
        Datum::Null => {}
        Datum::Flag(flag) => serde_json::to_writer(line, flag)?,
        Datum::Whole(whole) => serde_json::to_writer(line, whole)?,
        Datum::Real(real) => serde_json::to_writer(line, real)?,
        Datum::Text(words) => text(words, line),
    }
    Ok(())
}

impl Frame<'_> {
    pub fn write(&self, format: Format, out: Out) -> io::Result<()> {
        let mut export = format.start(out, &self.columns, self.run.as_ref())?;
        self.rows.iter().try_for_each(|row| export.row(row))?;
        export.finish(self.run.as_ref())
    }
}

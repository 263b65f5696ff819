//! The file formats. Each takes a row at a time, so a table of any length needs little memory.

mod csv;
mod json;
pub mod markdown;
mod out;
#[cfg(feature = "parquet")]
pub mod parquet;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use serde_json::Value as Json;

use super::frame::{Column, Frame};
use crate::{Error, Result};
pub use out::{Export, Out};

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

impl Frame<'_> {
    pub fn write(&self, format: Format, out: Out) -> io::Result<()> {
        let mut export = format.start(out, &self.columns, self.run.as_ref())?;
        self.rows.iter().try_for_each(|row| export.row(row))?;
        export.finish(self.run.as_ref())
    }
}

//! Reading a saved result back.

mod bare;
mod csv;
#[cfg(test)]
mod frozen;
mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod reading;
mod rows;
mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use super::export::Format;
use super::tidy;
use crate::analysis::book::Estimates;
use crate::sheet::source;
use crate::sim::table::{Run, Shard, Sink, Table};
use crate::{Error, Result};
#[cfg(feature = "parquet")]
pub use parquet::is_decoding;
use reading::{Each, damaged, open, within};
pub use settings::difference;

/// A saved result whose rows have not been read yet.
pub struct Saved {
    pub path: PathBuf,
    format: Format,
    pub run: Run,
}

impl Saved {
    /// Opens a file that says what was played: Parquet, JSON, or a stopped sweep's CSV with its note.
    pub fn open(path: &Path) -> Result<Self> {
        let format = Format::of(path)?;
        let run = match format {
            Format::Json => json::run(path),
            #[cfg(feature = "parquet")]
            Format::Parquet => parquet::run(path),
            Format::Csv if note(path).exists() => noted_run(path),
            Format::Csv => {
                Err(Error::input("a CSV file does not say what was played, as .parquet and .json do"))
            }
            Format::Markdown => Err(Error::input("Markdown is not read back; use .parquet, .json or .csv")),
        };
        let run = run.and_then(settings::parse).map_err(|error| within(path, error))?;
        Ok(Self { path: path.to_owned(), format, run })
    }

    /// Hands the rows to `sink` a cell at a time, and returns how many cells there were.
    pub fn pour(&self, sink: &mut dyn Sink) -> Result<u64> {
        let (path, columns) = (&self.path, tidy::columns(&self.run));
        let mut cells = rows::Cells::new(&self.run, sink);
        let each: Each = &mut |fields| cells.push(fields);
        let read = match self.format {
            Format::Json => json::rows(path, &columns, each),
            #[cfg(feature = "parquet")]
            Format::Parquet => parquet::rows(path, &columns, each),
            Format::Csv | Format::Markdown => csv::rows(path, &columns, each),
        };
        read.and_then(|()| cells.finish()).map_err(|error| within(path, error))
    }
}

/// Where a stopped sweep's CSV file has its `run`, for which CSV has no room.
pub fn note(csv: &Path) -> PathBuf {
    csv.with_added_extension("json")
}

/// The key in a note's `run` for the length of its CSV file. A spreadsheet that saves it again drops digits.
pub const LENGTH: &str = "csv_bytes";

fn noted_run(csv: &Path) -> Result<Option<serde_json::Value>> {
    let run = json::run(&note(csv))?;
    let length = open(csv)?.metadata().map_err(damaged)?.len();
    match &run {
        Some(run) if run[LENGTH] != length => {
            Err(Error::input("it has been changed since the sweep was stopped"))
        }
        _ => Ok(run),
    }
}

/// Reads one result, or the parts of a sharded sweep as one. If any cell is missing, it is partial.
///
/// CSV holds only rows, as does Parquet that another program has saved: the `run` made up for it has no version, seed or rules.
pub fn read(paths: &[PathBuf]) -> Result<Table> {
    if paths.iter().all(|path| is_bare(path)) {
        return bare::read(paths);
    }
    let parts = paths.iter().map(|path| Saved::open(path)).collect::<Result<Vec<_>>>()?;
    check_parts(&parts)?;
    let (mut rows, mut cells) = (Vec::new(), 0);
    for part in &parts {
        cells += part.pour(&mut rows)?;
    }
    let mut run = parts[0].run.clone();
    if parts.len() > 1 {
        rows.sort_by_key(|row| row.cell);
        run = Run { shard: None, partial: cells < run.cells(), ..run };
    }
    Ok(Table { run, rows })
}

/// A result as Tiltyard saved it, which knows who entered what, or else any table.
pub fn estimates(path: &Path, warnings: &mut Vec<String>) -> Result<Estimates> {
    let is = |kind: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
    let bytes = match Format::of(path) {
        #[cfg(feature = "parquet")]
        Ok(Format::Parquet) if is_bare(path) => parquet::as_csv(path).map_err(|error| within(path, error))?,
        _ if is("parquet") || is("json") && Saved::open(path).is_ok() => {
            return Ok(Estimates::of(&read(&[path.to_owned()])?, path));
        }
        _ => source::bytes(path)?,
    };
    Estimates::parse(&source::name(path), &bytes, warnings)
}

/// Whether a Parquet file has the metadata that Tiltyard writes.
#[cfg(feature = "parquet")]
pub fn has_run(path: &Path) -> bool {
    matches!(parquet::run(path), Ok(Some(_)))
}

/// Whether a file has only rows, and does not say what was played.
fn is_bare(path: &Path) -> bool {
    match Format::of(path) {
        #[cfg(feature = "parquet")]
        Ok(Format::Parquet) => parquet::run(path) == Ok(None),
        format => format == Ok(Format::Csv),
    }
}

/// Refuses files that are not different parts of one sweep.
fn check_parts(parts: &[Saved]) -> Result<()> {
    let shard = |part: &Saved| part.run.part();
    let first = &parts[0];
    for (place, part) in parts.iter().enumerate().skip(1) {
        let (name, Shard { part: number, of }) = (part.path.display(), shard(part));
        let cut = (of != shard(first).of).then(|| format!("{of} parts, not {}", shard(first).of));
        if let Some(other) = difference(&part.run, &first.run).or(cut) {
            let first = first.path.display();
            return Err(Error::input(format!(
                "{name} is not of the same sweep as {first}: it was made with {other}"
            )));
        }
        if let Some(twin) = parts[..place].iter().find(|earlier| shard(earlier) == shard(part)) {
            let twin = twin.path.display();
            return Err(Error::input(format!(
                "{twin} and {name} are both part {number} of {of}; give each part once"
            )));
        }
    }
    Ok(())
}

//! Reading Parquet a row group at a time.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;

use polars_core::prelude::{DataType, PolarsResult, Series};
use polars_io::prelude::{ParallelStrategy, ParquetReader, SerReader};
use serde_json::Value as Json;

use super::reading::{Each, damaged, missing, open, spelt};
use crate::Result;
use crate::output::export::parquet::KEY;
use crate::output::frame::{Column, Datum, Kind};

pub fn run(path: &Path) -> Result<Option<Json>> {
    let mut reader = ParquetReader::new(open(path)?);
    let pairs = guarded(|| reader.get_metadata().map(|metadata| metadata.key_value_metadata().clone()))?;
    let run = pairs.iter().flatten().find(|pair| pair.key == KEY).and_then(|pair| pair.value.as_deref());
    run.map(|run| serde_json::from_str(run).map_err(damaged)).transpose()
}

pub fn header(path: &Path) -> Result<Vec<String>> {
    let mut reader = ParquetReader::new(open(path)?);
    Ok(guarded(|| reader.schema())?.iter_names().map(ToString::to_string).collect())
}

pub fn rows(path: &Path, columns: &[Column], each: Each) -> Result<()> {
    let header = header(path)?;
    if let Some(column) = columns.iter().find(|(name, _)| !header.contains(name)) {
        return Err(missing(column));
    }
    let mut reader = ParquetReader::new(open(path)?);
    let mut metadata = reader.get_metadata().map_err(damaged)?.clone();
    // Without the Arrow schema that is kept here, a column of categories is read as plain text.
    Arc::make_mut(&mut metadata).key_value_metadata = None;
    let (names, mut start): (Vec<String>, _) = (columns.iter().map(|(name, _)| name.clone()).collect(), 0);
    for height in metadata.row_groups.iter().map(|group| group.num_rows()) {
        let mut reader = ParquetReader::new(open(path)?).with_columns(Some(names.clone()));
        reader.set_metadata(metadata.clone());
        let reader = reader.read_parallel(ParallelStrategy::None).with_slice(Some((start, height)));
        let group = guarded(|| reader.finish())?;
        let columns = names.iter().map(|name| fields(group.column(name)?.as_materialized_series()));
        let mut columns = columns.collect::<PolarsResult<Vec<_>>>().map_err(damaged)?;
        let mut row = Vec::new();
        for _ in 0..group.height() {
            row.clear();
            row.extend(columns.iter_mut().map(|column| column.next().unwrap_or(Datum::Null)));
            each(&row)?;
        }
        start += height;
    }
    Ok(())
}

/// The whole table as CSV.
pub fn as_csv(path: &Path) -> Result<Vec<u8>> {
    let columns: Vec<Column> = header(path)?.into_iter().map(|name| (name, Kind::Text)).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(|(name, _)| name)).map_err(damaged)?;
    rows(path, &columns, &mut |row| writer.write_record(row.iter().map(spelt)).map_err(damaged))?;
    writer.into_inner().map_err(damaged)
}

thread_local!(static READING: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would be caught, and reported as a damaged file.
pub fn is_decoding() -> bool {
    READING.get()
}

/// Polars panics at some kinds of damage, which is only bad input.
fn guarded<T>(read: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    READING.set(true);
    let read = panic::catch_unwind(AssertUnwindSafe(read));
    READING.set(false);
    read.map_err(|_| damaged("its data cannot be decoded"))?.map_err(damaged)
}

fn fields(series: &Series) -> PolarsResult<Box<dyn Iterator<Item = Datum<'_>> + '_>> {
    Ok(match series.dtype() {
        DataType::Boolean => Box::new(series.bool()?.iter().map(Datum::from)),
        DataType::Int64 => Box::new(series.i64()?.iter().map(Datum::from)),
        DataType::Float64 => Box::new(series.f64()?.iter().map(Datum::from)),
        // Other programs choose these when they save a table again.
        DataType::Int32 => Box::new(series.i32()?.iter().map(|whole| whole.map(i64::from).into())),
        DataType::Float32 => Box::new(series.f32()?.iter().map(|real| real.map(f64::from).into())),
        DataType::Null => Box::new(std::iter::empty()),
        _ => Box::new(series.str()?.iter().map(Datum::from)),
    })
}

//! Reading Parquet a row group at a time.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use polars_core::prelude::{ArrowDataType, DataType, PolarsResult, Series};
use polars_io::prelude::{ParallelStrategy, ParquetReader, SerReader};
use serde_json::Value as Json;

use super::{Each, damaged, missing, open};
use crate::Result;
use crate::output::export::parquet::KEY;
use crate::output::frame::{Column, Datum};

pub fn run(path: &Path) -> Result<Option<Json>> {
    let mut reader = ParquetReader::new(open(path)?);
    let pairs = guarded(|| reader.get_metadata().map(|metadata| metadata.key_value_metadata().clone()))?;
    let run = pairs.iter().flatten().find(|pair| pair.key == KEY).and_then(|pair| pair.value.as_deref());
    run.map(|run| serde_json::from_str(run).map_err(damaged)).transpose()
}

pub fn rows(path: &Path, columns: &[Column], each: Each) -> Result<()> {
    use ArrowDataType::{Boolean, Float64, Int64, LargeUtf8, Utf8, Utf8View};
    let mut reader = ParquetReader::new(open(path)?);
    let schema = guarded(|| reader.schema())?;
    for column in columns {
        let dtype = schema.get(&column.0).ok_or_else(|| missing(column))?.dtype();
        if !matches!(dtype, Boolean | Int64 | Float64 | Utf8 | LargeUtf8 | Utf8View) {
            return Err(damaged(format!("the column `{}` has another type", column.0)));
        }
    }
    let metadata = reader.get_metadata().map_err(damaged)?.clone();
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

/// Polars panics at some kinds of damage. That is bad input, and is reported as nothing else.
fn guarded<T>(read: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    thread_local!(static READING: Cell<bool> = const { Cell::new(false) });
    static HUSHED: Once = Once::new();
    HUSHED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !READING.get() {
                report(panic);
            }
        }));
    });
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
        _ => Box::new(series.str()?.iter().map(Datum::from)),
    })
}

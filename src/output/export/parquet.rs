//! Parquet with plain column types, a row group at a time.

use std::io::{self, BufWriter, Write};

use polars_core::prelude::{
    ArrayFromIter, ChunkedArray, DataFrame, DataType, IntoColumn, PolarsDataType, PolarsError, Schema,
};
use polars_core::prelude::{BooleanType, Float64Type, Int64Type, StringType};
use polars_io::parquet::write::{BatchedWriter, KeyValueMetadata, ParquetWriter};
use serde_json::Value as Json;

use super::out::{Export, Out};
use crate::output::frame::{Column, Datum, Kind};

/// The key of the metadata that holds `run`.
pub const KEY: &str = "tiltyard";

/// Few enough rows that the last group is written within a moment of Ctrl-C.
const GROUP: usize = 1 << 16;

pub struct Parquet {
    writer: BatchedWriter<BufWriter<Box<dyn Write + Send>>>,
    columns: Vec<(String, Pending)>,
    rows: usize,
}

/// The part of a column that is not yet written.
enum Pending {
    Flags(Vec<Option<bool>>),
    Wholes(Vec<Option<i64>>),
    Reals(Vec<Option<f64>>),
    /// The texts end to end, and where each lies.
    Texts(String, Vec<Option<std::ops::Range<usize>>>),
}

impl Pending {
    fn new(kind: Kind) -> (Self, DataType) {
        match kind {
            Kind::Flag => (Self::Flags(Vec::new()), DataType::Boolean),
            Kind::Whole => (Self::Wholes(Vec::new()), DataType::Int64),
            Kind::Real => (Self::Reals(Vec::new()), DataType::Float64),
            Kind::Text => (Self::Texts(String::new(), Vec::new()), DataType::String),
        }
    }

    fn push(&mut self, field: &Datum) -> io::Result<()> {
        match (self, field) {
            (Self::Flags(flags), Datum::Flag(flag)) => flags.push(Some(*flag)),
            (Self::Flags(flags), Datum::Null) => flags.push(None),
            (Self::Wholes(wholes), Datum::Whole(whole)) => wholes.push(Some(*whole)),
            (Self::Wholes(wholes), Datum::Null) => wholes.push(None),
            (Self::Reals(reals), Datum::Real(_) | Datum::Whole(_) | Datum::Null) => {
                reals.push(field.number())
            }
            (Self::Texts(all, spans), Datum::Text(text)) => {
                spans.push(Some(all.len()..all.len() + text.len()));
                all.push_str(text);
            }
            (Self::Texts(_, spans), Datum::Null) => spans.push(None),
            _ => return Err(io::Error::other(format!("{field:?} does not suit its column"))),
        }
        Ok(())
    }

    fn drain(&mut self, name: &str) -> polars_core::prelude::Column {
        match self {
            Self::Flags(flags) => array::<BooleanType, _>(name, flags.drain(..)).into_column(),
            Self::Wholes(wholes) => array::<Int64Type, _>(name, wholes.drain(..)).into_column(),
            Self::Reals(reals) => array::<Float64Type, _>(name, reals.drain(..)).into_column(),
            Self::Texts(all, spans) => {
                let all = std::mem::take(all);
                array::<StringType, _>(name, spans.drain(..).map(|span| span.map(|span| &all[span])))
                    .into_column()
            }
        }
    }
}

fn array<T: PolarsDataType, V>(name: &str, values: impl Iterator<Item = V>) -> ChunkedArray<T>
where
    T::Array: ArrayFromIter<V>,
{
    ChunkedArray::with_chunk(name.into(), T::Array::arr_from_iter(values))
}

impl Parquet {
    pub fn start(out: Out, columns: &[Column]) -> io::Result<Self> {
        let mut schema = Schema::default();
        let columns = columns.iter().map(|(name, kind)| {
            let (pending, dtype) = Pending::new(*kind);
            schema.insert(name.into(), dtype);
            (name.clone(), pending)
        });
        let columns = columns.collect();
        // One thread keeps up with two that play, and polars' own would only get in their way.
        let writer = ParquetWriter::new(out.writer).set_parallel(rayon::current_num_threads() > 3);
        Ok(Self { writer: writer.batched(&schema).map_err(cause)?, columns, rows: 0 })
    }

    fn write_group(&mut self) -> io::Result<()> {
        let columns = self.columns.iter_mut().map(|(name, pending)| pending.drain(name)).collect();
        let group = DataFrame::new(std::mem::take(&mut self.rows), columns).map_err(cause)?;
        self.writer.write_batch(&group).map_err(cause)
    }
}

impl Export for Parquet {
    fn row(&mut self, row: &[Datum]) -> io::Result<()> {
        self.columns.iter_mut().zip(row).try_for_each(|((_, pending), field)| pending.push(field))?;
        self.rows += 1;
        if self.rows == GROUP { self.write_group() } else { Ok(()) }
    }

    /// Polars' own ending would need `run` at the start, and adds an Arrow schema that hides it from pyarrow.
    fn finish(mut self: Box<Self>, run: Option<&Json>) -> io::Result<()> {
        self.write_group()?;
        let pairs = run.map(|run| (KEY.to_owned(), run.to_string())).into_iter().collect();
        let KeyValueMetadata::Static(pairs) = KeyValueMetadata::from_static(pairs) else {
            unreachable!("fixed pairs are static")
        };
        let mut file = self.writer.get_writer().lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        file.end(Some(pairs)).map(drop).map_err(cause)
    }
}

fn cause(error: PolarsError) -> io::Error {
    io::Error::other(error)
}

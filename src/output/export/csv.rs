//! CSV that a spreadsheet opens without running any of it.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::out::{Export, Out, spell};
use crate::output::frame::{Column, Datum};
use crate::output::terminal;
use crate::sheet::guard;

pub struct Csv {
    writer: csv::Writer<Box<dyn Write + Send>>,
    terminal: bool,
    field: Vec<u8>,
}

impl Csv {
    pub fn start(out: Out, columns: &[Column]) -> io::Result<Self> {
        let writer = csv::Writer::from_writer(Box::new(out.writer) as Box<dyn Write + Send>);
        let mut csv = Self { writer, terminal: out.terminal, field: Vec::new() };
        csv.row(&columns.iter().map(|(name, _)| name.as_str().into()).collect::<Vec<_>>())?;
        Ok(csv)
    }
}

impl Export for Csv {
    fn row(&mut self, row: &[Datum]) -> io::Result<()> {
        for field in row {
            self.field.clear();
            spell(field, &mut self.field, |text, field| {
                let text = if self.terminal { terminal::escape(text) } else { text.into() };
                field.extend_from_slice(guard::escape(&text).as_bytes());
            })?;
            self.writer.write_field(&self.field).map_err(cause)?;
        }
        self.writer.write_record(None::<&[u8]>).map_err(cause)
    }

    fn finish(mut self: Box<Self>, _: Option<&Json>) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The crate's own conversion would hide that the pipe was closed.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

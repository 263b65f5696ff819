//! CSV that a spreadsheet opens without running any of it.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Export, Json, Out, spell};
use crate::output::frame::{Column, Field};
use crate::output::terminal;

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
    fn row(&mut self, row: &[Field]) -> io::Result<()> {
        for field in row {
            self.field.clear();
            spell(field, &mut self.field, |text, field| {
                let text = if self.terminal { terminal::escape(text) } else { text.into() };
                field.extend_from_slice(escape(&text).as_bytes());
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

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn escape(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`escape`].
pub fn unescape(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// It looks past apostrophes, so that a name that already has one comes back with it.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let opens = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    opens && !text.parse().is_ok_and(f64::is_finite)
}

//! What the formats share: where they write, and how they spell a field.

use std::io::{self, BufWriter, Write};

use serde_json::Value as Json;

use crate::output::frame::Datum;

/// Writes one table in one format.
pub trait Export: Send {
    fn row(&mut self, row: &[Datum]) -> io::Result<()>;

    /// Ends and flushes the table. Only now is it known whether a sweep's `run` is partial.
    fn finish(self: Box<Self>, run: Option<&Json>) -> io::Result<()>;
}

/// Where an export goes.
pub struct Out {
    pub(super) writer: BufWriter<Box<dyn Write + Send>>,
    /// A terminal obeys the control codes that a file merely holds.
    pub(super) terminal: bool,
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

/// Writes a field as JSON would, numbers in the fewest digits that read back the same, but with
/// nothing for a null and with text as the format would have it.
pub fn spell(field: &Datum, line: &mut Vec<u8>, text: impl FnOnce(&str, &mut Vec<u8>)) -> io::Result<()> {
    match field {
        Datum::Null => {}
        Datum::Flag(flag) => serde_json::to_writer(line, flag)?,
        Datum::Whole(whole) => serde_json::to_writer(line, whole)?,
        Datum::Real(real) => serde_json::to_writer(line, real)?,
        Datum::Text(words) => text(words, line),
    }
    Ok(())
}

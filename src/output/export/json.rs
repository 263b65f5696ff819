//! `{"run": {…}, "rows": [{…}, …]}`, with a row to a line.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::out::{Export, Out, spell};
use crate::output::frame::{Column, Datum};
use crate::output::terminal;

pub struct JsonRows {
    out: Out,
    /// Each column's quoted name and colon.
    keys: Vec<String>,
    run_written: bool,
    empty: bool,
    line: Vec<u8>,
}

impl JsonRows {
    pub fn start(mut out: Out, columns: &[Column], run: Option<&Json>) -> io::Result<Self> {
        let head = run.map(|run| format!("\"run\":{},\n", encode(run))).unwrap_or_default();
        write!(out.writer, "{{{head}\"rows\":[")?;
        let keys = columns.iter().map(|(name, _)| encode(&name.as_str().into()) + ":").collect();
        Ok(Self { out, keys, run_written: run.is_some(), empty: true, line: Vec::new() })
    }
}

impl Export for JsonRows {
    fn row(&mut self, row: &[Datum]) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        line.extend_from_slice(if std::mem::take(&mut self.empty) { b"\n{" } else { b",\n{" });
        for (place, (key, field)) in self.keys.iter().zip(row).enumerate() {
            if place > 0 {
                line.push(b',');
            }
            line.extend_from_slice(key.as_bytes());
            match field {
                Datum::Null => line.extend_from_slice(b"null"),
                _ => spell(field, line, quote)?,
            }
        }
        line.push(b'}');
        self.out.writer.write_all(line)
    }

    fn finish(self: Box<Self>, run: Option<&Json>) -> io::Result<()> {
        let tail = run.filter(|_| !self.run_written).map(|run| format!(",\n\"run\":{}", encode(run)));
        self.out.text(&format!("\n]{}}}\n", tail.unwrap_or_default()))
    }
}

fn quote(text: &str, line: &mut Vec<u8>) {
    // Nearly every field is a plain word, which is spared the copying.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte)) {
        line.extend([b"\"", text.as_bytes(), b"\""].into_iter().flatten());
    } else {
        line.extend_from_slice(encode(&text.into()).as_bytes());
    }
}

/// JSON lets some codes stand that a terminal would obey. Escaped, they read back the same.
fn encode(value: &Json) -> String {
    let text = value.to_string();
    if !text.contains(terminal::is_code) {
        return text;
    }
    let spelt = |c: char| if terminal::is_code(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(spelt).collect()
}

//! A Markdown table, in which names stay text.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::out::{Export, Out, spell};
use crate::output::frame::{Column, Datum, Kind};
use crate::output::terminal;

pub struct Markdown {
    out: Out,
    line: Vec<u8>,
}

impl Markdown {
    pub fn start(out: Out, columns: &[Column]) -> io::Result<Self> {
        let mut table = Self { out, line: Vec::new() };
        table.row(&columns.iter().map(|(name, _)| name.as_str().into()).collect::<Vec<_>>())?;
        let rule =
            |(_, kind): &Column| if matches!(kind, Kind::Whole | Kind::Real) { " ---: |" } else { " --- |" };
        writeln!(table.out.writer, "|{}", columns.iter().map(rule).collect::<String>())?;
        Ok(table)
    }
}

impl Export for Markdown {
    fn row(&mut self, row: &[Datum]) -> io::Result<()> {
        self.line.clear();
        for field in row {
            self.line.extend_from_slice(b"| ");
            spell(field, &mut self.line, |text, line| line.extend_from_slice(escape(text).as_bytes()))?;
            self.line.push(b' ');
        }
        self.line.extend_from_slice(b"|\n");
        self.out.writer.write_all(&self.line)
    }

    /// Markdown has no metadata, so what a reader must not miss goes under the table.
    fn finish(self: Box<Self>, run: Option<&Json>) -> io::Result<()> {
        let run = run.unwrap_or(&Json::Null);
        let mut foot = run.get("seed").map(|seed| format!("\nSeed {seed}.\n")).unwrap_or_default();
        if run["partial"] == true {
            foot += "\n**Partial:** the sweep was stopped, and these are only its first cells.\n";
        }
        self.out.text(&foot)
    }
}

/// `text` as it must be written to read the same inside a line. `<0.1%` and `win_any` need no help.
pub fn escape(text: &str) -> String {
    let letters: Vec<char> = terminal::escape(text).chars().collect();
    let mut escaped = String::with_capacity(text.len());
    for (place, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[..place].last(), letters.get(place + 1));
        let special = match letter {
            '\\' | '`' | '*' | '[' | ']' | '|' | '&' | '~' | '#' | '$' => true,
            '_' => ![before, after].iter().all(|side| side.is_some_and(|c| c.is_alphanumeric())),
            '<' | '>' => !after.is_some_and(char::is_ascii_digit),
            _ => false,
        };
        if special {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// The same at the start of a line, where `-`, `>` or `1.` would open a list or a quotation.
pub fn escape_line(text: &str) -> String {
    let mut escaped = escape(text.trim_start());
    let rest = escaped.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = escaped.len() - rest.len();
    let opens = match digits {
        0 => rest.starts_with(['-', '+', '>', '=']),
        _ => rest.starts_with(". ") || rest.starts_with(") "),
    };
    if opens {
        escaped.insert(digits, '\\');
    }
    escaped
}

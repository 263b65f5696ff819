//! Standard output and standard error, where text stays text and a closed pipe is no fault.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use super::export::Out;
use crate::{Error, Result};

/// Whether a terminal would obey `letter` instead of showing it: control codes, and those that turn text round.
pub fn is_code(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with its codes spelt out: `\n`, `\u{1b}`.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_code) {
        return text.into();
    }
    text.chars().map(|c| if is_code(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// The same for a message, which keeps its line breaks.
pub fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape).collect::<Vec<_>>().join("\n")
}

pub fn stdout() -> Out {
    Out::new(io::stdout(), io::stdout().is_terminal())
}

/// What it means that standard output could not be written.
pub fn failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::ClosedPipe,
        _ => Error::failure(format!("cannot write to standard output: {error}")),
    }
}

/// Writes `text`, which is already escaped and ends its own lines, to standard output.
pub fn print(text: &str) -> Result<()> {
    stdout().text(text).map_err(failure)
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|warning| tell(&format!("warning: {warning}")));
}

/// Says something on standard error. If nobody is listening there, the work goes on.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", escape_lines(message));
}

/// Does `work`, and tells its warnings whether or not it succeeds.
pub fn warned<T>(work: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut warnings = Vec::new();
    let done = work(&mut warnings);
    warn(warnings);
    done
}

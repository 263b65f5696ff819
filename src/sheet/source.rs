//! From a user's file to its bytes, and from those to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

pub use super::grid::MOST_BYTES;
use super::grid::{Dialect, too_large};
use crate::diagnostic::Problem;
use crate::{Error, Result};

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// The whole of a file, or of standard input for `-`, up to the limit.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut take = |from: &mut dyn Read| from.take(MOST_BYTES + 1).read_to_end(&mut bytes);
    let read = if path == "-" {
        take(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| take(&mut file))
    };
    let fault = match read {
        Ok(size) if size as u64 <= MOST_BYTES => return Ok(bytes),
        Ok(_) => too_large().to_string(),
        Err(_) if path.is_dir() => "this is a folder; name a file in it".to_owned(),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => "there is no such file".to_owned(),
        Err(cause) => format!("it cannot be read: {cause}"),
    };
    Err(Error::input(format!("{}: {fault}", name(path))))
}

/// The text of a file in which nothing hangs on how an accent is read.
pub fn text(path: &Path) -> Result<String> {
    decode(&bytes(path)?, &mut Vec::new())
        .map(|decoded| decoded.text)
        .map_err(|fault| Error::input(format!("{}: {fault}", name(path))))
}

/// Text pasted from a chat or a web page comes with a code fence, and with no-break spaces.
fn unpasted(text: &str) -> String {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |fenced| fenced.trim_start_matches(|c| c != '\n')).replace('\u{a0}', " ")
}

/// A file's text, and how it was saved.
pub struct Text {
    /// Every line of it ends in `\n`.
    pub text: String,
    pub encoding: &'static Encoding,
    pub line_end: &'static str,
    /// The last line has no line break.
    pub unended: bool,
}

impl Text {
    pub(super) fn dialect(&self, separator: u8) -> Dialect {
        Dialect { separator, encoding: self.encoding, line_end: self.line_end, unended: self.unended }
    }
}

/// The encoding of bytes that have no byte order mark.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // The detector is made for web pages, which are never in UTF-16.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A roster has few accents to go by, so the detector is told to expect western Europe's.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

pub fn decode(bytes: &[u8], doubts: &mut Vec<Problem>) -> Result<Text, Problem> {
    let (text, encoding, damaged) = unmarked(bytes).decode(bytes);
    let opening = || text.chars().take(1000);
    let codes = opening().filter(|c| c.is_control() && !c.is_whitespace()).count();
    if codes * 20 > opening().count() || bytes.starts_with(b"%PDF") || bytes.starts_with(b"PAR1") {
        return Err(Problem::NotText);
    }
    if damaged {
        return Err(Problem::DamagedText { encoding: encoding.name() });
    }
    if !encoding.name().starts_with("UTF") {
        doubts.push(Problem::GuessedEncoding { encoding: encoding.name().replace("windows", "Windows") });
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(Text {
        text: unpasted(&text.replace("\r\n", "\n").replace('\r', "\n")),
        encoding,
        line_end: ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n"),
        unended: !text.is_empty() && !text.ends_with(['\n', '\r']),
    })
}

//! From a user's file to its bytes, and from those to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// The most that one input may hold, unpacked.
pub const MOST_BYTES: u64 = 16 << 20;

pub(super) fn too_large() -> String {
    format!("it holds more than the limit of {} MB; keep only the table that is needed", MOST_BYTES >> 20)
}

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
        Ok(_) => too_large(),
        Err(_) if path.is_dir() => "this is a folder; name a file in it".to_owned(),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => "there is no such file".to_owned(),
        Err(cause) => format!("it cannot be read: {cause}"),
    };
    Err(Error::input(format!("{}: {fault}", name(path))))
}

/// The text of a file in which nothing hangs on how an accent is read.
pub fn text(path: &Path) -> Result<String> {
    decode(&bytes(path)?, &mut Vec::new()).map_err(|fault| Error::input(format!("{}: {fault}", name(path))))
}

/// Text pasted from a chat or a web page comes with a code fence, and with no-break spaces.
fn unpasted(text: &str) -> String {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |fenced| fenced.trim_start_matches(|c| c != '\n')).replace('\u{a0}', " ")
}

/// UTF-8, UTF-16 or Windows-1252 as text, with every line ending in `\n`.
pub fn decode(bytes: &[u8], doubts: &mut Vec<String>) -> Result<String, String> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (_, [1..=255, 0, ..]) => UTF_16LE,
        (_, [0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    let opening = || text.chars().take(1000);
    let codes = opening().filter(|c| c.is_control() && !c.is_whitespace()).count();
    if codes * 20 > opening().count() || bytes.starts_with(b"%PDF") || bytes.starts_with(b"PAR1") {
        return Err("this is not text or a workbook that can be read; save it as CSV, XLSX or ODS".to_owned());
    }
    if damaged {
        return Err(format!("it is marked as {} but is damaged; save it again as UTF-8", encoding.name()));
    }
    if encoding == WINDOWS_1252 {
        doubts.push("read as Windows-1252; if a name looks wrong, save the file as UTF-8".to_owned());
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(unpasted(&text.replace("\r\n", "\n").replace('\r', "\n")))
}

//! Telling a result that Tiltyard wrote from a file that a user made. A file in doubt is the user's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::export::Format;
use super::tidy::COLUMNS;

/// How our SVG files begin.
pub const SVG_OPENING: &str = r#"<svg data-generator="Tiltyard""#;

/// The text chunk that follows the header of our PNG files: its length, its kind, its text and its checksum.
pub const PNG_CHUNK: &[u8] = b"\0\0\0\x11tEXtSoftware\0Tiltyard\x9c\x6a\x51\x47";

/// The length of a PNG's signature and header.
pub const PNG_HEADER: usize = 33;

/// Whether `old`, which the file `new` is to replace, is a result of ours.
///
/// Pictures and Parquet carry our mark. A text file must have the columns of the result table, or those of `new`.
pub fn is_result(old: &Path, new: &Path) -> bool {
    let bytes = opening(old);
    let columns = match Format::of(old) {
        Ok(Format::Csv) => csv_columns,
        Ok(Format::Json) => json_columns,
        Ok(Format::Markdown) => markdown_columns,
        #[cfg(feature = "parquet")]
        Ok(Format::Parquet) => return super::saved::has_run(old),
        Err(_) => {
            let after_header = bytes.get(PNG_HEADER..).unwrap_or_default();
            return bytes.starts_with(SVG_OPENING.as_bytes()) || after_header.starts_with(PNG_CHUNK);
        }
    };
    columns(&String::from_utf8_lossy(&bytes)).is_some_and(|own| {
        own.ends_with(&COLUMNS.map(|(name, _)| name.to_owned()))
            || Some(own) == columns(&String::from_utf8_lossy(&opening(new)))
    })
}

/// Enough of a file to reach its first row, even past the `run` of the largest roster.
fn opening(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(4 << 20).read_to_end(&mut bytes));
    bytes
}

fn csv_columns(text: &str) -> Option<Vec<String>> {
    Some(text.lines().next()?.split(',').map(Into::into).collect())
}

/// We write a row to a line, after the line that opens `rows`.
fn json_columns(text: &str) -> Option<Vec<String>> {
    let row = text.split_once("\"rows\":[\n")?.1.lines().next()?.trim_end_matches(',');
    let row: serde_json::Map<String, serde_json::Value> = serde_json::from_str(row).ok()?;
    Some(row.into_iter().map(|(key, _)| key).collect())
}

/// The first line counts as one too, so a note that has one of our tables pasted into it is not ours.
fn markdown_columns(text: &str) -> Option<Vec<String>> {
    let title = text.lines().next().filter(|line| !line.starts_with('|'));
    let header = text.lines().find(|line| line.starts_with('|'))?;
    let columns = header.trim_matches('|').split('|').map(str::trim);
    Some(columns.chain(title).map(Into::into).collect())
}

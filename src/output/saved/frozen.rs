//! Files that version 0.1.0 wrote, which every later version must read. Never write them again.

use super::*;
use crate::game::{Event, Outcome};
use crate::output::export::Out;
use crate::sim::table::ResultRow;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(name)
}

/// With one swing each, hitting 15 times in 20 against 10 wins 0.375 ÷ (0.375 + 0.125) of matches.
fn assert_first_knight_wins(rows: &[ResultRow], expected: &[f64]) {
    let wins =
        rows.iter().filter(|row| (row.event, row.knight, row.outcome) == (Event::Sword, 0, Outcome::Win));
    assert_eq!(wins.map(|row| (row.exact.unwrap() * 1e9).round() / 1e9).collect::<Vec<_>>(), expected);
}

#[test]
fn each_format_is_still_read() {
    let json = read(&[frozen("result.json")]).unwrap();
    assert_first_knight_wins(&json.rows, &[0.75, 0.75, 0.5, 0.5]);
    assert_eq!((json.run.seed, json.run.name(1), json.run.axes[1].name.as_str()), (1278, "B", "b.birth"));
    assert_eq!(read(&[frozen("result.csv")]).unwrap().rows, json.rows);
    if cfg!(feature = "parquet") {
        assert_eq!(read(&[frozen("result.parquet")]).unwrap(), json);
    }
}

#[test]
fn a_stopped_csv_is_still_read_with_its_note() {
    let (saved, mut rows) = (Saved::open(&frozen("stopped.partial.csv")).unwrap(), Vec::new());
    assert_eq!((saved.pour(&mut rows).unwrap(), saved.run.cells(), saved.run.partial), (1, 2, true));
    assert_first_knight_wins(&rows, &[0.75]);
}

#[test]
fn the_same_table_is_still_written_the_same() {
    let table = read(&[frozen("result.json")]).unwrap();
    let written = |format| {
        let file = tempfile::NamedTempFile::new().unwrap();
        tidy::write(&table, format, Out::new(file.reopen().unwrap(), false)).unwrap();
        std::fs::read_to_string(file).unwrap()
    };
    let old = |name| std::fs::read_to_string(frozen(name)).unwrap();
    let parsed = |text: String| text.parse::<serde_json::Value>().unwrap();
    assert_eq!(written(Format::Csv), old("result.csv"));
    assert_eq!(parsed(written(Format::Json)), parsed(old("result.json")));
}

#[cfg(feature = "parquet")]
#[test]
fn a_damaged_byte_is_bad_input_at_worst() {
    let whole = std::fs::read(frozen("result.parquet")).unwrap();
    let file = tempfile::NamedTempFile::with_suffix(".parquet").unwrap();
    let mut refused = 0;
    for place in (0..whole.len()).step_by(11) {
        let mut bytes = whole.clone();
        bytes[place] ^= 1 << (place % 8);
        std::fs::write(&file, bytes).unwrap();
        match read(&[file.path().to_owned()]) {
            Err(Error::Input(_)) => refused += 1,
            read => assert!(read.is_ok()),
        }
    }
    assert!(refused > 0);
}

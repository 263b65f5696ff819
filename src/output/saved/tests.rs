use std::fs::{self, File};

use tempfile::TempDir;

use super::*;
use crate::output::export::Out;
use crate::output::sample;
use crate::sim::table::Shard;
use crate::value::Values;

const FULL: &[&str] = if cfg!(feature = "parquet") { &["json", "parquet"] } else { &["json"] };

fn table() -> Table {
    let axes = [
        ("ac", Values::WholeRange { from: -1, step: 1, count: 3 }),
        ("mercy", Values::Reals(vec![0.1, 1.0])),
        ("birth", Values::Texts(vec!["king".to_owned(), "=common".to_owned()])),
        ("bold", Values::Flags(vec![true, false])),
    ];
    sample::sweep(["=Odo, \"the Bold\"", "武田信玄 of the long name"], &axes)
}

fn save(folder: &TempDir, name: &str, table: &Table) -> PathBuf {
    let path = folder.path().join(name);
    tidy::write(table, Format::of(&path).unwrap(), Out::new(File::create(&path).unwrap(), false)).unwrap();
    path
}

fn part(part: u64, of: u64) -> Table {
    let mut table = table();
    table.run.shard = Some(Shard { part, of });
    table.rows.retain(|row| row.cell % of == part - 1);
    table
}

fn refusal(paths: &[PathBuf]) -> String {
    let Err(Error::Input(why)) = read(paths) else { panic!("{paths:?} should be refused") };
    why
}

#[test]
fn a_table_comes_back_to_the_last_bit() {
    let folder = TempDir::new().unwrap();
    let twice = sample::sweep(["A", "B"], &[("ac", Values::Wholes(vec![1, 1]))]);
    let stopped = Table { run: Run { partial: true, ..table().run }, rows: Vec::new() };
    for table in [table(), twice, stopped, sample::sweep(["A", "B"], &[])] {
        for kind in FULL {
            assert_eq!(read(&[save(&folder, &format!("t.{kind}"), &table)]).unwrap(), table);
        }
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_comes_back_across_row_groups() {
    let table = sample::sweep(["A", "B"], &[("hp", Values::WholeRange { from: 1, step: 1, count: 17_000 })]);
    assert!(read(&[save(&TempDir::new().unwrap(), "t.parquet", &table)]).unwrap() == table);
}

#[test]
fn csv_gives_back_rows_knights_and_axes() {
    let (folder, table) = (TempDir::new().unwrap(), table());
    let back = read(&[save(&folder, "t.csv", &table)]).unwrap();
    assert_eq!((&back.rows, &back.run.knights), (&table.rows, &table.run.knights));
    assert_eq!(back.run.axes[0].values, Values::Wholes(vec![-1, 0, 1]));
    assert_eq!(back.run.axes[1..], table.run.axes[1..]);
    assert_eq!((back.run.scenario, back.run.partial), (table.run.scenario, false));
}

#[test]
fn parts_join_in_any_order() {
    let folder = TempDir::new().unwrap();
    for kind in FULL {
        let parts = [3, 1, 2].map(|k| save(&folder, &format!("{k}.{kind}"), &part(k, 3)));
        assert_eq!(read(&parts).unwrap(), table());
        assert!(read(&parts[1..]).unwrap().run.partial);
    }
    let parts = [1, 3, 2].map(|k| save(&folder, &format!("{k}.csv"), &part(k, 3)));
    assert_eq!(read(&parts).unwrap().rows, table().rows);
}

#[test]
fn strangers_and_doubles_are_refused() {
    let folder = TempDir::new().unwrap();
    let first = save(&folder, "1.json", &part(1, 2));
    let mut reseeded = part(2, 2);
    reseeded.run.seed = 8;
    for (other, why) in
        [(reseeded, "seed 8, not 7"), (part(2, 3), "3 parts, not 2"), (part(1, 2), "both part 1 of 2")]
    {
        assert!(refusal(&[first.clone(), save(&folder, "2.json", &other)]).contains(why), "{why}");
    }
    let csv = save(&folder, "1.csv", &part(1, 2));
    assert!(refusal(&[csv.clone(), csv]).contains("comes twice"));
}

#[test]
fn a_later_format_is_refused_whatever_else_it_holds() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("t.json");
    fs::write(&path, r#"{"run": {"format": 2}, "rows": "elsewhere"}"#).unwrap();
    assert!(refusal(&[path]).contains("it is in format 2, and this Tiltyard reads up to format 1"));
}

#[test]
fn damage_is_named() {
    let folder = TempDir::new().unwrap();
    let (mut cut, mut sorted, mut wild) = (table(), table(), table());
    cut.rows.truncate(8);
    sorted.rows.reverse();
    wild.rows[4].estimate = 1.5;
    for kind in FULL {
        let name = format!("t.{kind}");
        for (table, why) in
            [(&cut, "last rows"), (&sorted, "row 1 is out of place"), (&wild, "`estimate` of row 5")]
        {
            assert!(refusal(&[save(&folder, &name, table)]).contains(why), "{why}");
        }
        let path = save(&folder, &name, &table());
        File::options().write(true).open(&path).unwrap().set_len(900).unwrap();
        assert!(refusal(&[path]).contains("not a result as Tiltyard saves it"));
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_without_our_metadata_is_read_as_csv_is() {
    let (folder, table) = (TempDir::new().unwrap(), table());
    let path = folder.path().join("bare.parquet");
    let out = Out::new(File::create(&path).unwrap(), false);
    let mut export = Format::Parquet.start(out, &tidy::columns(&table.run), None).unwrap();
    tidy::write_rows(export.as_mut(), &table.run, &table.rows).unwrap();
    export.finish(None).unwrap();
    assert_eq!(read(&[path]).unwrap(), read(&[save(&folder, "t.csv", &table)]).unwrap());
}

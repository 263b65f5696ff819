//! Results on standard output and in files.

mod safety;
#[cfg(unix)]
mod stopping;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{json, printed, refusal, tiltyard};

const MATCH: &str = "match sword thac0=11,ac=0 thac0=13,ac=0 --runs 10000";
const SWEEP: &str = "sweep match sword --vary a.thac0=10..12 --vary b.birth=common,king --runs 100";

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn saved(folder: &Path, name: &str) -> Value {
    serde_json::from_str(&text(folder, name)).unwrap()
}

fn listing(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

#[test]
fn every_format_holds_the_same_rows() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    for (command, axes) in [(MATCH, ""), (SWEEP, "a.thac0,b.birth,")] {
        let whole = json(here, command);
        let spelt = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        let rows = whole["rows"].as_array().unwrap().iter();
        let rows: Vec<Vec<String>> =
            rows.map(|row| row.as_object().unwrap().values().map(spelt).collect()).collect();

        let csv = printed(here, &format!("{command} --format csv --out r.json"));
        assert_eq!(saved(here, "r.json"), whole);
        assert_eq!(
            csv.lines().next().unwrap(),
            format!("{axes}event,knight,outcome,estimate,low,high,exact,runs")
        );
        assert!(csv.lines().skip(1).eq(rows.iter().map(|row| row.join(","))));

        let markdown = printed(here, &format!("{command} --format markdown --out r.csv"));
        assert_eq!(text(here, "r.csv"), csv);
        let lines = markdown.lines().skip(2).take_while(|line| !line.is_empty());
        assert!(lines.eq(rows.iter().map(|row| format!("| {} |", row.join(" | ")))));

        printed(here, &format!("{command} --out r.MD"));
        assert_eq!(text(here, "r.MD"), markdown);
    }
}

#[test]
fn the_seed_is_shown_in_every_format() {
    for command in [MATCH, SWEEP] {
        for format in ["table", "csv", "markdown"] {
            let output = tiltyard(Path::new("."), &format!("{command} --seed 987654 --format {format}"));
            let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(shown.contains("eed 987654."), "{shown}");
        }
    }
}

#[test]
fn the_saved_command_repeats_the_result() {
    let here = Path::new(".");
    let first = json(here, &format!("{SWEEP} --seed random --shard 2/3 --threads 1"));
    let command = first["run"]["command"].as_str().unwrap();
    assert_eq!(json(here, command.strip_prefix("tiltyard ").unwrap()), first);
}

#[test]
fn the_terminal_shows_the_exact_value() {
    // The reference value for this match is 0.687816.
    let shown = printed(Path::new("."), MATCH);
    let wins = shown.lines().find(|line| line.starts_with("Wins  ")).unwrap();
    assert!(wins.contains(" 68.78% ") && wins.ends_with(" 31.22%"), "{shown}");
}

#[test]
fn shards_together_are_the_whole_sweep() {
    let here = Path::new(".");
    let lines = |flags: &str| -> Vec<String> {
        printed(here, &format!("{SWEEP} --format csv {flags}")).lines().skip(1).map(Into::into).collect()
    };
    let mut whole = lines("");
    whole.sort();
    // Seven is more parts than there are cells.
    for of in [4, 7] {
        let mut parts: Vec<String> =
            (1..=of).flat_map(|part| lines(&format!("--shard {part}/{of}"))).collect();
        parts.sort();
        assert_eq!(parts, whole);
    }
    let empty = json(here, &format!("{SWEEP} --shard 7/7"));
    assert_eq!((&empty["rows"], &empty["run"]["shard"]), (&json!([]), &json!({ "part": 7, "of": 7 })));
    for shard in ["0/3", "4/3", "1/0", "2", "a/b"] {
        assert!(refusal(here, &format!("{SWEEP} --shard {shard}")).contains("K from 1 to N"));
    }
}

#[test]
fn resume_refuses_other_settings_and_leaves_the_file() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    printed(here, &format!("{SWEEP} --out s.json --resume"));
    let before = text(here, "s.json");
    let others = [
        (format!("{SWEEP} --seed 2"), "seed 1278, not 2"),
        (format!("{SWEEP} --set sword.swings=5"), "other rules"),
        (format!("{SWEEP} --shard 1/2"), "another --shard"),
        (format!("{SWEEP} ac=7"), "other knights"),
        (SWEEP.replace("100", "200"), "another --runs"),
        (SWEEP.replace("12", "13"), "other axes"),
        (SWEEP.replace("sword", "joust"), "another event"),
    ];
    for (other, why) in others {
        assert!(refusal(here, &format!("{other} --out s.json --resume")).contains(why), "{why}");
    }
    printed(here, &format!("{SWEEP} --out s.json --resume --threads 1"));
    assert_eq!((text(here, "s.json"), listing(here)), (before.clone(), vec!["s.json".to_owned()]));

    fs::write(here.join("s.json"), before.replace(env!("CARGO_PKG_VERSION"), "0.0.1")).unwrap();
    assert!(refusal(here, &format!("{SWEEP} --out s.json --resume")).contains("made with Tiltyard 0.0.1"));
    assert!(refusal(here, &format!("{SWEEP} --out s.md --resume")).contains("cannot read Markdown"));
    assert!(refusal(here, &format!("{SWEEP} --resume")).contains("--out"));
}

#[test]
fn names_stay_text() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    fs::write(
        here.join("k.csv"),
        "name,level,ac\n=SUM(A1),5,-2\nA|*B*,4,2\n武田信玄,3,2\nRe\u{202e}né,3,2\n",
    )
    .unwrap();
    let shown =
        |format| printed(here, &format!("tournament k.csv --event sword --runs 1000 --format {format}"));
    assert!(shown("csv").contains("\nsword,'=SUM(A1),win,0."));
    assert!(shown("markdown").contains(r"| A\|\*B\* |"));
    assert!(shown("json").contains(r#""knight":"=SUM(A1)""#));

    let table = shown("table");
    assert!(!table.contains('\u{202e}'));
    let line = |name| table.lines().find(|line| line.starts_with(name)).unwrap().chars().count();
    // Each of the four letters is two columns wide.
    assert_eq!(line("武田信玄") + 4, line("=SUM(A1)"));

    let swept =
        printed(here, "sweep tournament k.csv --event sword --runs 9 --vary =SUM(A1).ac=-2 --format csv");
    assert!(swept.starts_with("'=SUM(A1).ac,") && swept.contains("\n-2,sword,"), "{swept}");
}

#[cfg(feature = "charts")]
#[test]
fn a_sweep_too_long_to_chart_is_refused_at_its_first_cell() {
    let folder = TempDir::new().unwrap();
    let axes = "--vary a.hp=1..200 --vary b.hp=1..200 --vary a.ac=-9..10 --vary b.ac=1..10";
    let why = refusal(folder.path(), &format!("sweep match sword {axes} --runs 9 --out s.csv --chart s.svg"));
    assert!(why.contains("2,000,000 cells of this sweep, not 8,000,000"), "{why}");
    assert!(listing(folder.path()).is_empty());
}

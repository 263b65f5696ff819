//! Ctrl-C and `--resume`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use super::{listing, saved, text};
use crate::common::{printed, refusal};

const SWEEP: &str =
    "sweep match sword --vary a.thac0=1..20 --vary b.ac=-10..10 --vary a.ac=1..10 --runs 50 --threads 2";

/// Signals the sweep once it has printed `rows`. It cannot finish first, since it waits on the full pipe.
fn signal(name: &str, folder: &Path, flags: &str, rows: usize) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command.args(format!("{SWEEP} --format csv {flags}").split(' ')).current_dir(folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.by_ref().take(rows).count(), rows);
    // Twice, as `timeout` does.
    let kill = format!("kill -s {name} {0}; kill -s {name} {0}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    std::thread::sleep(Duration::from_millis(100));
    lines.for_each(drop);
    child.wait_with_output().unwrap()
}

/// What the sweep says when Ctrl-C stops it.
fn stop(folder: &Path, flags: &str, rows: usize) -> String {
    let output = signal("INT", folder, flags, rows);
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.signal(), Some(SIGINT), "{said}");
    said
}

fn resumes_as_if_unbroken(kind: &str, kept: &str) {
    let folder = TempDir::new().unwrap();
    let (here, name) = (folder.path(), format!("s.{kind}"));
    assert!(stop(here, &format!("--out {name}"), 100).contains(&format!("They are in {kept},")));
    let said = stop(here, &format!("--out {name} --resume"), 9000);
    assert!(
        said.contains(&format!("Resuming {kept}")) && said.contains(&format!("They are in {kept},")),
        "{said}"
    );
    let shown = printed(here, &format!("{SWEEP} --out {name} --resume"));
    assert_eq!(listing(here), [name.as_str()]);
    assert_eq!(printed(here, &format!("{SWEEP} --out whole.{kind}")), shown);
    assert!(fs::read(here.join(name)).unwrap() == fs::read(here.join(format!("whole.{kind}"))).unwrap());
}

#[test]
fn json_resumes_as_if_unbroken() {
    resumes_as_if_unbroken("json", "s.json");
}

#[test]
fn csv_resumes_as_if_unbroken() {
    resumes_as_if_unbroken("csv", "s.partial.csv");
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_resumes_as_if_unbroken() {
    resumes_as_if_unbroken("parquet", "s.parquet");
}

#[test]
fn a_stopped_sweep_replaces_nothing() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    fs::write(here.join("s.json"), "old").unwrap();
    stop(here, "--out s.json", 9000);
    stop(here, "--out s.json", 10);
    assert_eq!(listing(here), ["s.json", "s.partial-2.json", "s.partial.json"]);
    assert_eq!(text(here, "s.json"), "old");

    let kept = saved(here, "s.partial.json");
    let rows = kept["rows"].as_array().unwrap().len();
    assert_eq!(kept["run"]["partial"], true);
    assert!(
        rows >= 8999 && rows.is_multiple_of(8),
        "a cell is four outcomes of two knights, but there are {rows}"
    );
    assert!(stop(here, "--out s.json --resume", 20_000).contains("Resuming s.partial.json"));
}

#[test]
fn markdown_says_that_it_is_partial() {
    let folder = TempDir::new().unwrap();
    assert!(!stop(folder.path(), "--out s.md", 10).contains("--resume"));
    assert!(text(folder.path(), "s.partial.md").contains("**Partial:**"));
}

#[test]
fn an_edited_csv_is_not_resumed() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    stop(here, "--out s.csv", 10);
    fs::write(here.join("s.partial.csv"), text(here, "s.partial.csv").replace('\n', "\r\n")).unwrap();
    assert!(refusal(here, &format!("{SWEEP} --out s.csv --resume")).contains("has been changed"));
}

#[test]
fn a_kill_leaves_the_old_file_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("s.csv"), "old").unwrap();
    assert_eq!(signal("KILL", folder.path(), "--out s.csv", 2000).status.code(), None);
    assert_eq!(text(folder.path(), "s.csv"), "old");
}

#[test]
fn sigterm_keeps_the_cells_too() {
    let folder = TempDir::new().unwrap();
    assert_eq!(signal("TERM", folder.path(), "--out s.json", 100).status.signal(), Some(SIGTERM));
    assert_eq!(listing(folder.path()), ["s.json"]);
    assert!(saved(folder.path(), "s.json")["rows"].as_array().unwrap().len() >= 99);
}

/// The sweep cannot stop by itself, since nobody empties the pipe that it is writing to.
#[test]
fn a_later_signal_ends_a_sweep_that_is_stuck_and_leaves_no_temporary_file() {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command.args(format!("{SWEEP} --format csv --out s.csv").split(' ')).current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.by_ref().take(9000).count(), 9000);
    assert!(listing(folder.path())[0].ends_with(".tmp"));
    let kill = format!("sleep 1; kill -s INT {0}; sleep 3; kill -s INT {0}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    assert!(listing(folder.path()).iter().all(|name| !name.ends_with(".tmp")));
}

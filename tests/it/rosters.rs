//! Roster files, rule tables and `generate`.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value as Json;
use tempfile::tempdir;

use crate::common::{json, printed, refusal, tiltyard};

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/rosters")
}

/// The knights as they were read, and the result.
fn played(mut result: Json) -> [Json; 2] {
    [result["run"]["knights"].take(), result["rows"].take()]
}

#[test]
fn each_frozen_roster_plays_as_the_clean_one() {
    let play = "tournament --rules planchet --runs 100";
    let clean = played(json(&frozen(), &format!("{play} clean.csv")));
    assert_eq!(clean[0][0]["sword.to_hit"], 1);
    for file in ["windows.csv", "unicode.tsv", "knights.xlsx", "knights.ods", "knights.toml", "knights.json"]
    {
        assert_eq!(played(json(&frozen(), &format!("{play} {file}"))), clean, "{file}");
        let mut piped = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        piped.args(play.split(' ')).args(["-", "--format", "json"]).pipe_stdin(frozen().join(file)).unwrap();
        let result = serde_json::from_slice(&piped.output().unwrap().stdout).unwrap();
        assert_eq!(played(result), clean, "{file} on standard input");
    }
}

#[test]
fn warnings_and_faults_go_to_standard_error() {
    let output = tiltyard(&frozen(), "tournament knights.xlsx --sheet knights --event duel --runs 10");
    let told = String::from_utf8(output.stderr).unwrap();
    assert_eq!(told.matches("warning: knights.xlsx, sheet `Knights`").count(), 3, "{told}");
    let fault = refusal(&frozen(), "tournament unworked_formula.xlsx");
    assert!(fault.contains("row 4, column C (THACO): the formula has no saved value"), "{fault}");
    assert!(refusal(&frozen(), "tournament clean.csv --sheet Knights").contains("leave out --sheet"));
    assert!(refusal(&frozen(), "tournament absent.csv").contains("absent.csv: there is no such file"));
}

#[test]
fn no_input_may_be_over_16_mb() {
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("huge.txt")).unwrap().set_len(17 << 20).unwrap();
    for command in ["tournament huge.txt", "rules huge.txt", "rules vionhous --set duel.table=huge.txt"] {
        assert!(refusal(folder.path(), command).contains("limit of 16 MB"), "{command}");
    }
}

#[test]
fn rules_and_their_tables_are_read_as_they_were_saved() {
    let folder = tempdir().unwrap();
    let table = include_str!("../../data/man_to_man.csv").replace("dagger,1,6", "dagger,1,2");
    fs::write(folder.path().join("clean.csv"), &table).unwrap();
    let saved = format!("Our blows\n\n;{}", table.replace(',', ";").replace('\n', ";\r\n;"));
    fs::write(folder.path().join("saved.csv"), saved).unwrap();
    let rules = "\u{feff}base =\u{a0}'vionhous'\r\nduel.table = 'saved.csv'\r\n".encode_utf16();
    fs::write(folder.path().join("house.toml"), rules.flat_map(u16::to_le_bytes).collect::<Vec<u8>>())
        .unwrap();
    let expected = printed(folder.path(), "rules vionhous --set duel.table=clean.csv");
    assert!(expected.contains("dagger,1,2,"));
    assert_eq!(printed(folder.path(), "rules house.toml"), expected);
}

#[test]
fn a_generated_roster_is_valid_input_in_each_format() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let generate = "generate --knights 9 --rules both --seed 5";
    fs::write(folder.join("redirected"), printed(folder, generate)).unwrap();
    for game in ["planchet", "vionhous"] {
        let play = format!("tournament --rules {game} --runs 10");
        let expected = played(json(folder, &format!("{play} redirected")));
        assert_eq!(expected[0].as_array().unwrap().len(), 9);
        for file in ["a.csv", "a.json", "a.md"] {
            printed(folder, &format!("{generate} --out {file}"));
            let output = tiltyard(folder, &format!("{play} {file} --format json"));
            assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{file}");
            assert_eq!(played(serde_json::from_slice(&output.stdout).unwrap()), expected, "{file}");
        }
    }
}

#[test]
fn the_seed_that_generate_shows_repeats_the_roster() {
    let first = tiltyard(&frozen(), "generate");
    let told = String::from_utf8(first.stderr).unwrap();
    let seed = told.trim().strip_prefix("16 knights, seed ").unwrap().trim_end_matches('.');
    assert_eq!(printed(&frozen(), &format!("generate --seed {seed}")).as_bytes(), first.stdout);
}

#[test]
fn generate_is_steered_by_its_flags() {
    let line = |flags: &str| printed(&frozen(), &format!("generate --knights 1 --seed 1 {flags}"));
    let prince = line("--level 13 --ac -5..-5 --birth royal --dames 0 --set blank.thac0=20");
    assert!(prince.contains("\nPrince ") && prince.contains(",13,7,-5,2,king,"), "{prince}");
    let dame = line("--fc 6 --honour -2 --birth knight --dames 100%");
    assert!(dame.starts_with("name,fc,honour\nDame ") && dame.ends_with(",6,-2\n"), "{dame}");
    for (flags, fault) in [
        ("--knights 4097", "1 to 4,096 knights"),
        ("--level 0..3", "use 1 to 30"),
        ("--birth king=0", "weight above 0"),
        ("--rules planchet --fc 3", "are for Vionhous"),
    ] {
        assert!(refusal(&frozen(), &format!("generate {flags}")).contains(fault), "{flags}");
    }
}

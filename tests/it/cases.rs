//! Files as game masters keep them, each with its right reading. They are in `tests/cases`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use tempfile::tempdir;

use crate::common::{json, printed, refusal, tiltyard};

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

/// The answer of a command that must succeed, and its warnings.
fn answer(arguments: &str) -> (Json, String) {
    let output = tiltyard(&cases(), &format!("{arguments} --format json"));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{arguments}: {warnings}");
    (serde_json::from_slice(&output.stdout).unwrap(), warnings)
}

/// One key's values in some rows, with commas between them.
fn column(rows: &Json, key: &str) -> String {
    let text = |row: &Json| row[key].as_str().map_or_else(|| row[key].to_string(), str::to_owned);
    rows.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(",")
}

/// Checks each `key=values` of `expected`, and that there is one warning for each of the `phrases`.
fn assert_read(file: &str, rows: &Json, expected: &str, warnings: &str, phrases: &[&str]) {
    for (key, values) in expected.split("; ").filter_map(|pair| pair.split_once('=')) {
        assert_eq!(column(rows, key), values, "{file}: {key}");
    }
    let is_said = |phrase: &&str| warnings.contains(phrase);
    assert!(warnings.lines().count() == phrases.len() && phrases.iter().all(is_said), "{file}: {warnings}");
}

#[test]
fn rosters_are_read_as_their_owners_mean_them() {
    const TWO: &str = "name=Sir Osmer,Sir Hodric; level=5,5; ac=3,3";
    const MERGED: &str = "birth=king,king,king; attacks=2.0,2.0,2.0";
    let rosters: &[(&str, &str, &[&str])] = &[
        ("wikilink_alias.md", TWO, &["Strength is not used"]),
        ("bold_names.md", TWO, &[]),
        ("note_with_link.md", TWO, &[]),
        ("note_two_tables.md", TWO, &["left out the knights of the one at row 10"]),
        ("name_heading.csv", TWO, &[]),
        ("ascending_ac.csv", "ac=18,15,10", &["row 2, column C (AC): AC 18 is worse than no armour"]),
        ("dual_ac.csv", "ac=2,5; thac0=17,19", &[]),
        (
            "remarks_in_cells.csv",
            "level=7,5; ac=2,3; thac0=14,16; hp=52,33; attacks=1.5,1.0; damage=1d8+2,1d8",
            &["`14 (12 with sword)` as 14", "`41/52` as 52", "`3/4` as 3", "`1d8/1d12` as 1d8"],
        ),
        ("fc_words.csv", "fc=4,3,8,4,1", &["`Hero -1` as 4, and ignored the rest, which may be a modifier"]),
        ("dice_sums.csv", "damage=1d8+3,2d4+1d6,1d8+2,1d100", &[]),
        ("hit_dice.csv", "level=3,3", &[]),
        ("level_zero.csv", "level=3,0", &[]),
        (
            "chainmail_words.csv",
            "weapon=halberd,two_handed_sword,pole_arm,morning_star; armour=plate_shield,none,chain,plate_shield; \
             tactics=fess_pale/steady_seat,fess_pale/steady_seat,random,optimal",
            &[],
        ),
        ("strength.csv", "damage=1d10,1d6; hp=40,30", &["Strength is not used"]),
        ("atk_is_bonus.csv", "", &["`+3` as a number of attacks, but it looks like a bonus"]),
        ("damage_is_bonus.csv", "", &["`+3` as a flat 3 damage, but it looks like a bonus"]),
        ("attack_bonus_twice.csv", "", &["counted twice"]),
        ("to_hit_is_thac0.csv", "", &["looks like a THAC0"]),
        ("melee_thac0.csv", "melee.thac0=11,16", &["for the melee event alone"]),
        ("bonus_and_lance.csv", "", &["+2 replaces his usual +3 in the joust"]),
        ("weapon_dice.csv", "", &["3d6 is not used"]),
        ("class_column.csv", "", &["`Mage` fights as a fighter"]),
        ("roster_merged.xlsx", MERGED, &[]),
        ("roster_merged.ods", MERGED, &[]),
        ("roster_month_year.xlsx", "mercy=0.02,null; damage=1d12+1,2d6+2", &["as 1/50", "as 2-13"]),
        ("roster_1904_serial.xlsx", "attacks=1.5,1.5", &["`44621` as 3/2"]),
        ("roster_picture.ods", "name=Sir Odo,Sir Piers", &[]),
    ];
    for (file, expected, phrases) in rosters {
        let (result, warnings) = answer(&format!("tournament rosters/{file} --event joust --runs 100"));
        assert_read(file, &result["run"]["knights"], expected, &warnings, phrases);
    }
}

#[test]
fn a_roster_that_cannot_be_trusted_is_refused() {
    for (file, why) in [
        ("foundry_one_actor.json", "expected a list of knights"),
        ("roster_spill.xlsx", "row 3, column A (name): its formula gives the error `#SPILL!`"),
        ("roster_xlsxwriter_formula.xlsx", "row 2, column C (thac0): the formula has no saved value"),
        ("roster_unworked.ods", "row 2, column D (to_hit): the formula has no saved value"),
    ] {
        let refusal = refusal(&cases(), &format!("roster rosters/{file}"));
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn the_cures_of_the_warnings_work() {
    let here = tempdir().unwrap();
    let cure = |file: &str, from: &str, to: &str| {
        let text = fs::read_to_string(cases().join("rosters").join(file)).unwrap();
        fs::write(here.path().join("cured.csv"), text.replace(from, to)).unwrap();
        assert_eq!(tiltyard(here.path(), "tournament cured.csv --event joust --runs 100").stderr, b"");
    };
    cure("ascending_ac.csv", "AC", "AAC");
    assert_eq!(column(&json(here.path(), "roster cured.csv")["rows"], "ac"), "2,5,10");
    cure("bonus_and_lance.csv", "Hit bonus (joust)", "joust.weapon_bonus");
    let exact = |knights: &str| {
        column(&json(here.path(), &format!("match joust {knights} --runs 100"))["rows"], "exact")
    };
    assert_eq!(exact("Paladin Foe --roster cured.csv"), exact("thac0=7,ac=2 thac0=12,ac=2"));
}

#[test]
fn the_roster_command_marks_what_is_filled_in_and_saves_a_copy_that_reads_the_same() {
    let shown = printed(&cases(), "roster rosters/level_zero.csv");
    let tam: Vec<&str> =
        shown.lines().find(|line| line.contains("Tam")).unwrap().split_whitespace().collect();
    assert_eq!(tam[2..], ["0", "20*", "7", "1*", "common*", "4", "1d8*"]);
    let here = tempdir().unwrap();
    for file in ["remarks_in_cells.csv", "chainmail_words.csv", "melee_thac0.csv", "roster_month_year.xlsx"] {
        for copy in ["clean.csv", "clean.json", "clean.md"].map(|name| here.path().join(name)) {
            let (original, _) = answer(&format!("roster rosters/{file} --out '{}'", copy.display()));
            assert_eq!(answer(&format!("roster '{}'", copy.display())), (original, String::new()), "{file}");
        }
    }
    assert!(refusal(here.path(), "roster clean.csv --out clean.csv").contains("clean.csv"));
}

const SWORD: &str = "four.csv --event sword --draw four_draw.csv";

/// Each knight's chance of reaching the final after some results, and the warnings.
fn finalists(results: &Path) -> (String, String) {
    let (mut result, warnings) =
        answer(&format!("tournament {SWORD} --runs 1000 --so-far '{}'", results.display()));
    let sure = |row: &Json| match row["estimate"].as_f64() {
        Some(0.0) => '0',
        Some(1.0) => '1',
        _ => '?',
    };
    let rows = result["rows"].take();
    (rows.as_array().unwrap().iter().filter(|row| row["outcome"] == "final").map(sure).collect(), warnings)
}

#[test]
fn results_are_read_as_people_write_them() {
    for (file, expected) in [("by_forfeit", "01??"), ("walkover_words", "1001"), ("only_a_bom", "????")] {
        assert_eq!(finalists(&cases().join(format!("results/{file}.csv"))), (expected.into(), String::new()));
    }
    let (chances, warnings) = finalists(&cases().join("results/scores_only.csv"));
    assert!(chances == "10??" && warnings.contains("row 3, column D (winner): passed over"), "{warnings}");
    let why = refusal(&cases(), &format!("tournament {SWORD} --so-far results/forfeits.csv"));
    assert!(why.contains("`Hodric by forfeit` or `Osmer by forfeit`"), "{why}");

    let here = tempdir().unwrap();
    let file = here.path().join("results.md");
    fs::write(&file, "event,a,b,winner\nsword,Osmer,Hodric,Osmer (retired)").unwrap();
    assert!(
        refusal(&cases(), &format!("tournament {SWORD} --so-far '{}'", file.display())).contains("may mean")
    );
    for said in ["Osmer forfeits", "Hodric (w/o)", "Hodric wins 7-3", "3-7", "Osmer retired", "**Hodric**"] {
        let table = |row: &str| format!("| event | a | b | winner |\n|-|-|-|-|\n| sword | {row} |\n\n");
        fs::write(&file, table(&format!("Osmer | Hodric | {said}")) + &table("Yrsa | Wulmar | Yrsa"))
            .unwrap();
        assert_eq!(finalists(&file), ("0110".into(), String::new()), "{said}");
    }
}

#[test]
fn a_bye_is_checked_against_the_bracket() {
    let why = refusal(&cases(), &format!("tournament {SWORD} --so-far results/bye_row.csv"));
    assert!(why.contains("bye_row.csv, row 2") && why.contains("Osmer"), "{why}");
    let (result, _) = answer("tournament three.csv --event sword --runs 1000 --so-far results/bye_row.csv");
    let is_his_final = |row: &&Json| row["knight"] == "Osmer" && row["outcome"] == "final";
    assert_eq!(result["rows"].as_array().unwrap().iter().find(is_his_final).unwrap()["estimate"], 1.0);
}

#[test]
fn bets_are_read_at_the_price_and_the_stake_that_were_typed() {
    const FRACTIONS: &str = "fractional=2/1,9/2,3/2,11/8";
    let bets: &[(&str, &str, &[&str])] = &[
        ("bets_fraction_format.xlsx", FRACTIONS, &[]),
        ("bets_fraction_format.ods", FRACTIONS, &[]),
        ("bets_colon.xlsx", "fractional=33/1,200/1", &[]),
        ("bets_merged.xlsx", "market=each_way,each_way", &[]),
        ("decimal_comma.csv", "fractional=5/2; returned_gp=35.0", &[]),
        ("long_american.csv", "fractional=500/1", &[]),
        ("bare_price.csv", "fractional=32/1", &["read `33` as a decimal price"]),
        ("coins.csv", "stake_gp=10.0,1.5,5.0; fractional=2/1,2/1,5/2", &[]),
        ("bet_is_stake.csv", "returned_gp=50.0", &[]),
        ("ew_column.csv", "returned_gp=15.0", &[]),
    ];
    let command = |file: &str| match file.ends_with(".csv") {
        true => format!("odds {SWORD} --so-far four_done.csv --runs 1000 --bets bets/{file}"),
        false => format!("odds --event joust --runs 1000 --bets bets/{file}"),
    };
    for (file, expected, phrases) in bets {
        let (result, warnings) = answer(&command(file));
        assert_read(file, &result["rows"], expected, &warnings, phrases);
    }
    assert!(
        refusal(&cases(), &command("stake_thousandths.csv")).contains("may mark thousands or a fraction")
    );
    assert!(refusal(&cases(), &command("bets_month_year.xlsx")).contains("may have been 1/33 or 33/1"));
}

#[test]
fn a_stated_events_field_is_read_varied_and_saved() {
    let here = tempdir().unwrap();
    let rules = "base = 'planchet'\n[events.darts]\nrounds = 1\nrolls = { dart = 'd4' }\nfields = { dex = 0 }\n\
                 results = [{ when = 'dart + dex >= 4', score = 1 }]";
    fs::write(here.path().join("darts.toml"), rules).unwrap();
    fs::write(here.path().join("k.csv"), "name,Dex,Dex (darts),Wits\nOdo,0,2,9\nWat,1,,9").unwrap();
    let scores = |result: &Json| -> Vec<f64> {
        let rows = result["rows"].as_array().unwrap().iter().filter(|row| row["outcome"] == "score");
        rows.map(|row| row["exact"].as_f64().unwrap()).collect()
    };
    let play = "match darts Odo Wat --roster k.csv --rules darts.toml --runs 100";
    let result = json(here.path(), play);
    assert_eq!(scores(&result), [0.75, 0.5]);
    assert_eq!(result["run"]["knights"][0], serde_json::json!({"name": "Odo", "dex": 0, "darts.dex": 2}));
    assert_eq!(
        scores(&json(here.path(), &format!("sweep {play} --vary Wat.dex=0,3"))),
        [0.75, 0.25, 0.75, 1.0]
    );
    assert!(
        refusal(here.path(), &format!("sweep {play} --vary Wat.dez=0,3")).contains("did you mean `dex`?")
    );
}

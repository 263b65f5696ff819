//! `tiltyard odds table`, `odds --from` on a sweep, and the jousting tables for a d20.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value as Json;

use crate::common::{json, printed, refusal};

fn rows(folder: &Path, arguments: &str) -> Vec<Json> {
    json(folder, arguments)["rows"].as_array().unwrap().clone()
}

/// Asserts that a cell has the chances and the prices that `odds match` gives for the same two knights.
fn assert_priced_as(table: &[Json], cell: [(&str, i64); 2], one_match: &str) {
    let board = rows(Path::new("."), &format!("odds match {one_match} --market win"));
    assert_eq!(board.len(), 2);
    for offer in board {
        let is_wanted = |row: &&Json| {
            cell.iter().all(|(axis, value)| row[axis] == *value) && row["selection"] == offer["selection"]
        };
        let row = table.iter().find(is_wanted).unwrap();
        assert!(
            (row["probability"].as_f64().unwrap() - offer["probability"].as_f64().unwrap()).abs() < 1e-9,
            "{row}"
        );
        assert_eq!(row["fractional"], offer["fractional"], "{row}");
    }
}

#[test]
fn any_two_planchet_knights_are_found_by_the_rolls_that_they_need() {
    let here = Path::new(".");
    let (sword, joust) =
        (rows(here, "odds table sword --margin 15%"), rows(here, "odds table joust --margin 15%"));
    // A needs 11 less 1, less 2 for his attacks, and in the joust 3 less again for his birth. B needs 8 plus 2.
    let knights = "thac0=11,ac=-2,attacks=2,birth=king thac0=8,ac=1 --margin 15%";
    assert_priced_as(&sword, [("a.need", 8), ("b.need", 10)], &format!("sword {knights}"));
    assert_priced_as(&joust, [("a.need", 5), ("b.need", 10)], &format!("joust {knights}"));
    // The ends stand for all that lies beyond: these two need -15 and 27.
    assert_priced_as(
        &joust,
        [("a.need", -8), ("b.need", 20)],
        "joust thac0=-5,ac=3 thac0=30,ac=10 --margin 15%",
    );
    assert_eq!((sword.len(), joust.len()), (2 * 19 * 19, 2 * 29 * 29));
}

#[test]
fn any_two_vionhous_knights_are_found_by_fighting_capacity_under_the_rules_in_force() {
    let joust = rows(Path::new("."), "odds table --event joust --set joust.tilts=1");
    assert_priced_as(&joust, [("a.fc", 2), ("b.fc", 6)], "joust fc=2 fc=6 --set joust.tilts=1");
    let pinned = "--set duel.terms=knockout --set duel.armour=none";
    let duel = rows(Path::new("."), &format!("odds table duel {pinned}"));
    assert_priced_as(&duel, [("a.fc", 17), ("b.fc", 19)], &format!("duel fc=17 fc=19 {pinned}"));
}

#[test]
fn the_players_table_has_prices_and_no_chances() {
    let page = printed(Path::new("."), "odds table sword --players");
    assert!(page.contains("The price on him") && !page.contains("chance") && !page.contains('%'), "{page}");
    assert!(!printed(Path::new("."), "odds table sword --players --format csv").contains("probability"));
    assert!(refusal(Path::new("."), "odds table melee").contains("use sword or joust"));
}

#[test]
fn a_saved_sweep_of_a_match_is_priced_cell_by_cell() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["sweep.json", "sweep.csv"] {
        printed(
            folder.path(),
            &format!("sweep match joust --vary a.thac0=8..12 --vary b.ac=0,2 --runs 10 --out {file}"),
        );
        let priced = rows(folder.path(), &format!("odds --from {file}"));
        assert_eq!(priced.len(), 20);
        assert_priced_as(&priced, [("a.thac0", 9), ("b.ac", 2)], "joust thac0=9 ac=2");
        assert!(
            printed(folder.path(), &format!("odds --from {file}"))
                .contains("Down: A's THAC0. Across: B's AC.")
        );
    }
    printed(
        folder.path(),
        "sweep tournament --event sword --vary rules.sword.swings=1,2 --runs 10 --out field.json",
    );
    assert!(refusal(folder.path(), "odds --from field.json").contains("sweep a match"));
}

#[test]
fn each_situations_d20_table_uses_every_face_and_is_within_a_face_of_the_best_mix() {
    let mut last_face: BTreeMap<String, i64> = BTreeMap::new();
    for row in rows(Path::new("."), "strategy joust fc=4 fc=6") {
        let situation =
            ["knight", "tilt", "lead", "held", "opponent_held"].map(|key| row[key].to_string()).join(" ");
        let last = last_face.entry(situation).or_default();
        let faces = row["d20_to"].as_i64().map_or(0, |to| to - *last);
        assert!(faces == 0 || row["d20_from"] == *last + 1, "{row}");
        assert!((faces as f64 - 20.0 * row["share"].as_f64().unwrap()).abs() < 1.0, "{row}");
        *last += faces;
    }
    assert!(last_face.len() > 20 && last_face.values().all(|&last| last == 20));
    assert!(printed(Path::new("."), "strategy joust fc=4 fc=6 --d20").contains("Roll a d20"));
}

#[test]
fn a_one_sided_match_has_no_price_on_either_knight_and_rows_that_read_alike_are_one() {
    let line = |page: &str, head: &str| -> Vec<String> {
        let found = page.lines().find(|line| line.trim_start().starts_with(head)).unwrap();
        found.split_whitespace().map(str::to_owned).collect()
    };
    // He needs 19 and his opponent 2, so he wins far less than once in 1,000.
    assert_eq!(line(&printed(Path::new("."), "odds table sword --players"), "19 ")[1], "–");
    let duel = printed(Path::new("."), "odds table duel");
    assert!(
        line(&duel, "4–20 ")[1..].iter().all(|chance| chance == ">99") && duel.lines().count() < 50,
        "{duel}"
    );
}

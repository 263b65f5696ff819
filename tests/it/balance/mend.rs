//! `tiltyard balance mend`, and the audit's cures.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;

use super::{TWO, find, folder, number, rows};
use crate::common::{json, printed, refusal};

/// Vionhous's flaws are in its rules, so two knights show them as well as twelve.
const PAIR: &str = "name,fc\nAda,3\nBran,5\n";
/// One knight who is far too good for five others.
const GIANT: &str = "name,thac0,ac\nGiant,6,0\nAda,12,2\nBran,12,2\nCai,12,2\nDara,12,2\nEwan,12,2\n";

/// The first knight's solved chance in one match.
fn exact(folder: &Path, arguments: &str) -> f64 {
    let result = json(folder, &format!("match {arguments} --runs 1"));
    number(find(result["rows"].as_array().unwrap(), &[("outcome", "win")]).unwrap(), "exact")
}

fn findings(folder: &Path, arguments: &str) -> Vec<Json> {
    let rows = rows(folder, &format!("audit knights.csv {arguments}"));
    rows.into_iter().filter(|row| row["kind"] == "finding").collect()
}

fn changed(rows: &[Json]) -> Vec<&str> {
    rows.iter().filter(|row| row["kind"] == "change").map(|row| row["name"].as_str().unwrap()).collect()
}

#[test]
fn the_mended_duel_is_even_between_equals_and_goes_to_the_stronger_knight() {
    let folder = folder(PAIR);
    let mended = rows(folder.path(), "mend knights.csv --event duel --runs 1000 --out mended.toml");
    for fc in [1, 2, 3, 4, 5, 6, 8, 10, 20] {
        let chance = exact(folder.path(), &format!("duel fc={fc} fc={fc} --rules mended.toml"));
        assert!((0.4..=0.6).contains(&chance), "{fc}: {chance}");
    }
    assert!(exact(folder.path(), "duel fc=3 fc=8 --rules mended.toml") < 0.35);
    let weak = find(&mended, &[("name", "weak_challenger")]).unwrap();
    let solved = exact(folder.path(), "duel fc=4 fc=20 --rules mended.toml");
    assert!(weak["fate"] == "cleared" && (number(weak, "after") - solved).abs() < 1e-9, "{weak}");
    assert_eq!(findings(folder.path(), "--rules mended.toml --event duel --runs 1000"), Vec::<Json>::new());
    // Every change is needed: without any one of them, equals are uneven or the strongest knight often loses.
    for row in mended.iter().filter(|row| row["kind"] == "change") {
        let (key, was) = (row["name"].as_str().unwrap(), row["was"].as_str().unwrap());
        let undone = |knights: &str| {
            exact(folder.path(), &format!("duel {knights} --rules mended.toml --set {key}={was}"))
        };
        assert!(undone("fc=4 fc=20") > 0.1 || undone("fc=4 fc=4") > 0.56, "{key}");
    }
    let file = fs::read_to_string(folder.path().join("mended.toml")).unwrap();
    assert!(
        file.contains("# Before and after") && file.contains("terms = \"knockout\"  # Mended."),
        "{file}"
    );
}

#[test]
fn a_kept_rule_stays_and_what_cannot_be_mended_is_said() {
    let folder = folder(PAIR);
    let command = "mend knights.csv --event joust --keep ties --keep joust --keep saddle_target --runs 500";
    assert_eq!(changed(&rows(folder.path(), command)), Vec::<&str>::new());
    let page = printed(folder.path(), &format!("balance {command}")).replace("\n  ", " ");
    assert!(
        page.contains("Not mended") && page.contains("You asked to keep the rule for ties (ties)"),
        "{page}"
    );
    assert_eq!(changed(&rows(folder.path(), "mend knights.csv --event joust --runs 500")), ["ties"]);
}

#[test]
fn the_game_masters_own_changes_are_in_the_mended_file() {
    let folder = folder(TWO);
    let command =
        "mend knights.csv --set sword.swings=12 --set joust.unhorse_margin=11 --runs 500 --out new.toml";
    assert_eq!(changed(&rows(folder.path(), command)), ["joust.unhorse_margin"]);
    // Bran needs 10, so 10 is the widest margin that he can reach on a 20.
    let file = fs::read_to_string(folder.path().join("new.toml")).unwrap();
    assert!(file.contains("\nswings = 12\n") && file.contains("\nunhorse_margin = 10  #"), "{file}");
}

#[test]
fn bad_requests_are_refused_and_no_input_is_replaced() {
    let folder = folder(TWO);
    fs::write(folder.path().join("house.toml"), "base = \"planchet\"").unwrap();
    for (arguments, fix) in [
        ("--keep sword.swing", "sword.swings"),
        ("--out rules.csv", ".toml"),
        ("--rules house.toml --out house.toml", "would replace the input"),
    ] {
        let complaint = refusal(folder.path(), &format!("balance mend knights.csv {arguments}"));
        assert!(complaint.contains(fix), "{complaint}");
    }
}

#[test]
fn a_coin_toss_between_4_and_20_is_no_cure() {
    let folder = folder(PAIR);
    assert!((exact(folder.path(), "duel fc=4 fc=20 --set ties=lots") - 0.5).abs() < 0.01);
    for set in ["", "--set ties=lots"] {
        let found = findings(folder.path(), &format!("--event duel --runs 200 {set}"));
        let weak = find(&found, &[("name", "weak_challenger")]).unwrap();
        assert_eq!(
            (&weak["change"], &weak["cures"]),
            (&"duel.terms=knockout".into(), &true.into()),
            "{weak}"
        );
    }
}

#[test]
fn one_over_strong_knight_gets_a_handicap_and_the_rules_are_left_alone() {
    let folder = folder(GIANT);
    let found = findings(folder.path(), "--event sword --runs 10k");
    let runaway = find(&found, &[("name", "runaway")]).unwrap();
    let bonus = runaway["change"].as_str().unwrap().strip_prefix("Giant.sword.to_hit=").unwrap();
    assert_eq!(runaway["cures"], true);
    let vary = format!("sweep tournament knights.csv --event sword --runs 20k --vary Giant.to_hit={bonus}");
    let odds = json(folder.path(), &vary);
    let chance = number(find(odds["rows"].as_array().unwrap(), &[("outcome", "win")]).unwrap(), "estimate");
    // A quarter of the way from a sixth to certainty is 37.5%.
    assert!((1.0 / 6.0..0.375).contains(&chance), "{chance}");
    let mended = rows(folder.path(), "mend knights.csv --event sword --runs 10k");
    assert!(!changed(&mended).contains(&"sword.swings"));
    assert!(find(&mended, &[("name", "runaway")]).unwrap()["text"].as_str().unwrap().contains("handicap"));
}

#[test]
fn a_flaw_that_cannot_be_cleared_is_not_left_worse_by_a_later_cure() {
    // Few can unhorse Brute, whatever the margin. With less for birth, fewer still can unhorse anyone.
    let folder = folder(
        "name,thac0,ac,birth\nBrute,1,-4,noble\nAda,15,2,knight\nBran,13,1,noble\nCai,16,3,common\n\
         Dara,15,0,king\nEwan,12,2,knight\nFulk,13,3,common\nGwen,16,1,noble\n",
    );
    let mended = rows(folder.path(), "mend knights.csv --event joust --runs 2000");
    let unhorsing = find(&mended, &[("name", "no_unhorsing")]).unwrap();
    assert_eq!(find(&mended, &[("name", "birth")]).unwrap()["fate"], "cleared");
    assert!(
        unhorsing["fate"] == "left" && number(unhorsing, "after") <= number(unhorsing, "before"),
        "{unhorsing}"
    );
    let margin = find(&mended, &[("name", "joust.unhorse_margin")]).unwrap();
    assert!(margin["text"].as_str().unwrap().contains("the other changes would worsen"), "{margin}");
}

#[test]
fn mend_counts_the_flaws_that_the_audit_counts() {
    let folder = folder(PAIR);
    assert_eq!(findings(folder.path(), "--event duel --runs 1000").len(), 1);
    let page = printed(folder.path(), "balance mend knights.csv --event duel --runs 1000");
    assert!(
        page.contains("the one flaw that the audit finds") && page.contains("follows from another"),
        "{page}"
    );
}

#[test]
fn a_ruling_that_these_rules_do_not_use_is_not_weighed() {
    let rows = rows(folder(TWO).path(), "audit knights.csv --runs 200");
    let has = |key: &str| find(&rows, &[("kind", "ruling"), ("name", key)]).is_some();
    assert!(has("joust.rank_by") && !has("sword.rank_by"));
}

//! `tiltyard balance handicap`.

use super::{find, folder, number, rows, sample_rows, sword};
use crate::common::{json, printed, refusal};

#[test]
fn knights_who_differ_only_in_thac0_are_made_equals() {
    let folder = folder("name,thac0,ac\nAda,6,2\nBran,9,2\nCai,11,2\nDara,12,2\nEwan,16,2\n");
    let rows = rows(folder.path(), "handicap knights.csv --event sword --runs 100k --save-roster even.csv");
    let needs = [6.0, 9.0, 11.0, 12.0, 16.0]
        .into_iter()
        .zip(&rows)
        .map(|(thac0, row)| thac0 - number(row, "handicap"));
    assert_eq!(needs.collect::<Vec<_>>(), [11.0; 5]);
    let odds = json(folder.path(), "tournament even.csv --event sword --runs 100k");
    let wins = odds["rows"].as_array().unwrap().iter().filter(|row| row["outcome"] == "win");
    for (row, played) in rows.iter().zip(wins) {
        assert_eq!(row["after"], played["estimate"]);
        assert!((number(row, "after") - 0.2).abs() < 4.5 * (0.16_f64 / 100_000.0).sqrt(), "{row}");
    }
}

#[test]
fn equals_get_no_handicap() {
    let folder = folder("name,thac0,ac\nAda,11,2\nBran,11,2\nCai,11,2\n");
    assert!(
        rows(folder.path(), "handicap knights.csv --event joust --runs 5000")
            .iter()
            .all(|row| row["handicap"] == 0)
    );
}

#[test]
fn one_knight_is_given_the_chance_nearest_his_target() {
    let folder = folder("name,thac0,ac,to_hit\nAda,10,2,\nBran,15,2,1\n");
    let rows =
        rows(folder.path(), "handicap knights.csv --event sword --knight Bran --target 70% --runs 20k");
    // Ada hits on 13 faces, and Bran on 9 before his handicap.
    let miss = |by: &u32| (sword([9 + by, 13], 10) - 0.7).abs();
    let best = (0..10).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
    let bran = find(&rows, &[("knight", "Bran"), ("field", "sword.to_hit")]).unwrap();
    assert_eq!((&bran["handicap"], &bran["value"]), (&best.into(), &(best + 1).into()));
    assert_eq!(find(&rows, &[("knight", "Ada")]).unwrap()["handicap"], 0);
}

#[test]
fn the_championship_is_evened_by_starting_honour() {
    let rows = sample_rows("handicap --rules vionhous --runs 5000");
    let most = |column: &str| rows.iter().map(|row| number(row, column)).fold(0.0, f64::max);
    assert!(rows.iter().all(|row| row["field"] == "honour") && most("before") > 0.4 && most("after") < 0.2);
}

#[test]
fn what_cannot_be_done_is_said() {
    let folder = folder("name,thac0,ac,hp\nAda,10,2,9\nBran,15,2,9\n");
    for (arguments, fix) in [
        ("--field hp", "makes no difference"),
        ("--field birth", "use to_hit"),
        ("--knight Ada --target 40", "25%"),
    ] {
        let complaint =
            refusal(folder.path(), &format!("balance handicap knights.csv --event sword {arguments}"));
        assert!(complaint.contains(fix), "{complaint}");
    }
    let command = "balance handicap knights.csv --event sword --knight Bran --target 99.99% --runs 2000";
    assert!(printed(folder.path(), command).contains("No handicap reaches"));
}

#[test]
fn a_knight_whom_a_few_points_cannot_touch_is_still_brought_back_to_the_field() {
    let others = ["Ada", "Bran", "Cai", "Dara", "Ewan"].map(|name| format!("{name},14,2,40,1d8\n")).concat();
    let folder = folder(&format!("name,thac0,ac,hp,damage\nBrute,-8,-4,110,1d10+4\n{others}"));
    let brute = |field: &str| {
        rows(folder.path(), &format!("handicap knights.csv --event melee --runs 2000 {field}")).remove(0)
    };
    // He needs 20 at -30, and no larger penalty can make him hit less often.
    let usual = brute("");
    assert!(usual["field"] == "melee.to_hit" && usual["handicap"] == -30, "{usual}");
    assert!(number(&usual, "before") > 0.999 && number(&usual, "after") < 0.5, "{usual}");
    assert!(number(&brute("--field hp"), "handicap") < -50.0);
    let page = printed(folder.path(), "balance handicap knights.csv --event melee --runs 2000 --field ac");
    assert!(page.replace('\n', " ").contains("still far from even"), "{page}");
}

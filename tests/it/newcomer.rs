//! The slips of a game master who is new to Tiltyard, and files that a real spreadsheet saved.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::{json, printed, refusal, tiltyard};

const KNIGHTS: &str = "name,level,ac\nHob,3,2\nSir Kay,5,2\n武田信玄,7,2\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("k.csv"), KNIGHTS).unwrap();
    printed(folder.path(), "draw k.csv --seed 1 --out draw.csv");
    folder
}

fn told(folder: &Path, arguments: &str) -> String {
    let output = tiltyard(folder, arguments);
    assert!(output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn each_slip_is_told_with_its_mending() {
    let here = folder();
    for (slip, mending) in [
        ("k.csv", "a command goes before the roster"),
        ("balance k.csv", "a command goes before the roster"),
        ("odds k.csv draw.csv", "needs a flag before it"),
        ("tournament k.csv draw.csv", "needs a flag before it"),
        ("match joust Hob Sir Kay --roster k.csv", "put quotes round"),
        ("odds k.csv --without Sir Kay", "put quotes round"),
        ("odds --draw draw.csv", "no `Hob` in the Planchet sample; name your own roster"),
        ("odds k.csv --so-far results.csv", "make an empty one"),
        ("tornament", "'tournament'"),
        ("odds --margn 5%", "'--margin'"),
    ] {
        let complaint = refusal(here.path(), slip);
        assert!(complaint.contains(mending), "{slip}: {complaint}");
    }
}

#[test]
fn a_draw_or_a_roster_that_is_written_over_is_kept() {
    let here = folder();
    let read = |name: &str| fs::read_to_string(here.path().join(name)).ok();
    printed(here.path(), "draw k.csv --seed 1 --out draw.csv");
    assert_eq!(read("draw.old.csv"), None);
    let first = read("draw.csv");
    assert!(told(here.path(), "draw --seed 2 --out draw.csv").contains("is kept as draw.old.csv"));
    let second = read("draw.csv");
    printed(here.path(), "draw --seed 3 --out draw.csv");
    assert_eq!([read("draw.old.csv"), read("draw.old-2.csv")], [first, second]);
    printed(here.path(), "generate --out k.csv");
    assert_eq!(read("k.old.csv").unwrap(), KNIGHTS);
}

#[test]
fn a_bye_may_be_written_down() {
    let here = folder();
    let command = "tournament k.csv --event sword --so-far r.csv --runs 100";
    fs::write(here.path().join("r.csv"), "event,a,b,winner\nsword,Hob,,bye\n").unwrap();
    printed(here.path(), command);
    fs::write(here.path().join("r.csv"), "event,a,b,winner\nsword,Kay,,bye\n").unwrap();
    assert!(refusal(here.path(), command).contains("did you mean `Sir Kay`?"));
}

#[cfg(feature = "charts")]
#[test]
fn a_png_warns_of_letters_that_it_cannot_show() {
    let here = folder();
    let odds = "odds k.csv --event sword --market win --runs 100 --chart";
    assert!(
        told(here.path(), &format!("{odds} board.png")).contains("lacks 信 武 玄 田, which show as boxes")
    );
    assert!(!told(here.path(), &format!("{odds} board.svg")).contains("warning"));
    assert!(
        !told(here.path(), "odds --event sword --market win --runs 100 --chart board.png")
            .contains("warning")
    );
}

#[cfg(feature = "charts")]
#[test]
fn one_long_name_does_not_lengthen_the_board() {
    let here = folder();
    let top = |name: &str| {
        fs::write(here.path().join("k.csv"), format!("{KNIGHTS}A,3,2\nB,3,2\n{name},3,2\n")).unwrap();
        printed(here.path(), "odds k.csv --event sword --market win --runs 100 --chart board.svg");
        fs::read_to_string(here.path().join("board.svg")).unwrap().lines().next().unwrap().to_owned()
    };
    assert_eq!(top("C"), top(&"Montmorency ".repeat(8)));
}

/// LibreOffice Calc 7.4 saved these, and made dates of the knights' attacks as it read them.
#[test]
fn an_evening_kept_in_libreoffice_is_settled() {
    let calc = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/libreoffice");
    for (knights, results) in [("xlsx", "ods"), ("ods", "xlsx"), ("ods", "csv")] {
        let evening = format!("knights.{knights} --draw draw.csv --so-far results.{results}");
        let answer = json(&calc, &format!("odds {evening} --bets bets.xlsx"));
        assert_eq!(answer["run"]["knights"][0]["name"], "Sir Étienne de Brévannes");
        assert_eq!(answer["run"]["knights"][0]["attacks"], 1.5);
        assert_eq!(answer["run"]["bookmaker"]["bets"]["profit_gp"], 6.67);
        assert!(!printed(&calc, &format!("tournament {evening} --runs 10")).contains("good to"));
    }
}

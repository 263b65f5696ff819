//! `balance` on stated events and on other formats.

use std::fs;

use tempfile::TempDir;

use super::{find, folder, number, rows, sword};
use crate::common::{printed, tiltyard};

const KNIGHTS: &str = "name,level,thac0,ac,dex\nAda,5,10,2,3\nBran,5,12,1,\n";
/// One throw each. A knight hits on `8 + dex` faces of a d20, so it is a sword match of one swing.
const DARTS: &str = r#"
[events.darts]
rounds = 1
rolls = { dart = "d20" }
fields = { dex = 0 }
results = [{ when = "dart + dex > 12", score = 1, say = "hits the board" }]
"#;

fn desk(rules: &str) -> TempDir {
    let folder = folder(KNIGHTS);
    fs::write(folder.path().join("own.toml"), format!("base = \"planchet\"\n{rules}")).unwrap();
    folder
}

#[test]
fn a_custom_field_is_weighed_solved_for_and_handicapped_like_any_other() {
    let desk = desk(DARTS);
    let ask = |question: &str| {
        rows(desk.path(), &format!("{question} knights.csv --rules own.toml --event darts --runs 50k"))
    };
    let worth = ask("worth");
    assert!(worth.iter().all(|row| row["field"] == "dex"));
    let step = find(&worth, &[("knight", "Ada"), ("step", "better")]).unwrap();
    let error = (number(step, "high") - number(step, "difference")) / 1.96;
    assert!(
        (number(step, "difference") - (sword([12, 8], 1) - sword([11, 8], 1))).abs() < 4.5 * error,
        "{step}"
    );
    let handicaps = ask("handicap");
    assert!(
        handicaps[0]["field"] == "darts.dex" && handicaps[0]["value"] == handicaps[1]["value"],
        "{handicaps:?}"
    );
    let solved = ask("solve tournament --vary Bran.dex");
    assert_eq!(solved.iter().find(|row| row["nearest"] == true).unwrap()["Bran.dex"], 3);
    let output = tiltyard(desk.path(), "sweep match darts --rules own.toml --vary a.level=1..3 --runs 10");
    assert!(String::from_utf8(output.stderr).unwrap().contains("the rules of the darts never read it"));
}

#[test]
fn a_stated_joust_is_set_beside_the_standard_one() {
    let desk = desk(&DARTS.replace("darts", "joust"));
    let command = "compare knights.csv --against own.toml --event joust --runs 50k";
    let compared = rows(desk.path(), command);
    let win = find(&compared, &[("knight", "Ada"), ("outcome", "win")]).unwrap();
    assert!((number(win, "after") - sword([11, 8], 1)).abs() < 4.5 * (0.25_f64 / 50_000.0).sqrt(), "{win}");
    let page = printed(desk.path(), &format!("balance {command}"));
    assert!(
        page.starts_with("What changes with other rules for the joust")
            && page.contains("How the joust plays"),
        "{page}"
    );
}

#[test]
fn a_champion_by_points_is_audited_and_a_long_stated_event_is_mended() {
    let desk = desk(&format!(
        "[champion]\npoints = [1]\n{}",
        DARTS.replace("rounds = 1", "rounds = 100\nbest_of = 3")
    ));
    fs::write(desk.path().join("knights.csv"), "name,level,ac,dex\nAda,5,2,0\nBran,5,2,0\n").unwrap();
    let audit = rows(desk.path(), "audit knights.csv --rules own.toml --runs 4000");
    let figure = |name| {
        number(find(&audit, &[("kind", "figure"), ("event", "all"), ("name", name)]).unwrap(), "value")
    };
    // Two equals are level when each wins two of the four events, which is 6 ways in 16.
    assert!((figure("ties") - 0.375).abs() < 4.5 * (0.25_f64 / 4000.0).sqrt());
    fs::write(desk.path().join("knights.csv"), "name,level,ac\nAda,5,2\nBran,5,2\nCai,5,2\nDara,5,2\n")
        .unwrap();
    let mended =
        rows(desk.path(), "mend knights.csv --rules own.toml --event darts --runs 500 --out new.toml");
    assert_eq!(find(&mended, &[("name", "slow")]).unwrap()["fate"], "cleared");
    let after = rows(desk.path(), "audit knights.csv --rules new.toml --event darts --runs 500");
    assert!(number(find(&after, &[("name", "dice")]).unwrap(), "value") <= 450.0);
}

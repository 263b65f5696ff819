//! The printed report.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use polars_io::prelude::{ParquetReader, SerReader};
use tempfile::TempDir;

use crate::common::{json, printed, refusal, tiltyard};
use crate::pdf;

const MARKUP: &str = "#pagebreak() *x* $y$";

/// A folder with a roster for both games in it.
fn desk() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let roster = format!(
        "name,level,ac,birth,fc,honour\nSir Léon,9,0,noble,5,6\n{MARKUP},7,2,king,4,5\nOdo,8,3,common,3,7\n\
         Maud,8,1,knight,2,4\nPiers,6,1,knight,3,3\n"
    );
    fs::write(folder.path().join("knights.csv"), roster).unwrap();
    folder
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

/// Each knight's estimate of one outcome, in per cent.
fn percentages(parquet: &Path, event: &str, outcome: &str) -> BTreeMap<String, f64> {
    let table = ParquetReader::new(fs::File::open(parquet).unwrap()).finish().unwrap();
    let text = |name: &str, row| table.column(name).unwrap().str().unwrap().get(row).unwrap().to_owned();
    let estimate = |row| table.column("estimate").unwrap().f64().unwrap().get(row).unwrap();
    let rows =
        (0..table.height()).filter(|&row| text("event", row) == event && text("outcome", row) == outcome);
    rows.map(|row| (text("knight", row), 100.0 * estimate(row))).collect()
}

/// Asserts that a line of a table in `text` begins with each knight and his figures for `outcomes`.
fn assert_tabled(text: &str, parquet: &Path, outcomes: &[(&str, &str)]) {
    let columns: Vec<_> =
        outcomes.iter().map(|(event, outcome)| percentages(parquet, event, outcome)).collect();
    assert_eq!(columns[0].len(), 5);
    for knight in columns[0].keys() {
        let agrees = |line: &str| {
            line.split(' ').zip(&columns).all(|(shown, column)| {
                let Some(digits) = shown.strip_suffix('%') else { return false };
                let last_digit = if digits.contains('.') { 0.1 } else { 1.0 };
                digits
                    .parse()
                    .is_ok_and(|shown: f64| (shown - column[knight]).abs() <= last_digit / 2.0 + 1e-9)
            })
        };
        assert!(text.split(&format!("{knight} ")).skip(1).any(agrees), "{knight} {columns:?} in {text}");
    }
}

#[test]
fn the_pdf_has_the_figures_of_its_parquet_and_the_rules_as_changed() {
    let desk = desk();
    let command = "report knights.csv --rules planchet --set sword.swings=5 --runs 4000";
    let said = printed(desk.path(), command);
    let folder = desk.path().join("reports/latest");
    let pages = pdf::pages(&folder.join("report.pdf"));
    let text = pages.join(" ");

    let parquet = folder.join("tournament.parquet");
    assert_tabled(&text, &parquet, &["semifinal", "final", "win"].map(|outcome| ("sword", outcome)));
    assert_tabled(&text, &parquet, &["final", "win"].map(|outcome| ("joust", outcome)));
    assert!(text.contains("★ sword.swings 5 usually 10"));
    assert!(text.contains(&format!("tiltyard {command} --seed 1278")));
    assert!(pages[0].contains("Sir Léon") && said.contains("Sir Léon") && said.contains("report.pdf"));
    assert!(pages[1].contains(&format!("Page 2 of {}", pages.len())));

    let files = files(&folder);
    assert_eq!(files.keys().filter(|name| name.starts_with("page-")).count(), pages.len());
    assert!(
        ["odds-sword.png", "lookup-joust.png", "lookup-joust.parquet"]
            .iter()
            .all(|name| files.contains_key(*name))
    );
    let has = |mark: &[u8]| files["report.pdf"].windows(mark.len()).any(|bytes| bytes == mark);
    assert!(has(b"/Outlines") && has(b"/FontFile") && !has(b"/Subtype/Image") && !has(b"/Subtype /Image"));
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let desk = desk();
    for (out, threads) in [("one", 1), ("three", 3)] {
        printed(
            desk.path(),
            &format!("report knights.csv --rules vionhous --runs 5000 --out {out} --threads {threads}"),
        );
    }
    let folder = desk.path().join("one");
    assert!(files(&folder) == files(&desk.path().join("three")));
    let outcomes = [("all", "win"), ("all", "injured"), ("melee", "captured")];
    assert_tabled(
        &pdf::pages(&folder.join("report.pdf")).join(" "),
        &folder.join("tournament.parquet"),
        &outcomes,
    );
}

#[test]
fn the_players_get_the_prices_and_nothing_that_an_earlier_report_left() {
    let desk = desk();
    let (folder, field) = (desk.path().join("out"), "knights.csv --rules planchet --runs 2000 --margin 20%");
    printed(desk.path(), "report --runs 100 --out out");
    assert!(
        ["planchet", "vionhous"].iter().all(|game| folder.join(game).join("tournament.parquet").exists())
    );
    fs::write(folder.join("page-99.png"), "the game master's own").unwrap();
    printed(
        desk.path(),
        &format!("report {field} --players --out out --paper letter --title 'Spring *Lists*'"),
    );

    let pages = pdf::pages(&folder.join("report.pdf"));
    let mut expected = vec![".tiltyard-report".to_owned(), "board.png".to_owned()];
    expected.extend((1..=pages.len()).chain([99]).map(|page| format!("page-{page:02}.png")));
    expected.push("report.pdf".to_owned());
    assert_eq!(files(&folder).into_keys().collect::<Vec<_>>(), expected);
    assert_eq!(pdf::size(&folder.join("report.pdf")), (612.0, 792.0));

    let text = pages.join(" ");
    assert!(text.contains("Spring *Lists*"));
    let has_decimal = text.as_bytes().windows(3).any(|three| three[1] == b'.' && three[2].is_ascii_digit());
    assert!(
        !has_decimal && ["%", "chance", "THAC0", "seed"].iter().all(|word| !text.contains(word)),
        "{text}"
    );
    let board = json(desk.path(), &format!("odds {field} --market win"));
    for offer in board["rows"].as_array().unwrap() {
        let line =
            format!("{} {}", offer["selection"].as_str().unwrap(), offer["fractional"].as_str().unwrap());
        assert!(text.contains(&line), "{line} in {text}");
    }
}

#[test]
fn a_roster_with_no_hit_points_and_unknown_letters_gets_a_report_and_warnings() {
    let desk = tempfile::tempdir().unwrap();
    fs::write(desk.path().join("two.csv"), "name,thac0,ac\n武田,10,2\nИван,12,0\n").unwrap();
    let output = tiltyard(desk.path(), "report two.csv --runs 100 --out out");
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    assert!(
        warnings.contains("lack 武 田, ")
            && warnings.contains("--font")
            && warnings.contains("melee is left out")
    );
    let text = pdf::pages(&desk.path().join("out/report.pdf")).join(" ");
    assert!(text.contains("Иван") && text.contains("The joust") && !text.contains("The melee"));
}

#[test]
fn bad_fonts_and_folders_are_refused_before_any_work() {
    let desk = desk();
    assert!(refusal(desk.path(), "report --font knights.csv").contains("is not a font"));
    assert!(refusal(desk.path(), "report --out knights.csv").contains("give --out a folder"));
    assert!(refusal(desk.path(), "report --out spring.pdf").contains("give --out a folder"));
    assert!(refusal(desk.path(), "report --paper a5").contains("a4"));
    assert_eq!(files(desk.path()).len(), 1);
}

#[test]
fn the_draw_and_the_results_so_far_are_shown() {
    let desk = desk();
    let results = "event,a,b,winner\nsword,Maud,Piers,Piers\nsword,Sir Léon,Piers,Piers\n";
    fs::write(desk.path().join("results.csv"), results).unwrap();
    printed(
        desk.path(),
        "report knights.csv --rules planchet --set draw=seeded --so-far results.csv --runs 1000 --out out",
    );
    let text = pdf::pages(&desk.path().join("out/report.pdf")).join(" ");
    let first_round = format!("Quarter-finals Sir Léon bye Maud Piers {MARKUP} bye Odo bye");
    let later = format!("Semifinals Sir Léon Piers {MARKUP} Odo The final Piers Winner");
    assert!(text.contains("The standings") && text.contains(&format!("{first_round} {later}")), "{text}");
    assert!(text.contains("Group 1") && text.contains("Sir Léon 100% 0% 0% –"), "{text}");
}

#[test]
fn a_report_keeps_what_the_user_made_and_changes_nothing_if_it_fails() {
    let desk = desk();
    let (folder, command) =
        (desk.path().join("out"), "report knights.csv --rules vionhous --runs 100 --players --out out");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("report.pdf"), "my own").unwrap();
    printed(desk.path(), command);
    printed(desk.path(), &format!("{command} --seed 2"));
    let before = files(&folder);
    assert_eq!(before.keys().filter(|name| name.contains(".old")).count(), 1);
    assert_eq!(before["report.old.pdf"], b"my own");

    // The last of its files cannot be written.
    fs::create_dir(folder.join("audit.parquet")).unwrap();
    assert!(refusal(desk.path(), &command.replace("--players", "")).contains("audit.parquet"));
    fs::remove_dir(folder.join("audit.parquet")).unwrap();
    assert!(files(&folder) == before);
}

#[test]
fn a_market_that_cannot_be_priced_does_not_stop_the_report() {
    let desk = tempfile::tempdir().unwrap();
    fs::write(desk.path().join("two.csv"), "name,level,ac\nOdo,2,5\nHob,2,5\n").unwrap();
    let flags = "two.csv --runs 1000 --market win --margin 100%";
    assert!(refusal(desk.path(), &format!("odds {flags}")).contains("cannot price"));
    let output = tiltyard(desk.path(), &format!("report {flags} --players --out out"));
    assert!(
        output.status.success()
            && String::from_utf8(output.stderr).unwrap().contains("warning: cannot price")
    );
    assert!(pdf::pages(&desk.path().join("out/report.pdf")).join(" ").contains("Left off the board"));
}

#[test]
fn with_a_draw_the_first_page_gives_a_knight_one_chance_and_the_audit_says_what_it_ignores() {
    let desk = tempfile::tempdir().unwrap();
    let roster = "name,thac0,ac,events,player\nGiant,4,0,sword,\nAda,7,2,sword,\nBran,13,2,sword,\nCai,13,2,sword,Mike\n";
    fs::write(desk.path().join("knights.csv"), roster).unwrap();
    printed(desk.path(), "draw knights.csv --event sword --seed 1 --out draw.csv");
    printed(desk.path(), "report knights.csv --draw draw.csv --runs 4000 --out drawn");
    let pages = pdf::pages(&desk.path().join("drawn/report.pdf"));
    let text = pages.join(" ");
    assert!(
        !pages[0].contains("in a field of 4")
            && text.contains("Sword, before any draw or result. Giant wins"),
        "{text}"
    );
    assert!(
        pages[0].contains("Cai Mike") && text.contains("Match cards") && text.contains("Cai Mike needs 1"),
        "{text}"
    );

    // With no draw, the audit quotes the report's own odds, though it plays fewer tournaments.
    printed(desk.path(), "report knights.csv --runs 30k --out undrawn");
    let text = pdf::pages(&desk.path().join("undrawn/report.pdf")).join(" ");
    let chance = percentages(&desk.path().join("undrawn/tournament.parquet"), "sword", "win")["Giant"];
    let audit = ParquetReader::new(fs::File::open(desk.path().join("undrawn/audit.parquet")).unwrap())
        .finish()
        .unwrap();
    assert_eq!(audit.column("value").unwrap().f64().unwrap().get(0).map(|own| 100.0 * own), Some(chance));
    assert!(
        text.contains("Sheets to write on")
            && text.contains("Pocket tables")
            && !text.contains("Match cards")
    );
}

#[test]
fn a_stated_event_has_its_rules_in_words_its_table_its_purses_and_a_part_in_the_championship() {
    let desk = desk();
    let rules = r#"base = "planchet"
        champion.points = [3, 1]
        [events.long_bow]
        format = "round_robin"
        prizes = [100, 20]
        rounds = 2
        rolls = { arrow = "d20" }
        results = [{ when = "arrow + level >= foe.level + 10", score = 2, say = "hits the *gold*" }]"#;
    fs::write(desk.path().join("own.toml"), rules).unwrap();
    printed(desk.path(), "report knights.csv --rules own.toml --runs 2000 --out out");
    let text = pdf::pages(&desk.path().join("out/report.pdf")).join(" ");
    for words in [
        "arrow + level is at least his foe's level + 10 scores 2 hits the *gold*",
        "The prizes, from first place down, are 100 and 20 gp.",
        "the points are 3 and 1.",
        "All against all",
    ] {
        assert!(text.contains(words), "{words} in {text}");
    }
    let outcomes = [("long_bow", "third"), ("long_bow", "second")];
    assert_tabled(&text, &desk.path().join("out/tournament.parquet"), &outcomes);
    assert!(desk.path().join("out/odds-long-bow.png").exists());
}

#[test]
fn a_blank_bracket_says_who_fills_each_line_that_starts_afresh() {
    let desk = tempfile::tempdir().unwrap();
    let knights: String = (1..=8).map(|number| format!("K{number},12,2\n")).collect();
    fs::write(desk.path().join("knights.csv"), format!("name,thac0,ac\n{knights}")).unwrap();
    printed(desk.path(), "report knights.csv --set sword.format=double_elimination --runs 200 --out out");
    let text = pdf::pages(&desk.path().join("out/report.pdf")).join(" ");
    // The upper semifinals are matches 5 and 6, and their losers drop in reverse order.
    let losers = text.split("loser of match ").skip(1).map(|rest| &rest[..1]);
    assert_eq!(losers.collect::<String>(), "1234657");
    assert!(text.contains("1st in group 1 2nd in group 2 1st in group 2 2nd in group 1"), "{text}");
}

#[test]
fn a_players_knight_has_a_card_for_his_next_match_though_it_is_in_a_later_round() {
    let desk = tempfile::tempdir().unwrap();
    // Of five seeds, the fourth meets the fifth, and the second and the third have byes and then meet.
    let roster = "name,thac0,ac,events,player\nAda,9,2,sword,\nBran,9,2,sword,Mike\nCai,9,2,sword,\n\
                  Dara,9,2,sword,\nEwan,9,2,sword,\n";
    fs::write(desk.path().join("knights.csv"), roster).unwrap();
    printed(desk.path(), "report knights.csv --set draw=seeded --set sword.best_of=3 --runs 200 --out out");
    let text = pdf::pages(&desk.path().join("out/report.pdf")).join(" ");
    assert!(text.contains("Semifinals Best of 3. Bran Mike needs 7 50% Cai needs 7 50%"), "{text}");
}

#[test]
fn a_knight_who_is_injured_already_is_not_said_to_be_at_risk() {
    let desk = desk();
    fs::write(
        desk.path().join("results.csv"),
        "event,a,b,winner\njoust,Piers,Odo,Odo\njoust,Piers,,injured\n",
    )
    .unwrap();
    printed(desk.path(), "report knights.csv --rules vionhous --so-far results.csv --runs 1000 --out out");
    let pages = pdf::pages(&desk.path().join("out/report.pdf"));
    assert!(!pages[0].contains("Piers runs") && pages.join(" ").contains("Piers has withdrawn"), "{pages:?}");
}

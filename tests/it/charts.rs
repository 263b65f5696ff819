//! `--chart` and the `chart` command.

use std::fs;
use std::path::Path;

use crate::common::{printed, refusal, tiltyard};

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_saved_result_and_its_parts_draw_the_same_chart_as_the_sweep() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sweep =
        "sweep match joust --vary a.thac0=8..12 --vary b.ac=0..3 --vary a.birth=common,king --runs 1000";
    printed(folder, &format!("{sweep} --out all.json --chart first.svg"));
    printed(folder, &format!("{sweep} --shard 1/2 --out one.json"));
    printed(folder, &format!("{sweep} --shard 2/2 --out two.json"));
    printed(folder, "chart all.json --chart again.svg");
    printed(folder, "chart two.json one.json --chart joined.svg");
    printed(folder, "chart two.json --chart half.svg");

    let first = read(folder, "first.svg");
    assert!(first.contains("How often A wins the joust") && first.contains("birth: king"));
    assert!(first == read(folder, "again.svg") && first == read(folder, "joined.svg"));
    assert!(read(folder, "half.svg").contains("This is part 2 of 2: 20 of its 40 cells"));
}

#[test]
fn a_chart_shows_the_figures_of_the_part_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    printed(folder, "tournament --runs 1000 --out odds.json");
    printed(folder, "chart odds.json --event joust --outcome final --knight 'sir darwin' --chart one.svg");

    let saved: serde_json::Value = serde_json::from_str(&read(folder, "odds.json")).unwrap();
    let wanted = |row: &&serde_json::Value| {
        row["event"] == "joust" && row["outcome"] == "final" && row["knight"] == "Sir Darwin"
    };
    let chance = saved["rows"].as_array().unwrap().iter().find(wanted).unwrap()["estimate"].as_f64().unwrap();
    let svg = read(folder, "one.svg");
    assert!(svg.contains(&format!("\n{}%\n", (100.0 * chance).round())), "{chance}");
    assert!(svg.contains("Joust: reaches the final") && !svg.contains("Sir Odo"));

    printed(folder, "chart odds.json");
    assert!(fs::read(folder.join("odds.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    printed(folder, "tournament --event sword --runs 100 --out odds.json");
    assert!(refusal(folder, "chart odds.json --chart odds.jpg").contains(".png or .svg"));
    assert!(refusal(folder, "chart odds.json --event joust").contains("use sword"));
    assert!(refusal(folder, "chart odds.json --knight 'Sir Darwen'").contains("did you mean `Sir Darwin`?"));
    assert!(refusal(folder, "chart absent.json").contains("absent.json"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_saved_result_is_drawn_with_the_warning_of_letters_that_the_font_lacks() {
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), "match sword name=武 --runs 10 --out result.json");
    let told = tiltyard(folder.path(), "chart result.json").stderr;
    assert!(String::from_utf8(told).unwrap().contains("font lacks 武,"));
}

#[test]
fn a_sweeps_chart_names_what_was_fixed_and_draws_exact_values() {
    let folder = tempfile::tempdir().unwrap();
    // Two runs can only estimate 0, a half or 1. With one swing each, needs of 6 and 11 give A 75% exactly.
    let sweep = "sweep match sword thac0=8,ac=0 thac0=11,ac=2 --set sword.swings=1 --runs 2";
    printed(folder.path(), &format!("{sweep} --vary a.thac0=8,13 --vary b.ac=2,3 --chart map.svg"));
    let text = read(folder.path(), "map.svg");
    let words: Vec<&str> = text.lines().filter(|line| !line.starts_with('<')).collect();
    assert!(words.contains(&"75.0") || words.contains(&"75"), "{words:?}");
    for fixed in ["AC 0", "THAC0 11", "(sword.swings=1)", "Every chance is exact"] {
        assert!(words.join(" ").contains(fixed), "{fixed} in {words:?}");
    }
    assert!(["(THAC0 8", ", THAC0 8"].iter().all(|varied| !words.join(" ").contains(varied)));
}

#[test]
#[cfg(feature = "pdf")]
fn a_chart_can_be_a_pdf_with_a_page_for_each_table() {
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), "tournament --event sword --runs 100 --chart odds.pdf");
    printed(folder.path(), "odds table sword --chart pocket.PDF");
    let pages = |name: &str| crate::pdf::pages(&folder.path().join(name)).len();
    assert_eq!([pages("odds.pdf"), pages("pocket.PDF")], [1, 2]);
}

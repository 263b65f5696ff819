//! `tiltyard balance`.

mod handicap;
mod mend;
mod no_effect;
mod stated;

use std::path::Path;

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::common::{json, printed, refusal};

const TWO: &str = "name,thac0,ac,hp\nAda,10,2,20\nBran,12,1,20\n";

fn folder(roster: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("knights.csv"), roster).unwrap();
    folder
}

fn rows(folder: &Path, arguments: &str) -> Vec<Json> {
    json(folder, &format!("balance {arguments}"))["rows"].as_array().unwrap().clone()
}

fn sample_rows(arguments: &str) -> Vec<Json> {
    rows(Path::new("."), arguments)
}

fn find<'a>(rows: &'a [Json], fields: &[(&str, &str)]) -> Option<&'a Json> {
    rows.iter().find(|row| fields.iter().all(|&(key, value)| row[key] == value))
}

fn number(row: &Json, key: &str) -> f64 {
    row[key].as_f64().unwrap_or_else(|| panic!("no {key} in {row}"))
}

/// A's chance in the sword when each hits on so many faces of a d20, by the binomial law.
fn sword(faces: [u32; 2], swings: i32) -> f64 {
    let [a, b] = faces.map(|faces| f64::from(faces) / 20.0);
    let flags = |hits: f64, k: i32| {
        let ways: f64 = (0..k).map(|i| f64::from(swings - i) / f64::from(i + 1)).product();
        ways * hits.powi(k) * (1.0 - hits).powi(swings - k)
    };
    let tie_break = a * (1.0 - b) / (a * (1.0 - b) + b * (1.0 - a));
    (0..=swings)
        .map(|k| flags(a, k) * ((0..k).map(|j| flags(b, j)).sum::<f64>() + flags(b, k) * tie_break))
        .sum()
}

mod audit {
    use super::*;

    /// Vionhous's flaws are in its rules, so two knights show them as well as twelve.
    const PAIR: &str = "name,fc\nAda,3\nBran,5\n";

    fn finding(roster: Option<&str>, arguments: &str, flaw: &str) -> Option<Json> {
        let (folder, file) = (folder(roster.unwrap_or_default()), roster.map_or("", |_| "knights.csv"));
        let rows = rows(folder.path(), &format!("audit {file} {arguments} --runs 200"));
        find(&rows, &[("kind", "finding"), ("name", flaw)]).cloned()
    }

    /// The flaw is told in these words, and is gone both with the change that was tried and with `cure`.
    fn found_and_cured(roster: Option<&str>, event: &str, flaw: &str, words: &str, cure: &str) -> Json {
        let found = finding(roster, &format!("--event {event}"), flaw).unwrap();
        assert!(found["text"].as_str().unwrap().starts_with(words), "{found}");
        assert_eq!(found["cures"], true);
        for change in [found["change"].as_str().unwrap(), cure] {
            assert_eq!(finding(roster, &format!("--event {event} --set {change}"), flaw), None, "{change}");
        }
        found
    }

    #[test]
    fn a_weak_challenger_wins_duels_until_they_go_to_a_knockout() {
        let words = "A challenger of Fighting Capacity 4 who chooses well wins over 99% of duels, even against 20; \
                     one of Fighting Capacity 1 still wins 58%.";
        let found = found_and_cured(Some(PAIR), "duel", "weak_challenger", words, "duel.terms=knockout");
        assert!(found["rulings"].as_str().unwrap().contains("duel.choices"), "{found}");
    }

    #[test]
    fn an_optimal_joust_is_foregone_until_strong_knights_can_fall() {
        let words = "Between two knights of Fighting Capacity 8 who both joust optimally, the challenger always wins.";
        found_and_cured(Some(PAIR), "joust", "foregone_joust", words, "saddle_target=16");
    }

    #[test]
    fn ties_favour_the_challenger_until_they_go_by_lots() {
        let words =
            "Ties go to the challenger, so he wins 62% of jousts between two knights of Fighting Capacity 4";
        let found = found_and_cured(Some(PAIR), "joust", "uneven_ties", words, "ties=lots");
        assert!((number(&found, "after") - 0.5).abs() < 1e-12);
        let turned = finding(Some(PAIR), "--event joust --set ties=challenged", "uneven_ties").unwrap();
        assert!(turned["text"].as_str().unwrap().contains("challenged knight, so he wins 62%"));
    }

    #[test]
    fn needing_eleven_rules_out_unhorsing_until_the_margin_shrinks() {
        let words = "A knight who needs 11 or more cannot unhorse his opponent";
        found_and_cured(None, "joust", "no_unhorsing", words, "joust.unhorse_margin=5");
        // Ada needs 9 and Bran 10: only Ada can beat her number by 11.
        let found =
            finding(Some(TWO), "--event joust --set joust.unhorse_margin=11", "no_unhorsing").unwrap();
        assert!(found["text"].as_str().unwrap().starts_with("A knight who needs 10 or more"));
        assert_eq!(found["value"], 0.5);
    }

    #[test]
    fn the_worked_example_clears_the_findings_about_the_challenger() {
        let rows = sample_rows("audit --rules docs/examples/fair.toml --runs 200");
        for flaw in ["weak_challenger", "foregone_joust", "uneven_ties", "uneven_duel"] {
            assert_eq!(find(&rows, &[("name", flaw)]), None);
        }
    }

    #[test]
    fn three_equals_give_the_figures_that_arithmetic_does() {
        let folder = folder("name,thac0,ac\nAda,11,0\nBran,11,0\nCai,11,0\n");
        let rows = rows(folder.path(), "audit knights.csv --event sword --runs 100k");
        let near = |name: &str, expected: f64, within: f64| {
            let value = number(find(&rows, &[("kind", "figure"), ("name", name)]).unwrap(), "value");
            assert!((value - expected).abs() <= within, "{name}: {value} against {expected}");
        };
        // Ten even swings each are level with chance C(20, 10) / 2^20, and a tie-break takes four dice on average.
        let (level, errors) = (184_756.0 / 1_048_576.0, 4.5 * (0.25_f64 / 100_000.0).sqrt());
        near("skill", 0.0, 1e-12);
        near("favourite", 1.0 / 3.0, errors);
        near("contenders", 3.0, 0.001);
        near("ties", level, errors);
        near("with_bye", 0.5, errors);
        near("without_bye", 0.25, errors);
        // The spread is under 3 dice, and one run in 50 is rolled die by die.
        near("dice", 2.0 * (20.0 + 4.0 * level), 4.5 * 3.0 / 2000_f64.sqrt());
        assert_eq!(find(&rows, &[("kind", "finding")]).unwrap()["name"], "bye");
    }

    #[test]
    fn rulings_are_ranked_by_how_far_they_move_the_odds() {
        // Ada needs 1 and Bran 2: only a natural 1 makes them equals.
        let folder = folder("name,thac0,ac,attacks\nAda,1,0,1\nBran,2,0,1\n");
        let rows = rows(folder.path(), "audit knights.csv --event sword --runs 20k");
        let rulings: Vec<_> = rows.iter().filter(|row| row["kind"] == "ruling").collect();
        assert_eq!((&rulings[0]["name"], &rulings[0]["changed"]), (&"natural_rolls".into(), &true.into()));
        let moved = (number(rulings[0], "after") - number(rulings[0], "value")).abs();
        assert!((moved - (sword([20, 19], 10) - 0.5)).abs() < 4.5 * (0.25_f64 / 2500.0).sqrt());
        assert!(rulings[1..].iter().all(|row| row["changed"] == false));
    }
}

mod compare {
    use super::*;

    #[test]
    fn rules_against_themselves_show_no_change() {
        for game in ["planchet", "vionhous"] {
            let rows = sample_rows(&format!("compare --against {game} --runs 2000"));
            assert!(rows.len() > 150);
            for row in &rows {
                assert_eq!(row["before"], row["after"]);
                assert_eq!(["difference", "low", "high"].map(|key| number(row, key)), [0.0; 3]);
                assert_eq!(row["changed"], false);
            }
        }
    }

    #[test]
    fn intervals_cover_the_exact_difference_at_the_stated_rate() {
        const SEEDS: u32 = 200;
        let (folder, exact) = (folder(TWO), sword([12, 11], 3) - sword([12, 11], 10));
        let covers = |seed: &u32| {
            let command =
                format!("compare knights.csv --event sword --with sword.swings=3 --runs 4000 --seed {seed}");
            let row = &rows(folder.path(), &command)[0];
            (number(row, "low")..=number(row, "high")).contains(&exact)
        };
        // 190 are expected, give or take 3.1.
        let covered = (0..SEEDS).filter(covers).count();
        assert!((180..=198).contains(&covered), "{covered} of {SEEDS}");
    }

    #[test]
    fn differences_agree_with_a_solved_bracket_and_common_dice_help() {
        let rows = sample_rows("compare --event sword --set draw=seeded --with sword.swings=20 --runs 50k");
        for row in rows.iter().filter(|row| number(row, "before") > 0.01) {
            let error = (number(row, "high") - number(row, "difference")) / 1.96;
            assert!((number(row, "difference") - number(row, "exact")).abs() < 4.5 * error, "{row}");
            assert!(number(row, "gain") > 1.5, "{row}");
        }
    }

    #[test]
    fn common_dice_play_the_same_game_as_any_others() {
        for (game, change) in [("planchet", "melee.yield_at=0.5"), ("vionhous", "ties=lots")] {
            let paired = sample_rows(&format!("compare --rules {game} --with {change} --runs 20k"));
            let plain = json(Path::new("."), &format!("tournament --rules {game} --set {change} --runs 20k"));
            for (paired, plain) in paired.iter().zip(plain["rows"].as_array().unwrap()) {
                let error = (number(plain, "high") - number(plain, "low")) / 2.0 / 1.96 * 2_f64.sqrt();
                assert!(
                    (number(paired, "after") - number(plain, "estimate")).abs() <= 4.5 * error,
                    "{paired}"
                );
            }
        }
    }

    #[test]
    fn noise_is_not_called_a_change() {
        // Among equals the draw changes who wins each tournament, and nobody's chance.
        let equals: String = (0..16).map(|knight| format!("K{knight},11,0\n")).collect();
        let folder = folder(&format!("name,thac0,ac\n{equals}"));
        let (mut outside, mut alarms) = (0, 0);
        for seed in 0..20 {
            let command =
                format!("compare knights.csv --event sword --with draw=seeded --runs 2000 --seed {seed}");
            let rows = rows(folder.path(), &command);
            outside += rows.iter().filter(|row| number(row, "low") * number(row, "high") > 0.0).count();
            alarms += usize::from(rows.iter().any(|row| row["changed"] == true));
        }
        // Of 960 rows about 48 miss zero, but only about one comparison in 20 may raise an alarm.
        assert!(outside > 20 && alarms <= 4, "{outside}, {alarms}");
    }

    #[test]
    fn threads_change_nothing() {
        let [one, three] =
            [1, 3].map(|n| sample_rows(&format!("compare --with joust.passes=5 --runs 5000 --threads {n}")));
        assert_eq!(one, three);
    }

    #[test]
    fn bad_input_is_refused() {
        let here = Path::new(".");
        assert!(refusal(here, "balance compare --rules planchet --against vionhous").contains("one game"));
        assert!(refusal(here, "balance compare --with sword.swing=5").contains("sword.swings"));
        let folder = folder(TWO);
        std::fs::write(folder.path().join("house.json"), "base = \"planchet\"").unwrap();
        assert!(
            refusal(folder.path(), "balance compare --against house.json --out house.json")
                .contains("house.json")
        );
    }
}

mod worth {
    use super::*;

    #[test]
    fn each_step_is_worth_what_arithmetic_says() {
        let rows = rows(folder(TWO).path(), "worth knights.csv --event sword --runs 100k");
        let cases = [
            ("thac0", "better", [13, 11]),
            ("thac0", "worse", [11, 11]),
            ("ac", "better", [12, 10]),
            ("attacks", "better", [13, 11]),
        ];
        for (field, step, faces) in cases {
            let row = find(&rows, &[("knight", "Ada"), ("field", field), ("step", step)]).unwrap();
            let error = (number(row, "high") - number(row, "difference")) / 1.96;
            assert!(
                (number(row, "difference") - (sword(faces, 10) - sword([12, 11], 10))).abs() < 4.5 * error,
                "{row}"
            );
        }
        assert_eq!(find(&rows, &[("field", "attacks"), ("step", "worse")]), None);
    }

    #[test]
    fn a_kings_birth_is_worth_its_bonus() {
        for (set, points) in [("", "3 points"), ("--set joust.birth_bonus.king=1", "1 point")] {
            let page = printed(folder(TWO).path(), &format!("balance worth knights.csv --runs 1000 {set}"));
            assert!(
                page.contains(&format!("A king's birth is worth {points} of THAC0 in the joust.")),
                "{page}"
            );
        }
    }

    #[test]
    fn no_rate_is_given_for_a_field_that_does_nothing() {
        // Every hit fells, so five hit points more or less are worth nothing.
        let folder = folder("name,thac0,ac,hp,damage\nAda,10,2,10,1d4+50\nBran,12,2,10,1d4+50\n");
        let worth = json(folder.path(), "balance worth knights.csv --event melee --runs 50k");
        let rates = worth["run"]["exchange_rates"].as_array().unwrap();
        let rated = |what: &str| rates.iter().any(|rate| rate["what"].as_str().unwrap().contains(what));
        assert!(rated("AC") && !rated("hit points"), "{rates:?}");
    }

    #[test]
    fn a_step_for_the_better_that_does_harm_is_marked_and_explained() {
        // With a point more honour than his equal, he is challenged, and ties go to the challenger.
        let folder = folder("name,fc\nAda,4\nBran,4\n");
        let page = printed(folder.path(), "balance worth knights.csv --event joust --runs 5000")
            .replace("\n  ", " ");
        assert!(page.lines().any(|line| line.starts_with("Ada") && line.ends_with('†')), "{page}");
        assert!(page.contains("† For Ada and Bran") && page.contains("more who challenge him"), "{page}");
    }

    #[test]
    fn a_step_of_fighting_capacity_leaves_a_blank_honour_alone() {
        // Level on honour, nobody may challenge, whatever his Fighting Capacity.
        let rows =
            rows(folder("name,fc\nAda,4\nBran,4\n").path(), "worth knights.csv --event joust --runs 2000");
        for row in &rows {
            assert_eq!(row["field"] == "fc", number(row, "difference") == 0.0, "{row}");
        }
        assert_eq!(rows.len(), 8);
    }
}

mod solve {
    use super::*;

    /// The nearest row, with the rows on each side of it.
    fn nearest(rows: &[Json]) -> &[Json] {
        let at = rows.iter().position(|row| row["nearest"] == true).unwrap();
        &rows[at.saturating_sub(1)..rows.len().min(at + 2)]
    }

    #[test]
    fn a_handicap_makes_a_match_even() {
        let rows = sample_rows("solve match sword thac0=15 thac0=9 --vary a.to_hit");
        for (row, (bonus, faces)) in nearest(&rows).iter().zip([(5, 13), (6, 14), (7, 15)]) {
            assert_eq!(row["a.to_hit"], bonus);
            assert!((number(row, "exact") - sword([faces, 14], 10)).abs() < 1e-12);
        }
    }

    #[test]
    fn the_swings_are_found_at_which_the_favourite_wins_so_often() {
        let command = "solve tournament knights.csv --set draw=seeded --vary rules.sword.swings --target 70%";
        let rows = rows(folder(TWO).path(), command);
        let miss = |swings: &i32| (sword([12, 11], *swings) - 0.7).abs();
        let swings = (1..=100).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        let found: Vec<_> = nearest(&rows).iter().map(|row| row["rules.sword.swings"].clone()).collect();
        assert_eq!(found, [swings - 1, swings, swings + 1]);
        assert!(rows.iter().all(|row| row["within_reach"] == true && row["knight"] == "Ada"));
    }

    #[test]
    fn a_target_out_of_reach_is_said_to_be() {
        let page = printed(Path::new("."), "balance solve match joust fc=4 fc=4 --vary a.fc --target 99%");
        assert!(page.starts_with("99% is out of reach") && page.contains("(a.fc=8)"), "{page}");
    }

    #[test]
    fn bad_goals_are_refused() {
        for (arguments, fix) in [
            ("tournament --vary rules.die", "--event"),
            ("match sword --vary a.thac0 --target 40", "25%"),
            ("match sword --vary a.damage", "list the values"),
            ("match sword --vary a.thac0 --outcome slain", "win_outright"),
            ("tournament --vary rules.sword.swings --knight Odo", "Sir Odo"),
        ] {
            let complaint = refusal(Path::new("."), &format!("balance solve {arguments}"));
            assert!(complaint.contains(fix), "{complaint}");
        }
    }
}

#[test]
#[cfg(feature = "charts")]
fn every_question_has_a_chart_and_a_table() {
    let folder = folder(TWO);
    for question in [
        "balance audit knights.csv --runs 500",
        "balance compare knights.csv --with joust.passes=5 --runs 500",
        "balance worth knights.csv --runs 500",
        "balance handicap knights.csv --runs 500",
        "balance solve match joust --vary a.thac0",
        "strategy joust fc=4 fc=6",
        "strategy duel fc=4 fc=6",
        "strategy challenge 'Sir Ivo' --event joust",
    ] {
        let table =
            printed(folder.path(), &format!("{question} --format csv --out table.csv --chart chart.svg"));
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(table.lines().count() > 2 && read("table.csv").ends_with(&table), "{question}");
        assert!(read("chart.svg").contains("</svg>"), "{question}");
    }
}

//! `draw`, `--draw`, `--so-far` and `replay --next-round`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{json, printed, refusal};

const NAMES: [&str; 6] = ["Ann", "Bors", "Cai", "Dinas", "Elin", "Fulk"];
/// Their chances to hit with a sword, from THAC0 8, 10, 11, 13, 14 and 16 against AC 0.
const HITS: [f64; 6] = [0.65, 0.55, 0.5, 0.4, 0.35, 0.25];
const PLANCHET: &str = "evening_knights.csv --rules planchet";
const VIONHOUS: &str = "evening_knights.csv --rules vionhous";
const RUNS: f64 = 100_000.0;

/// A folder with the frozen files, and `rows` as r.csv.
fn folder(rows: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen")).unwrap().flatten() {
        if file.path().is_file() {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
    }
    fs::write(folder.path().join("r.csv"), format!("event,a,b,winner\n{}\n", rows.replace(" / ", "\n")))
        .unwrap();
    folder
}

fn played(rows: &str, arguments: &str) -> Value {
    json(folder(rows).path(), &format!("tournament {arguments} --so-far r.csv --runs {RUNS}"))
}

/// One column of an outcome, knight by knight.
fn column(result: &Value, event: &str, outcome: &str, column: &str) -> Vec<f64> {
    let rows = result["rows"].as_array().unwrap().iter();
    let rows = rows.filter(|row| row["event"] == event && row["outcome"] == outcome);
    rows.map(|row| row[column].as_f64().unwrap_or(f64::NAN)).collect()
}

fn assert_near(estimates: &[f64], expected: &[f64]) {
    assert_eq!(estimates.len(), expected.len());
    for (estimate, chance) in estimates.iter().zip(expected) {
        let error = (chance * (1.0 - chance) / RUNS).abs().sqrt();
        assert!((estimate - chance).abs() <= 4.5 * error + 1e-12, "{estimates:?} against {expected:?}");
    }
}

/// Ten swings each, and then one each until just one hits.
fn beats(a: usize, b: usize) -> f64 {
    let flags = |hit: f64, flags: i32| {
        let ways: f64 = (0..flags).map(|flag| f64::from(10 - flag) / f64::from(flag + 1)).product();
        ways * hit.powi(flags) * (1.0 - hit).powi(10 - flags)
    };
    let (p, q) = (HITS[a], HITS[b]);
    let tie_break = p * (1.0 - q) / (p * (1.0 - q) + q * (1.0 - p));
    let share = |own: i32, other: i32| if own == other { tie_break } else { f64::from(own > other) };
    (0..121).map(|at| flags(p, at / 11) * flags(q, at % 11) * share(at / 11, at % 11)).sum()
}

/// Each knight's chance to come through a bracket, given as his chances to come through its two halves.
fn meet(upper: [f64; 6], lower: [f64; 6]) -> [f64; 6] {
    std::array::from_fn(|a| (0..6).map(|b| (upper[a] * lower[b] + lower[a] * upper[b]) * beats(a, b)).sum())
}

fn sure(knight: usize) -> [f64; 6] {
    std::array::from_fn(|other| f64::from(other == knight))
}

#[test]
fn repricing_a_seeded_bracket_agrees_with_arithmetic() {
    // 1 has a bye and 4 meets 5; 2 has a bye and 3 meets 6.
    let [ann, bors, cai, dinas, elin, fulk] = std::array::from_fn(sure);
    for (rows, expected) in [
        ("", meet(meet(ann, meet(dinas, elin)), meet(bors, meet(cai, fulk)))),
        ("sword,Elin,Dinas,Elin", meet(meet(ann, elin), meet(bors, meet(cai, fulk)))),
        ("sword,Elin,Dinas,Elin / sword,Ann,Elin,Elin", meet(elin, meet(bors, meet(cai, fulk)))),
        ("sword,Cai,Fulk,Fulk / all,Ann,,withdraws", meet(meet(dinas, elin), meet(bors, fulk))),
    ] {
        let result = played(rows, &format!("{PLANCHET} --event sword --set draw=seeded"));
        assert_near(&column(&result, "sword", "win", "estimate"), &expected);
        for (exact, chance) in column(&result, "sword", "win", "exact").into_iter().zip(expected) {
            assert!((exact - chance).abs() < 1e-12, "{rows}: {exact} against {chance}");
        }
    }
}

#[test]
fn with_no_draw_the_rest_of_the_bracket_is_by_lots() {
    // Fulk has won in the first round. Any of four may wait for him, and any of three have the other bye.
    let mut expected = [0.0; 6];
    for (waits, bye) in (1..5).flat_map(|waits| (1..5).map(move |bye| (waits, bye))).filter(|(a, b)| a != b) {
        let pair: Vec<_> = (1..5).filter(|knight| ![waits, bye].contains(knight)).map(sure).collect();
        let chances = meet(meet(sure(5), sure(waits)), meet(sure(bye), meet(pair[0], pair[1])));
        expected.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance / 12.0);
    }
    let result = played("sword,Ann,Fulk,Fulk", &format!("{PLANCHET} --event sword"));
    assert_near(&column(&result, "sword", "win", "estimate"), &expected);
}

#[test]
fn flags_that_nobody_wrote_down_are_those_that_fit_the_result() {
    // One pass, needing 11: no flag on 1 to 10, one on 11 to 15, and two on 16 to 20.
    let flags = [0, 0, 1, 2];
    let passes: Vec<[i32; 2]> = flags.iter().flat_map(|&a| flags.map(|b| [a, b])).collect();
    let wins: Vec<_> = passes.iter().filter(|[a, b]| a > b).collect();
    let mut expected = [0.0; 3];
    for (ab, bc) in wins.iter().flat_map(|&&ab| wins.iter().map(move |&&bc| (ab, bc))) {
        for &ca in &passes {
            let merit = |[own, other]: [i32; 2], [against, also]: [i32; 2]| {
                let points = |own, other| 3 * i32::from(own > other) + i32::from(own == other);
                [points(own, other) + points(also, against), own + also - other - against, own + also]
            };
            let merits = [merit(ab, ca), merit(bc, ab), merit(ca, bc)];
            let best: Vec<_> =
                (0..3).filter(|&knight| Some(&merits[knight]) == merits.iter().max()).collect();
            best.iter().for_each(|&knight| expected[knight] += 1.0 / (best.len() * 25 * 16) as f64);
        }
    }
    let folder = folder("joust,X,Y,X / joust,Y,Z,Y");
    fs::write(folder.path().join("three.csv"), "name,thac0,ac\nX,11,0\nY,11,0\nZ,11,0\n").unwrap();
    let rules = "--event joust --set joust.passes=1 --set joust.advance=1";
    let result = json(folder.path(), &format!("tournament three.csv {rules} --so-far r.csv --runs {RUNS}"));
    assert_near(&column(&result, "joust", "win", "estimate"), &expected);
}

#[test]
fn a_declared_challenge_is_fought_from_the_honour_so_far() {
    // Ann falls to 8 and Bors rises to 8. Only Cai's turn is left, and he has 5.
    let rows = "joust,Bors,Ann,Bors / joust,Ann,,passes / joust,Dinas,,passes / joust,Elin,,withdraws / \
                joust,Fulk,,injured / joust,Cai,Bors,challenges";
    let result = played(rows, &format!("{VIONHOUS} --event joust"));
    let alone = json(folder("").path(), "match joust fc=4 fc=5 --runs 1");
    let wins = column(&alone, "joust", "win", "exact")[0];
    let honour = column(&result, "joust", "honour", "estimate");
    assert_eq!([honour[0], honour[3], honour[4], honour[5]], [-1.0, 0.0, 0.0, 0.0]);
    assert_near(&[(honour[2] + 1.0) / 2.0, honour[1] / 2.0], &[wins, 1.0 - wins]);
    assert_eq!(column(&result, "joust", "injured", "estimate")[3..], [0.0, 0.0, 1.0]);
}

/// The knights for whom an outcome is certain, where it is impossible for all others.
fn certain(result: &Value, event: &str, outcome: &str) -> String {
    let exact = column(result, event, outcome, "exact");
    assert_eq!(exact, column(result, event, outcome, "estimate"));
    assert!(exact.iter().all(|chance| [0.0, 1.0].contains(chance)), "{event} {outcome}: {exact:?}");
    NAMES
        .iter()
        .zip(exact)
        .filter(|&(_, chance)| chance == 1.0)
        .map(|(name, _)| *name)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_frozen_planchet_evening_reads_as_it_was_played() {
    let files = "--draw planchet_draw.csv --so-far planchet_results.csv";
    let result = json(folder("").path(), &format!("tournament {PLANCHET} {files} --runs 50"));
    for (event, outcome, knights) in [
        ("sword", "semifinal", "Ann Cai Dinas Elin"),
        ("sword", "final", "Ann Elin"),
        ("sword", "win", "Elin"),
        ("joust", "advance", "Ann Bors Dinas Elin"),
        ("joust", "final", "Ann Dinas"),
        ("joust", "win", "Dinas"),
        ("melee", "win", "Fulk"),
        ("melee", "team_win", "Bors Cai Fulk"),
        ("melee", "felled", "Cai Dinas"),
        ("melee", "slain", "Cai"),
        ("all", "win_any", "Dinas Elin Fulk"),
    ] {
        assert_eq!(certain(&result, event, outcome), knights, "{event} {outcome}");
    }
    assert_eq!(result["run"]["held_to"]["so_far"][1]["score_a"], 5);
    let shown = printed(folder("").path(), &format!("tournament {PLANCHET} {files} --runs 50"));
    assert!(shown.contains(" 100%") && !shown.contains(['<', '>']), "{shown}");
    let told = printed(folder("").path(), &format!("replay {PLANCHET} {files}"));
    for line in ["Cai has beaten Bors.", "Elin has a walkover against Dinas.", "Elin and Dinas have drawn."] {
        assert!(told.contains(line), "{told}");
    }
}

#[test]
fn the_frozen_vionhous_evening_reads_as_it_was_played() {
    let command =
        format!("tournament {VIONHOUS} --draw vionhous_draw.csv --so-far vionhous_results.csv --runs 50");
    let result = json(folder("").path(), &command);
    for (event, outcome, changes) in [
        ("joust", "honour", [0, -2, 1, 1, -1, 1]),
        ("duel", "honour", [1, 0, -1, 1, 0, -1]),
        ("melee", "honour", [5, 0, 1, -5, 0, -1]),
        ("all", "silver", [0, 0, 1000, -5000, 0, 4000]),
    ] {
        assert_eq!(column(&result, event, outcome, "estimate"), changes.map(f64::from), "{event} {outcome}");
    }
    assert_eq!(certain(&result, "melee", "general"), "Ann Dinas");
    assert_eq!(certain(&result, "melee", "team_win"), "Ann Fulk");
    assert_eq!(certain(&result, "all", "injured"), "Dinas Elin");
    assert_eq!(certain(&result, "all", "win"), "Ann");
    let one_day = json(folder("").path(), &format!("{command} --event melee"));
    assert_eq!(column(&one_day, "melee", "honour", "exact"), column(&result, "melee", "honour", "exact"));
}

#[test]
fn printed_rounds_go_on_the_end_of_the_file_until_all_is_over() {
    for (rules, rounds) in [("planchet", 9), ("vionhous", 4)] {
        let folder = folder("");
        let (folder, mut results) = (folder.path(), String::from("event,a,b,winner\n"));
        printed(folder, &format!("draw --rules {rules} --seed 5 --out draw.csv"));
        let files = format!("--rules {rules} --draw draw.csv --so-far r.csv");
        for round in 0..=rounds {
            let rows = printed(folder, &format!("replay {files} --next-round --seed 5"));
            assert_eq!(rows.is_empty(), round == rounds, "{results}");
            results += &rows;
            fs::write(folder.join("r.csv"), &results).unwrap();
        }
        let result = json(folder, &format!("tournament {files} --runs 10"));
        assert!(result["rows"].as_array().unwrap().iter().all(|row| row["exact"] == row["estimate"]));
    }
}

#[test]
fn the_players_matches_are_left_to_them() {
    let next = format!("replay {PLANCHET} --draw planchet_draw.csv --so-far r.csv --next-round --skip cai");
    let rows = printed(folder("").path(), &next);
    assert!(rows.starts_with("sword,Elin,Fulk,") && rows.lines().count() == 1, "{rows}");
    assert_eq!(printed(folder(&rows).path(), &next), "");
}

#[test]
fn a_result_that_does_not_fit_says_why() {
    const CYCLE: &str = "joust,Ann,Bors,Ann / joust,Bors,Cai,Bors / joust,Cai,Ann,Cai";
    let (drawn, turns) =
        (format!("{PLANCHET} --draw planchet_draw.csv"), format!("{VIONHOUS} --draw vionhous_draw.csv"));
    let melee = format!("{VIONHOUS} --event melee");
    let armies =
        "melee,Ann,A,army / melee,Bors,B,army / melee,Cai,A,army / melee,Dinas,B,army / melee,Elin,A,army";
    for (arguments, rows, why) in [
        (
            &*drawn,
            "sword,Bors,Elin,Bors",
            "row 2: Bors and Elin do not meet in the draw as it stands: Bors meets Cai next",
        ),
        (&drawn, "sword,Ann,Cai,Ann", "Ann waits for the result of another match"),
        (&drawn, "sword,Bors,Cai,Cai / sword,Ann,Bors,Ann", "row 3: Bors is out, beaten by Cai"),
        (&drawn, "sword,Bors,Cai,Cai / sword,Cai,Bors,Cai", "row 3: Cai and Bors have a result already"),
        (&drawn, "sword,Bors,Cai,Ann", "the winner, Ann, is neither Bors nor Cai"),
        (&drawn, "sword,Bors,Cai,draw", "cannot be drawn"),
        (&drawn, "sword,Bors,,", "the winner is missing"),
        (
            &drawn,
            "sword,Bors,Cai,Bors 2-5",
            "no sword match with 2 flags to Bors and 5 flags to Cai is a win for Bors",
        ),
        (&drawn, "sword,Borz,Cai,Cai", "did you mean `Bors`?"),
        (&drawn, "sword,Cai,,withdraws / sword,Bors,Cai,Cai", "Cai has withdrawn"),
        (
            &format!("{PLANCHET} --without Cai"),
            "sword,Bors,Cai,Cai",
            "stays on the roster, and gets a `withdraws` row",
        ),
        (&drawn, "sword,Cai,,injured", "`injured` has no place in this game's sword"),
        (&drawn, "duel,Bors,Cai,Cai", "Planchet has no duel"),
        (&drawn, "joust,Ann,Dinas,Ann", "Ann and Dinas are in groups 1 and 2"),
        (
            &drawn,
            "joust,Ann,Bors,Ann 1-2",
            "no joust match with 1 flag to Ann and 2 flags to Bors is a win for Ann",
        ),
        (&drawn, CYCLE, "are level on 3 points in group 1, so its order hangs on flags"),
        (
            &drawn,
            "joust,Ann,Bors,Ann / joust,Ann,Cai,Ann / joust,Bors,Cai,Bors / joust,Cai,2,place",
            "leave him 3",
        ),
        (&drawn, "melee,Cai,,slain", "the melee has no winner"),
        (&drawn, "melee,Cai,,slain / melee,,,Cai", "Cai both wins and is put out"),
        (&drawn, "melee,Cai,A,team", "Cai has his team already (planchet_draw.csv, row 16)"),
        (PLANCHET, "joust,Ann,Bors,Ann", "the joust's groups are not known"),
        (PLANCHET, "melee,,,Ann", "the melee's teams are not known"),
        (PLANCHET, "joust,Ann,1,group", "the joust has no group for Bors, Cai, Dinas, Elin and Fulk"),
        (VIONHOUS, "joust,Ann,Bors,Ann", "Ann (honour 9) may not challenge Bors (honour 7)"),
        (VIONHOUS, "joust,Cai,Ann,Ann / joust,Cai,Bors,Cai", "Cai has had his turn"),
        (VIONHOUS, "joust,Ann,,injured / joust,Cai,Ann,Ann", "Ann is injured or has withdrawn"),
        (VIONHOUS, "joust,Cai,Ann,Ann 1-1", "with this score Cai wins"),
        (VIONHOUS, "duel,Cai,Ann,Ann", "the jousts are not over, with no turn yet for Bors, Cai"),
        (&turns, "joust,Elin,Ann,Ann", "the turn is Fulk's, and not yet Elin's"),
        (&turns, "joust,Fulk,Cai,Cai", "Fulk declared a challenge to Ann, not to Cai"),
        (&melee, "melee,Cai,Ann,captured", "the armies are not known"),
        (&melee, &format!("melee,Fulk,B,army / {armies}"), "the most honourable are Ann and Bors"),
        (&melee, &format!("{armies} / melee,Fulk,B,army / melee,Cai,Ann,captured"), "are in one army"),
    ] {
        let complaint =
            refusal(folder(rows).path(), &format!("tournament {arguments} --so-far r.csv --runs 1"));
        assert!(complaint.contains(why) && complaint.contains("r.csv, row "), "{rows}: {complaint}");
    }
}

#[test]
fn places_or_the_knockout_can_stand_in_for_scores() {
    let groups = "joust,Ann,Bors,Ann / joust,Bors,Cai,draw / joust,Cai,Ann,Ann / \
                  joust,Dinas,Elin,Dinas / joust,Dinas,Fulk,Dinas / joust,Elin,Fulk,Elin";
    for last in ["joust,Cai,2,place", "joust,Cai,Dinas,Dinas"] {
        let result = played(
            &format!("{groups} / {last}"),
            &format!("{PLANCHET} --draw planchet_draw.csv --event joust"),
        );
        assert_eq!(column(&result, "joust", "advance", "estimate"), [1.0, 0.0, 1.0, 1.0, 1.0, 0.0]);
    }
}

#[test]
fn neither_file_is_overwritten() {
    let command = format!("tournament {PLANCHET} --draw planchet_draw.csv --so-far r.csv --out");
    for file in ["r.csv", "planchet_draw.csv"] {
        assert!(refusal(folder("").path(), &format!("{command} {file}")).contains("would replace the input"));
    }
}

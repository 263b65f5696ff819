//! An evening's folder, through its commands.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{json, printed, refusal};

const ROSTER: &str = "name,thac0,ac,hp,birth,fc,honour,player
Sir Aldric,9,2,24,,4,3,Mike
Dame Brenna,10,1,20,noble,8,9,
Sir Cai,11,0,20,,5,7,
Sir Dinas,13,3,18,,2,5,
Dame Elin,12,2,16,,3,6,
Sir Fulk,14,1,22,,1,2,
";
const FLAGS: &str = "e/knights.csv --rules e/rules.toml --draw e/draw.csv --so-far e/results.csv";

/// A folder that holds the evening `e`.
fn started(options: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("roster.csv"), ROSTER).unwrap();
    printed(folder.path(), &format!("start e roster.csv --seed 3 --runs 20k {options}"));
    folder
}

fn files(evening: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(evening).unwrap().flatten().filter(|file| file.path().is_file());
    files
        .map(|file| (file.file_name().to_string_lossy().into_owned(), fs::read(file.path()).unwrap()))
        .collect()
}

fn spawn(folder: &Path, arguments: &str) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command.current_dir(folder).args(shlex::split(arguments).unwrap()).stdout(Stdio::null()).spawn().unwrap()
}

/// Plays an evening to its end. Sir Aldric's player wins every match, and rolls the melee's `dice`.
fn play(evening: &Path, dice: &str) {
    for _ in 0..200 {
        let status = json(evening, "status");
        let (Some(event), next) = (status["current"].as_str(), &status["next"][0]) else { return };
        let now = status["events"].as_array().unwrap().iter().find(|own| own["event"] == event).unwrap();
        let command = if next["players"] == true {
            let foe = if next["a"] == "Sir Aldric" { &next["b"] } else { &next["a"] };
            format!("result aldric {foe} 2-1 --event {event}")
        } else if now["turn"]["challenger"] == "Sir Aldric" {
            format!("challenge aldric {}", now["turn"]["may_challenge"][0])
        } else if status["rolls_wanted"][0]["knight"] == "Sir Aldric" {
            format!("roll --dice aldric={dice}")
        } else {
            "roll".to_owned()
        };
        printed(evening, &command);
    }
    panic!("the evening does not end: {}", printed(evening, "status"));
}

#[test]
fn a_whole_evening_of_either_game_needs_no_edit_and_agrees_with_the_flags() {
    for (game, event, dice) in [("planchet", "sword", "20,8"), ("vionhous", "all", "6,6,5,1")] {
        let folder = started(&format!("--rules {game}"));
        let (top, evening) = (folder.path(), folder.path().join("e"));
        printed(top, &format!("-C e bet Mike 10gp aldric --event {event} --price 4/1"));
        printed(&evening, "roll");
        for command in ["odds", "tournament"] {
            let by_flags = json(top, &format!("{command} {FLAGS} --runs 2000"));
            assert_eq!(
                json(&evening, &format!("{command} --runs 2000"))["rows"],
                by_flags["rows"],
                "{game} {command}"
            );
        }
        play(&evening, dice);
        let settled = json(top, "settle -C e");
        assert_eq!(settled["rows"], json(top, &format!("odds {FLAGS} --bets e/bets.csv"))["rows"]);
        assert_eq!(settled["rows"][0]["settled"], true);
        assert!(game == "vionhous" || settled["rows"][0]["profit_gp"] == 40.0);
        printed(&evening, "carry --out ../next.csv");
        printed(top, &format!("start again next.csv --rules {game}"));
        assert!(printed(top, "-C again status").contains("Sir Aldric (Mike)"));
    }
}

#[test]
fn status_changes_nothing_and_puts_the_players_match_first_with_its_card() {
    let folder = started("--rules planchet --set draw=seeded");
    let evening = folder.path().join("e");
    let before = files(&evening);
    // Sir Aldric needs 9 - 1 against Dame Brenna's or Sir Fulk's AC 1.
    assert!(
        printed(&evening, "card aldric brenna --event joust").contains("needs 8, head on 13, unhorses on 18")
    );
    assert_eq!(json(&evening, "status --event joust")["next"][0]["players"], true);
    assert!(printed(&evening, "status").contains('%'));
    for view in ["status --players", "status --format markdown", "status --players --format json"] {
        let shown = printed(&evening, view);
        assert!(!shown.contains('%') && !shown.contains("needs") && !shown.contains("chance"), "{shown}");
    }
    assert_eq!(files(&evening), before);
}

#[test]
fn a_roll_tells_the_very_results_that_it_saves_and_leaves_the_players_alone() {
    let folder = started("--rules planchet");
    let evening = folder.path().join("e");
    let told = printed(&evening, "roll --event joust --to-the-end --blows");
    let saved = fs::read_to_string(evening.join("results.csv")).unwrap();
    let rows: Vec<Vec<&str>> = saved
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .filter(|row: &Vec<_>| !row[4].is_empty())
        .collect();
    assert_eq!(rows.len(), 4, "two groups of three have four matches without him");
    for row in &rows {
        let [first, second] = if row[3] == row[2] { [2, 1] } else { [1, 2] };
        let is_it =
            |line: &&str| line.contains(row[first]) && line.contains(row[second]) && line.contains(" to ");
        let line = told.lines().find(is_it).unwrap();
        assert!(
            line.trim().starts_with(row[first]) && line.contains(&format!(": {} flag", row[first + 3])),
            "{line}"
        );
        assert!(
            line.ends_with(&format!(" to {}.", row[second + 3])) && !row.contains(&"Sir Aldric"),
            "{line}"
        );
    }
    printed(&evening, "undo");
    printed(&evening, "roll --event joust --to-the-end");
    assert_eq!(fs::read_to_string(evening.join("results.csv")).unwrap(), saved);
}

#[test]
fn a_roll_that_waits_for_a_player_says_how_to_go_on() {
    let folder = started("--rules planchet --set draw=seeded");
    let evening = folder.path().join("e");
    // Sir Aldric and Dame Brenna have byes, so they first show in the semifinals.
    let shown = printed(&evening, "status --event sword");
    assert!(!shown.split("Semifinals").next().unwrap().contains("Brenna"), "{shown}");
    assert!(!printed(&evening, "roll --to-the-end").contains("--all"));
    assert!(printed(&evening, "roll").contains("Enter a match with `result WINNER LOSER`"));

    let folder = started("--rules vionhous");
    let evening = folder.path().join("e");
    fs::write(evening.join("draw.csv"), "").unwrap();
    for knight in ["cai", "dinas", "elin", "fulk"] {
        printed(&evening, &format!("withdraw {knight}"));
    }
    assert!(printed(&evening, "roll --to-the-end").contains("Rolled for the joust."));
    assert!(printed(&evening, "roll").contains("Declare it with `challenge NAME OTHER`"));
}

#[test]
fn a_card_with_nothing_to_roll_for_has_no_column_of_rolls() {
    let folder = tempfile::tempdir().unwrap();
    // Both dice count, and no number of either knight does.
    let toss = "base = 'planchet'\n[events.toss]\nrolls = { d = 'd6' }\nresults = [{ when = 'd > foe.d', score = 1 }]";
    fs::write(folder.path().join("toss.toml"), toss).unwrap();
    printed(folder.path(), "start e --rules toss.toml --seed 3");
    for (event, has_rolls) in [("sword", true), ("toss", false)] {
        for command in ["status", "card Odo Piers"] {
            let shown = printed(folder.path(), &format!("-C e {command} --event {event}"));
            assert_eq!(shown.contains("Rolls"), has_rolls, "{shown}");
        }
    }
}

#[test]
fn a_bad_action_is_refused_with_its_cause_and_changes_nothing() {
    let folder = started("--rules planchet --set draw=seeded");
    let evening = folder.path().join("e");
    let before = files(&evening);
    for (command, cause) in [
        ("result Dame Cai", "could be Dame Brenna or Dame Elin"),
        (
            "result cai dinas --event sword",
            "in the sword, Sir Cai meets Sir Fulk, and Sir Dinas meets Dame Elin",
        ),
        ("result cai fulk", "meet in the sword and the joust; say which event with --event"),
        ("result cai fulk draw --event sword", "must have a winner"),
        ("result cai fulk --event archery", "this evening has no `archery`"),
        ("bet Mike 5gp cai", "on the sword, the joust or the melee; say which event with --event"),
        ("bet Mike 0gp cai --event sword", "nothing is staked"),
        ("challenge cai fulk", "no day of challenges"),
        ("enter Hob thac0=12", "`ac` is missing"),
        ("undo", "nothing to undo"),
        ("carry", "the sword is not over"),
        ("start . ../roster.csv --rules planchet", "holds an evening already"),
        ("odds --runs 100 --out bets.csv", "would replace"),
    ] {
        let complaint = refusal(&evening, command);
        assert!(complaint.contains(cause), "{command}: {complaint}");
    }
    assert_eq!(files(&evening), before);
    assert!(refusal(folder.path(), "status").contains("tiltyard start"));
    assert!(refusal(folder.path(), "-C nowhere status").contains("nowhere"));
}

#[test]
fn commands_that_run_at_once_lose_nothing() {
    let folder = started("--rules planchet");
    let bets = (1..=12).map(|gold| {
        spawn(folder.path(), &format!("-C e bet P{gold} {gold}gp cai --event joust --price 3/1"))
    });
    for mut child in bets.collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    let settled = json(folder.path(), "-C e settle --runs 100");
    assert_eq!(settled["run"]["bookmaker"]["bets"]["staked_gp"], 78.0);
    (0..12).for_each(|_| _ = printed(folder.path(), "-C e undo"));
    assert_eq!(json(folder.path(), "-C e settle --runs 100")["rows"], Value::Array(Vec::new()));
}

#[test]
fn a_kill_leaves_the_folder_as_it_was_before_the_action_or_after_it() {
    // A late knight changes both the roster and the draw.
    const ENTER: &str = "enter Hob thac0=12,ac=3,hp=20";
    let folder = started("--rules planchet");
    let evening = folder.path().join("e");
    let (before, start) = (files(&evening), Instant::now());
    printed(&evening, ENTER);
    let (span, after) = (start.elapsed(), files(&evening));
    printed(&evening, "undo");
    for part in 0..40 {
        let mut child = spawn(&evening, ENTER);
        std::thread::sleep(span * part / 32);
        child.kill().and_then(|()| child.wait()).unwrap();
        printed(&evening, "status");
        if files(&evening) == after {
            printed(&evening, "undo");
        }
        assert_eq!(files(&evening), before);
    }
    assert!(refusal(&evening, "undo").contains("nothing to undo"));
}

#[test]
fn advice_follows_the_state_of_play() {
    let folder = started("--rules vionhous");
    let evening = folder.path().join("e");
    fs::write(evening.join("draw.csv"), "").unwrap();
    let allowed = |name: &str| -> Vec<String> {
        let advice = json(&evening, &format!("strategy challenge {name} --event joust"));
        let rows = advice["rows"].as_array().unwrap().iter().filter(|row| row["allowed"] == true);
        let mut names: Vec<String> = rows.map(|row| row["opponent"].as_str().unwrap().to_owned()).collect();
        names.sort();
        names
    };
    assert_eq!(allowed("dinas"), ["Dame Brenna", "Dame Elin", "Sir Cai"]);
    // Dame Elin falls to Sir Dinas's 5 honour, and Sir Cai leaves.
    printed(&evening, "result cai elin");
    printed(&evening, "withdraw cai");
    assert_eq!(allowed("dinas"), ["Dame Brenna"]);
    assert_eq!(allowed("elin"), [""; 0]);
    let solved = json(&evening, "balance solve tournament --vary \"Sir Dinas.fc=1..3\" --runs 2000");
    assert_eq!(solved["run"]["held_to"]["so_far"].as_array().unwrap().len(), 2);
}

#[test]
fn a_frozen_evening_opens_settles_and_undoes() {
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/evening"), folder.path());
    let status = json(folder.path(), "status");
    assert_eq!((&status["title"], &status["current"]), (&"The Frozen Lists".into(), &"melee".into()));
    let settled = json(folder.path(), "settle --runs 1000");
    let profits: Vec<_> =
        settled["rows"].as_array().unwrap().iter().map(|row| row["profit_gp"].as_f64()).collect();
    // 10 gp at 4/1; 4 gp each way at 6/1, placed; 5 gp at 6/4; a lost double; a non-runner; a team still fighting.
    assert_eq!(profits, [Some(40.0), Some(4.0), Some(7.5), Some(-2.0), Some(0.0), None]);
    assert!(printed(folder.path(), "undo").contains("round 1 of the melee"));
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

#[test]
fn points_and_prizes_are_shown_as_each_event_ends() {
    let folder = started(
        "--rules planchet --set sword.prizes=100,50 --set joust.prizes=7 --set champion.points=5,3,1",
    );
    let earnings = || json(folder.path(), "-C e status")["earnings"].take();
    printed(folder.path(), "-C e roll --event sword --all");
    assert_eq!(earnings(), serde_json::json!([]));
    printed(folder.path(), "-C e roll --event sword --all --to-the-end");
    let earned = earnings();
    let column =
        |name: &str| Vec::from_iter(earned.as_array().unwrap().iter().map(|own| own[name].as_f64().unwrap()));
    // The two beaten semifinalists share the point for third place.
    assert_eq!(
        (column("points"), column("prizes_gp")),
        (vec![5.0, 3.0, 0.5, 0.5], vec![100.0, 50.0, 0.0, 0.0])
    );
    assert!(printed(folder.path(), "-C e status").contains("Earned so far"));
}

#[test]
fn the_card_of_a_stated_event_says_what_to_roll() {
    let folder = tempfile::tempdir().unwrap();
    let roster = "name,level,thac0,ac,attacks,birth\nSir Aldric,5,9,2,1,\nDame Brenna,6,10,1,1,noble\n";
    fs::write(folder.path().join("k.csv"), roster).unwrap();
    let needs = |event: &str| {
        printed(folder.path(), &format!("rules --add {event} --out {event}.toml"));
        let card = format!("card Brenna Aldric --roster k.csv --rules {event}.toml --event joust");
        json(folder.path(), &card)["rows"][0]["needs"].take()
    };
    // THAC0 10 against AC 2 needs 8, and noble birth adds 2 to the roll.
    assert_eq!(needs("joust"), "strikes on 6–10, strikes the head on 11–15, unhorses him on 16–20");
    assert!(needs("saddle_joust").as_str().unwrap().contains("need 8"));
    assert!(refusal(folder.path(), "-C . bet Mike 5 gp Aldric").contains("no space before its coin"));
}

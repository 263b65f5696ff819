//! `match`, `tournament`, `replay` and `rules`, and what they refuse.

use crate::common::{json, printed, refusal};

#[test]
fn bad_input_is_refused_with_the_fix() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.csv"), "name,thac0,ac\nOdo,11,2\nPiers,ten,1\n").unwrap();
    std::fs::write(folder.path().join("both.csv"), "name,level,ac,fc\nOdo,3,2,4\nPiers,4,1,5\n").unwrap();
    for (arguments, fix) in [
        ("match sword thaco0=11 ac=1", "thac0"),
        ("match sword ac=low ac=1", "low"),
        ("match sword 'Sir Odo' 'sir odo'", "two different knights"),
        ("match sord", "did you mean `sword`?"),
        ("match melee", "use sword or joust"),
        ("match duel --rules planchet", "Planchet has no `duel` match"),
        ("match joust thac0=3 fc=4", "--rules"),
        ("match duel weapon=pike fc=2", "not for duels"),
        ("match joust fc=1,tactics=helm/lean_left", "use steady_seat, shield_high or shield_low"),
        ("match sword --set sword.swing=5", "did you mean `sword.swings`?"),
        ("match sword --set sword.swings=0", "from 1 to 100"),
        ("match sword --rules planchett", "did you mean `planchet`?"),
        ("match sword --runs 2e12", "1,000,000,000,000"),
        ("tournament bad.csv", "row 3"),
        ("tournament both.csv", "--rules planchet or --rules vionhous"),
        ("tournament --without 'Sir Otto'", "did you mean `Sir Odo`?"),
        ("tournament --set melee.captains='Sir Odo,Sir Odo'", "named twice"),
        ("sweep match sword --vary a.thac=1..3", "thac0"),
        ("sweep match sword --vary a.birth=common..king", "list the values"),
        ("sweep match sword --vary a.ac=1..3:0.5", "1.5"),
        ("sweep match sword --vary sword.swings=1..3", "did you mean `rules.sword.swings`?"),
        ("sweep match sword --vary a.ac=1..2 --vary a.AC=3", "varied twice"),
        ("sweep match sword --vary a.hp=1..10000 --vary b.hp=1..10000", "10,000,000"),
        ("sweep tournament --vary 'Sir Otto.ac=1..3'", "did you mean `Sir Odo`?"),
    ] {
        let complaint = refusal(folder.path(), arguments);
        assert!(complaint.contains(fix), "{arguments}: {complaint}");
    }
}

#[test]
fn the_game_follows_from_the_event_and_the_fields() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, game) in [
        ("match joust", "planchet"),
        ("match joust fc=2", "vionhous"),
        ("match duel", "vionhous"),
        ("match joust 'Sir Cadoc' 'Sir Ivo'", "vionhous"),
        ("match joust --set joust.tilts=5", "vionhous"),
        ("sweep match joust --vary a.fc=1..2", "vionhous"),
        ("tournament --event duel", "vionhous"),
    ] {
        assert_eq!(
            json(folder.path(), &format!("{arguments} --runs 10"))["run"]["rules"]["base"],
            game,
            "{arguments}"
        );
    }
}

#[test]
fn the_recorded_command_repeats_the_result_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let first = json(folder.path(), "tournament --without 'Sir Odo' --runs 9000 --seed random --threads 3");
    let again = first["run"]["command"].as_str().unwrap().strip_prefix("tiltyard ").unwrap();
    assert_eq!(json(folder.path(), &format!("{again} --threads 1")), first);
    assert_ne!(json(folder.path(), "tournament --without 'Sir Odo' --runs 9000")["rows"], first["rows"]);
}

#[test]
fn a_replay_tells_each_die_and_its_short_form_the_same_results() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["planchet", "vionhous"] {
        let [full, short] = ["", "--short"]
            .map(|form| printed(folder.path(), &format!("replay --rules {game} --seed 7 {form}")));
        assert!(full.contains(" rolls ") && short.len() < full.len() / 3);
        let mut told = full.lines().map(str::trim);
        assert!(short.lines().map(str::trim).all(|result| told.any(|line| line == result)), "{short}");
    }
    // Each hit that is told is a flag in the result.
    let told = printed(folder.path(), "replay match sword thac0=3 thac0=19 --seed 2");
    let hits = |name: &str| {
        told.lines()
            .filter(|line| line.contains(&format!("{name} rolls")) && line.ends_with("a hit."))
            .count()
    };
    assert!(told.contains(&format!("A beats B: {} flags to {}.", hits("A"), hits("B"))), "{told}");
}

#[test]
fn printed_rules_load_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["planchet", "vionhous"] {
        std::fs::write(folder.path().join("house.toml"), printed(folder.path(), &format!("rules {game}")))
            .unwrap();
        let [own, standard] = ["house.toml", game]
            .map(|rules| json(folder.path(), &format!("tournament --runs 99 --rules {rules}")));
        assert_eq!((&own["rows"], &own["run"]["rules"]), (&standard["rows"], &standard["run"]["rules"]));
        assert!(refusal(folder.path(), "rules house.toml --out house.toml").contains("house.toml"));
    }
}

#[test]
fn a_table_that_the_rules_name_is_not_written_over() {
    let (folder, table) = (tempfile::tempdir().unwrap(), include_str!("../../data/man_to_man.csv"));
    std::fs::write(folder.path().join("own.csv"), table).unwrap();
    std::fs::write(folder.path().join("house.toml"), "base = 'vionhous'\nduel.table = 'own.csv'").unwrap();
    for rules in ["--set duel.table=own.csv", "--rules house.toml"] {
        assert!(
            refusal(folder.path(), &format!("match duel {rules} --out own.csv"))
                .contains("replace the input")
        );
        assert_eq!(std::fs::read_to_string(folder.path().join("own.csv")).unwrap(), table);
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = printed(&std::env::temp_dir(), &format!("completions {shell}"));
        assert!(script.contains("tournament") && script.contains("so-far"), "{shell}");
    }
}

#[test]
fn an_event_that_the_roster_cannot_play_is_left_out_unless_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    std::fs::write(here.join("k.csv"), "name,thac0,ac\nOdo,1,-9\nHob,20,9\nWat,20,9\n").unwrap();
    std::fs::write(here.join("v.csv"), "name,fc\nOdo,3\nHob,2\n").unwrap();
    std::fs::write(here.join("v.toml"), printed(here, "rules vionhous --add sword")).unwrap();
    for (command, event) in [
        ("tournament k.csv --runs 100", "melee"),
        ("odds k.csv --runs 100", "melee"),
        ("draw k.csv", "melee"),
        ("replay k.csv", "melee"),
        ("sweep tournament k.csv --runs 100 --vary Odo.ac=1..2", "melee"),
        ("balance audit k.csv --runs 100", "melee"),
        ("balance worth k.csv --runs 100", "melee"),
        ("balance compare k.csv --runs 100 --with sword.swings=3", "melee"),
        ("tournament v.csv --rules v.toml --runs 100", "sword"),
    ] {
        let output = crate::common::tiltyard(here, &format!("{command} --format csv"));
        let [rows, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.success() && said.contains(&format!("the {event} is left out")),
            "{command}: {said}"
        );
        assert!(rows.lines().all(|row| !row.split(',').any(|cell| cell == event)), "{command}: {rows}");
        assert!(refusal(here, &format!("{command} --event {event}")).contains("needs"), "{command}");
    }
    // Odo all but always wins both of the events that are held.
    let rows = json(here, "tournament k.csv --event all --runs 100")["rows"].take();
    assert_eq!((&rows[1]["outcome"], &rows[1]["estimate"]), (&"win_all".into(), &1.0.into()));
}

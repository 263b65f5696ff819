//! The values of an independent implementation of the rules.

use std::collections::HashMap;

use tiltyard::{Event, Game, Knight, Outcome, Roster, Rules, Simulation};

fn records(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The rules that a reference row names: a game or a file, with any changes.
fn rules_of(reference: &HashMap<String, String>) -> Rules {
    let file = format!("{}/tests/reference/events/{}", env!("CARGO_MANIFEST_DIR"), reference["rules"]);
    let rules = reference["rules"].parse().map_or_else(|_| Rules::read(file).unwrap(), Rules::standard);
    let changes = reference.get("set").into_iter().flat_map(|changes| changes.split_whitespace());
    changes
        .filter_map(|change| change.split_once('='))
        .fold(rules, |rules, (key, value)| rules.with(key, value).unwrap())
}

#[test]
fn every_match_has_its_exact_value_and_an_estimate_near_it() {
    let references = records(include_str!("../reference/reference_matches.csv"));
    assert_eq!(references.len(), 92);
    matches_agree(references);
}

#[test]
fn every_stated_match_has_its_exact_value_and_an_estimate_near_it() {
    let references = records(include_str!("../reference/events/reference_matches.csv"));
    assert_eq!(references.len(), 32);
    matches_agree(references);
}

fn matches_agree(references: Vec<HashMap<String, String>>) {
    for reference in references {
        let rules = rules_of(&reference);
        let [a, b] = ["a", "b"].map(|side| Knight::parse(&reference[side], side).unwrap());
        let results = Simulation::one_match(Event::named(&reference["event"]).unwrap(), a, b, rules)
            .unwrap()
            .play()
            .unwrap();
        let row = results
            .rows()
            .find(|row| row.knight == "a" && row.outcome.to_string() == reference["outcome"])
            .unwrap();
        let exact: f64 = reference["exact"].parse().unwrap();
        assert!((row.exact.unwrap() - exact).abs() < 1e-9, "{row:?} against {reference:?}");
        let error = if row.outcome.is_mean() {
            (row.high - row.low) / 3.92
        } else {
            (exact * (1.0 - exact) / row.runs as f64).sqrt()
        };
        assert!((row.estimate - exact).abs() <= 4.5 * error + 1e-12, "{row:?} against {reference:?}");
    }
}

const RUNS: f64 = 1e6;

fn agrees_with_the_reference(game: Game, rows: usize) {
    let mut references = records(include_str!("../reference/reference_tournaments.csv"));
    references.retain(|reference| reference["roster"] == format!("{game}_knights.csv"));
    assert_eq!(references.len(), rows);
    tournaments_agree(Simulation::tournament(Roster::sample(game), Rules::standard(game)), &references, 4e6);
}

/// Within 4.5 combined standard errors, taken from the pooled proportion where an outcome is rare.
fn tournaments_agree(simulation: Simulation, references: &[HashMap<String, String>], their_runs: f64) {
    let results = simulation.runs(RUNS as u64).play().unwrap();
    for reference in references {
        let key: (Event, &str, Outcome) = (
            Event::named(&reference["event"]).unwrap(),
            &reference["knight"],
            reference["outcome"].parse().unwrap(),
        );
        let row = results.rows().find(|row| (row.event, row.knight, row.outcome) == key).unwrap();
        let [theirs, their_error] =
            ["estimate", "standard_error"].map(|column| reference[column].parse::<f64>().unwrap());
        let pooled = (row.estimate * RUNS + theirs * their_runs) / (RUNS + their_runs);
        let error = if !row.outcome.is_mean() && pooled < 0.001 {
            (pooled * (1.0 - pooled) * (1.0 / RUNS + 1.0 / their_runs)).sqrt()
        } else {
            their_error.hypot((row.high - row.low) / 3.92)
        };
        assert!((row.estimate - theirs).abs() <= 4.5 * error, "{row:?} against {reference:?}");
    }
}

#[test]
fn planchet_tournaments_agree() {
    agrees_with_the_reference(Game::Planchet, 16 * 11);
}

#[test]
fn vionhous_tournaments_agree() {
    agrees_with_the_reference(Game::Vionhous, 12 * 9);
}

#[test]
fn every_format_and_every_stated_event_agrees() {
    let references = records(include_str!("../reference/events/reference_tournaments.csv"));
    assert_eq!(references.len(), 320);
    for case in references.chunk_by(|a, b| (&a["rules"], &a["set"]) == (&b["rules"], &b["set"])) {
        let simulation = Simulation::tournament(Roster::sample(Game::Planchet), rules_of(&case[0]));
        tournaments_agree(simulation.event(Event::named(&case[0]["event"]).unwrap()), case, 2e6);
    }
}

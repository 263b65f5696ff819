//! The values of an independent implementation of the rules.

use std::collections::HashMap;

use tiltyard::{Event, Game, Knight, Outcome, Roster, Rules, Simulation};

fn records(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_match_has_its_exact_value_and_an_estimate_near_it() {
    let references = records(include_str!("../reference/reference_matches.csv"));
    assert_eq!(references.len(), 92);
    for reference in references {
        let change = |rules: Rules, change: &str| {
            let (key, value) = change.split_once('=').unwrap();
            rules.with(key, value).unwrap()
        };
        let rules = reference["set"]
            .split_whitespace()
            .fold(Rules::standard(reference["rules"].parse().unwrap()), change);
        let [a, b] = ["a", "b"].map(|side| Knight::parse(&reference[side], side).unwrap());
        let results =
            Simulation::one_match(reference["event"].parse().unwrap(), a, b, rules).unwrap().play().unwrap();
        let outcome: Outcome = reference["outcome"].parse().unwrap();
        let row = results.rows().find(|row| row.knight == "a" && row.outcome == outcome).unwrap();
        let exact: f64 = reference["exact"].parse().unwrap();
        assert!((row.exact.unwrap() - exact).abs() < 1e-9, "{row:?} against {reference:?}");
        let error = if outcome.is_mean() {
            (row.high - row.low) / 3.92
        } else {
            (exact * (1.0 - exact) / row.runs as f64).sqrt()
        };
        assert!((row.estimate - exact).abs() <= 4.5 * error + 1e-12, "{row:?} against {reference:?}");
    }
}

/// Within 4.5 combined standard errors, taken from the pooled proportion where an outcome is rare.
fn agrees_with_the_reference(game: Game, rows: usize) {
    const RUNS: f64 = 1e6;
    const THEIR_RUNS: f64 = 4e6;
    let results =
        Simulation::tournament(Roster::sample(game), Rules::standard(game)).runs(RUNS as u64).play().unwrap();
    let mut references = records(include_str!("../reference/reference_tournaments.csv"));
    references.retain(|reference| reference["roster"] == format!("{game}_knights.csv"));
    assert_eq!(references.len(), rows);
    for reference in references {
        let key: (Event, &str, Outcome) = (
            reference["event"].parse().unwrap(),
            &reference["knight"],
            reference["outcome"].parse().unwrap(),
        );
        let row = results.rows().find(|row| (row.event, row.knight, row.outcome) == key).unwrap();
        let [theirs, their_error] =
            ["estimate", "standard_error"].map(|column| reference[column].parse::<f64>().unwrap());
        let pooled = (row.estimate * RUNS + theirs * THEIR_RUNS) / (RUNS + THEIR_RUNS);
        let error = if !row.outcome.is_mean() && pooled < 0.001 {
            (pooled * (1.0 - pooled) * (1.0 / RUNS + 1.0 / THEIR_RUNS)).sqrt()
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

//! The exact values in `tests/reference/`, for each game's own tests.

use super::{Endings, Side};
use crate::game::{Event, Game};

/// Checks `solve` against every reference match of one event. It is given both knights' fields, and the changed rules.
pub fn assert_solves(game: Game, event: Event, solve: impl Fn([&str; 2], &str) -> Endings) {
    let mut file =
        csv::Reader::from_reader(&include_bytes!("../../tests/reference/reference_matches.csv")[..]);
    let mut rows: Vec<_> = file.records().map(Result::unwrap).collect();
    rows.retain(|row| (row[0].parse(), row[1].parse()) == (Ok(game), Ok(event)));
    assert!(!rows.is_empty(), "{game} has no reference {event}");
    for one_match in rows.chunk_by(|a, b| (2..5).all(|column| a[column] == b[column])) {
        let endings = solve([&one_match[0][2], &one_match[0][3]], &one_match[0][4]);
        for row in one_match {
            let found = endings.exact(row[5].parse().unwrap(), Side::A);
            assert!((found - row[6].parse::<f64>().unwrap()).abs() < 1e-9, "{found} against {row:?}");
        }
    }
}

//! Who meets whom, as the rulebook lays it out.

use super::*;
use crate::dice::{Scripted, Stream};
use crate::game::Outcome;

fn pairs(log: &Log) -> Vec<[KnightId; 2]> {
    log.matches.iter().map(|&(_, pair)| pair).collect()
}

#[test]
fn the_best_seeds_meet_last_and_have_the_byes() {
    assert_eq!(seed_order(8), [0, 7, 3, 4, 1, 6, 2, 5]);
    let (order, log) = run(&start("", 6, false), by_seed, &mut Stream::new(1, &[]));
    assert_eq!(pairs(&log), [[3, 4], [2, 5], [0, 3], [1, 2], [0, 1]]);
    assert_eq!(log.byes, [0, 1].map(|knight| (Stage::Knockout { places: 8 }, knight)));
    assert_eq!(order, [0, 1, 3, 2, 4, 5]);
}

#[test]
fn the_beaten_semifinalists_meet_for_third_place_before_the_final() {
    let event = start("third_place=true", 4, false);
    let (order, log) = run(&event, by_seed, &mut Stream::new(1, &[]));
    assert_eq!(log.matches[2..], [(Stage::ThirdPlace, [2, 3]), (Stage::Knockout { places: 2 }, [0, 1])]);
    assert_eq!(order, [0, 1, 2, 3]);
    assert!(event.0.outcomes.contains(&(Outcome::Third, 2..3)));
}

#[test]
fn a_double_elimination_of_eight_crosses_its_losers_over() {
    // The first round's losers are 7, 4, 6 and 5. The second's are 3 and 2, who drop in reverse order.
    let (order, log) = run(&start("format=double_elimination", 8, false), by_seed, &mut Stream::new(1, &[]));
    let expected = [
        [[0, 7], [3, 4], [1, 6], [2, 5]].as_slice(),
        &[[4, 7], [5, 6]],
        &[[0, 3], [1, 2]],
        &[[2, 4], [3, 5]],
        &[[2, 3]],
        &[[0, 1]],
        &[[1, 2]],
        &[[0, 1]],
    ];
    assert_eq!(pairs(&log), expected.concat());
    assert_eq!(order[..4], [0, 1, 2, 3]);
}

#[test]
fn the_final_is_played_again_only_if_the_lower_bracket_wins_it() {
    // The first knight wins a match when the chance drawn is 0.
    let finals = |changes: &str, chances: &[f64]| {
        let mut dice = Scripted::default().with_chances(chances);
        let (order, log) =
            run(&start(&format!("format=double_elimination {changes}"), 2, false), |_| 0.5, &mut dice);
        assert!(dice.is_spent());
        (order[0], log.matches.len())
    };
    assert_eq!(finals("", &[0.0, 0.0]), (0, 2));
    assert_eq!(finals("", &[0.0, 0.9, 0.0]), (0, 3));
    assert_eq!(finals("", &[0.0, 0.9, 0.9]), (1, 3));
    assert_eq!(finals("final_reset=false", &[0.0, 0.9]), (1, 2));
    assert_eq!(finals("final_best_of=3", &[0.0, 0.9, 0.0, 0.9, 0.0, 0.0]), (0, 6));
}

#[test]
fn a_series_has_the_chance_of_its_matches_played_one_by_one() {
    fn played_out(series: Series, each: f64) -> f64 {
        match series.winner {
            Some(winner) => f64::from(winner == Side::A),
            None => {
                each * played_out(series.after(Side::A), each)
                    + (1.0 - each) * played_out(series.after(Side::B), each)
            }
        }
    }
    // Two wins in a row, or two of the first three: 0.6² + 2 × 0.6² × 0.4.
    assert!((Series::new(3).chance(0.6) - 0.648).abs() < 1e-15);
    for (best_of, resets, each) in
        [(1, true, 0.3), (3, false, 0.0), (5, true, 0.55), (7, false, 0.9), (3, true, 1.0)]
    {
        let fresh = Series { resets, ..Series::new(best_of) };
        for series in [fresh, fresh.after(Side::A), fresh.after(Side::B)] {
            assert!((series.chance(each) - played_out(series, each)).abs() < 1e-14, "{series:?}");
        }
    }
}

#[test]
fn a_lone_entrant_wins_any_format_and_an_empty_event_has_no_winner() {
    for kind in <FormatKind as crate::words::Worded>::ALL.iter().map(|&kind| crate::words::Worded::word(kind))
    {
        for knights in [0, 1] {
            let event = start(&format!("format={kind} third_place=true"), knights, true);
            assert_eq!(run(&event, by_seed, &mut Scripted::default()).0, vec![0; knights]);
        }
    }
}

#[test]
fn the_first_to_withdraw_gives_the_walkover() {
    let mut event = start("", 4, false);
    event.1.withdrawn = vec![2, 0, 3, 1];
    let (order, log) = run(&event, by_seed, &mut Scripted::default());
    assert_eq!((order, log.matches.len()), (vec![1, 3, 0, 2], 0));
}

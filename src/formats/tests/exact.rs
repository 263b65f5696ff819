//! The exact solver, against arithmetic and against every way to play the matches.

use super::*;
use crate::dice::Scripted;
use crate::game::Outcome;

fn solved(
    (schedule, position): &(Schedule, Position),
    each: impl Fn([KnightId; 2]) -> f64,
) -> Option<Vec<Vec<f64>>> {
    exact(schedule, position, &Course::of(schedule, position).steps, schedule.slots(), each)
}

/// Knight `k` has the strength `k + 1`, and wins in proportion to it.
fn by_strength([a, b]: [KnightId; 2]) -> f64 {
    f64::from(a + 1) / f64::from(a + b + 2)
}

#[test]
fn equals_in_a_seeded_knockout_have_a_half_for_each_match_that_they_need() {
    assert_eq!(solved(&start("", 6, false), |_| 0.5).unwrap()[0], [0.25, 0.25, 0.125, 0.125, 0.125, 0.125]);
    assert_eq!(solved(&start("", 4096, false), |_| 0.5).unwrap()[0], [1.0 / 4096.0; 4096]);
}

#[test]
fn lots_among_a_few_are_summed_over() {
    // Each of three has the bye once. Knight 0 beats 1 a third of the time and 2 a quarter, and 1 beats 2 two fifths.
    let expected = ((0.4 / 3.0 + 0.6 / 4.0) + 1.0 / 12.0 + 1.0 / 12.0) / 3.0;
    assert!((solved(&start("", 3, true), by_strength).unwrap()[0][0] - expected).abs() < 1e-15);
}

#[test]
fn an_unfinished_group_has_no_exact_answer() {
    assert_eq!(solved(&start("format=round_robin", 3, false), by_strength), None);
}

#[test]
fn it_agrees_with_every_way_to_play_the_matches() {
    for (changes, knights, most_matches) in [
        ("", 7, 6),
        ("third_place=true", 8, 8),
        ("best_of=3 final_best_of=1 third_place=true", 4, 10),
        ("format=double_elimination", 6, 11),
        ("format=double_elimination final_reset=false", 7, 12),
    ] {
        let event = start(changes, knights, false);
        let mut by_position = vec![vec![0.0; knights]; knights];
        for way in 0..1 << most_matches {
            let chances = Vec::from_iter((0..most_matches).map(|nth| f64::from(way >> nth & 1)));
            let (order, log) = run(&event, |_| 0.5, &mut Scripted::default().with_chances(&chances));
            let chance: f64 = log.matches.iter().map(|&(_, pair)| by_strength(pair)).product();
            let repeats = f64::from(1 << (most_matches - log.matches.len()));
            (0..)
                .zip(order)
                .for_each(|(at, knight)| by_position[at][usize::from(knight)] += chance / repeats);
        }
        let solved = solved(&event, by_strength).unwrap();
        for ((outcome, positions), chances) in event.0.outcomes.iter().zip(solved) {
            for (knight, chance) in chances.into_iter().enumerate() {
                let expected: f64 = by_position[positions.clone()].iter().map(|own| own[knight]).sum();
                assert!((chance - expected).abs() < 1e-12, "{changes}: {outcome} of {knight}");
            }
        }
        assert_eq!(event.0.outcomes[0].0, Outcome::Win);
    }
}

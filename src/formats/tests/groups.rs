use std::collections::BTreeSet;

use super::*;
use crate::dice::{Scripted, Stream};

#[test]
fn groups_are_as_even_as_can_be_and_dealt_in_a_snake() {
    let sizes = |knights| {
        Vec::from_iter(start("format=groups", knights, true).0.groups.iter().map(|group| group.len()))
    };
    assert_eq!([2, 5, 6, 9, 14].map(sizes), [vec![2], vec![5], vec![3, 3], vec![3, 3, 3], vec![4, 4, 3, 3]]);
    assert_eq!(start("format=groups", 14, false).1.start, [0, 7, 8, 13, 1, 6, 9, 12, 2, 5, 10, 3, 4, 11]);
}

/// The order of a round robin of four with these results, each of which is two knights and their scores.
fn order(changes: &str, results: &[([KnightId; 2], [i16; 2])], left: &[KnightId]) -> Vec<KnightId> {
    let mut event = start(&format!("format=round_robin {changes}"), 4, false);
    for &([a, b], [own, other]) in results {
        for (knights, score) in [([a, b], [own, other]), ([b, a], [other, own])] {
            let ending = Ending { score, ..Ending::default() }.on_score();
            event.1.enter_group_result(knights, GroupResult { ending, ..GroupResult::default() });
        }
    }
    event.1.left_group = left.to_vec();
    run(&event, |_| unreachable!("every match has a result"), &mut Scripted::default()).0
}

#[test]
fn knights_level_on_points_are_parted_in_the_order_of_the_rule() {
    // 0 and 1 have 6 points, and 2 and 3 have 3. The differences are +2, +3, −3 and −2; the scores 3, 9, 6 and 2.
    let results = [
        ([0, 1], [1, 0]),
        ([0, 2], [2, 0]),
        ([3, 0], [1, 0]),
        ([1, 2], [7, 5]),
        ([1, 3], [2, 0]),
        ([2, 3], [2, 1]),
    ];
    assert_eq!(order("", &results, &[]), [1, 0, 3, 2]);
    assert_eq!(order("rank_by=scored", &results, &[]), [1, 0, 2, 3]);
    assert_eq!(order("rank_by=head_to_head+difference", &results, &[]), [0, 1, 2, 3]);
    // With 2 points for a win, 0's two draws are worth 1's one win.
    let results = [
        ([0, 1], [0, 0]),
        ([0, 2], [0, 0]),
        ([0, 3], [-1, -1]),
        ([1, 2], [1, 0]),
        ([3, 1], [1, -4]),
        ([3, 2], [1, 0]),
    ];
    assert_eq!(order("points.win=2", &results, &[]), [3, 0, 1, 2]);
    assert_eq!(order("points.win=2 rank_by=wins", &results, &[]), [3, 1, 0, 2]);
}

#[test]
fn a_knight_who_leaves_comes_last_and_his_matches_stand_or_count_for_nobody() {
    // 1, 2 and 3 beat one another in a ring, 1 by the most. Before he left, 0 had beaten 1.
    let results = [([0, 1], [1, 0]), ([1, 2], [5, 0]), ([2, 3], [1, 0]), ([3, 1], [1, 0])];
    assert_eq!(order("", &results, &[0]), [3, 2, 1, 0]);
    assert_eq!(order("withdrawn_results=annulled", &results, &[0]), [1, 3, 2, 0]);
}

#[test]
fn winners_are_seeded_in_group_order_and_runners_up_by_lots_in_the_other_half() {
    // Seeds 0, 3, 4 and 7 are in one half.
    let (schedule, position) = start("format=groups", 14, false);
    let mut seen = vec![BTreeSet::new(); 14];
    for seed in 0..100 {
        let mut slots = Vec::from_iter(0..14);
        position.lots[0].draw(&mut slots, &mut Stream::new(seed, &[]));
        schedule.seeds.iter().enumerate().for_each(|(seed, &slot)| _ = seen[slots[slot]].insert(seed));
    }
    let of_rank = |rank: usize| {
        Vec::from_iter(schedule.groups.iter().map(|own| Vec::from_iter(seen[own.start + rank].clone())))
    };
    assert_eq!(of_rank(0), [[0], [1], [2], [3]]);
    assert_eq!(of_rank(1), [[5, 6], [4, 7], [4, 7], [5, 6]]);
    assert!(of_rank(2).iter().all(Vec::is_empty));
}

#[test]
fn lots_that_keep_a_group_apart_are_even_among_the_draws_that_do() {
    // Four groups send three each. The thirds meet the runners-up, and 9 of the 24 ways to pair them have no rematch.
    let (schedule, position) = start("format=groups advance=3", 16, false);
    let (dice, mut seen) = (&mut Stream::new(1, &[]), std::collections::BTreeMap::<Vec<usize>, u64>::new());
    for _ in 0..20_000 {
        let mut slots = Vec::from_iter(0..16);
        position.lots[0].draw(&mut slots, dice);
        *seen.entry(schedule.seeds.iter().map(|&slot| slots[slot]).collect()).or_default() += 1;
    }
    assert_eq!(seen.len(), 4 * 9);
    crate::dice::tests::assert_fits(&Vec::from_iter(seen.into_values()), &[1.0; 36]);
}

use std::collections::BTreeSet;

use super::{equals, play, rules, won};
use crate::contest::{Ending, NoObserver, Side, Standing, Transcript};
use crate::dice::{Dice, Scripted, Stream};
use crate::game::Event;
use crate::planchet::{Record, groups};

#[test]
fn groups_are_as_even_as_can_be_and_dealt_in_a_snake() {
    let sizes = |knights| {
        groups::spans(knights, &rules("").joust).iter().map(|group| group.len()).collect::<Vec<_>>()
    };
    assert_eq!([2, 5, 6, 9, 14].map(sizes), [vec![2], vec![5], vec![3, 3], vec![3, 3, 3], vec![4, 4, 3, 3]]);
    let dealt = groups::snake(&(1..=14).collect::<Vec<_>>(), &groups::spans(14, &rules("").joust));
    assert_eq!(dealt, [1, 8, 9, 14, 2, 7, 10, 13, 3, 6, 11, 4, 5, 12]);
}

#[test]
fn a_group_ranks_by_points_then_difference_then_flags() {
    // One pass, needing 11: 0 beats 1 by 1-0, 2 beats 0 by 2-1, 1 beats 2 by 1-0. Then the final.
    let (mut record, mut dice) = (Record::default(), Scripted::rolling(&[11, 1, 11, 16, 11, 1, 11, 1]));
    equals(3, "draw=seeded joust.passes=1", Event::Joust).play(
        &mut record,
        &mut dice,
        &mut Transcript::default(),
    );
    let line = |knight, flags| Standing { knight, points: 3, flags, against: flags };
    assert_eq!(record.joust.standings, [line(0, 2), line(2, 2), line(1, 1)]);
    let mut lines = [(3, 9, 9), (3, 1, 0), (4, 0, 9), (3, 2, 1)].map(|(points, flags, against)| Standing {
        knight: 0,
        points,
        flags,
        against,
    });
    Scripted::default().rank(&mut lines, Standing::merit);
    assert_eq!(lines.map(|line| line.flags), [0, 2, 1, 9]);
}

#[test]
fn a_win_is_three_points_a_draw_one_and_a_loss_what_the_rule_says() {
    let (mut line, points) = (Standing::default(), rules("joust.points.loss=-10").joust.points);
    line.enter(won(Side::A, [4, 1]), Side::A, points);
    line.enter(won(Side::A, [5, 2]), Side::B, points);
    line.enter(Ending { score: [3, 3], ..Ending::default() }, Side::B, points);
    assert_eq!(line, Standing { knight: 0, points: 3 - 10 + 1, flags: 4 + 2 + 3, against: 1 + 5 + 3 });
    assert_eq!(Standing { knight: 0, points: 7, flags: 9, against: 4 }.merit(), [7, 5, 9]);
}

#[test]
fn a_draw_stands_in_a_group_but_not_in_the_knockout() {
    let dice = Scripted::rolling(&[1, 1, 1, 1, 1, 11]);
    let (record, transcript) = play(&equals(2, "joust.passes=1", Event::Joust), dice);
    assert_eq!(transcript.of(&["Group"]), ["Group 1 Standing 0 0 0 0 Standing 1 0 0 0"]);
    assert_eq!((record.joust.drawn_in_groups, record.joust.bracket.tie_breaks), (1, 1));
    assert_eq!(record.joust.bracket.finalists, [Some(1), Some(0)]);
}

#[test]
fn a_lone_jouster_rides_in_no_group() {
    assert_eq!(play(&equals(1, "", Event::Joust), Scripted::default()).1.of(&["Group", "Wins"]), ["Wins 0"]);
}

#[test]
fn winners_are_seeded_in_group_order_runners_up_in_the_other_half_and_the_rest_by_lots() {
    // Groups of 4, 4, 3 and 3. Seeds 0, 3, 4 and 7 are in one half, and only two groups have a fourth.
    let tournament = equals(14, "joust.passes=1 joust.advance=4", Event::Joust);
    let joust = tournament.joust.as_ref().unwrap();
    let expected = |group: usize, rank: usize| match (rank, group) {
        (0, _) => vec![group],
        (1, 0 | 3) => vec![5, 6],
        (1, _) => vec![4, 7],
        (2, _) => vec![8, 9, 10, 11],
        _ => vec![12, 13],
    };
    let mut seen = vec![BTreeSet::new(); 14];
    for seed in 0..100 {
        let mut record = Record::default();
        tournament.play(&mut record, &mut Stream::new(seed, &[]), &mut NoObserver);
        for (seeds, line) in seen.iter_mut().zip(&record.joust.standings) {
            let place = record.joust.bracket.places.iter().position(|&place| place == Some(line.knight));
            seeds.insert(joust.seeding.seeds[place.unwrap()]);
        }
    }
    for (group, span) in joust.groups.iter().enumerate() {
        for (rank, seeds) in seen[span.clone()].iter().enumerate() {
            assert_eq!(seeds.iter().copied().collect::<Vec<_>>(), expected(group, rank));
            assert_eq!(joust.seeds_for(group, rank).collect::<Vec<_>>(), expected(group, rank));
        }
    }
}

#[test]
fn the_best_of_each_group_go_on_as_far_as_it_has_them() {
    let going_on = |changes| equals(14, changes, Event::Joust).joust.unwrap().going_on();
    assert_eq!(["joust.advance=2", "joust.advance=4"].map(going_on), [8, 14]);
}

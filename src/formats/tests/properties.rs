//! What holds in every format, for 2 to 70 knights.

use std::collections::BTreeSet;

use super::*;
use crate::dice::Stream;

const FORMATS: [&str; 10] = [
    "",
    "third_place=true best_of=3 final_best_of=5",
    "format=groups",
    "format=groups advance=3 third_place=true",
    "format=groups advance=4",
    "format=groups advance=4 group_size=3",
    "format=groups advance=1 group_size=6",
    "format=round_robin rank_by=head_to_head+wins",
    "format=double_elimination",
    "format=double_elimination final_reset=false",
];

fn each_run(formats: impl Iterator<Item = &'static str>, check: impl Fn(&Schedule, &[KnightId], &Log)) {
    for (changes, knights) in formats.flat_map(|changes| (2..=70).map(move |knights| (changes, knights))) {
        for by_lots in [false, true] {
            let event = start(changes, knights, by_lots);
            for seed in 0..3 {
                let (order, log) = run(&event, |_| 0.5, &mut Stream::new(seed, &[knights as u64]));
                check(&event.0, &order, &log);
            }
        }
    }
}

#[test]
fn there_is_one_winner_everyone_is_placed_once_and_nobody_meets_himself() {
    each_run(FORMATS.into_iter(), |schedule, order, log| {
        assert_eq!(schedule.places[0], 0..1);
        assert_eq!(BTreeSet::from_iter(order).len(), schedule.slots());
        assert!(log.matches.iter().all(|(_, [winner, loser])| winner != loser));
        let last = log.matches.last().filter(|_| !schedule.rounds.is_empty());
        assert!(last.is_none_or(|(_, pair)| *pair == order[..2]), "the final decides the first two places");
    });
}

#[test]
fn a_knockout_takes_one_defeat_and_has_byes_only_in_its_first_round() {
    each_run(FORMATS.into_iter().take(1), |_, order, log| {
        assert_eq!(
            BTreeSet::from_iter(log.matches.iter().map(|(_, pair)| pair[1])),
            BTreeSet::from_iter(order[1..].to_vec())
        );
        assert_eq!(log.matches.len(), order.len() - 1);
        let places = order.len().next_power_of_two();
        assert_eq!(log.byes.len(), places - order.len());
        assert!(log.byes.iter().all(|&(stage, _)| stage == Stage::Knockout { places }));
    });
}

#[test]
fn nobody_leaves_a_double_elimination_without_two_defeats() {
    each_run(["format=double_elimination"].into_iter(), |_, order, log| {
        let defeats = |&knight: &KnightId| log.matches.iter().filter(|(_, pair)| pair[1] == knight).count();
        assert!(defeats(&order[0]) < 2 && order[1..].iter().all(|knight| defeats(knight) == 2));
        let last_lower = log.matches.iter().rfind(|(stage, _)| matches!(stage, Stage::Lower { .. }));
        assert_eq!(last_lower.map(|(_, pair)| pair[1]), order.get(2).copied());
    });
}

#[test]
fn in_a_round_robin_every_pair_meets_once() {
    each_run(["format=round_robin"].into_iter(), |_, order, log| {
        let pairs = BTreeSet::from_iter(log.matches.iter().map(|&(_, [a, b])| [a.min(b), a.max(b)]));
        assert_eq!([pairs.len(), log.matches.len()], [order.len() * (order.len() - 1) / 2; 2]);
        let wins = |&knight: &KnightId| log.matches.iter().filter(|(_, pair)| pair[0] == knight).count();
        assert!(order.iter().all(|knight| wins(knight) <= wins(&order[0])));
    });
}

#[test]
fn two_from_one_group_never_meet_in_the_first_round_if_there_are_other_groups() {
    each_run(FORMATS.into_iter().filter(|changes| changes.contains("=groups")), |schedule, _, log| {
        let first = log
            .matches
            .iter()
            .filter(|(stage, _)| Some(*stage) == schedule.rounds.first().map(|own| own.stage));
        let rematches = first
            .filter(|(_, pair)| log.groups.iter().any(|group| pair.iter().all(|own| group.contains(own))));
        assert!(log.groups.len() == 1 || rematches.count() == 0, "{:?}", log.groups);
    });
}

#[test]
fn a_knight_finishes_within_his_reach() {
    for (changes, knights) in
        FORMATS.into_iter().flat_map(|changes| [2, 5, 8, 13].map(|knights| (changes, knights)))
    {
        let mut event = start(changes, knights, false);
        event.1.withdrawn = vec![0, 1];
        let reach = reach(&event.0, &event.1, &Course::of(&event.0, &event.1).steps, |_| 0);
        for seed in 0..20 {
            let order = run(&event, |_| 0.5, &mut Stream::new(seed, &[])).0;
            for (knight, reach) in event.1.start.iter().zip(&reach) {
                assert!(order[reach.clone()].contains(knight), "{changes}");
            }
        }
    }
}

//! A joust event that is held to a draw, or to the results so far.

use super::{equals, rules, won};
use crate::contest::{NoObserver, Side};
use crate::dice::{Scripted, Stream};
use crate::game::Event;
use crate::planchet::{JoustEvent, JoustRecord, Results};
use crate::sim::arbitrary::roster;

/// Equals, who ride one pass, in groups that have been drawn in the roster's order.
fn grouped(knights: usize) -> JoustEvent {
    let mut joust = equals(knights, "joust.passes=1", Event::Joust).joust.unwrap();
    joust.held.grouped = true;
    joust
}

fn runs(joust: &JoustEvent) -> impl Iterator<Item = JoustRecord> {
    (0..20).map(|seed| {
        let mut record = JoustRecord::default();
        joust.play(&mut record, &mut Stream::new(seed, &[]), &mut NoObserver);
        record
    })
}

fn order(record: &JoustRecord) -> Vec<u16> {
    record.standings.iter().map(|line| line.knight).collect()
}

/// 0 cannot hit, and 1 always strikes, but never the head.
fn mismatch() -> JoustEvent {
    let rules = rules("natural_rolls=false joust.passes=1 die=5 joust.head_margin=5");
    JoustEvent::new(roster(&["thac0=6,ac=0", "thac0=1,ac=0"]).knights(), &rules).unwrap()
}

#[test]
fn a_knight_who_withdraws_comes_last_whatever_he_has_won() {
    let mut joust = grouped(3);
    for knights in [[0, 1], [0, 2], [2, 1]] {
        joust.held.groups.enter(knights, won(Side::A, [1, 0]), None);
    }
    joust.held.groups.withdrawn.push(0);
    joust.held.knockout.enter([1, 2], won(Side::A, [1, 0]), None);
    for record in runs(&joust) {
        assert_eq!((order(&record), record.bracket.finalists), (vec![2, 1, 0], [Some(1), Some(2)]));
    }
}

#[test]
fn the_places_and_seeds_that_lots_gave_are_kept() {
    // Four groups of four, each in reverse order. The runners-up are 2, 6, 10 and 14.
    let mut joust = grouped(16);
    joust.held.ranks = (0..16).map(|knight| (knight, 3 - usize::from(knight) % 4)).collect();
    joust.held.seeds = [(2, 6), (6, 4)].into_iter().collect();
    for record in runs(&joust) {
        assert_eq!(record.bracket.places, [3, 10, 15, 6, 7, 2, 11, 14].map(Some));
    }
}

#[test]
fn flags_that_nobody_wrote_down_fit_the_result_even_one_that_the_roster_rules_out() {
    let recalled = |winner: Side| {
        let mut results = Results::default();
        results.enter([0, 1], won(winner, [0, 0]), Some(&mismatch().group_matches));
        assert!(results.lacks_score([1, 0]));
        results.recall([0, 1], &mut Scripted::default(), &mut NoObserver)
    };
    assert_eq!(recalled(Side::B), Some(won(Side::B, [0, 1])));
    assert_eq!(recalled(Side::A), Some(won(Side::A, [0, 0])));
}

#[test]
fn a_score_must_fit_the_rules_but_not_the_roster() {
    let can_end = |winner, score| mismatch().can_end([0, 1], Some(winner), score);
    assert!(can_end(Side::B, [0, 1]) && can_end(Side::A, [1, 0]));
    assert!(!can_end(Side::A, [0, 1]) && !can_end(Side::A, [4, 0]));
}

#[test]
fn a_draw_a_lot_a_result_or_a_withdrawal_holds_it() {
    let holds: [fn(&mut JoustEvent); 5] = [
        |joust| joust.held.grouped = true,
        |joust| joust.held.groups.withdrawn.push(0),
        |joust| joust.held.ranks.extend([(0, 0)]),
        |joust| joust.held.seeds.extend([(0, 0)]),
        |joust| joust.held.knockout.enter([0, 1], won(Side::A, [1, 0]), None),
    ];
    for apply in holds {
        let mut joust = mismatch();
        assert!(!joust.is_held());
        apply(&mut joust);
        assert!(joust.is_held());
    }
}

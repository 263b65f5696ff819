//! Days that are held to a draw, or to the results so far.

use super::{play, tournament};
use crate::contest::{Side, Transcript};
use crate::dice::Scripted;
use crate::game::Event;
use crate::vionhous::{Deed, KnownDay, KnownMelee, MeleeEnd, Record};

/// Four knights with honour 0, 10, 20 and 30.
fn knights() -> [String; 4] {
    [0, 10, 20, 30].map(|honour| format!("fc=1,honour={honour}"))
}

/// Every challenge is forfeited, so that no dice are needed.
fn jousts(known: KnownDay) -> (Record, Transcript) {
    let mut tournament = tournament(Event::Joust, &knights(), "joust.tilts=1 forfeit_below=1");
    assert!(!tournament.is_under_way());
    tournament.jousts.as_mut().unwrap().known = Some(known);
    assert!(tournament.is_under_way());
    play(&tournament, Scripted::default())
}

fn melee(known: KnownMelee, rolls: &[u32]) -> (Record, Transcript) {
    let mut tournament = tournament(Event::Melee, &knights(), "melee.rounds=1");
    assert!(!tournament.is_under_way());
    tournament.melee.as_mut().unwrap().known = Some(known);
    assert!(tournament.is_under_way());
    play(&tournament, Scripted::rolling(rolls))
}

#[test]
fn what_has_happened_counts_and_a_forfeit_is_no_match() {
    let deeds = vec![
        Deed::Challenge { knights: [0, 3], winner: Side::B, forfeited: false },
        Deed::Injured(3),
        Deed::Challenge { knights: [1, 2], winner: Side::A, forfeited: true },
        Deed::Withdraws(3),
        Deed::Withdraws(1),
    ];
    let (record, transcript) = jousts(KnownDay { deeds: deeds.clone(), ..KnownDay::default() });
    assert_eq!((record.honour, record.days[0].matches), (vec![-1, 11, 19, 31], 1));
    assert_eq!(record.days[0].injured, [false, false, false, true]);
    assert_eq!(transcript.of(&["Withdraws"]), ["Withdraws 3", "Withdraws 1"]);
    assert_eq!(jousts(KnownDay { deeds: deeds[..1].into(), ..KnownDay::default() }).0.days[0].matches, 1);
}

#[test]
fn drawn_turns_come_first_and_a_declared_challenge_stands_if_it_is_allowed() {
    // 2 may not challenge 0, who has less honour.
    let declared = [(1, 3), (2, 0)].into_iter().collect();
    let (_, transcript) = jousts(KnownDay { next: vec![2], later: vec![1], declared, ..KnownDay::default() });
    assert_eq!(transcript.of(&["Challenge"]), ["Challenge 2 3 20 30", "Challenge 1 3 10 29"]);
}

#[test]
fn a_knight_who_withdraws_on_the_eve_is_in_no_army() {
    let (_, transcript) = melee(KnownMelee { withdrawn: vec![2], ..KnownMelee::default() }, &[1; 3]);
    assert_eq!(transcript.of(&["Team"]), ["Team A 3 0", "Team B 1"]);
}

#[test]
fn a_melee_that_is_over_pays_its_ransoms() {
    let end = MeleeEnd { captured: vec![[1, 2], [2, 3]], injured: vec![2], heirs: Vec::new() };
    let known =
        KnownMelee { armies: Some([vec![0, 2], vec![1, 3]]), end: Some(end), ..KnownMelee::default() };
    let record = melee(known, &[]).0;
    assert_eq!((&record.days[2].honour, record.silver), (&vec![5, -5, -1, 1], vec![0, -5000, 4000, 1000]));
    assert_eq!(record.days[2].injured, [false, false, true, false]);
}

#[test]
fn a_captured_generals_honour_goes_to_the_heir_whom_lots_gave_it() {
    let mut tournament = tournament(Event::Melee, &["fc=1"; 5], "");
    let end = MeleeEnd { captured: vec![[0, 1], [4, 2]], injured: Vec::new(), heirs: vec![3] };
    let armies = Some([vec![0, 2, 3], vec![1, 4]]);
    tournament.melee.as_mut().unwrap().known =
        Some(KnownMelee { midway: None, armies, end: Some(end), withdrawn: Vec::new() });
    assert_eq!(play(&tournament, Scripted::default()).1.of(&["Honoured"]), ["Honoured 3 1", "Honoured 1 5"]);
}

use super::{equals, play, tournament};
use crate::contest::{NoObserver, SHARE};
use crate::dice::Scripted;
use crate::game::{Event, KnightId, Outcome};
use crate::sim::arbitrary::roster;
use crate::tournament::Record;

/// Those of the first `knights` whom an outcome befell.
fn befell(record: &Record, knights: KnightId, event: Event, outcome: Outcome) -> Vec<KnightId> {
    (0..knights).filter(|&knight| record.amount(event, outcome, knight) == SHARE).collect()
}

#[test]
fn a_knight_may_win_one_event_or_all_three() {
    // 0 wins the sword, and the joust's group and final.
    let winners = |melee: &[u32]| {
        let dice = Scripted::rolling(&[&[11, 1, 11, 1, 11, 1], melee].concat());
        let record = play(&equals(2, "sword.swings=1 joust.passes=1", Event::All), dice).0;
        [Outcome::WinAny, Outcome::WinAll].map(|outcome| befell(&record, 2, Event::All, outcome))
    };
    assert_eq!(winners(&[11]), [vec![0], vec![0]]);
    assert_eq!(winners(&[1, 11]), [vec![0, 1], vec![]]);
}

#[test]
fn the_melee_measures_its_winner_his_team_and_the_fallen() {
    // 0 slays 1, and then fells 2, who was on his side. 3 stays away.
    let fighter = "thac0=11,ac=0,hp=10,damage=1d20";
    let knights = roster(&[fighter, fighter, fighter, "level=1,ac=0,events=sword"]);
    let tournament = tournament(&knights, "", Event::Melee).unwrap();
    let record = play(&tournament, Scripted::rolling(&[11, 20, 11, 10])).0;
    let outcomes = [Outcome::Win, Outcome::TeamWin, Outcome::Felled, Outcome::Slain];
    assert_eq!(
        outcomes.map(|outcome| befell(&record, 4, Event::Melee, outcome)),
        [vec![0], vec![0, 2], vec![1, 2], vec![1]]
    );
}

#[test]
fn a_lone_entrant_is_on_no_winning_team() {
    let record = play(&equals(1, "", Event::Melee), Scripted::default()).0;
    assert_eq!(record.amount(Event::Melee, Outcome::TeamWin, 0), 0);
}

#[test]
fn with_no_observer_a_match_takes_no_dice() {
    // 1 cannot miss, and 0 cannot hit.
    let knights = roster(&["thac0=21,ac=0", "thac0=1,ac=0"]);
    for event in [Event::Sword, Event::Joust] {
        let tournament = tournament(&knights, "natural_rolls=false", event).unwrap();
        let mut record = tournament.record();
        tournament.play(&mut record, &mut Scripted::default(), &mut NoObserver);
        assert_eq!(befell(&record, 2, event, Outcome::Win), [1]);
    }
}

#[test]
fn a_draw_stands_in_a_group_but_not_in_the_knockout() {
    for (event, changes) in
        [(Event::Joust, "joust.passes=1"), (Event::Sword, "sword.swings=1 sword.format=groups")]
    {
        let (record, transcript) = play(&equals(2, changes, event), Scripted::rolling(&[1, 1, 1, 1, 1, 11]));
        assert_eq!(transcript.of(&["TieBreak"]).len(), 1);
        assert_eq!(befell(&record, 2, event, Outcome::Win), [1]);
    }
}

#[test]
fn each_event_has_the_outcomes_that_the_manual_lists() {
    use Outcome::*;
    let tournament = equals(2, "", Event::All);
    assert_eq!(tournament.outcomes(Event::Sword), [Win, Final, Semifinal]);
    assert_eq!(tournament.outcomes(Event::Joust), [Win, Final, Semifinal, Advance]);
    assert_eq!(tournament.outcomes(Event::Melee), [Win, TeamWin, Felled, Slain]);
    assert_eq!(tournament.outcomes(Event::All), [WinAny, WinAll]);
}

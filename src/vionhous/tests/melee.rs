use super::day;
use crate::contest::{SHARE, Side, Transcript};
use crate::dice::Scripted;
use crate::game::{Event, Game, Outcome};
use crate::sim::{Options, Scenario, arbitrary};
use crate::vionhous::Record;

/// Knights of these Fighting Capacities, with honour 20, 19, 18…
fn fight(fcs: &[u32], changes: &str, rolls: &[&[u32]]) -> (Record, Transcript) {
    let knights: Vec<String> =
        (0..).zip(fcs).map(|(rank, fc)| format!("fc={fc},honour={}", 20 - rank)).collect();
    day(Event::Melee, &knights, changes, Scripted::rolling(&rolls.concat()))
}

#[test]
fn generals_pick_by_fighting_capacity_and_heroes_roll_more_dice() {
    let (_, transcript) = fight(&[1, 3, 4, 8, 7], "melee.rounds=1", &[&[1; 1 + 8 + 4], &[1; 1 + 4]]);
    assert_eq!(transcript.of(&["Team"]), ["Team A 0 3 2", "Team B 1 4"]);
    // The spare man is dealt onto the first enemy, who strikes at the man he was first paired with.
    let foes: Vec<String> =
        transcript.of(&["Strikes"]).iter().map(|strike| strike[8..11].to_owned()).collect();
    assert_eq!(foes, ["0 1", "3 4", "2 1", "1 0", "4 3"]);
}

#[test]
fn a_guard_sits_out_and_is_drawn_off_when_his_army_is_no_longer_the_larger() {
    // 4 takes 5 and guards him. Then 3 takes 2, the armies are even, and both prisoners roll to escape.
    let rolls: [&[u32]; 5] = [&[1, 1, 6, 1, 1, 1], &[6], &[1, 1, 1, 6], &[6], &[5, 4]];
    let (record, transcript) = fight(&[1; 6], "melee.rounds=2", &rolls);
    assert_eq!(
        transcript.of(&["Guards", "Escape"]),
        ["Guards 4 5", "Escape 5 5 5 true", "Escape 2 4 5 false"]
    );
    assert_eq!(
        (&record.days[2].honour, &record.silver),
        (&vec![0, 1, -1, 0, 0, 0], &vec![0, 0, -1000, 1000, 0, 0])
    );
    assert_eq!(record.melee.winner, Some(Side::B));
}

#[test]
fn a_guard_watches_a_general_first_and_then_the_earliest_taken() {
    // 7 is taken in the first round and the general in the second, when A has two to spare; one guard each.
    let rolls: [&[u32]; 4] = [&[1, 1, 1, 6, 1, 1, 1, 1], &[6], &[6, 1, 1, 1, 1, 1], &[6]];
    let (_, transcript) = fight(&[1; 8], "melee.rounds=2 melee.prisoners_per_guard=1", &rolls);
    assert_eq!(transcript.of(&["Guards"]), ["Guards 6 7", "Guards 6 1", "Guards 4 7"]);
}

#[test]
fn an_escaped_general_takes_his_armys_honour_and_a_captured_one_does_not() {
    // The general of A and a knight of B are knocked out, and only the general is injured.
    let with_escape = |roll| fight(&[1; 4], "melee.rounds=1", &[&[1, 6, 6, 1], &[2, 3], &[1, roll]]).0;
    let (escaped, held) = (with_escape(5), with_escape(4));
    assert_eq!((&escaped.days[2].honour, &escaped.silver), (&vec![1, 0, 0, -1], &vec![0, 0, 1000, -1000]));
    assert_eq!((&held.days[2].honour, &held.silver), (&vec![-5, 5, 1, -1], &vec![-5000, 5000, 1000, -1000]));
    assert_eq!((escaped.melee.winner, held.melee.winner), (Some(Side::A), Some(Side::B)));
    assert_eq!(held.days[2].injured, [true, false, false, false]);
}

#[test]
fn a_rout_frees_the_prisoners_of_the_routed_army() {
    let (record, transcript) = fight(&[1; 3], "", &[&[1, 6, 6], &[6, 6]]);
    assert_eq!(
        transcript.of(&["Taken", "Routed"]),
        ["Taken 0 1 KnockedOut", "Taken 1 2 KnockedOut", "Routed B 0"]
    );
    assert_eq!((&record.days[2].honour, &record.silver), (&vec![5, -5, 0], &vec![0, -5000, 5000]));
    let (both, _) = fight(&[1; 2], "", &[&[6, 6], &[6, 6]]);
    assert_eq!(
        [Outcome::Captured, Outcome::TeamWin].map(|outcome| both.measure(Event::Melee, outcome, 0)),
        [0, SHARE / 2]
    );
}

#[test]
fn a_fallen_knight_surrenders_if_he_is_outnumbered_or_injured() {
    // A Hero, who needs 6 to stay up, takes one hit.
    let taken = |fcs: &[u32], rolls: &[&[u32]]| fight(fcs, "melee.rounds=1", rolls).1.of(&["Taken"]);
    assert_eq!(taken(&[1, 4, 1], &[&[1, 6], &[1; 4], &[2, 3], &[2]]), ["Taken 1 2 Outnumbered"]);
    assert_eq!(taken(&[1, 4, 1], &[&[1, 6], &[1; 4], &[3, 3]]), [""; 0]);
    assert_eq!(taken(&[1, 4], &[&[6], &[1; 4], &[2, 3], &[2]]), [""; 0]);
    assert_eq!(taken(&[1, 4], &[&[6], &[1; 4], &[2, 3], &[1]]), ["Taken 1 0 Hurt"]);
}

#[test]
fn hits_add_up_unless_they_must_come_together() {
    let (two_hits, stays_up): (&[u32], &[u32]) = (&[6, 6, 1, 1, 1, 1, 1, 1], &[6, 6]);
    let taken = |hits: &str, last: &[u32]| {
        fight(&[4, 4], &format!("melee.rounds=2 melee.hits={hits}"), &[two_hits, stays_up, two_hits, last])
            .1
            .of(&["Taken"])
    };
    assert_eq!(taken("cumulative", &[6]), ["Taken 1 0 KnockedOut"]);
    assert_eq!(taken("simultaneous", stays_up), [""; 0]);
}

#[test]
fn a_routed_army_may_keep_its_prisoners_and_its_general_has_their_honour() {
    // Each general is taken, so each loses 5 honour and pays 5,000 sp. Only army A has a free man to be its heir.
    let (record, transcript) = fight(&[1; 3], "melee.rout_frees=false", &[&[1, 6, 6], &[6, 6]]);
    assert_eq!(transcript.of(&["Routed"]).concat().trim(), "Routed B");
    assert_eq!((&record.days[2].honour, &record.silver), (&vec![-5, 0, 5], &vec![-5000, 0, 5000]));
}

#[test]
fn a_rout_decides_whether_two_who_knock_each_other_out_are_prisoners() {
    // Two plain knights fight one round. One is hit 1 time in 6, and 5 times in 36 without hitting back.
    for (frees, chance) in [(true, 5.0 / 36.0_f64), (false, 1.0 / 6.0)] {
        let rules = arbitrary::rules(Game::Vionhous, &format!("melee.rounds=1 melee.rout_frees={frees}"));
        let scenario = Scenario::tournament(arbitrary::roster(&["fc=1"; 2]), rules, Some(Event::Melee));
        let rows = scenario.play(&Options::default().with_runs(100_000), "").unwrap().rows;
        let captured = rows.iter().find(|row| row.outcome == Outcome::Captured).unwrap().estimate;
        assert!((captured - chance).abs() < 4.5 * (chance * (1.0 - chance) / 1e5).sqrt(), "{captured}");
    }
}

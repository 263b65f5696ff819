//! A melee that is held to a draw, or to the results so far.

use super::{equals, play};
use crate::contest::Side;
use crate::dice::Scripted;
use crate::game::Event;
use crate::planchet::MeleeEnd;

#[test]
fn a_knight_who_withdraws_is_not_picked() {
    let mut tournament = equals(3, "", Event::Melee);
    let melee = tournament.melee.as_mut().unwrap();
    melee.withdraw(1);
    assert_eq!(play(&tournament, Scripted::rolling(&[11])).1.of(&["Team"]), ["Team A 0", "Team B 2"]);
}

#[test]
fn a_melee_that_is_over_is_recorded_as_it_was_told() {
    let mut tournament = equals(4, "", Event::Melee);
    let melee = tournament.melee.as_mut().unwrap();
    melee.known.teams = Some([vec![3, 0], vec![2, 1]]);
    melee.known.end = Some(MeleeEnd { winner: 1, put_out: vec![0, 2], felled: vec![0, 3], slain: vec![3] });
    let record = play(&tournament, Scripted::default()).0.melee;
    assert_eq!(
        (record.captains, record.winner, record.winning_team),
        ([Some(3), Some(2)], Some(1), Some(Side::B))
    );
    assert_eq!(record.put_out, [0, 2]);
    let fates: Vec<_> =
        record.men.iter().map(|man| [man.standing, man.felled, man.slain].map(u8::from)).collect();
    assert_eq!(fates, [[0, 1, 0], [1, 0, 0], [0, 0, 0], [0, 1, 1]]);
}

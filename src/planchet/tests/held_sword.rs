//! A sword event that is held to a draw, or to the results so far.

use super::{equals, play, won};
use crate::contest::Side;
use crate::dice::Scripted;
use crate::game::{Event, Outcome};
use crate::planchet::{Bracket, Results, Seeding, SwordEvent};

fn sword(knights: usize, draw: &str) -> SwordEvent {
    equals(knights, &format!("draw={draw} sword.swings=1"), Event::Sword).sword.unwrap()
}

#[test]
fn a_result_reads_the_same_from_either_side() {
    let mut results = Results::default();
    results.enter([3, 1], won(Side::B, [2, 5]), None);
    assert_eq!([[3, 1], [1, 3], [1, 2]].map(|knights| results.have_met(knights)), [true, true, false]);
    assert_eq!(results.ending([1, 3]), Some(won(Side::A, [5, 2])));
    assert_eq!(results.wins().collect::<Vec<_>>(), [[1, 3]]);
    assert!(!results.lacks_score([1, 3]));
}

#[test]
fn results_stand_and_the_first_to_withdraw_gives_the_walkover() {
    let mut tournament = equals(4, "draw=seeded sword.swings=1", Event::Sword);
    let results = &mut tournament.sword.as_mut().unwrap().results;
    results.enter([0, 3], won(Side::B, [0, 1]), None);
    results.withdrawn = vec![2, 3, 1];
    assert_eq!(
        play(&tournament, Scripted::default()).1.of(&["Recalled", "Wins"]),
        ["Recalled 0 3 Some B false", "Recalled 1 2 Some A true", "Recalled 3 1 Some B true", "Wins 1"]
    );
}

#[test]
fn the_exact_chances_follow_a_draw_and_its_results() {
    let mut sword = sword(4, "lots");
    sword.parts = vec![vec![Some(0), Some(1)]];
    assert_eq!(sword.exact(Outcome::Win), None);
    sword.parts = vec![vec![Some(0), Some(1), Some(2), Some(3)]];
    sword.results.enter([0, 1], won(Side::B, [0, 1]), None);
    assert_eq!(sword.exact(Outcome::Win).unwrap(), [0.0, 0.5, 0.25, 0.25]);
}

#[test]
fn a_whole_draw_is_kept_and_a_part_goes_by_lots_where_it_fits() {
    let drawn = |parts: &[&[Option<u16>]], lots: &[usize]| {
        let (mut sword, mut bracket) = (sword(6, "lots"), Bracket::default());
        sword.parts = parts.iter().map(|part| part.to_vec()).collect();
        sword.draw(&mut bracket, &mut Vec::new(), &mut Scripted::default().with_lots(lots));
        bracket.places
    };
    let whole = [Some(5), Some(4), None, Some(3), Some(2), None, Some(1), Some(0)];
    assert_eq!(drawn(&[&whole], &[]), whole);
    // Of six, the second and fourth pairs have no bye.
    let pair = [Some(5), Some(0)];
    assert_eq!(drawn(&[&pair], &[1]), [Some(4), None, Some(3), Some(2), Some(1), None, Some(5), Some(0)]);
    assert_eq!(drawn(&[&pair], &[0])[2..4], pair);
}

#[test]
fn more_byes_than_the_field_has_do_not_fit() {
    let byes = [vec![Some(0), None], vec![Some(1), None]];
    assert_eq!(Seeding::new(3).around(&byes, &[0, 1, 2], &mut Scripted::default()), None);
}

#[test]
fn a_draw_a_result_or_a_withdrawal_holds_it() {
    let holds: [fn(&mut SwordEvent); 3] = [
        |sword| sword.parts.push(vec![Some(0), Some(1)]),
        |sword| sword.results.enter([0, 1], won(Side::A, [1, 0]), None),
        |sword| sword.results.withdrawn.push(0),
    ];
    for apply in holds {
        let mut sword = sword(2, "lots");
        assert!(!sword.is_held());
        apply(&mut sword);
        assert!(sword.is_held());
    }
}

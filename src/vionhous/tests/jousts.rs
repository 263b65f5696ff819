use super::{BOLD, day, lists};
use crate::contest::{Detail, Transcript};
use crate::dice::Scripted;
use crate::game::Event;
use crate::solve::Steps;
use crate::vionhous::Joust;

/// Of the 33 charges that the matrix permits, in its order.
const HELM_SHIELD_HIGH: usize = 1;
const FESS_PALE_STEADY_SEAT: usize = 23;

/// The lot that gives A and B these charges.
fn charging(a: usize, b: usize) -> usize {
    33 * a + b
}

#[test]
fn a_lance_can_break_and_unhorse_and_the_injured_rider_finishes() {
    // Each needs 9. The challenged knight falls and is injured in the first tilt, and rides the second.
    let dice = Scripted::rolling(&[4, 5, 4, 4, 1, 6, 6, 6, 6]);
    let (record, transcript) = day(Event::Joust, &BOLD, "joust.tilts=2", dice);
    assert_eq!(
        transcript.of(&["Ends", "Withdraws"]),
        ["Ends Ending Some A false 5 2 false true false true 0 0", "Withdraws 1"]
    );
    assert_eq!(record.honour, [2, 8]);
}

#[test]
fn a_tie_goes_to_the_challenger_unless_the_rule_is_changed() {
    let honour = |ties: &str, lots: &[usize]| {
        let dice = Scripted::rolling(&[6; 4]).with_lots(lots);
        day(Event::Joust, &BOLD, &format!("joust.tilts=1 ties={ties}"), dice).0.honour
    };
    assert_eq!([honour("challenger", &[]), honour("challenged", &[])], [[2, 8], [0, 10]]);
    let bold = charging(FESS_PALE_STEADY_SEAT, FESS_PALE_STEADY_SEAT);
    assert_eq!([honour("lots", &[bold, 0]), honour("lots", &[bold, 1])], [[2, 8], [0, 10]]);
}

#[test]
fn a_broken_lance_or_a_lost_helm_holds_a_rider_to_steady_seat() {
    let held = |challenged: &str| {
        let knights =
            ["fc=1,honour=1,tactics=helm/steady_seat".into(), format!("fc=1,honour=9,tactics={challenged}")];
        day(Event::Joust, &knights, "joust.tilts=2", Scripted::default()).1.of(&["Charge"]).split_off(2)
    };
    let free = "Charge A helm steady_seat false";
    assert_eq!(held("dexter_fess/shield_low"), [free, "Charge B dexter_fess steady_seat true"]);
    assert_eq!(held("sinister_fess/steady_seat"), [free, "Charge B sinister_fess steady_seat true"]);
    assert_eq!(held("sinister_fess/shield_low"), [free, "Charge B sinister_fess shield_low false"]);
}

#[test]
fn a_tilt_is_told_as_the_matrix_has_it() {
    let lot = charging(FESS_PALE_STEADY_SEAT, HELM_SHIELD_HIGH);
    let (mut dice, mut transcript) = (Scripted::rolling(&[3, 4, 2]).with_lots(&[lot]), Transcript::default());
    let joust = Joust::new(lists(["fc=1", "fc=2"], "joust.tilts=1"), Detail::Score).unwrap();
    assert_eq!(joust.play(&mut dice, &mut transcript).score, [1 + 3, 0]);
    assert_eq!(
        transcript.of(&["Count", "Charge", "Lands", "Saddle", "Injury"]),
        [
            "Count tilt 1",
            "Charge A fess_pale steady_seat false",
            "Charge B helm shield_high false",
            "Lands A BUI true true false",
            "Lands B H false false true",
            "Saddle B 3 4 8 true",
            "Injury B 2 1 false",
        ]
    );
}

#[test]
fn the_points_for_a_broken_lance_and_an_unhorsing_are_the_rules() {
    let lists = lists(BOLD, "joust.points.broken_lance=2 joust.points.unhorse=7");
    assert_eq!(lists.points([true, true], [false, true]), [2 + 7, 2]);
}

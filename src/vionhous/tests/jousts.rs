use super::day;
use crate::contest::SHARE;
use crate::dice::Scripted;
use crate::game::{Event, Outcome};

/// A challenger and his better, whose lances both break and unseat.
const BOLD: [&str; 2] =
    ["fc=1,honour=1,tactics=fess_pale/steady_seat", "fc=1,honour=9,tactics=fess_pale/steady_seat"];

#[test]
fn a_lance_can_break_and_unhorse_and_the_injured_rider_finishes() {
    // Each needs 9. The challenged knight falls and is injured in the first tilt, and rides the second.
    let dice = Scripted::rolling(&[4, 5, 4, 4, 1, 6, 6, 6, 6]);
    let (record, minutes) = day(Event::Joust, &BOLD, "joust.tilts=2", dice);
    assert_eq!(
        minutes.of(&["Ends", "Withdraws"]),
        ["Ends Ending Some A false 5 2 false true false true", "Withdraws 1"]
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
fn a_forfeit_costs_honour_and_the_next_challenge_goes_by_honour_as_it_stands() {
    let knights = ["fc=1,honour=1", "fc=1,honour=2", "fc=1,honour=3,forfeit_below=0.5"];
    let (record, minutes) = day(Event::Joust, &knights, "", Scripted::default().with_lots(&[1]));
    assert_eq!(
        minutes.of(&["Forfeit", "NobodyToChallenge"]),
        ["Forfeit 2", "NobodyToChallenge 1", "NobodyToChallenge 2"]
    );
    assert_eq!([0, 1, 2].map(|knight| record.measure(Event::All, Outcome::Win, knight)), [SHARE / 3; 3]);
}

#[test]
fn the_injured_are_not_challenged_unless_they_fight_on() {
    let knights = [BOLD[0], BOLD[1], "fc=1,honour=5,tactics=fess_pale/steady_seat"];
    let challenges = |injury: &str, more: &[u32]| {
        let dice = Scripted::rolling(&[&[6, 6, 1, 1, 1], more].concat());
        day(Event::Joust, &knights, &format!("joust.tilts=1 injury={injury}"), dice).1.of(&["Challenge"])
    };
    assert_eq!(challenges("withdraw", &[]), ["Challenge 0 1 1 9"]);
    assert_eq!(challenges("fight_on", &[6; 4]), ["Challenge 0 1 1 9", "Challenge 2 1 5 8"]);
}

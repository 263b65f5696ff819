use super::{needing, rules};
use crate::contest::{Detail, Transcript};
use crate::dice::Scripted;
use crate::planchet::{Joust, Sword};
use crate::solve::Steps;

const BEATS: [&str; 6] = ["SwingsFirst", "Count", "Swing", "Pass", "TieBreak", "Lots"];

fn sword(needs: [i32; 2], changes: &str, mut dice: Scripted) -> Vec<String> {
    let mut transcript = Transcript::default();
    Sword::new(needing(needs), &rules(changes), Detail::Score).fight(&mut dice, &mut transcript);
    transcript.of(&BEATS)
}

fn joust(needs: [i32; 2], changes: &str, mut dice: Scripted) -> Vec<String> {
    let mut transcript = Transcript::default();
    Joust::new(needing(needs), &rules(changes), Detail::Score)
        .to_the_finish()
        .play(&mut dice, &mut transcript);
    transcript.of(&BEATS)
}

#[test]
fn a_sword_match_is_told_swing_by_swing() {
    assert_eq!(
        sword([11, 13], "sword.swings=2", Scripted::rolling(&[11, 12, 10, 13, 20, 1])),
        [
            "SwingsFirst A",
            "Count swing 1",
            "Swing A 11 11 true",
            "Swing B 12 13 false",
            "Count swing 2",
            "Swing A 10 11 false",
            "Swing B 13 13 true",
            "TieBreak",
            "Swing A 20 11 true",
            "Swing B 1 13 false",
        ]
    );
}

#[test]
fn a_joust_is_told_pass_by_pass() {
    assert_eq!(
        joust([7, 9], "joust.passes=1", Scripted::rolling(&[12, 14, 6, 19])),
        [
            "Count pass 1",
            "Pass A 12 7 Head 2",
            "Pass B 14 9 Head 2",
            "TieBreak",
            "Pass A 6 7 Miss 0",
            "Pass B 19 9 Unhorse 3"
        ]
    );
}

#[test]
fn the_lot_that_parts_them_is_told() {
    let changes = "natural_rolls=false sword.swings=1 joust.passes=1";
    assert_eq!(sword([21; 2], changes, Scripted::rolling(&[20; 2]).with_lots(&[0, 1]))[4..], ["Lots B"]);
    assert_eq!(joust([21; 2], changes, Scripted::rolling(&[20; 2]).with_lots(&[1]))[3..], ["Lots B"]);
}

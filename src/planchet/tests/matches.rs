use super::{needing, rules};
use crate::contest::{Detail, Ending, NoObserver, Side, Transcript};
use crate::dice::Scripted;
use crate::planchet::{Fighter, Joust, Sword};
use crate::solve::{Chain, Steps};

#[test]
fn natural_rolls_always_hit_and_miss() {
    let ways = |changes, thac0| {
        Fighter { thac0, ac: 0 }.against(Fighter { thac0: 0, ac: -2 }, &rules(changes)).ways()
    };
    assert_eq!([-9, 11, 30].map(|thac0| ways("", thac0)), [19, 8, 1]);
    assert_eq!([-9, 11, 30].map(|thac0| ways("natural_rolls=false", thac0)), [20, 8, 0]);
}

#[test]
fn level_swordsmen_swing_on_until_just_one_hits() {
    // B swings first. Both hit; then both miss, both hit, and only A.
    let (mut dice, mut transcript) =
        (Scripted::rolling(&[13, 11, 12, 10, 20, 20, 12, 11]).with_lots(&[1]), Transcript::default());
    let ending = Sword::new(needing([11, 13]), &rules("sword.swings=1"), Detail::Score)
        .fight(&mut dice, &mut transcript);
    assert_eq!(ending, Ending { winner: Some(Side::A), level: true, score: [1, 1], ..Ending::default() });
    assert_eq!(transcript.of(&["Swing"])[..2], ["Swing B 13 13 true", "Swing A 11 11 true"]);
    assert!(dice.is_spent());
}

#[test]
fn lots_part_those_whom_no_roll_can() {
    let rules = rules("natural_rolls=false");
    for need in [-15, 25] {
        assert_eq!(Chain::of(&Sword::new(needing([need; 2]), &rules, Detail::Score)).solve().win(), 0.5);
        assert_eq!(
            Chain::of(&Joust::new(needing([need; 2]), &rules, Detail::Score).to_the_finish()).solve().win(),
            0.5
        );
    }
}

fn ride(joust: Joust, rolls: &[u32]) -> (Option<Side>, bool, [i16; 2], [bool; 2]) {
    let mut dice = Scripted::rolling(rolls);
    let ending = joust.play(&mut dice, &mut NoObserver);
    assert!(dice.is_spent());
    (ending.winner, ending.level, ending.score, ending.unhorsed)
}

#[test]
fn jousts_end_as_the_rulings_say() {
    let joust = Joust::new(needing([7, 7]), &rules(""), Detail::Score);
    assert_eq!(ride(joust, &[7, 6, 11, 12, 16, 1]), (Some(Side::A), false, [4, 2], [false; 2]));
    // An unhorsing wins whatever the flags.
    assert_eq!(ride(joust, &[12, 1, 12, 1, 12, 17]), (Some(Side::B), false, [6, 3], [true, false]));
    // Both down is a draw, whoever was ahead.
    assert_eq!(ride(joust, &[12, 1, 17, 20]), (None, true, [5, 3], [true; 2]));
    // Extra passes add nothing to the score.
    assert_eq!(
        ride(joust.to_the_finish(), &[17, 17, 7, 11, 17, 17, 7, 12]),
        (Some(Side::B), true, [3, 3], [true; 2])
    );
}

#[test]
fn a_natural_twenty_is_a_flag_and_a_natural_one_is_none() {
    let joust = Joust::new(needing([30, -20]), &rules("joust.passes=1"), Detail::Score);
    assert_eq!(ride(joust, &[20, 1]), (Some(Side::A), false, [1, 0], [false; 2]));
}

#[test]
fn the_plainest_match_ends_as_the_match_does() {
    for changes in ["natural_rolls=true", "natural_rolls=false", "natural_rolls=false joust.head_margin=14"] {
        let rules = rules(&format!("sword.swings=1 joust.passes=1 {changes}"));
        for need in [-30, -13, -9, -8, 0, 1, 2, 20, 21, 30] {
            let sword = Sword::new(needing([need, 11]), &rules, Detail::Score);
            assert_eq!(Chain::of(&sword.plainest()).solve(), Chain::of(&sword).solve(), "{need}, {changes}");
            let joust = Joust::new(needing([need, 11]), &rules, Detail::Score);
            assert_eq!(Chain::of(&joust.plainest()).solve(), Chain::of(&joust).solve(), "{need}, {changes}");
        }
    }
}

#[test]
fn a_swordsman_who_cannot_miss_or_cannot_hit_still_swings_against_one_who_can() {
    let rules = rules("natural_rolls=false sword.swings=1");
    let win = |needs| Chain::of(&Sword::new(needing(needs), &rules, Detail::Score)).solve().win();
    assert_eq!([[1, 11], [21, 11], [11, 1], [11, 21]].map(win), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn an_unhorsing_takes_an_extra_pass_whatever_its_flags() {
    let joust = Joust::new(needing([7, 7]), &rules("joust.passes=1 joust.flags.unhorse=0"), Detail::Score);
    assert_eq!(ride(joust.to_the_finish(), &[1, 1, 12, 17]).0, Some(Side::B));
}

#[test]
fn a_double_fall_means_what_the_rules_say() {
    let joust = |ruling: &str, changes: &str| {
        Joust::new(needing([7, 7]), &rules(&format!("joust.double_fall={ruling} {changes}")), Detail::Score)
    };
    assert_eq!(ride(joust("flags", ""), &[12, 1, 17, 20]), (Some(Side::A), false, [5, 3], [true; 2]));
    assert_eq!(ride(joust("ride_on", ""), &[17, 20, 1, 7, 1, 1]), (Some(Side::B), false, [3, 4], [true; 2]));
    assert_eq!(ride(joust("ride_on", ""), &[17, 20, 17, 1]), (Some(Side::A), false, [6, 3], [true; 2]));

    // Each lance misses 6 times in 20, strikes 5, strikes the head 5 and unhorses 4. Over two passes:
    let (level_pass, double, upright) = ((36.0 + 25.0 + 25.0) / 400.0, 16.0 / 400.0, 256.0 / 400.0);
    // With no fall, one pass gives a lead of 1 in 30 + 25 ways, and of 2 in 30, to either side.
    let level_upright = level_pass * level_pass + 2.0 * (55.0 * 55.0 + 30.0 * 30.0) / 160_000.0;
    for (ruling, drawn) in [
        ("draw", double + upright * double + level_upright),
        ("flags", double + level_pass * double + level_upright),
        ("ride_on", double * (double + level_pass) + level_pass * double + level_upright),
    ] {
        let endings = joust(ruling, "joust.passes=2").chain().solve();
        let exact: f64 = endings.exact(crate::game::Outcome::Draw, Side::A);
        assert!((exact - drawn).abs() < 1e-14, "{ruling}: {exact}");
    }
}

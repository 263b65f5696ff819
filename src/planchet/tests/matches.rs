use super::rules;
use crate::contest::{Detail, Ending, Minutes, Side, Silence};
use crate::dice::Scripted;
use crate::game::Event;
use crate::knight::Knight;
use crate::planchet::{Brawler, Fighter, Joust, Sword};
use crate::solve::{Chain, Steps};

fn needing(needs: [i32; 2]) -> [Fighter; 2] {
    needs.map(|thac0| Fighter { thac0, ac: 0 })
}

#[test]
fn blank_fields_follow_from_the_level() {
    for (level, thac0, hp) in
        [(1, 20, 6), (6, 15, 33), (7, 14 - 1, 39), (9, 12 - 1, 50), (12, 9 - 1, 59), (13, 8 - 2, 62)]
    {
        let knight = Knight::parse(&format!("level={level},ac=4"), "K").unwrap();
        let brawler = Brawler::new(&knight, &rules("")).unwrap();
        assert_eq!(
            (brawler.fighter.thac0, brawler.hp, brawler.damage.to_string()),
            (thac0, hp, "1d8".into())
        );
    }
}

#[test]
fn bonuses_add_up_and_some_are_for_one_event() {
    let knight =
        Knight::parse("thac0=11,ac=3,attacks=3,birth=noble,to_hit=1,sword.to_hit=5,joust.ac=-1", "K")
            .unwrap();
    let fighter = |event| Fighter::new(&knight, event, &rules("")).unwrap();
    assert_eq!(fighter(Event::Sword), Fighter { thac0: 11 - 4 - 5, ac: 3 });
    assert_eq!(fighter(Event::Joust), Fighter { thac0: 11 - 4 - 2 - 1, ac: -1 });
    assert_eq!(fighter(Event::Melee), Fighter { thac0: 11 - 4 - 1, ac: 3 });
}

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
    let (mut dice, mut minutes) =
        (Scripted::rolling(&[13, 11, 12, 10, 20, 20, 12, 11]).with_lots(&[1]), Minutes::default());
    let ending =
        Sword::new(needing([11, 13]), &rules("sword.swings=1"), Detail::Score).fight(&mut dice, &mut minutes);
    assert_eq!(ending, Ending { winner: Some(Side::A), level: true, score: [1, 1], ..Ending::default() });
    assert_eq!(minutes.of(&["Swing"])[..2], ["Swing B 13 13 true", "Swing A 11 11 true"]);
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

fn ride(joust: Joust, rolls: &[u32]) -> (Option<Side>, bool, [u16; 2], [bool; 2]) {
    let mut dice = Scripted::rolling(rolls);
    let ending = joust.play(&mut dice, &mut Silence);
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

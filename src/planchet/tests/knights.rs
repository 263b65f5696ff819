use super::rules;
use crate::game::Event;
use crate::knight::Knight;
use crate::planchet::{Brawler, Fighter};
use crate::sim::arbitrary::roster;

fn brawler(fields: &str, changes: &str) -> Brawler {
    Brawler::new(&Knight::parse(fields, "K").unwrap(), &rules(changes)).unwrap()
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
fn each_half_attack_past_two_adds_the_further_bonus() {
    let bonus = |attacks| {
        20 - brawler(&format!("level=1,ac=0,attacks={attacks}"), "attack_bonus.further_half=3").fighter.thac0
    };
    assert_eq!(["1", "3/2", "2", "5/2", "3"].map(bonus), [0, 1, 2, 5, 8]);
}

#[test]
fn rounding_moves_neither_hit_points_nor_the_mark_for_yielding() {
    assert_eq!(brawler("level=25,ac=0", "blank.hp_per_level=2.2 blank.hit_dice_levels=25").hp, 55);
    assert_eq!(brawler("level=1,ac=0,hp=100,yield_at=0.29", "").yields_at, Some(29));
}

#[test]
fn with_a_mark_of_nothing_he_never_yields() {
    assert!(!brawler("level=1,ac=0,yield_at=0", "melee.felled_at=-10").yields(-5));
}

#[test]
fn a_blank_that_nothing_fills_is_refused() {
    for (knight, wanted) in
        [("ac=0,hp=9", "`thac0` or `level`"), ("level=1", "`ac`"), ("thac0=9,ac=0", "`hp` or `level`")]
    {
        let refusal = super::tournament(&roster(&[knight]), "", Event::Melee).unwrap_err().to_string();
        assert!(refusal.contains(&format!("needs {wanted}")), "{refusal}");
    }
}

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{knight, read};
use crate::game::{Event, Game};
use crate::knight::{Attacks, Birth, Fields, Key, Knight, Roster, Tactics, Terms};
use crate::value::Value;

#[test]
fn every_field_reaches_the_games() {
    let odo = knight(
        "level=9,THACO=11,Armor Class=−2,#AT=1½,birth=Son of a King,hp=40,dmg=2-9,to-hit=+2,Weapon bonus=+1,yield_at=10%,mercy=1/2,\
         fc=4,honor=-3,tactics=Fess Pale / Steady Seat,weapon=Two-handed sword,armor=Plate & shield,terms=KO,\
         forfeit_below=0.3",
    );
    let expected = Fields {
        level: Some(9),
        thac0: Some(11),
        ac: Some(-2),
        attacks: Some(Attacks::from_halves(3)),
        birth: Some(Birth::King),
        hp: Some(40),
        damage: Some(crate::dice::Expression::new(1, 8, 1)),
        to_hit: Some(2),
        weapon_bonus: Some(1),
        yield_at: Some(0.1),
        mercy: Some(0.5),
        fc: Some(4),
        honour: Some(-3),
        tactics: Some(Tactics::Fixed { aim: "fess_pale".into(), defence: "steady_seat".into() }),
        weapon: Some("two_handed_sword".into()),
        armour: Some("plate_shield".into()),
        terms: Some(Terms::Knockout),
        forfeit_below: Some(0.3),
    };
    assert_eq!(odo.fields(Event::All), expected);
}

#[test]
fn attacks_have_many_spellings() {
    for text in ["3/2", "3 / 2", "1.5", "1,5", "1½", "1 ½", "1 1/2"] {
        assert_eq!(knight(&format!("attacks={text},ac=1")).get("attacks"), Some(Value::Real(1.5)), "{text}");
    }
    assert_eq!(Attacks::parse("2/1"), Ok(Attacks::from_halves(4)));
    assert!(["0", "1/2", "2/3", "1.25", "11", "3/0"].iter().all(|text| Attacks::parse(text).is_err()));
}

#[test]
fn an_events_own_field_counts_there_alone() {
    let odo = knight("AC (joust)=-1,ac=2,events=Jousting, melee");
    let events = [Event::Sword, Event::Joust, Event::Melee, Event::All];
    assert_eq!(events.map(|event| odo.fields(event).ac), [2, -1, 2, 2].map(Some));
    assert_eq!(events.map(|event| odo.enters(event)), [false, true, true, true]);
    assert!(Key::parse("sword.hp").unwrap_err().ends_with("`hp` counts in the melee"));
    assert!(Key::parse("joust.honour").unwrap_err().ends_with("use `honour`"));
}

#[test]
fn all_of_a_typed_knights_faults_are_shown() {
    let faults = Knight::parse("thac=1,ac=1,AC=2,fc=21,birth=nobel", "A").unwrap_err().to_string();
    let expected = "knight A: `thac` is not a field of a knight; did you mean `thac0`?
knight A: `ac` is given twice; keep one
knight A: fc: `21` is out of range; use 1 to 20
knight A: birth: `nobel` is not known; did you mean `noble`?";
    assert_eq!(faults, expected);
}

#[test]
fn only_what_is_played_must_be_stated() {
    let (roster, _) = read("a.csv", "name,thac0,ac,events\nOdo,11,2,\nWat,12,3,sword\nColm,,,none");
    assert_eq!(roster.check_for(Game::Planchet, Event::Sword), Ok(()));
    let fault = roster.check_for(Game::Planchet, Event::All).unwrap_err().to_string();
    assert_eq!(
        fault,
        "a.csv, row 2 (Odo): `hp` is missing; give his hit points for the melee, or his `level`"
    );
    let fault = Roster::sample(Game::Planchet).check_for(Game::Vionhous, Event::All).unwrap_err().to_string();
    assert!(fault.starts_with("the Planchet sample: `fc` is missing") && fault.lines().count() == 1);
}

#[test]
fn a_weapon_column_does_not_change_the_game() {
    let (roster, _) = read("a.csv", "name,level,ac,weapon\nOdo,9,2,long sword");
    assert_eq!([Game::Planchet, Game::Vionhous].map(|game| roster.fits(game)), [true, false]);
}

#[test]
fn names_are_found_however_they_are_typed() {
    let roster = Roster::sample(Game::Planchet);
    assert_eq!(roster.find(" sir  LE\u{301}ON"), Ok(12));
    assert!(roster.find("Odo").unwrap_err().ends_with("did you mean `Sir Odo`?"));
    let fewer = roster.without(["sir odo", "Sir Odo"]).unwrap();
    assert_eq!((fewer.knights().len(), fewer.knights()[10].name()), (15, "Wat of the Marsh"));
}

const FIELD: &str = "(joust\\.)?(level|thac0|ac|fc)=[0-9]|attacks=[2-9]/2|birth=(royal|common)|damage=[1-3]-[4-9]|\
                     mercy=[0-9]{1,2}%|tactics=(optimal|\\PC{1,4}/a)|weapon=\\PC{1,5}|events=(none|all|duel,joust)";

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_a_knight_or_a_fault(text in "\\PC{0,20}|(name|ac|events|joust|[=,\". é1-]){0,12}") {
        match Knight::parse(&text, "A") {
            Ok(knight) => prop_assert_eq!(Knight::parse(&knight.to_string(), "B"), Ok(knight)),
            Err(fault) => prop_assert!(fault.to_string().starts_with("knight ")),
        }
    }

    #[test]
    fn a_knight_reads_back_from_text_and_from_json(
        name in "[a-z=\"]\\PC{0,8}[a-z,\"]",
        fields in proptest::collection::vec(FIELD, 0..6),
    ) {
        let mut knight = knight(&format!("name=\"{}\"", name.replace('"', "\"\"")));
        for (key, text) in fields.iter().filter_map(|field| field.split_once('=')) {
            if knight.set(key, text).is_ok() {
                prop_assert_eq!(knight.get(key), Key::parse(key).unwrap().value(text).ok());
            }
        }
        prop_assert_eq!(&Knight::parse(&knight.to_string(), "B").unwrap(), &knight);
        let (roster, warnings) = read("a.json", serde_json::json!([knight.to_json()]).to_string());
        prop_assert_eq!((roster.knights(), warnings.as_str()), (&[knight][..], ""));
    }
}

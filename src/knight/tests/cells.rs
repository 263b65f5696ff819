use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{knight, read, refusal};
use crate::game::Game;
use crate::knight::cell;
use crate::knight::field::Field;
use crate::rules::Rules;
use crate::words::Worded;

/// Each line is a field, a cell, its value, and a `?` if the rest of the cell deserves a warning.
const CELLS: &str = "\
level|F7|7
level|5th|5
level|Fighter 9|9
level|Mage 9|9
level|7th-level fighter|7
level|0-level|0
level|F7/M5|7?
level|7/5|7?
ac|2 (plate)|2
ac|2 (plate +1)|2
ac|AC −1|-1
ac|2 [17]|2
ac|17 [2]|2
ac|3/4|3?
ac|3 (4 without shield)|3?
ac|4*|4
thac0|17 [+2]|17
thac0|+2 [17]|17
thac0|19 [0]|19
thac0|14 (12 with sword)|14?
thac0|14 (+2)|14?
hp|41/52|52?
hp|52/52|52
hp|33 (5d10+5)|33
hp|33hp|33
attacks|3/2 rounds|3/2
attacks|3 per 2 rounds|3/2
attacks|3 attacks per 2 rounds|3/2
attacks|3 attacks/2 rounds|3/2
attacks|3 in 2|3/2
attacks|3:02|3/2
attacks|2/round|2
attacks|x2|2
attacks|3/2 (2/1)|3/2?
attacks|1 or 2|1?
damage|1d8+2 (long sword)|1d8+2
damage|long sword (1d8 + 1)|1d8+1
damage|5 (1d8+1)|1d8+1
damage|4 (1d6 + 1) piercing|1d6+1
damage|1d8/1d12|1d8?
damage|1-8 or by weapon|1d8?
damage|1d8 (+2)|1d8?
damage|1d8 + Str|1d8?
damage|1d6 x2|1d6?
fc|Hero|4
fc|Super Hero|8
fc|3 Men|3
fc|Hero -1|4?
fc|Man + 1|1?
fc|3 Men or Hero -1|3?
fc|2 Heroes|2?
weapon|Sword (1d8)|sword
weapon|Sword +1|sword?
armour|plate + shield|plate_shield
tactics|FP 4|fp/4
birth|Baron|noble
birth|third son of an earl|noble
birth|King (bastard)|king
mercy|50% (by oath)|0.5";

#[test]
fn a_cell_is_a_value_and_perhaps_a_remark() {
    for line in CELLS.lines() {
        let [field, text, meant] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let read =
            cell::read(Field::from_word(field).unwrap(), text).unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(format!("{}{}", read.value, if read.is_doubtful { "?" } else { "" }), meant, "{line}");
    }
}

#[test]
fn a_mistyped_value_is_not_cut_down_to_a_valid_one() {
    let cells = "level|1O; level|2.5; level|45; level|3+1; hp|1 000; hp|1,000; hp|5d10; attacks|1/2; attacks|2/3 rounds; \
                 damage|1d8+; damage|1d8+200; damage|0d6; damage|1e8; ac|2-Mar; ac|plate; mercy|1/0; birth|nobleish; \
                 events|all - melee; events|no melee";
    for (field, text) in cells.split("; ").filter_map(|case| case.split_once('|')) {
        let read = cell::read(Field::from_word(field).unwrap(), text);
        assert!(read.is_err(), "{text}: {read:?}");
    }
}

#[test]
fn other_terms_fill_a_blank() {
    let (roster, warnings) =
        read("a.csv", "Monster,HD,Level,AC (ascending),Dmg\nA,3+1,,18,by weapon\nB,1/2,,10,\nC,4**,9,15,");
    let expected = ["level=3,ac=2", "name=B,level=0,ac=10", "name=C,level=9,aac=15"].map(knight);
    assert_eq!((roster.knights(), warnings.as_str()), (&expected[..], ""));
    assert!(refusal("a.csv", "name,hd,ac\nA,many,2").contains("column B (hd): `many` gives no level"));
}

#[test]
fn hit_dice_give_a_level_unless_they_are_hit_points() {
    let cells = "3+1=3; 1-1=1; 3d8+1=3; 4** (18 hp)=4; 12 + 1-2 hit points=12; ½ (1-4 hp)=0; 1-4 hp=0; 1d6 hp=0; \
                 3 to 6=3?; 2-5=2?; 3/5=3?; 20 hp=refused; -1=refused";
    for (text, meant) in cells.split("; ").filter_map(|case| case.split_once('=')) {
        let told = |read: cell::Reading| format!("{}{}", read.value, if read.is_doubtful { "?" } else { "" });
        assert_eq!(cell::hit_dice(text).map_or("refused".into(), told), meant, "{text}");
    }
}

#[test]
fn a_range_with_a_bonus_is_no_date() {
    let (roster, warnings) = read("a.csv", "name,damage\nA,1-8 +3");
    assert_eq!((roster.knights(), warnings.as_str()), (&[knight("damage=1d8+3")][..], ""));
}

#[test]
fn a_heading_that_only_rhymes_with_a_field_is_no_slip_for_it() {
    let (_, warnings) = read("a.csv", "name,level,Shield,Horse,Atacks\nA,1,yes,B,2");
    assert!(warnings.contains("`Shield` and `Horse`") && warnings.contains("mean `attacks`?"), "{warnings}");
}

#[test]
fn a_stand_in_gives_way_to_the_real_heading() {
    let (roster, warnings) = read("a.csv", "NPC,Name,fc,_AC,Horse (note)\nyes,A,1,2,Bayard");
    assert_eq!(
        (roster.knights(), warnings.as_str()),
        (&[knight("fc=1")][..], "a.csv: ignored the column `NPC`")
    );
    let (roster, warnings) = read("a.csv", "Ritter,level,ac\nA,1,2");
    assert!(
        roster.knights() == [knight("level=1,ac=2")]
            && warnings.contains("column A (Ritter): read this as `name`")
    );
}

#[test]
fn a_column_gets_one_warning_of_a_kind() {
    let (_, warnings) = read("a.csv", "name,level,ac\nA,1,18\nB,1,10\nC,1,15\nD,1,12");
    assert!(
        warnings.ends_with("to have it read as 2 (likewise rows 4 and 5)") && warnings.lines().count() == 1
    );
}

#[test]
fn a_bonus_that_has_lost_its_plus_is_still_doubted() {
    for text in ["name,level,Atk\nA,4,3", "name,to_hit,damage\nA,1,3", "name,level,thac0\nA,4,3"] {
        assert!(read("a.csv", text).1.contains("looks like a bonus"), "{text}");
    }
}

#[test]
fn rows_above_the_header_are_not_lost_without_a_word() {
    let (roster, warnings) = read("a.csv", "name,fc\nB,1\nname,fc,honour\nA,2,3");
    assert_eq!(roster.knights(), [knight("fc=2,honour=3")]);
    assert!(warnings.contains("under row 3, and left out what is above it, such as row 1"), "{warnings}");
}

#[test]
fn ordinary_bonuses_and_classes_get_no_warning() {
    let text = "name,level,thac0,ac,to_hit,joust.weapon_bonus,melee.ac\nA,F3,18,2,2,1,3\nB,M5,19,9,0,,\nC,9,12,0,3,,";
    assert_eq!(read("a.csv", text).1, "");
}

#[test]
fn chainmails_words_are_spelt_as_its_tables_do_and_all_faults_are_shown() {
    let rules = Rules::standard(Game::Vionhous);
    let admit = |text: &str| rules.admit(read("a.csv", text).0, &mut Vec::new());
    let roster = admit(
        "name,weapon,armour,tactics\nA,Battle axes,Chain mail & shield,DC/6\nB,Long sword,Shield only,Helm/4",
    )
    .unwrap();
    let expected = [
        "weapon=battle_axe,armour=chain_shield,tactics=dexter_chief/shield_low",
        "name=B,weapon=sword,armour=shield,tactics=helm/steady_seat",
    ];
    assert_eq!(roster.knights(), expected.map(knight));
    let faults = admit("name,weapon,armour,tactics\nA,whip,armour,FP/7\nB,bow,,").unwrap_err().to_string();
    assert_eq!(faults.lines().count(), 4, "{faults}");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_cell_upsets_a_field(field in 0..Field::ALL.len(), text in "\\PC{0,12}|([0-9]{1,2}|[-+/ (),.\\[\\]dF½é]|th){0,10}") {
        if let Ok(read) = cell::read(Field::ALL[field], &text) {
            prop_assert_eq!(cell::read(Field::ALL[field], &read.value.to_string()).unwrap().value, read.value);
        }
    }

    #[test]
    fn a_remark_in_brackets_never_changes_a_level(level in 0..=30_i32, remark in "[a-z0-9 +/]{0,12}") {
        let read = cell::read(Field::Level, &format!("{level} ({remark})")).unwrap();
        prop_assert_eq!(read.value.to_string(), level.to_string());
        prop_assert_eq!(read.is_doubtful, remark.contains(|c: char| c.is_ascii_digit()));
    }
}

//! Values that are legal but were probably meant otherwise. Each kind gets one warning, with its cure.

use super::field::Field;
use super::fields::Stated;
use super::{Key, Knight, Roster, cell};
use crate::diagnostic::{Diagnostics, Problem};
use crate::game::Event;
use crate::sheet::{SheetRow, number};
use crate::words::{fold, snake_case};

/// No AC of AD&D is worse than this.
const UNARMOURED: i32 = 10;
/// A bonus to hit of this size is rarer than a THAC0 in the wrong column.
const LARGE_BONUS: i32 = 8;
const WARRIORS: [&str; 8] = ["fighter", "f", "ftr", "paladin", "ranger", "warrior", "cavalier", "knight"];
const OTHER_CLASSES: [&str; 24] = [
    "mage",
    "m",
    "mu",
    "magic",
    "wizard",
    "wiz",
    "illusionist",
    "necromancer",
    "sorcerer",
    "sorceress",
    "cleric",
    "c",
    "clr",
    "priest",
    "priestess",
    "druid",
    "d",
    "monk",
    "thief",
    "t",
    "rogue",
    "assassin",
    "bard",
    "b",
];

/// Warns of what is doubtful in one knight's row.
pub fn of_row(knight: &Knight, keys: &[(&str, Key)], row: &mut SheetRow) {
    for &(column, key) in keys {
        let heading = row.heading(column).unwrap_or_default();
        if let Some(problem) = row.text(column).and_then(|text| of_cell(knight, key, text, &heading)) {
            row.warn(column, problem);
        }
    }
}

fn of_cell(knight: &Knight, key: Key, text: &str, heading: &str) -> Option<Problem> {
    let (typed, is_signed) = (text.to_owned(), number::plain(text).starts_with('+'));
    let general = |field: Field| knight.stated(field.into());
    Some(match (key.field, knight.stated(key)?) {
        (Field::Ac, &Stated::Whole(ac)) if ac > UNARMOURED => Problem::AscendingAc { ac },
        // A spreadsheet drops a plus sign, and then only the heading or the neighbours give a bonus away.
        (Field::Attacks, Stated::Attacks(attacks))
            if is_signed || (heading.eq_ignore_ascii_case("atk") && attacks.halves() > 5) =>
        {
            Problem::BonusAsAttacks { typed }
        }
        (Field::Thac0, &Stated::Whole(thac0))
            if knight
                .fields(Event::All)
                .level
                .is_some_and(|level| thac0 + (level as i32) < 11 && thac0.abs_diff(level as i32) < 2) =>
        {
            Problem::BonusAsThac0 { typed }
        }
        (Field::Armour, _) if general(Field::Fc).is_none() && number::whole(text).is_ok() => {
            Problem::AcAsArmour { typed }
        }
        (Field::Thac0, _) if is_signed && !text.contains(['[', '(', '/']) => Problem::BonusAsThac0 { typed },
        (Field::Damage, Stated::Damage(dice))
            if dice.count == 0
                && (is_signed
                    || dice.plus <= 0
                    || (dice.plus < LARGE_BONUS && general(Field::ToHit).is_some())) =>
        {
            Problem::BonusAsDamage { typed, plus: dice.plus }
        }
        (Field::ToHit, &Stated::Whole(bonus))
            if bonus >= LARGE_BONUS && !is_signed && general(Field::Thac0).is_none() =>
        {
            Problem::Thac0AsBonus { bonus }
        }
        (Field::ToHit, &Stated::Whole(own)) => match (key.event?, general(Field::ToHit)?) {
            (event, &Stated::Whole(usual)) if usual != 0 && own != usual => {
                Problem::BonusReplaced { own, usual, event: event.to_string() }
            }
            _ => return None,
        },
        (Field::YieldAt, Stated::Chance(1.0)) if !text.contains('%') => Problem::YieldsUnhurt,
        (Field::Weapon, _) if general(Field::Ac).is_some() && general(Field::Damage).is_none() => {
            let Stated::Damage(dice) = cell::read(Field::Damage, text).ok()?.value else { return None };
            (dice.count > 0).then(|| Problem::DiceInWeapon { dice: dice.to_string() })?
        }
        (Field::Level, _) => of_class(knight, &text.replace(|c: char| c.is_ascii_digit(), " "))?,
        _ => return None,
    })
}

/// Blanks are filled in as for a fighter, which flatters any other class.
fn of_class(knight: &Knight, class: &str) -> Option<Problem> {
    const FIRST_EXTRA_ATTACK: u32 = 7;
    let (words, fields) = (snake_case(class), knight.fields(Event::All));
    let is_among = |classes: &[&str]| words.split('_').any(|word| classes.contains(&word));
    let is_filled =
        fields.thac0.is_none() || (fields.attacks.is_none() && fields.level? >= FIRST_EXTRA_ATTACK);
    (is_filled && fields.level.is_some() && is_among(&OTHER_CLASSES) && !is_among(&WARRIORS))
        .then(|| Problem::NoFighter { class: class.trim().to_owned() })
}

/// Warns of what is doubtful in whole columns.
pub fn of_roster(roster: &Roster, found: &mut Diagnostics) {
    let Some(source) = &roster.source else { return };
    for knight in roster.knights() {
        let class = knight.extras.iter().find(|extra| fold(&extra.column.heading) == "class");
        if let Some((class, problem)) = class.and_then(|class| Some((class, of_class(knight, &class.text)?)))
        {
            found.warn(knight.place().at_column(class.column.clone()), problem);
        }
    }
    for (key, column) in &source.columns {
        let place = source.place.at_column(column.clone());
        let is_by_event = |(other, _): &(Key, _)| {
            other.field == key.field && other.event.is_some_and(|event| event != Event::Melee)
        };
        // A character sheet says `Melee THAC0` to tell it from that for missiles.
        if key.event == Some(Event::Melee)
            && matches!(key.field, Field::Thac0 | Field::ToHit | Field::Attacks | Field::Ac)
            && *column.heading != key.to_string()
            && !source.columns.iter().any(is_by_event)
        {
            found.warn(place, Problem::MeleeAlone { field: key.field.to_string() });
        } else if *key == Field::ToHit.into()
            && restates_thac0(roster, fold(&column.heading) == "attackbonus")
        {
            found.warn(place, Problem::BonusTwice);
        }
    }
}

/// Whether every bonus to hit is what later editions print in place of THAC0. That may be chance if all the bonuses
/// are the same, so then the heading must suggest it too.
fn restates_thac0(roster: &Roster, is_so_headed: bool) -> bool {
    let pair = |knight: &Knight| {
        let fields = knight.fields(Event::All);
        Some((fields.thac0.or(fields.level.map(|level| 21 - level as i32))?, fields.to_hit?))
    };
    let pairs: Vec<(i32, i32)> = roster.knights().iter().filter_map(pair).collect();
    let Some(&(thac0, bonus)) = pairs.iter().find(|(_, bonus)| *bonus > 0) else { return false };
    let sums = if is_so_headed { 19..=21 } else { thac0 + bonus..=thac0 + bonus };
    (19..=21).contains(&(thac0 + bonus))
        && pairs.iter().all(|(thac0, bonus)| sums.contains(&(thac0 + bonus)))
        && (is_so_headed || pairs.iter().any(|(_, other)| *other != bonus))
}

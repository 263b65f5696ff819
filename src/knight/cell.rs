//! A roster's cell as the rulebooks' tables write one: a value, and perhaps a label before it or a remark after it.
//!
//! The value is the longest opening that is valid by itself. A remark that cannot change it is passed over. Any
//! other is ignored too, but with a warning, since it may hold the value that was meant.

use super::field::Field;
use super::fields::Stated;
use crate::dice::Expression;
use crate::sheet::{Date, number};
use crate::words::{fold, snake_case};

/// Words that only say what a number counts.
const UNITS: [&str; 22] = [
    "", "st", "nd", "rd", "th", "per", "a", "round", "rounds", "rnd", "rds", "r", "attack", "x", "men",
    "man", "point", "points", "pts", "hit", "to", "max",
];

const DAMAGE_KINDS: [&str; 3] = ["slashing", "piercing", "bludgeoning"];

#[derive(Debug, PartialEq)]
pub struct Reading {
    pub value: Stated,
    /// The rest of the cell holds another value, a modifier or words that are not understood.
    pub is_doubtful: bool,
}

pub fn read(field: Field, text: &str) -> Result<Reading, String> {
    if let Some(reading) = arms(field, text) {
        return Ok(reading);
    }
    let fault = match Stated::parse(field, text) {
        Ok(value) => return Ok(Reading { value, is_doubtful: false }),
        Err(fault) => fault,
    };
    if matches!(field, Field::Events) || Date::parse(text).is_some() {
        return Err(fault);
    }
    let text = number::plain(text);
    let reading = match field {
        Field::Damage => damage(&text),
        Field::Ac | Field::Thac0 => dual(field, &text),
        Field::Hp => current_and_most(&text),
        _ => None,
    };
    reading.or_else(|| opening(field, without_label(field, &text))).ok_or(fault)
}

/// The letters before a level, which name a class: `F7`, `Mage 9`.
pub fn label(text: &str) -> &str {
    text.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default()
}

fn without_label(field: Field, text: &str) -> &str {
    let (label, rest) =
        text.split_at(text.find(|c: char| c.is_ascii_digit() || "+-".contains(c)).unwrap_or(0));
    if field == Field::Level && text.starts_with(char::is_alphabetic) {
        &text[self::label(text).len()..]
    } else if field.words().any(|word| fold(word) == fold(label)) || (field == Field::Attacks && label == "x")
    {
        rest
    } else {
        text
    }
}

fn opening(field: Field, text: &str) -> Option<Reading> {
    let (value, rest) = split(field, text)?;
    Some(Reading { is_doubtful: !is_harmless(field, rest), value })
}

/// The longest opening that is a value, and the rest.
fn split(field: Field, text: &str) -> Option<(Stated, &str)> {
    const LONGEST: usize = 60;
    let ends = text.char_indices().map(|(at, _)| at).chain([text.len()]).take(LONGEST);
    let mut cuts: Vec<(&str, &str)> = ends.map(|at| text.split_at(at)).collect();
    cuts.retain(|(value, rest)| !value.ends_with(' ') && may_follow(field, value, rest));
    cuts.into_iter().rev().find_map(|(value, rest)| Some((Stated::parse(field, value).ok()?, rest)))
}

/// Whether `rest` can be a remark, and not the rest of a mistyped value such as `1O`, `2.5`, `1 000` or `1d8+`.
fn may_follow(field: Field, value: &str, rest: &str) -> bool {
    let has_fractions = matches!(field, Field::Attacks | Field::YieldAt | Field::Mercy | Field::ForfeitBelow);
    let mut signs = rest.chars().filter(|c| *c != ' ');
    match (signs.next(), signs.next()) {
        (None, _) => true,
        (Some('0'..='9'), _) => false,
        (Some('.' | ','), Some('0'..='9')) => rest.starts_with(", "),
        (Some('/'), Some('0'..='9')) => !has_fractions,
        (Some('+' | '-'), Some('0'..='9') | None) => field == Field::Fc,
        (Some(_), _) if rest.starts_with(char::is_alphabetic) => {
            let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            value.ends_with(|c: char| c.is_ascii_digit()) && is_unit(field, word)
        }
        _ => true,
    }
}

fn is_unit(field: Field, word: &str) -> bool {
    let word = fold(word);
    UNITS.contains(&word.as_str()) || field.words().any(|own| fold(own) == word)
}

fn is_harmless(field: Field, rest: &str) -> bool {
    let (bare, bracketed) = rest.split_at(rest.find(['(', '[']).unwrap_or(rest.len()));
    let remark = bracketed.trim_start_matches(['(', '[', ' ']);
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    // A level may be followed by its class, and damage by its kind.
    let is_named = (field == Field::Level && !has_digit(bare))
        || (field == Field::Damage && DAMAGE_KINDS.contains(&fold(bare).as_str()));
    // `33 (5d10+5)` and `2 (plate +1)` say how the value came about.
    let is_source = match field {
        Field::Hp => Expression::parse(remark.trim_end_matches([')', ']'])).is_ok_and(|dice| dice.count > 0),
        Field::Ac => {
            remark.starts_with(char::is_alphabetic)
                && !remark
                    .split([' ', ':'])
                    .any(|word| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()))
        }
        _ => false,
    };
    (is_named || snake_case(bare).split('_').all(|word| is_unit(field, word)))
        && (is_source || !has_digit(remark))
}

/// Any words may name a weapon or an armour, so only numbers start a remark: `sword (1d8)`, `plate +1`.
fn arms(field: Field, text: &str) -> Option<Reading> {
    let (name, rest) =
        text.split_at(text.find(['(', '+']).filter(|_| matches!(field, Field::Weapon | Field::Armour))?);
    let remark = rest.trim_start_matches(['(', '+', ' ']);
    let is_dice = Expression::parse(remark.trim_end_matches(')')).is_ok_and(|dice| dice.count > 0);
    let value = Stated::parse(field, name)
        .ok()
        .filter(|_| is_dice || remark.starts_with(|c: char| c.is_ascii_digit()))?;
    Some(Reading { value, is_doubtful: !is_dice })
}

/// Dice are the value wherever they stand, as in `long sword (1d8)` or `5 (1d8+1)`.
fn damage(text: &str) -> Option<Reading> {
    const MOST_WORDS: usize = 20;
    let starts = [0].into_iter().chain(text.match_indices([' ', '(', '[', ':']).map(|(at, _)| at + 1));
    let rest_of = |at: usize| Some(&text[at..]).filter(|_| !text[..at].trim_end().ends_with(['+', '-']));
    starts.take(MOST_WORDS).find_map(|at| {
        let (value, rest) = split(Field::Damage, rest_of(at)?)?;
        let Stated::Damage(dice) = value else { return None };
        let before = text[..at].trim_end_matches(['(', ' ']);
        let is_mean = number::real(before).is_ok_and(|mean| (mean - dice.mean()).abs() < 1.0);
        let is_doubtful =
            !is_harmless(Field::Damage, rest) || (before.contains(|c: char| c.is_ascii_digit()) && !is_mean);
        (dice.count > 0 && (is_mean || number::real(before).is_err()))
            .then_some(Reading { value, is_doubtful })
    })
}

/// Some games print a value both ways: `2 [17]` for AC, and `17 [+2]` for THAC0. The two add up to 19 or 20.
fn dual(field: Field, text: &str) -> Option<Reading> {
    let (first, rest) = without_label(field, text).split_once(['[', '(', '/'])?;
    let (second, rest) = rest.split_once([']', ')']).unwrap_or((rest, ""));
    let [first, second] = [number::whole(first).ok()?, number::whole(second).ok()?];
    let descending = if field == Field::Ac { first.min(second) } else { first.max(second) };
    let value = Stated::parse(field, &descending.to_string()).ok()?;
    matches!(first.checked_add(second), Some(19 | 20))
        .then(|| Reading { value, is_doubtful: !is_harmless(field, rest) })
}

/// `41/52` is a wounded man's hit points, and he comes to a tournament whole.
fn current_and_most(text: &str) -> Option<Reading> {
    let (current, most) = without_label(Field::Hp, text).split_once('/')?;
    let (current, (value, rest)) = (number::whole(current).ok()?, split(Field::Hp, most.trim_start())?);
    let Stated::Whole(most) = value else { return None };
    let is_doubtful = current < most.into() || !is_harmless(Field::Hp, rest);
    (current <= most.into()).then_some(Reading { value, is_doubtful })
}

/// The level of a monster's Hit Dice: `3`, `3+1`, `4**`, `3d8+1` or `1-1`. It is 0 for `1/2`, and for a few hit
/// points, as `1-4 hp`. A range or a choice, as `3 to 6` or `3/5`, is doubtful.
pub fn hit_dice(text: &str) -> Result<Reading, String> {
    /// The most hit points that are less than one die.
    const FEW_POINTS: i64 = 7;
    let text = number::plain(text);
    let fault = || format!("`{text}` gives no level; write Hit Dice like 3 or 3+1, up to 30");
    let dice = text.split(['(', '[', '+']).next().unwrap_or_default().trim();
    let runs = dice.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<i64> = runs.filter_map(|run| run.parse().ok()).collect();
    let is_points = ["hp", "hps", "point", "points"].iter().any(|unit| fold(dice).ends_with(unit));
    let (level, is_doubtful) = match numbers[..] {
        [] | [0 | 1, ..] if number::fraction(dice).is_ok_and(|dice| (0.0..1.0).contains(&dice)) => (0, false),
        _ if !dice.starts_with(|c: char| c.is_ascii_digit()) => return Err(fault()),
        [.., most] if is_points && most <= FEW_POINTS => (0, false),
        [count] if !is_points => (count, false),
        [count, other, ..] if !is_points => {
            let is_of_the_dice = dice.contains(['d', 'D']) || (dice.contains('-') && other <= count);
            (count, !is_of_the_dice)
        }
        _ => return Err(fault()),
    };
    let value = Stated::parse(Field::Level, &level.to_string()).map_err(|_| fault())?;
    Ok(Reading { value, is_doubtful })
}

/// An ascending AC as a descending one. Both are 10 with no armour.
pub fn descending(value: &Stated) -> Result<Stated, String> {
    Stated::parse(Field::Ac, &(20 - number::whole(&value.to_string())?).to_string())
}

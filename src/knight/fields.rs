//! What each field may hold.

use std::fmt;

use super::entries::Entries;
use super::field::Field;
use super::traits::{Attacks, Birth, Tactics, Terms};
use crate::dice::Expression;
use crate::sheet::number;
use crate::value::Value;
use crate::words::{Worded, fold, snake_case};

/// What a knight states for one event. The games fill the blanks from their rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields {
    pub level: Option<u32>,
    pub thac0: Option<i32>,
    pub ac: Option<i32>,
    pub attacks: Option<Attacks>,
    pub birth: Option<Birth>,
    pub hp: Option<i32>,
    pub damage: Option<Expression>,
    pub to_hit: Option<i32>,
    /// It adds to `to_hit`.
    pub weapon_bonus: Option<i32>,
    pub yield_at: Option<f64>,
    pub mercy: Option<f64>,
    pub fc: Option<u32>,
    pub honour: Option<i32>,
    pub tactics: Option<Tactics>,
    pub weapon: Option<String>,
    pub armour: Option<String>,
    pub terms: Option<Terms>,
    pub forfeit_below: Option<f64>,
}

impl Fields {
    pub(super) fn put(&mut self, field: Field, stated: &Stated) {
        match (field, stated.clone()) {
            (Field::Level, Stated::Whole(level)) => self.level = Some(level.unsigned_abs()),
            (Field::Thac0, Stated::Whole(thac0)) => self.thac0 = Some(thac0),
            (Field::Ac, Stated::Whole(ac)) => self.ac = Some(ac),
            (Field::Hp, Stated::Whole(hp)) => self.hp = Some(hp),
            (Field::ToHit, Stated::Whole(bonus)) => self.to_hit = Some(bonus),
            (Field::WeaponBonus, Stated::Whole(bonus)) => self.weapon_bonus = Some(bonus),
            (Field::Fc, Stated::Whole(fc)) => self.fc = Some(fc.unsigned_abs()),
            (Field::Honour, Stated::Whole(honour)) => self.honour = Some(honour),
            (Field::YieldAt, Stated::Chance(share)) => self.yield_at = Some(share),
            (Field::Mercy, Stated::Chance(chance)) => self.mercy = Some(chance),
            (Field::ForfeitBelow, Stated::Chance(chance)) => self.forfeit_below = Some(chance),
            (Field::Weapon, Stated::Word(weapon)) => self.weapon = Some(weapon),
            (Field::Armour, Stated::Word(armour)) => self.armour = Some(armour),
            (_, Stated::Attacks(attacks)) => self.attacks = Some(attacks),
            (_, Stated::Birth(birth)) => self.birth = Some(birth),
            (_, Stated::Damage(damage)) => self.damage = Some(damage),
            (_, Stated::Tactics(tactics)) => self.tactics = Some(tactics),
            (_, Stated::Terms(terms)) => self.terms = Some(terms),
            (_, Stated::Whole(_) | Stated::Chance(_) | Stated::Word(_) | Stated::Entries(_)) => {}
        }
    }
}

/// The checked value of one field.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stated {
    Whole(i32),
    Chance(f64),
    Word(String),
    Attacks(Attacks),
    Birth(Birth),
    Damage(Expression),
    Tactics(Tactics),
    Terms(Terms),
    Entries(Entries),
}

impl Stated {
    pub fn parse(field: Field, text: &str) -> Result<Self, String> {
        let within = |least: i32, most: i32| match i32::try_from(number::whole(text)?) {
            Ok(whole) if (least..=most).contains(&whole) => Ok(Self::Whole(whole)),
            _ => Err(format!("`{}` is out of range; use {least} to {most}", text.trim())),
        };
        match field {
            Field::Level => within(0, 30),
            Field::Thac0 | Field::Ac | Field::ToHit | Field::WeaponBonus => within(-50, 50),
            Field::Hp => within(1, 10_000),
            Field::Fc => match fighting_capacity(text) {
                Some(fc) => Ok(Self::Whole(fc)),
                None if text.trim().starts_with(char::is_alphabetic) && text.len() > 2 => {
                    Err(format!("`{}` is not known; write a number of men, Hero or Superhero", text.trim()))
                }
                None => within(1, 20),
            },
            Field::Honour | Field::Custom(_) => within(-1_000_000, 1_000_000),
            Field::YieldAt | Field::Mercy | Field::ForfeitBelow => number::chance(text).map(Self::Chance),
            Field::Weapon | Field::Armour => match snake_case(text) {
                word if word.is_empty() => Err(format!("`{}` names no {field}", text.trim())),
                word => Ok(Self::Word(word)),
            },
            Field::Attacks => Attacks::parse(text).map(Self::Attacks),
            Field::Birth => Birth::parse(text).map(Self::Birth),
            Field::Damage => Expression::parse(text).map(Self::Damage),
            Field::Tactics => Tactics::parse(text).map(Self::Tactics),
            Field::Terms if fold(text) == "ko" => Ok(Self::Terms(Terms::Knockout)),
            Field::Terms => Terms::from_word(text).map(Self::Terms),
            Field::Events => Entries::parse(text).map(Self::Entries),
        }
    }

    pub fn value(&self) -> Value {
        match *self {
            Self::Whole(whole) => Value::Whole(whole.into()),
            Self::Chance(chance) => Value::Real(chance),
            Self::Attacks(attacks) => Value::Real(f64::from(attacks.halves()) / 2.0),
            _ => Value::Text(self.to_string()),
        }
    }
}

/// The men that a figure of Chainmail is worth.
fn fighting_capacity(text: &str) -> Option<i32> {
    match fold(text).as_str() {
        "man" | "normalman" | "manatarms" => Some(1),
        "hero" | "antihero" | "heroine" => Some(4),
        "superhero" | "superheroine" => Some(8),
        _ => None,
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Chance(chance) => chance.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Attacks(attacks) => attacks.fmt(f),
            Self::Birth(birth) => birth.fmt(f),
            Self::Damage(damage) => damage.fmt(f),
            Self::Tactics(tactics) => tactics.fmt(f),
            Self::Terms(terms) => terms.fmt(f),
            Self::Entries(entries) => entries.fmt(f),
        }
    }
}

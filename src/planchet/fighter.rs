//! A knight as Planchet sees him, and the number that he needs to hit.

use crate::dice::Expression;
use crate::game::Event;
use crate::knight::{Birth, Fields, Knight};
use crate::rules::planchet::Planchet;
use crate::{Error, Result};

/// Allows for binary rounding, in which 0.29 × 100 falls just short of 29.
const HAIR: f64 = 1e-9;

/// What decides who hits whom in one event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    /// Less all his bonuses.
    pub thac0: i32,
    pub ac: i32,
}

impl Fighter {
    pub fn new(knight: &Knight, event: Event, rules: &Planchet) -> Result<Self> {
        let fighter = Self::without_birth(knight, event, rules)?;
        let birth = if event == Event::Joust { birth_bonus(&knight.fields(event), rules) } else { 0 };
        Ok(Self { thac0: fighter.thac0 - birth, ..fighter })
    }

    /// As a stated event's `need` takes him.
    pub fn without_birth(knight: &Knight, event: Event, rules: &Planchet) -> Result<Self> {
        let fields = knight.fields(event);
        let thac0 = fields.thac0.or(level(&fields).map(|level| rules.blank.thac0_at(level)));
        let bonus =
            attack_bonus(&fields, rules) + fields.to_hit.unwrap_or(0) + fields.weapon_bonus.unwrap_or(0);
        Ok(Self {
            thac0: thac0.ok_or_else(|| blank(knight, "`thac0` or `level`"))? - bonus,
            ac: fields.ac.ok_or_else(|| blank(knight, "`ac`"))?,
        })
    }

    #[inline]
    pub fn against(self, foe: Self, rules: &Planchet) -> Need {
        Need { number: self.thac0 - foe.ac, die: rules.die, natural_rolls: rules.natural_rolls }
    }
}

/// What a knight must roll to hit one foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Need {
    pub number: i32,
    pub die: i32,
    natural_rolls: bool,
}

impl Need {
    #[inline]
    pub fn hits(self, roll: i32) -> bool {
        roll >= self.lowest_hit()
    }

    /// A need that does the same with every roll, where `margin` is the most that a roll can gain by passing it.
    pub fn plainest(self, margin: i32) -> Self {
        Self { number: self.number.clamp(1 - margin, self.die + 1), ..self }
    }

    /// The faces of the die that hit.
    #[inline]
    pub fn ways(self) -> i32 {
        self.die + 1 - self.lowest_hit()
    }

    #[inline]
    fn lowest_hit(self) -> i32 {
        if self.natural_rolls { self.number.clamp(2, self.die) } else { self.number.clamp(1, self.die + 1) }
    }
}

/// A knight in the melee, where blows do damage.
#[derive(Clone, Copy, Debug, Default)]
pub struct Brawler {
    pub fighter: Fighter,
    pub hp: i32,
    pub damage: Expression,
    /// He yields at this many hit points or fewer. With `yield_at = 0` he never does.
    pub yields_at: Option<i32>,
    /// The chance that he spares a foe who yields to him.
    pub mercy: f64,
}

impl Brawler {
    pub fn new(knight: &Knight, rules: &Planchet) -> Result<Self> {
        let fields = knight.fields(Event::Melee);
        let fighter = Fighter::new(knight, Event::Melee, rules)?;
        let hp =
            Self::hit_points(&fields, rules).ok_or_else(|| blank(knight, "`hp` or `level` for the melee"))?;
        let yield_at = fields.yield_at.unwrap_or(rules.melee.yield_at);
        Ok(Self {
            fighter,
            hp,
            damage: fields.damage.unwrap_or(rules.blank.damage),
            yields_at: (yield_at > 0.0).then_some((yield_at * f64::from(hp) + HAIR) as i32),
            mercy: fields.mercy.unwrap_or(rules.melee.mercy),
        })
    }

    /// Those that he states, or else those of his level.
    pub fn hit_points(fields: &Fields, rules: &Planchet) -> Option<i32> {
        fields.hp.or(level(fields).map(|level| hp_at(level, rules)))
    }

    /// What the rules give a knight for each of his main fields, if he leaves it blank.
    pub fn defaults(knight: &Knight, rules: &Planchet) -> Vec<(&'static str, String)> {
        let (fields, blank) = (knight.fields(Event::All), &rules.blank);
        let by_level =
            level(&fields).map(|level| [("thac0", blank.thac0_at(level)), ("hp", hp_at(level, rules))]);
        let others = [
            ("attacks", blank.attacks(&fields).to_string()),
            ("birth", Birth::Common.to_string()),
            ("damage", blank.damage.to_string()),
        ];
        by_level.into_iter().flatten().map(|(key, value)| (key, value.to_string())).chain(others).collect()
    }

    #[inline]
    pub fn yields(&self, hp_left: i32) -> bool {
        self.yields_at.is_some_and(|yields_at| hp_left <= yields_at)
    }
}

/// A man-at-arms of level 0 fights as one of level 1.
fn level(fields: &Fields) -> Option<i32> {
    fields.level.map(|level| level.max(1) as i32)
}

fn hp_at(level: i32, rules: &Planchet) -> i32 {
    let early = level.min(rules.blank.hit_dice_levels);
    (rules.blank.hp_per_level * f64::from(early) - HAIR).ceil() as i32
        + rules.blank.hp_per_later_level * (level - early)
}

fn attack_bonus(fields: &Fields, rules: &Planchet) -> i32 {
    let halves = rules.blank.attacks(fields).halves() as i32;
    match halves {
        ..=2 => 0,
        3 => rules.attack_bonus.three_halves,
        _ => rules.attack_bonus.two + (halves - 4) * rules.attack_bonus.further_half,
    }
}

fn birth_bonus(fields: &Fields, rules: &Planchet) -> i32 {
    match fields.birth {
        None | Some(Birth::Common) => 0,
        Some(Birth::Knight) => rules.joust.birth_bonus.knight,
        Some(Birth::Noble) => rules.joust.birth_bonus.noble,
        Some(Birth::King) => rules.joust.birth_bonus.king,
    }
}

fn blank(knight: &Knight, wanted: &str) -> Error {
    Error::input(format!("{}: Planchet needs {wanted}; fill it in", knight.origin()))
}

//! Planchet's numbers and rulings. `data/planchet.toml` says what each means, and holds its default.

use serde_json::Value as Json;

use super::key::{Domain, Key, Rule, keys};
use crate::dice::Expression;
use crate::knight::{Attacks, Fields};
use crate::words::{fold, suggest, worded};

pub const KEYS: &[Key<Planchet>] = keys! {
    die: i32 [2, 100],
    natural_rolls: bool,
    draw: Drawing,
    attack_bonus.three_halves: i32 [-20, 20],
    attack_bonus.two: i32 [-20, 20],
    attack_bonus.further_half: i32 [-20, 20],
    sword.swings: i32 [1, 100],
    joust.passes: i32 [1, 25],
    joust.head_margin: i32 [0, 100],
    joust.unhorse_margin: i32 [0, 100],
    joust.double_fall: DoubleFall,
    joust.birth_bonus.knight: i32 [-20, 20],
    joust.birth_bonus.noble: i32 [-20, 20],
    joust.birth_bonus.king: i32 [-20, 20],
    joust.flags.strike: i32 [0, 10],
    joust.flags.head: i32 [0, 10],
    joust.flags.unhorse: i32 [0, 10],
    melee.captains: Captains,
    melee.first_pick: i32 [1, 100],
    melee.picks: i32 [1, 100],
    melee.max_attackers: i32 [1, 100],
    melee.least_damage: i32 [0, 100],
    melee.felled_at: i32 [-100, 0],
    melee.slain_at: i32 [-1000, 0],
    melee.yield_at: f64,
    melee.mercy: f64,
    melee.max_rounds: i32 [1, 10_000],
    blank.thac0: i32 [1, 40],
    blank.three_halves_level: i32 [1, 31],
    blank.two_attacks_level: i32 [1, 31],
    blank.hp_per_level: f64 [1, 100],
    blank.hit_dice_levels: i32 [1, 30],
    blank.hp_per_later_level: i32 [0, 100],
    blank.damage: Expression,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Planchet {
    pub die: i32,
    pub natural_rolls: bool,
    pub draw: Drawing,
    pub attack_bonus: AttackBonus,
    pub sword: Sword,
    pub joust: Joust,
    pub melee: Melee,
    pub blank: Blank,
}

worded! {
    #[derive(Default)]
    pub enum Drawing {
        #[default]
        Lots = "lots",
        Seeded = "seeded",
    }
}

worded! {
    /// What it means when both riders are unhorsed in one pass.
    #[derive(Default)]
    pub enum DoubleFall {
        /// The joust ends as a draw.
        #[default]
        Draw = "draw",
        /// The joust ends, and the flags decide it.
        Flags = "flags",
        /// Both mount again, and ride the passes that are left.
        RideOn = "ride_on",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttackBonus {
    pub three_halves: i32,
    pub two: i32,
    pub further_half: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sword {
    pub swings: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joust {
    pub passes: i32,
    pub head_margin: i32,
    pub unhorse_margin: i32,
    pub double_fall: DoubleFall,
    pub birth_bonus: BirthBonus,
    pub flags: Flags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BirthBonus {
    pub knight: i32,
    pub noble: i32,
    pub king: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    pub strike: i32,
    pub head: i32,
    pub unhorse: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Melee {
    pub captains: Captains,
    pub first_pick: i32,
    pub picks: i32,
    pub max_attackers: i32,
    pub least_damage: i32,
    pub felled_at: i32,
    pub slain_at: i32,
    pub yield_at: f64,
    pub mercy: f64,
    pub max_rounds: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blank {
    pub thac0: i32,
    pub three_halves_level: i32,
    pub two_attacks_level: i32,
    pub hp_per_level: f64,
    pub hit_dice_levels: i32,
    pub hp_per_later_level: i32,
    pub damage: Expression,
}

impl Blank {
    pub fn thac0_at(&self, level: i32) -> i32 {
        self.thac0 - level
    }

    /// Those that a knight states, or else those of his level, or else one.
    pub fn attacks(&self, fields: &Fields) -> Attacks {
        let by_level = || fields.level.map_or(Attacks::from_halves(2), |level| self.attacks_at(level as i32));
        fields.attacks.unwrap_or_else(by_level)
    }

    pub fn attacks_at(&self, level: i32) -> Attacks {
        Attacks::from_halves(match level {
            _ if level >= self.two_attacks_level => 4,
            _ if level >= self.three_halves_level => 3,
            _ => 2,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Captains {
    #[default]
    Lots,
    BestRated,
    JoustFinalists,
    Named([String; 2]),
}

impl Captains {
    const WORDS: [(&str, Self); 3] =
        [("lots", Self::Lots), ("best_rated", Self::BestRated), ("joust_finalists", Self::JoustFinalists)];
}

impl Rule for Captains {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Words(Self::WORDS.map(|(word, _)| word).into())
    }

    fn read(text: &str, bounds: [i32; 2]) -> Result<Self, String> {
        if let Some((_, captains)) = Self::WORDS.into_iter().find(|(word, _)| fold(word) == fold(text)) {
            return Ok(captains);
        }
        Vec::read(text, bounds)?.try_into().map(Self::Named).map_err(|_| {
            let fix = suggest(text, Self::WORDS.map(|(word, _)| word));
            format!("`{}` is neither two names nor a way to choose captains; {fix}", text.trim())
        })
    }

    fn write(&self) -> Json {
        match self {
            Self::Named(names) => names.to_vec().into(),
            _ => Self::WORDS.into_iter().find(|(_, way)| way == self).map(|(word, _)| word).into(),
        }
    }
}

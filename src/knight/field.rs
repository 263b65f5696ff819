//! The fields that a roster may hold, and the ways in which people spell them.

use crate::game::{Event, Game};
use crate::name::Name;
use crate::words::{Worded, worded};

worded! {
    /// Something that a roster may say of a knight, besides his name.
    pub enum Field {
        Level = "level",
        Thac0 = "thac0",
        Ac = "ac",
        Attacks = "attacks",
        Birth = "birth",
        Hp = "hp",
        Damage = "damage",
        ToHit = "to_hit",
        WeaponBonus = "weapon_bonus",
        YieldAt = "yield_at",
        Mercy = "mercy",
        Fc = "fc",
        Honour = "honour",
        Tactics = "tactics",
        Weapon = "weapon",
        Armour = "armour",
        Terms = "terms",
        ForfeitBelow = "forfeit_below",
        Events = "events";
        /// A field that a stated event adds.
        Custom(Name)
    }
}

impl Field {
    /// The built-in fields that a stated event of either game may read.
    pub(super) const IN_STATED_EVENTS: [Self; 10] = {
        use Field::*;
        [Level, Thac0, Ac, Attacks, Birth, Hp, ToHit, WeaponBonus, Fc, Honour]
    };

    /// The field in the game's words, then its other spellings. Case and punctuation never count.
    pub(super) fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Level => &["Level", "lvl", "lv", "lev", "fighter level"],
            Self::Thac0 => {
                &["THAC0", "thaco", "to hit ac 0", "to hit armour class 0", "to hit armor class 0"]
            }
            Self::Ac => &["Armour Class", "armor class"],
            Self::Attacks => &[
                "Attacks",
                "at",
                "att",
                "atk",
                "atks",
                "apr",
                "attacks per round",
                "attacks/round",
                "attacks/rd",
                "no. of attacks",
                "no. attacks",
                "number of attacks",
            ],
            Self::Birth => {
                &["Birth", "born", "birth rank", "social rank", "social class", "parentage", "lineage"]
            }
            Self::Hp => &["Hit points", "hps", "max hp", "hp max"],
            Self::Damage => &["Damage", "dmg", "dam", "damage dice", "damage/attack"],
            Self::ToHit => &["To-hit bonus", "hit bonus", "attack bonus", "hit adj"],
            Self::WeaponBonus => &["Weapon bonus", "magic bonus", "weapon plus", "magic weapon bonus"],
            Self::YieldAt => &["Yields at", "yield", "yields"],
            Self::Mercy => &["Mercy"],
            Self::Fc => &["Fighting Capacity", "fighting capability", "fighting cap"],
            Self::Honour => &["Honour", "honor", "honour points", "honor points"],
            Self::Tactics => &["Tactics", "tactic"],
            Self::Weapon => &["Weapon"],
            Self::Armour => &["Armour", "armor"],
            Self::Terms => &["Terms"],
            Self::ForfeitBelow => &["Forfeits below"],
            Self::Events => &["Events", "event", "enters"],
            Self::Custom(_) => &[],
        }
    }

    pub(super) fn words(self) -> impl Iterator<Item = &'static str> {
        [self.word()].into_iter().chain(self.spellings().iter().copied())
    }

    pub(super) fn game(self) -> Option<Game> {
        match self {
            Self::Events | Self::Custom(_) => None,
            _ if self < Self::Fc => Some(Game::Planchet),
            _ => Some(Game::Vionhous),
        }
    }

    /// What to give a knight for whom this required field is blank.
    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::Thac0 => "his THAC0, or his `level`",
            Self::Hp => "his hit points for the melee, or his `level`",
            Self::Fc => "his Fighting Capacity, from 1 to 20",
            _ => "his Armour Class",
        }
    }

    /// The events for which the field may be given alone.
    pub(super) fn events(self) -> &'static [Event] {
        use Event::{Duel, Joust, Melee, Sword};
        match self {
            Self::Level | Self::Thac0 | Self::Ac | Self::Attacks | Self::ToHit | Self::WeaponBonus => {
                &[Sword, Joust, Melee]
            }
            Self::Birth | Self::Tactics => &[Joust],
            Self::Hp | Self::Damage | Self::YieldAt | Self::Mercy => &[Melee],
            Self::Fc => &[Joust, Duel, Melee],
            Self::Weapon | Self::Armour | Self::Terms => &[Duel],
            Self::ForfeitBelow => &[Joust, Duel],
            Self::Honour | Self::Events | Self::Custom(_) => &[],
        }
    }
}

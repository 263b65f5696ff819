//! The names of a knight's fields, and the ways in which people spell them.

use std::fmt;

use super::fields::Stated;
use crate::game::{Event, Game};
use crate::value::Value;
use crate::words::{Worded, fold, list, snake_case, suggest, worded};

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
        YieldAt = "yield_at",
        Mercy = "mercy",
        Fc = "fc",
        Honour = "honour",
        Tactics = "tactics",
        Weapon = "weapon",
        Armour = "armour",
        Terms = "terms",
        ForfeitBelow = "forfeit_below",
        Events = "events",
    }
}

impl Field {
    /// The field in the game's words, then its other spellings. Case and punctuation never count.
    fn spellings(self) -> &'static [&'static str] {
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
            Self::Birth => &["Birth", "born", "birth rank", "parentage", "lineage"],
            Self::Hp => &["Hit points", "hps", "max hp", "hp max"],
            Self::Damage => &["Damage", "dmg", "dam", "damage dice", "damage/attack"],
            Self::ToHit => &["To-hit bonus", "hit bonus", "attack bonus", "hit adj"],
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
        }
    }

    pub(super) fn words(self) -> impl Iterator<Item = &'static str> {
        [self.word()].into_iter().chain(self.spellings().iter().copied())
    }

    pub(super) fn game(self) -> Option<Game> {
        match self {
            Self::Events => None,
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
    fn events(self) -> &'static [Event] {
        use Event::{Duel, Joust, Melee, Sword};
        match self {
            Self::Level | Self::Thac0 | Self::Ac | Self::Attacks | Self::ToHit => &[Sword, Joust, Melee],
            Self::Birth | Self::Tactics => &[Joust],
            Self::Hp | Self::Damage | Self::YieldAt | Self::Mercy => &[Melee],
            Self::Fc => &[Joust, Duel, Melee],
            Self::Weapon | Self::Armour | Self::Terms => &[Duel],
            Self::ForfeitBelow => &[Joust, Duel],
            Self::Honour | Self::Events => &[],
        }
    }
}

/// A field, for every event (`ac`) or for one alone (`joust.ac`). General keys sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) event: Option<Event>,
    pub(super) field: Field,
}

impl Key {
    /// Reads `ac`, `Armour Class`, `joust.AC` or `AC (joust)`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::recognise(text).unwrap_or_else(|| {
            let fix = suggest(&split_events(text).1, Field::ALL.iter().map(|field| field.word()));
            Err(format!("`{}` is not a field of a knight; {fix}", text.trim()))
        })
    }

    /// None if `text` names no field at all.
    pub(super) fn recognise(text: &str) -> Option<Result<Self, String>> {
        // The commonest case is looked for first, since it needs no folding.
        if let Some(&field) = Field::ALL.iter().find(|field| field.word() == text) {
            return Some(Ok(field.into()));
        }
        let (events, rest) = split_events(text);
        let field = Field::ALL.iter().copied().find(|field| field.words().any(|word| fold(word) == rest))?;
        (events.len() < 2).then(|| Self::new(events.first().copied(), field, text.trim()))
    }

    fn new(event: Option<Event>, field: Field, typed: &str) -> Result<Self, String> {
        match event {
            None | Some(Event::All) => Ok(field.into()),
            Some(event) if field.events().contains(&event) => Ok(Self { event: Some(event), field }),
            Some(_) if field.events().is_empty() => {
                Err(format!("`{typed}` cannot be given for one event alone; use `{field}`"))
            }
            Some(event) => {
                let events: Vec<&str> = field.events().iter().map(|event| event.word()).collect();
                let events = list(&events, "and the");
                Err(format!("`{typed}` would do nothing in the {event}; `{field}` counts in the {events}"))
            }
        }
    }

    /// The game that has this field, unless both have.
    pub fn game(&self) -> Option<Game> {
        self.field.game()
    }

    /// The field in the game's words: `THAC0`, `Armour Class in the joust`.
    pub fn label(&self) -> String {
        let label = self.field.spellings()[0];
        self.event.map_or_else(|| label.to_owned(), |event| format!("{label} in the {event}"))
    }

    /// `text` checked as a value of this field, in its natural type.
    pub fn value(&self, text: &str) -> Result<Value, String> {
        Stated::parse(self.field, text).map(|stated| stated.value())
    }
}

/// The events that `text` names, and the rest of it, folded.
fn split_events(text: &str) -> (Vec<Event>, String) {
    let (mut events, mut rest) = (Vec::new(), String::new());
    for word in snake_case(text).split('_') {
        match Event::ALL.iter().find(|event| event.word() == word) {
            Some(event) => events.push(*event),
            None => rest.push_str(word),
        }
    }
    (events, rest)
}

impl From<Field> for Key {
    fn from(field: Field) -> Self {
        Self { event: None, field }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.event {
            Some(event) => write!(f, "{event}.{}", self.field),
            None => self.field.fmt(f),
        }
    }
}

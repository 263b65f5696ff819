//! The knights of one tournament.

use std::collections::HashMap;
use std::path::Path;

use super::key::Field;
use super::{Knight, name};
use crate::game::{Event, Game, KnightId};
use crate::words::{suggest, thousands};
use crate::{Error, Result};

/// The knights of one tournament, in the order in which they were listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    knights: Vec<Knight>,
}

impl Roster {
    /// The most knights that a roster may hold.
    pub const LIMIT: usize = 4096;

    /// Makes a roster. There must be a knight, and no two of one name.
    pub fn new(knights: Vec<Knight>) -> Result<Self> {
        if !(1..=Self::LIMIT).contains(&knights.len()) {
            let (limit, count) = (thousands(Self::LIMIT as u64), thousands(knights.len() as u64));
            return Err(Error::input(format!("a roster holds 1 to {limit} knights, and this has {count}")));
        }
        Error::unless_empty(namesakes(&knights))?;
        Ok(Self { knights })
    }

    /// The built-in sample roster of a game.
    pub fn sample(game: Game) -> Self {
        let text = match game {
            Game::Planchet => include_str!("../../data/planchet_knights.csv"),
            Game::Vionhous => include_str!("../../data/vionhous_knights.csv"),
        };
        Self::from_csv(text).expect("the sample rosters are tested")
    }

    /// Reads a roster file, or standard input for `-`.
    pub fn read(path: &Path, _sheet: Option<&str>, _warnings: &mut Vec<String>) -> Result<Self> {
        Self::from_csv(&std::fs::read_to_string(path).map_err(|fault| Error::input(fault.to_string()))?)
    }

    fn from_csv(text: &str) -> Result<Self> {
        let header: Vec<&str> = text.lines().next().unwrap_or_default().split(',').collect();
        let knight = |line: &str| {
            let pairs: Vec<String> =
                header.iter().zip(line.split(',')).map(|(k, v)| format!("{k}={v}")).collect();
            Knight::parse(&pairs.join(","), "")
        };
        Self::new(text.lines().skip(1).map(knight).collect::<Result<_>>()?)
    }

    /// The knights, in order.
    pub fn knights(&self) -> &[Knight] {
        &self.knights
    }

    pub(crate) fn knight_mut(&mut self, knight: KnightId) -> &mut Knight {
        &mut self.knights[usize::from(knight)]
    }

    /// A knight's place in the roster, however his name is cased and spaced.
    pub(crate) fn find(&self, name: &str) -> Result<KnightId, String> {
        let names = || self.knights.iter().map(Knight::name);
        let wanted = name::identity(name);
        let place = names().position(|known| known == name);
        if let Some(place) = place.or_else(|| names().position(|known| name::identity(known) == wanted)) {
            return Ok(place as KnightId);
        }
        // `Odo` is too short to be a slip for `Sir Odo`, but that is who is meant.
        let fuller: Vec<&str> = names().filter(|known| name::identity(known).contains(&wanted)).collect();
        let fix = match fuller[..] {
            [only] => format!("did you mean `{only}`?"),
            _ => suggest(name, names()),
        };
        Err(format!("there is no `{}` in the roster; {fix}", name.trim()))
    }

    /// The roster with the named knights left out.
    pub fn without(self, names: &[String]) -> Result<Self> {
        let found: Vec<_> = names.iter().map(|name| self.find(name)).collect();
        Error::unless_empty(found.iter().filter_map(|place| place.clone().err()).collect())?;
        let staying = (0..).zip(self.knights).filter(|(place, _)| !found.contains(&Ok(*place)));
        Self::new(staying.map(|(_, knight)| knight).collect())
    }

    /// Whether the roster is one for `game`. A `weapon` column does not make an AD&D roster Chainmail's.
    pub(crate) fn fits(&self, game: Game) -> bool {
        let telling = |field: Field| matches!(field, Field::Thac0 | Field::Ac | Field::Fc);
        let keys = || self.knights.iter().flat_map(|knight| &knight.stated).map(|(key, _)| key);
        if keys().any(|key| telling(key.field)) {
            keys().any(|key| telling(key.field) && key.game() == Some(game))
        } else {
            self.knights.iter().any(|knight| knight.fits(game))
        }
    }

    /// Reports every field that `game` needs and that is blank.
    pub(crate) fn check(&self, game: Game) -> Result<()> {
        Error::unless_empty(self.knights.iter().flat_map(|knight| knight.missing(game)).collect())
    }

    /// The same, when `event` alone is played: the sword needs no hit points.
    pub(crate) fn check_for(&self, game: Game, event: Event) -> Result<()> {
        Error::unless_empty(self.knights.iter().flat_map(|knight| knight.missing_for(game, event)).collect())
    }
}

/// A fault for each knight whose name an earlier one has.
pub(super) fn namesakes(knights: &[Knight]) -> Vec<String> {
    let mut first = HashMap::new();
    let mut faults = Vec::new();
    for knight in knights {
        if let Some(other) = first.insert(name::identity(knight.name()), knight) {
            let (origin, other) = (knight.origin(), other.origin());
            faults.push(format!("{origin}: the name is a duplicate of {other}; give each knight his own"));
        }
    }
    faults
}

//! The knights of one tournament.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::field::Field;
use super::{Key, Knight, name};
use crate::diagnostic::{Column, Diagnostics, Place, Problem};
use crate::game::{Event, Game, KnightId};
use crate::sheet::Unknown;
use crate::words::{Worded, nearest, suggest, thousands};
use crate::{Error, Result};

/// The knights of one tournament, in the order in which they were listed.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) knights: Vec<Knight>,
    pub(super) source: Option<Arc<Source>>,
}

/// The table that a roster was read from.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub place: Place,
    /// The columns of built-in fields.
    pub columns: Vec<(Key, Column)>,
    /// The columns that are of no use unless a stated event reads them.
    pub unknown: Vec<Unknown>,
    /// The unused columns that a warning has explained already.
    pub warned: Vec<Column>,
    pub warnings: Vec<String>,
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.knights == other.knights
    }
}

impl Roster {
    /// The most knights that a roster may hold.
    pub(crate) const LIMIT: usize = 4096;

    /// Makes a roster. There must be 1 to 4,096 knights, and no two of one name, whatever its case and spacing.
    pub fn new(knights: Vec<Knight>) -> Result<Self> {
        if !(1..=Self::LIMIT).contains(&knights.len()) {
            let (limit, count) = (thousands(Self::LIMIT as u64), thousands(knights.len() as u64));
            return Err(Error::input(format!("a roster holds 1 to {limit} knights, and this has {count}")));
        }
        Diagnostics::worded(&mut Vec::new(), |found| {
            report_namesakes(&knights, found);
            Some(Self { knights, source: None })
        })
    }

    /// Other knights, who are said to come from the same table.
    pub(crate) fn with_knights(&self, knights: Vec<Knight>) -> Result<Self> {
        Ok(Self { source: self.source.clone(), ..Self::new(knights)? })
    }

    /// The column that holds a field.
    pub(super) fn column(&self, key: Key) -> Column {
        let held = self.source.iter().flat_map(|source| &source.columns).find(|(own, _)| *own == key);
        held.map_or_else(|| Column::absent(&key.to_string()), |(_, column)| column.clone())
    }

    /// The knights, in order.
    pub fn knights(&self) -> &[Knight] {
        &self.knights
    }

    /// What was ignored or mended when it was read, in a sentence each.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.source.iter().flat_map(|source| &source.warnings).map(String::as_str)
    }

    pub(crate) fn ids(&self) -> Range<KnightId> {
        0..self.knights.len() as KnightId
    }

    /// Those who enter `event`, in order.
    pub(crate) fn entrants(&self, event: Event) -> Vec<KnightId> {
        self.ids().filter(|&knight| self.knight(knight).enters(event)).collect()
    }

    pub(crate) fn knight(&self, knight: KnightId) -> &Knight {
        &self.knights[usize::from(knight)]
    }

    pub(crate) fn name(&self, knight: KnightId) -> &str {
        self.knight(knight).name()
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
        let sample = self
            .source
            .as_ref()
            .and_then(|source| source.place.file.as_deref())
            .filter(|&source| Game::ALL.iter().any(|&game| source == sample_name(game)));
        let fix = match fuller[..] {
            [only] => format!("did you mean `{only}`?"),
            _ if sample.is_some() && nearest(name, names()).is_none() => {
                "name your own roster after the command".to_owned()
            }
            _ => suggest(name, names()),
        };
        Err(format!("there is no `{}` in {}; {fix}", name.trim(), sample.unwrap_or("the roster")))
    }

    /// The roster with the named knights left out. A name that it lacks is an error.
    ///
    /// ```
    /// use tiltyard::{Game, Roster};
    ///
    /// let roster = Roster::sample(Game::Planchet).without(["Sir Odo"])?;
    /// assert_eq!(roster.knights().len(), 15);
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn without(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let found: Vec<_> = names.into_iter().map(|name| self.find(name.as_ref())).collect();
        Error::unless_empty(found.iter().filter_map(|place| place.clone().err()).collect())?;
        let staying = (0..).zip(&self.knights).filter(|(place, _)| !found.contains(&Ok(*place)));
        self.with_knights(staying.map(|(_, knight)| knight.clone()).collect())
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

    /// Reports every blank field that `event` needs: the sword needs no hit points, for one.
    pub(crate) fn check_for(&self, game: Game, event: Event) -> Result<()> {
        Diagnostics::worded(&mut Vec::new(), |found| {
            self.report_blanks(game, event, |_, _| true, found);
            Some(())
        })
    }

    /// Reports each blank that `counts`, given the knight's position. A whole blank column is one fault.
    pub(crate) fn report_blanks(
        &self,
        game: Game,
        event: Event,
        counts: impl Fn(usize, Field) -> bool,
        found: &mut Diagnostics,
    ) {
        let mut blanks = Vec::new();
        for (place, knight) in self.knights.iter().enumerate() {
            let fields = knight.blanks(game, event).into_iter().filter(|field| counts(place, *field));
            blanks.extend(fields.map(|field| (field, knight)));
        }
        blanks.sort_by_key(|(field, _)| *field);
        for column in blanks.chunk_by(|a, b| a.0 == b.0) {
            let (field, remedy) = (column[0].0.word(), column[0].0.remedy());
            match &self.source {
                Some(source) if column.len() == self.knights.len() && column.len() > 1 => {
                    found.fault(
                        source.place.clone(),
                        Problem::BlankColumn { field, game: game.title(), remedy },
                    );
                }
                _ => {
                    for (_, knight) in column {
                        found.fault(knight.place(), Problem::BlankField { field, remedy });
                    }
                }
            }
        }
    }
}

/// What stands for a file's name where a built-in roster is used.
pub(super) fn sample_name(game: Game) -> String {
    format!("the {} sample", game.title())
}

/// Reports each knight whose name an earlier one has.
pub(super) fn report_namesakes(knights: &[Knight], found: &mut Diagnostics) {
    let mut first = HashMap::new();
    for knight in knights {
        if let Some(other) = first.insert(name::identity(knight.name()), knight) {
            found.fault(knight.place(), Problem::Namesake { other: other.origin() });
        }
    }
}

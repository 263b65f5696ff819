//! A roster is read without the rules. This is where the two meet.

use super::field::Field;
use super::fields::Stated;
use super::{Key, Knight, Roster, TableNames, Tactics, tables};
use crate::diagnostic::{Column, Diagnostics, Problem};
use crate::game::{Event, Game};
use crate::name::Name;
use crate::sheet::{self, Unknown};
use crate::words::{Worded, fold, nearest, suggest};

/// What one set of rules lets a roster say.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub game: Game,
    /// The events that are held.
    pub events: Vec<Event>,
    /// The fields that stated events add, each with its event.
    pub custom: Vec<(Event, Name)>,
    pub tables: TableNames,
    /// What is to be played. A word that the tables lack is no fault if its event is not.
    pub played: Event,
}

impl Vocabulary {
    /// The keys that only these rules know: custom fields, and the fields of one stated event.
    pub(super) fn own_keys(&self) -> Vec<Key> {
        let custom = self.custom.iter().flat_map(|&(event, name)| {
            [None, Some(event)].map(|event| Key { event, field: Field::Custom(name) })
        });
        let mut keys: Vec<Key> =
            self.events.iter().flat_map(|&event| Key::of_stated(event)).chain(custom).collect();
        keys.sort();
        keys.dedup();
        keys
    }

    /// Reads the name of a field, which may be one that these rules add.
    pub fn key(&self, text: &str) -> Result<Key, String> {
        let own = self.own_keys();
        own.iter().copied().find(|key| key.is_spelt(text)).map_or_else(|| Key::parse_among(text, &own), Ok)
    }

    /// Whether any event reads the field.
    pub fn uses(&self, key: Key) -> bool {
        let has_stated =
            !self.custom.is_empty() || self.events.iter().any(|event| matches!(event, Event::Stated(_)));
        key.game().is_none_or(|game| game == self.game)
            || (has_stated && key.event.is_none() && Field::IN_STATED_EVENTS.contains(&key.field))
    }
}

impl Roster {
    /// The knights as these rules understand them, with the columns that the rules add as fields. It reports what
    /// the rules cannot take, and names the columns that they do not use.
    pub(crate) fn under(mut self, vocabulary: &Vocabulary, found: &mut Diagnostics) -> Self {
        let own = vocabulary.own_keys();
        self.warn_of_unused(vocabulary, &own, found);
        let mut knights = std::mem::take(&mut self.knights);
        for knight in &mut knights {
            knight.check_typed_keys(&own, found);
            knight.adopt(&own, found);
            knight.settle_events(vocabulary, self.column(Field::Events.into()), found);
            knight.settle_words(vocabulary, |key| self.column(key), found);
        }
        Self { knights, ..self }
    }

    fn warn_of_unused(&self, vocabulary: &Vocabulary, own: &[Key], found: &mut Diagnostics) {
        let Some(source) = &self.source else { return };
        let names: Vec<String> = own.iter().map(Key::to_string).collect();
        let unread =
            source.unknown.iter().filter(|one| !own.iter().any(|key| key.is_spelt(&one.column.heading)));
        let mut others = Vec::new();
        for Unknown { column, near } in unread.filter(|one| !sheet::is_own_note(&one.column.heading)) {
            let place = || source.place.at_column(column.clone());
            match (vocabulary.game, fold(&column.heading).as_str()) {
                (Game::Planchet, "str" | "strength") => found.warn(place(), Problem::Strength),
                (
                    Game::Planchet,
                    "damagebonus" | "dmgbonus" | "damageadj" | "dmgadj" | "damadj" | "damagemod" | "dmgmod",
                ) => {
                    found.warn(place(), Problem::DamageBonus);
                }
                _ => {
                    let added = nearest(&column.heading, names.iter().map(String::as_str));
                    others.push(Unknown {
                        column: column.clone(),
                        near: added.map(str::to_owned).or_else(|| near.clone()),
                    });
                }
            }
        }
        sheet::warn_of_unknown(&source.place, &others, true, found);

        let is_stated = |key: Key| self.knights.iter().any(|knight| knight.stated(key).is_some());
        let unused = source.columns.iter().filter(|(key, column)| {
            !vocabulary.uses(*key) && is_stated(*key) && !source.warned.contains(column)
        });
        let headings: Vec<String> = unused.map(|(_, column)| column.heading.to_string()).collect();
        // A roster for the other game alone is refused later, for the fields that it lacks. One for both games
        // is meant to have columns that each leaves unused.
        let is_for_both =
            || Game::ALL.iter().all(|&game| self.fits(game) && self.check_for(game, Event::Joust).is_ok());
        if !headings.is_empty() && self.fits(vocabulary.game) && !is_for_both() {
            let (game, noun) = (vocabulary.game.title(), source.place.column_noun(headings.len()));
            found.warn(source.place.clone(), Problem::OtherGame { game, noun, headings });
        }
    }
}

impl Knight {
    /// A typed knight may hold any key until the rules are known.
    fn check_typed_keys(&self, own: &[Key], found: &mut Diagnostics) {
        for (key, _) in self.stated.iter().filter(|(key, _)| key.needs_rules() && !own.contains(key)) {
            found.fault(self.place(), Key::unknown(&key.to_string(), own).into());
        }
    }

    fn adopt(&mut self, own: &[Key], found: &mut Diagnostics) {
        for &key in own {
            match self.extra_value(key) {
                Ok(Some(value)) if self.stated(key).is_none() => self.state(key, value),
                Ok(_) => {}
                Err((column, problem)) => found.fault(self.place().at_column(column), problem),
            }
        }
    }

    /// Spells his weapon, armour and tactics as the tables do.
    fn settle_words(
        &mut self,
        vocabulary: &Vocabulary,
        column: impl Fn(Key) -> Column,
        found: &mut Diagnostics,
    ) {
        let (names, place) = (&vocabulary.tables, self.place());
        let is_played =
            [Event::Duel, Event::Joust].map(|event| vocabulary.played.includes(event) && self.enters(event));
        for (key, stated) in self.stated.iter_mut().filter(|_| vocabulary.game == Game::Vionhous) {
            let (settled, matters) = match (key.field, &*stated) {
                (Field::Weapon, Stated::Word(word)) => {
                    (tables::find(word, &names.weapons).map(Stated::Word), is_played[0])
                }
                (Field::Armour, Stated::Word(word)) => {
                    (tables::find(word, &names.armours).map(Stated::Word), is_played[0])
                }
                (_, Stated::Tactics(Tactics::Fixed { aim, defence })) => {
                    (names.tactics(aim, defence).map(Stated::Tactics), is_played[1])
                }
                _ => continue,
            };
            match settled {
                Ok(settled) => *stated = settled,
                Err(fault) if matters => found.fault(place.at_column(column(*key)), fault.into()),
                Err(_) => {}
            }
        }
    }

    fn settle_events(&mut self, vocabulary: &Vocabulary, column: Column, found: &mut Diagnostics) {
        let Some(Stated::Entries(entries)) = self.stated(Field::Events.into()) else { return };
        match entries.among(&vocabulary.events) {
            Ok(entries) => self.state(Field::Events.into(), Stated::Entries(entries)),
            Err(event) => {
                let held = vocabulary.events.iter().map(|event| event.word()).chain(["all", "none"]);
                let problem =
                    Problem::EventNotHeld { event: event.to_string(), fix: suggest(event.as_str(), held) };
                found.fault(self.place().at_column(column), problem);
            }
        }
    }
}

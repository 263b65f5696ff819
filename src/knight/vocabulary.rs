//! A roster is read without the rules. This is where the two meet.

use super::fields::Stated;
use super::key::Field;
use super::{Key, Knight, Roster};
use crate::diagnostic::{Column, Diagnostics, Problem};
use crate::game::{Event, Game};
use crate::name::Name;
use crate::sheet::{self, Unknown};
use crate::words::{Worded, nearest, suggest};

/// What one set of rules lets a roster say.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub game: Game,
    /// The events that are held.
    pub events: Vec<Event>,
    /// The fields that stated events add, each with its event.
    pub custom: Vec<(Event, Name)>,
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
        }
        Self { knights, ..self }
    }

    fn warn_of_unused(&self, vocabulary: &Vocabulary, own: &[Key], found: &mut Diagnostics) {
        let Some(source) = &self.source else { return };
        let names: Vec<String> = own.iter().map(Key::to_string).collect();
        let unread =
            source.unknown.iter().filter(|one| !own.iter().any(|key| key.is_spelt(&one.column.heading)));
        let unread: Vec<Unknown> = unread
            .map(|Unknown { column, near }| {
                let added = nearest(&column.heading, names.iter().map(String::as_str));
                Unknown { column: column.clone(), near: added.map(str::to_owned).or_else(|| near.clone()) }
            })
            .collect();
        sheet::warn_of_unknown(&source.place, &unread, found);

        let is_stated = |key: Key| self.knights.iter().any(|knight| knight.stated(key).is_some());
        let unused = source.columns.iter().filter(|(key, _)| !vocabulary.uses(*key) && is_stated(*key));
        let headings: Vec<String> = unused.map(|(_, column)| column.heading.to_string()).collect();
        // A roster for the other game alone is refused later, for the fields that it lacks.
        if !headings.is_empty() && self.fits(vocabulary.game) {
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

//! Who fights: a knight's fields, roster files and the generator.

mod cell;
mod doubts;
mod entries;
mod extra;
mod field;
mod fields;
mod file;
pub mod generate;
mod key;
pub mod name;
mod roster;
mod tables;
#[cfg(test)]
mod tests;
mod traits;
mod typed;
mod vocabulary;

use std::sync::Arc;

use field::Field;
pub use fields::Fields;
use fields::Stated;
pub use key::Key;
pub use roster::Roster;
pub use tables::TableNames;
pub use traits::{Attacks, Birth, Tactics, Terms};
pub use vocabulary::Vocabulary;

use crate::diagnostic::{Column, Place};
use crate::game::{Event, Game};
use crate::value::Value;

/// A knight's cell in a column that is no built-in field. It is kept as text since only the rules can tell what it means.
#[derive(Clone, Debug)]
pub struct Extra {
    pub column: Column,
    pub text: Box<str>,
}

/// A knight of either game or both: his name, and the fields that he states.
///
/// He is displayed as text that [`Knight::parse`] reads back.
#[derive(Clone, Debug)]
pub struct Knight {
    name: Arc<str>,
    /// The file and the row that he was read from.
    row: Option<Arc<Place>>,
    /// In the order of the keys, so that an event's own fields follow the general ones.
    stated: Vec<(Key, Stated)>,
    extras: Arc<[Extra]>,
}

impl PartialEq for Knight {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.stated == other.stated
    }
}

impl Knight {
    fn named(name: &str, row: Option<Place>) -> Self {
        Self { name: name.into(), row: row.map(Arc::new), stated: Vec::new(), extras: Arc::default() }
    }

    /// His name, which is unique in a roster.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives a field a value, written as in a roster: `knight.set("joust.ac", "-2")`.
    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.set_text(Key::provisional(key)?, text)
    }

    /// The value that he states for a field such as `ac` or `joust.ac`. None for one that he leaves blank, even
    /// if the rules would fill it, and for a name that is no field.
    pub fn get(&self, key: &str) -> Option<Value> {
        let key = Key::parse(key)
            .ok()
            .or_else(|| self.stated.iter().map(|(own, _)| *own).find(|own| own.is_spelt(key)));
        self.stated(key?).map(Stated::value)
    }

    pub(crate) fn set_value(&mut self, key: &Key, value: &Value) -> Result<(), String> {
        self.set_text(*key, &value.to_string())
    }

    fn set_text(&mut self, key: Key, text: &str) -> Result<(), String> {
        let stated = Stated::parse(key.field, text).map_err(|fault| format!("{key}: {fault}"))?;
        self.state(key, stated);
        Ok(())
    }

    fn state(&mut self, key: Key, stated: Stated) {
        match self.stated.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(place) => self.stated[place].1 = stated,
            Err(place) => self.stated.insert(place, (key, stated)),
        }
    }

    fn stated(&self, key: Key) -> Option<&Stated> {
        self.stated.iter().find(|(known, _)| *known == key).map(|(_, stated)| stated)
    }

    /// His general fields, overlaid with those for `event` alone.
    pub(crate) fn fields(&self, event: Event) -> Fields {
        let mut fields = Fields::default();
        for (key, stated) in self.stated.iter().filter(|(key, _)| key.event.is_none_or(|own| own == event)) {
            fields.put(key.field, stated);
        }
        self.extra_fields(event).for_each(|(field, stated)| fields.put(field, &stated));
        fields
    }

    pub(crate) fn enters(&self, event: Event) -> bool {
        match self.stated(Field::Events.into()) {
            Some(Stated::Entries(entries)) => entries.include(event),
            _ => true,
        }
    }

    /// Where he came from, to start an error message with.
    pub(crate) fn origin(&self) -> String {
        self.place().to_string()
    }

    fn place(&self) -> Place {
        Place { knight: Some(self.name.clone()), ..self.row.as_deref().cloned().unwrap_or_default() }
    }

    /// Whether he states any field of `game`.
    pub(crate) fn fits(&self, game: Game) -> bool {
        self.stated.iter().any(|(key, _)| key.game() == Some(game))
    }

    /// The fields that he leaves blank, though what is played needs them.
    fn blanks(&self, game: Game, played: Event) -> Vec<Field> {
        let mut blanks = Vec::new();
        for event in game.events().into_iter().filter(|&event| played.includes(event)) {
            let Fields { level, thac0, ac, hp, fc, .. } = self.fields(event);
            let needs = [
                (Field::Thac0, thac0.is_none() && level.is_none()),
                (Field::Ac, ac.is_none()),
                (Field::Hp, event == Event::Melee && hp.is_none() && level.is_none()),
                (Field::Fc, fc.is_none()),
            ];
            for (field, blank) in needs {
                if blank && field.game() == Some(game) && self.enters(event) && !blanks.contains(&field) {
                    blanks.push(field);
                }
            }
        }
        blanks
    }

    /// What he states, as a roster for people has it: attacks are `3/2`, and not 1.5.
    pub(crate) fn written(&self) -> impl Iterator<Item = (Key, Value)> {
        self.stated.iter().map(|(key, stated)| match stated {
            Stated::Attacks(attacks) => (*key, Value::Text(attacks.to_string())),
            _ => (*key, stated.value()),
        })
    }

    /// His name and what he states, as one knight of a JSON roster.
    pub(crate) fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        let fields = self.stated.iter().map(|(key, stated)| (key.to_string(), stated.value().to_json()));
        [("name".to_owned(), self.name().into())].into_iter().chain(fields).collect()
    }
}

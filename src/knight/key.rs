//! A field for every event or for one alone, as a heading or an axis names it.

use std::fmt;

use super::field::Field;
use super::fields::Stated;
use crate::game::{Event, Game};
use crate::name::Name;
use crate::sheet::is_own_note;
use crate::value::Value;
use crate::words::{Worded, fold, folds_to, is_slip_for, list, snake_case, suggest};

/// A field, for every event (`ac`) or for one alone (`joust.ac`). General keys sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) event: Option<Event>,
    pub(super) field: Field,
}

impl Key {
    /// Reads `ac`, `Armour Class`, `joust.AC` or `AC (joust)`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::parse_among(text, &[])
    }

    /// The same, where a near miss may also be one of the rules' `own` keys.
    pub(super) fn parse_among(text: &str, own: &[Self]) -> Result<Self, String> {
        Self::recognise(text).unwrap_or_else(|| Err(Self::unknown(text, own)))
    }

    pub(super) fn unknown(text: &str, own: &[Self]) -> String {
        let is_offered = |key: &&Self| key.event.is_none() || text.contains('.');
        let own: Vec<String> = own.iter().filter(is_offered).map(Self::to_string).collect();
        let known = own.iter().map(String::as_str).chain(Field::ALL.iter().map(|field| field.word()));
        format!("`{}` is not a field of a knight; {}", text.trim(), suggest(&split_events(text).1, known))
    }

    /// Reads a key before the rules are known. `dex` and `archery.level` pass, but not a slip such as `thac`.
    pub(super) fn provisional(text: &str) -> Result<Self, String> {
        let added = || {
            let (event, word) = match text.split_once('.') {
                Some((event, word)) => (Some(Event::read(event).ok()?), word),
                None => (None, text),
            };
            let built_in =
                Field::ALL.iter().copied().find(|field| field.words().any(|own| fold(own) == fold(word)));
            let is_slip = Field::ALL.iter().any(|field| is_slip_for(word, field.word()));
            let field = built_in.or_else(|| Name::new(word).ok().filter(|_| !is_slip).map(Field::Custom))?;
            Some(Self { event: event.filter(|&event| event != Event::All), field })
        };
        Self::recognise(text).unwrap_or_else(|| added().ok_or_else(|| Self::unknown(text, &[])))
    }

    /// A field that a stated event adds, for that event alone or for all.
    pub fn custom(name: Name, event: Option<Event>) -> Self {
        Self { event, field: Field::Custom(name) }
    }

    /// The built-in fields for `event` alone, if it is a stated one.
    pub(super) fn of_stated(event: Event) -> impl Iterator<Item = Self> {
        let fields = Field::IN_STATED_EVENTS.into_iter().filter(move |_| matches!(event, Event::Stated(_)));
        fields.map(move |field| Self { event: Some(event), field })
    }

    /// Whether only a rules file can make this a key.
    pub(super) fn needs_rules(self) -> bool {
        matches!(self.field, Field::Custom(_)) || matches!(self.event, Some(Event::Stated(_)))
    }

    /// Whether `heading` names this key, with any event before or after the field.
    pub(super) fn is_spelt(self, heading: &str) -> bool {
        let (folded, event) = (fold(heading), self.event.map(|event| fold(event.word())).unwrap_or_default());
        let mut rests = [folded.strip_prefix(&event), folded.strip_suffix(&event)].into_iter().flatten();
        rests.any(|rest| self.field.words().any(|word| folds_to(word, rest))) && !is_own_note(heading)
    }

    /// None if `text` names no field at all.
    pub(super) fn recognise(text: &str) -> Option<Result<Self, String>> {
        // The commonest case is looked for first, since it needs no folding.
        if let Some(&field) = Field::ALL.iter().find(|field| field.word() == text) {
            return Some(Ok(field.into()));
        }
        let (events, rest) = split_events(text);
        let field =
            Field::ALL.iter().copied().find(|field| field.words().any(|word| folds_to(word, &rest)))?;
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
        self.field.game().filter(|_| !self.needs_rules())
    }

    /// The field in the game's words: `THAC0`, `Armour Class in the joust`.
    pub fn label(&self) -> String {
        let label =
            if let Field::Custom(name) = self.field { name.title() } else { self.field.spellings()[0] };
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
            None if ["in", "the"].contains(&word) => {}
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

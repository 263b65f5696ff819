//! The rules that any event may have: a format, a stated match, and prizes.

use std::sync::Arc;

use serde_json::Value as Json;

use super::format;
use super::key::{Domain, Keyed, Rule};
use super::stated::Definition;
use crate::formats::Format;
use crate::game::{Event, EventKind, Game};
use crate::sheet::number;
use crate::words::nearest;

pub const PRIZES: &str = "prizes";
const RESULTS: &str = "results";
const POINTS: &str = "points";

/// The rules of one event, or of the championship, beyond those in its game's own rulebook.
#[derive(Clone, Debug, PartialEq)]
pub struct EventRules {
    pub event: Event,
    /// What its keys start with, such as `sword.` or `events.archery.`.
    pub heading: String,
    /// Only a scheduled event has one.
    pub format: Option<Format>,
    pub stated: Option<Arc<Definition>>,
    /// The gold pieces for each place.
    pub prizes: ByPlace,
    /// Only Planchet's championship has them: the points for each place in any event.
    pub points: Option<ByPlace>,
}

/// An amount for first place, second place and so on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByPlace(pub Vec<i32>);

impl EventRules {
    /// One of a game's own events, before its built-in file has given the keys their values.
    pub fn built_in(game: Game, event: Event) -> Self {
        Self {
            event,
            heading: if event == Event::All { "champion.".into() } else { format!("{event}.") },
            format: (game.kind(event) == Some(EventKind::Scheduled)).then(Format::default),
            stated: None,
            prizes: ByPlace::default(),
            points: (event == Event::All && game.championship().is_none()).then(ByPlace::default),
        }
    }

    /// A stated event's keys, without its heading, in the order of a rules file.
    pub fn stated_keys(&self) -> Vec<String> {
        let Some(definition) = &self.stated else { return Vec::new() };
        let of_format = std::iter::once(format::KIND).chain(format::KEYS.iter().map(|key| key.name));
        definition.keys().into_iter().chain(of_format.chain([PRIZES]).map(String::from)).collect()
    }

    /// The fault of a key that stands under a stated event's heading, but is none of its keys.
    pub fn unknown_key(&self, typed: &str) -> Option<String> {
        let key = typed.strip_prefix(&self.heading).filter(|_| self.stated.is_some())?;
        if key == RESULTS {
            return Some("an event's rows can be changed only in its rules file".into());
        }
        let keys = self.stated_keys();
        let keys = keys.iter().map(String::as_str).chain([RESULTS]);
        let moved = keys.clone().find(|own| own.rsplit('.').next() == key.rsplit('.').next());
        let fix = match moved.or_else(|| nearest(key, keys)) {
            Some(own) => format!("did you mean `{}{own}`?", self.heading),
            None => "use rounds, first_to, rolls, fields, numbers, results, tie_break or a key of its format"
                .into(),
        };
        Some(format!("the event has no such key; {fix}"))
    }

    fn list(&self, key: &str) -> Option<&ByPlace> {
        if key == PRIZES { Some(&self.prizes) } else { self.points.as_ref().filter(|_| key == POINTS) }
    }
}

impl Keyed for EventRules {
    fn domain(&self, key: &str) -> Option<Domain> {
        let key = key.strip_prefix(&self.heading)?;
        (self.list(key).map(|_| Domain::Text))
            .or_else(|| self.format.as_ref()?.domain(key))
            .or_else(|| self.stated.as_ref()?.domain(key))
    }

    fn get(&self, key: &str) -> Option<Json> {
        let key = key.strip_prefix(&self.heading)?;
        (self.list(key).map(Rule::write))
            .or_else(|| self.format.as_ref()?.get(key))
            .or_else(|| self.stated.as_ref()?.get(key))
    }

    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
        let key = key.strip_prefix(&self.heading)?;
        let most = if key == PRIZES { 1_000_000 } else { 10_000 };
        let list = if key == PRIZES {
            Some(&mut self.prizes)
        } else {
            self.points.as_mut().filter(|_| key == POINTS)
        };
        (list.map(|list| ByPlace::read(text, [0, most]).map(|amounts| *list = amounts)))
            .or_else(|| self.format.as_mut()?.set(key, text))
            .or_else(|| Arc::make_mut(self.stated.as_mut()?).set(key, text))
    }
}

impl Rule for ByPlace {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Text
    }

    fn read(text: &str, bounds: [i32; 2]) -> Result<Self, String> {
        const MOST_PLACES: usize = 32;
        let typed = Vec::<String>::read(if text.trim() == "none" { "" } else { text }, bounds)?;
        // A comma parts two amounts, so `10,000` would be 10 and 0, and `1,500` would be 1 and 500.
        let is_split = |pair: &&[String]| {
            let joined = pair.join(",");
            number::three_places(&joined, ',')
                .is_some_and(|[first, last]| last.starts_with('0') || first.len() == 1)
        };
        if let Some(pair) = typed.windows(2).find(is_split) {
            return Err(format!(
                "`{}` looks like the end of a larger number; write {} with no comma in it",
                pair[1],
                pair.concat()
            ));
        }
        if typed.len() > MOST_PLACES {
            return Err(format!("that is {} places; reward at most {MOST_PLACES}", typed.len()));
        }
        typed.iter().map(|amount| i32::read(amount, bounds)).collect::<Result<_, _>>().map(Self)
    }

    fn write(&self) -> Json {
        self.0.clone().into()
    }
}

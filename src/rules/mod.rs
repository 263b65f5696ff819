//! The numbers and rulings of both games. The defaults are the files in `data/`, built in.

mod file;
mod format;
mod key;
pub mod planchet;
mod tables;
mod template;
#[cfg(test)]
mod tests;
mod typed;
pub mod vionhous;

use std::sync::LazyLock;

use serde_json::Value as Json;

pub use key::Domain;
use key::{Key, Keyed};
pub use tables::{JoustMatrix, ManToMan, place};

use crate::formats::Format;
use crate::game::{Event, EventKind, Game, Outcome};
use crate::name::Name;
use crate::words::{fold, nearest};
use crate::{Error, Result};

/// One game's rules, as a game master has changed them.
///
/// ```
/// use tiltyard::{Game, Rules};
///
/// let rules = Rules::standard(Game::Planchet).with("joust.passes", "5")?;
/// assert!(rules.to_toml().contains("passes = 5"));
/// # Ok::<(), tiltyard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules(pub(crate) Rulebook, Events);

/// What either game's rules say of the events as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
struct Events {
    /// In the order that they are held.
    scheduled: Vec<Scheduled>,
}

/// The rules of one scheduled event, other than those of Planchet's own matches.
#[derive(Clone, Debug, PartialEq)]
struct Scheduled {
    event: Event,
    /// What its keys start with, such as `sword.`.
    heading: String,
    format: Format,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rulebook {
    Planchet(planchet::Planchet),
    Vionhous(vionhous::Vionhous),
}

/// One rule as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: &'static str,
    pub domain: Domain,
    pub value: Json,
    pub standard: Json,
    /// What it means, in a sentence.
    pub about: &'static str,
    /// The house rules leave the point open.
    pub ruling: bool,
    /// False for a key that the event's format does not read, such as a knockout's `group_size`.
    pub in_use: bool,
}

/// Runs `$body` with the rules and the keys of whichever game it is.
macro_rules! with_keys {
    ($rulebook:expr, |$rules:ident, $keys:ident| $body:expr) => {
        match $rulebook {
            Rulebook::Planchet($rules) => {
                let $keys = planchet::KEYS;
                $body
            }
            Rulebook::Vionhous($rules) => {
                let $keys = vionhous::KEYS;
                $body
            }
        }
    };
}

impl Keyed for Rulebook {
    fn domain(&self, key: &str) -> Option<Domain> {
        with_keys!(self, |_rules, keys| Key::find(keys, key).map(|key| (key.domain)()))
    }

    fn get(&self, key: &str) -> Option<Json> {
        with_keys!(self, |rules, keys| Key::find(keys, key).map(|key| (key.get)(rules)))
    }

    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>> {
        with_keys!(self, |rules, keys| Key::find(keys, key).map(|key| (key.set)(rules, text)))
    }
}

impl Rules {
    /// What fills a Planchet knight's blank fields: the standard values, if these rules are not Planchet's.
    pub(crate) fn blank(&self) -> planchet::Blank {
        match &self.0 {
            Rulebook::Planchet(rules) => rules.blank,
            Rulebook::Vionhous(_) => Self::standard(Game::Planchet).blank(),
        }
    }

    /// The game's rules with nothing changed.
    pub fn standard(game: Game) -> Self {
        static PLANCHET: LazyLock<Rules> = LazyLock::new(|| file::built_in(Rules::unfilled(Game::Planchet)));
        static VIONHOUS: LazyLock<Rules> = LazyLock::new(|| file::built_in(Rules::unfilled(Game::Vionhous)));
        match game {
            Game::Planchet => PLANCHET.clone(),
            Game::Vionhous => VIONHOUS.clone(),
        }
    }

    /// The game's rules before its built-in file has given them their values.
    fn unfilled(game: Game) -> Self {
        let own = game.events().into_iter().filter(|&event| game.kind(event) == Some(EventKind::Scheduled));
        let scheduled =
            own.map(|event| Scheduled { event, heading: format!("{event}."), format: Format::default() });
        let rulebook = match game {
            Game::Planchet => Rulebook::Planchet(Default::default()),
            Game::Vionhous => Rulebook::Vionhous(Default::default()),
        };
        Self(rulebook, Events { scheduled: scheduled.collect() })
    }

    /// The same rules with one changed. [`Rules::to_toml`] lists the keys, and what each may be. The value of a
    /// table is its text, as CSV.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.set(key, value).map_err(|fault| Error::input(format!("rule `{key}`: {fault}")))?;
        self.check()?;
        Ok(self)
    }

    /// The game that these rules are for.
    pub fn game(&self) -> Game {
        match self.0 {
            Rulebook::Planchet(_) => Game::Planchet,
            Rulebook::Vionhous(_) => Game::Vionhous,
        }
    }

    /// The events that are held, in order.
    pub(crate) fn events(&self) -> Vec<Event> {
        self.game().events().into()
    }

    /// None for an event that is not a scheduled one.
    pub(crate) fn format(&self, event: Event) -> Option<&Format> {
        self.1.scheduled.iter().find(|own| own.event == event).map(|own| &own.format)
    }

    /// Whether seeds and groups are drawn by lots, and not taken from the roster's order.
    pub(crate) fn draws_lots(&self) -> bool {
        !matches!(&self.0, Rulebook::Planchet(rules) if rules.draw == planchet::Drawing::Seeded)
    }

    /// All that can be won: the events, and then the championship if there is one.
    pub(crate) fn contests(&self) -> Vec<Event> {
        self.events().into_iter().chain(self.championship()).collect()
    }

    /// The tournament as a whole, if it has a champion.
    pub(crate) fn championship(&self) -> Option<Event> {
        self.game().championship()
    }

    /// What it is to do well in `event`.
    #[allow(dead_code)]
    pub(crate) fn headline(&self, event: Event) -> Outcome {
        self.game().headline(event)
    }

    /// The whole-numbered columns that stated events add to the roster, each with its event and its value when blank.
    #[allow(dead_code)]
    pub(crate) fn custom_fields(&self) -> Vec<(Event, Name, i32)> {
        Vec::new()
    }

    /// A complete, commented rules file that reads back as these rules.
    pub fn to_toml(&self) -> String {
        template::filled(self)
    }

    /// Every key, in the order of a rules file.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        template::keys(self.game()).iter().map(|(key, _)| key.as_str()).collect()
    }

    /// Each part of the rules that may have `key`, with the key as that part knows it.
    fn parts<'a>(&'a self, key: &'a str) -> impl Iterator<Item = (&'a dyn Keyed, &'a str)> {
        let formats = self
            .1
            .scheduled
            .iter()
            .filter_map(move |own| Some((&own.format as _, key.strip_prefix(&own.heading)?)));
        std::iter::once((&self.0 as _, key)).chain(formats)
    }

    /// The game that has this key, if only one has.
    pub(crate) fn game_of(key: &str) -> Option<Game> {
        Game::only(|game| Self::standard(game).key(key).is_ok())
    }

    /// The key's own spelling.
    pub(crate) fn key(&self, typed: &str) -> Result<&'static str, String> {
        let keys = self.keys();
        let spelt = |text: &str| {
            fold(text).replace("armor", "armour").replace("honor", "honour").replace("fense", "fence")
        };
        let typed_spelt = spelt(typed);
        if let Some(key) = keys.iter().find(|key| spelt(key) == typed_spelt) {
            return Ok(key);
        }
        // A key put under the wrong heading, or under none, is as common as a misspelt one.
        let last = |key: &str| spelt(key.rsplit('.').next().unwrap_or(key));
        let moved = keys.iter().copied().find(|key| last(key) == last(typed));
        let game = self.game();
        Err(match moved.or_else(|| nearest(typed, keys.iter().copied())) {
            Some(key) => format!("{} has no such rule; did you mean `{key}`?", game.title()),
            None => format!("{} has no such rule; `tiltyard rules {game}` lists them all", game.title()),
        })
    }

    /// Changes one rule. Follow the last change with [`Rules::check`].
    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let mut formats = self.1.scheduled.iter_mut();
        let done = self.0.set(key, text);
        let done =
            done.or_else(|| formats.find_map(|own| own.format.set(key.strip_prefix(&own.heading)?, text)));
        done.unwrap_or_else(|| self.set(self.key(key)?, text))
    }

    /// The value of a key, in its own spelling.
    pub(crate) fn get(&self, key: &str) -> Option<Json> {
        self.parts(key).find_map(|(part, key)| part.get(key))
    }

    pub(crate) fn domain(&self, key: &str) -> Option<Domain> {
        self.parts(key).find_map(|(part, key)| part.domain(key))
    }

    /// False for a key that its event's format does not read.
    pub(crate) fn is_in_use(&self, key: &str) -> bool {
        self.1.scheduled.iter().all(|own| {
            let setting = key.strip_prefix(&own.heading).filter(|key| Key::find(format::KEYS, key).is_some());
            setting.is_none_or(|key| own.format.reads(key))
        })
    }

    /// Checks the rules that refer to one another.
    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_empty(
            self.faults().iter().map(|(key, fault)| format!("rule `{key}`: {fault}")).collect(),
        )
    }

    fn faults(&self) -> Vec<(&'static str, String)> {
        let Rulebook::Vionhous(rules) = &self.0 else { return Vec::new() };
        let Rulebook::Vionhous(standard) = Self::standard(Game::Vionhous).0 else { return Vec::new() };
        rules.faults(&standard)
    }

    /// Every rule, in the order of a rules file.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let standard = Self::standard(self.game());
        let setting = |(key, comment): &'static (String, &'static str)| {
            let about = comment.strip_prefix("Ruling: ");
            Some(Setting {
                key,
                domain: self.domain(key)?,
                value: self.get(key)?,
                standard: standard.get(key)?,
                about: about.unwrap_or(comment),
                ruling: about.is_some(),
                in_use: self.is_in_use(key),
            })
        };
        template::keys(self.game()).iter().filter_map(setting).collect()
    }

    /// Every rule, nested as in a rules file.
    pub(crate) fn to_json(&self) -> Json {
        let mut json = serde_json::json!({ "base": self.game().to_string() });
        for key in self.keys() {
            *key.split('.').fold(&mut json, |table, part| &mut table[part]) =
                self.get(key).unwrap_or_default();
        }
        json
    }
}

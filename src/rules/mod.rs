//! The numbers and rulings of both games. The defaults are the files in `data/`, built in.

mod entry;
mod event;
mod events;
mod file;
mod format;
mod key;
pub mod planchet;
pub mod stated;
mod tables;
mod template;
#[cfg(test)]
mod tests;
mod typed;
pub mod vionhous;
mod write;

use serde_json::Value as Json;

use event::EventRules;
pub use key::Domain;
use key::{Key, Keyed};
pub use tables::{JoustMatrix, ManToMan, place};

use crate::game::{Event, Game};
use crate::name::intern;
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
pub struct Rules(
    pub(crate) Rulebook,
    /// The events in the order that they are held, and then the championship.
    Vec<EventRules>,
);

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
    /// Planchet's rules, which fill a knight's blank fields: the standard ones, if these are not Planchet's.
    pub(crate) fn planchet(&self) -> planchet::Planchet {
        match &self.0 {
            Rulebook::Planchet(rules) => rules.clone(),
            Rulebook::Vionhous(_) => Self::standard(Game::Planchet).planchet(),
        }
    }

    pub(crate) fn blank(&self) -> planchet::Blank {
        self.planchet().blank
    }

    /// The game's rules before its built-in file has given them their values.
    fn unfilled(game: Game) -> Self {
        let events =
            game.events().into_iter().chain([Event::All]).map(|event| EventRules::built_in(game, event));
        let rulebook = match game {
            Game::Planchet => Rulebook::Planchet(Default::default()),
            Game::Vionhous => Rulebook::Vionhous(Default::default()),
        };
        Self(rulebook, events.collect())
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

    /// Every key, in the order of a rules file.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        self.commented_keys().into_iter().map(|(key, _)| key).collect()
    }

    /// Each key, with the comment that a rules file has above it.
    fn commented_keys(&self) -> Vec<(&'static str, &'static str)> {
        let own = template::keys(self.game()).iter().map(|(key, comment)| (key.as_str(), *comment));
        let stated = self.1.iter().flat_map(|own| {
            own.stated_keys()
                .into_iter()
                .map(|key| (intern(&format!("{}{key}", own.heading)), template::about(&key)))
        });
        own.filter(|(key, _)| self.replacement(key).is_none()).chain(stated).collect()
    }

    /// Each part of the rules that may have `key`.
    fn parts(&self, key: &str) -> impl Iterator<Item = &dyn Keyed> {
        let rulebook = self.replacement(key).is_none().then_some(&self.0 as &dyn Keyed);
        rulebook.into_iter().chain(self.1.iter().map(|own| own as &dyn Keyed))
    }

    /// The game that has this key, if only one has.
    pub(crate) fn game_of(key: &str) -> Option<Game> {
        Game::only(|game| Self::standard(game).key(key).is_ok())
    }

    /// The key's own spelling.
    pub(crate) fn key(&self, typed: &str) -> Result<&'static str, String> {
        let keys = self.keys();
        if let Some(key) = keys.iter().find(|&&key| key == typed) {
            return Ok(key);
        }
        let spelt = |text: &str| {
            fold(text).replace("armor", "armour").replace("honor", "honour").replace("fense", "fence")
        };
        let typed_spelt = spelt(typed);
        if let Some(key) = keys.iter().find(|key| spelt(key) == typed_spelt) {
            return Ok(key);
        }
        if let Some(event) = self.replacement(typed) {
            let own = format!("events.{typed}");
            let fix = keys
                .iter()
                .find(|&&key| key == own)
                .map_or(format!("the keys under `events.{event}`"), |key| format!("`{key}`"));
            return Err(format!("a stated {event} has taken the place of Planchet's own; use {fix}"));
        }
        if let Some(fault) = self.1.iter().find_map(|own| own.unknown_key(typed)) {
            return Err(fault);
        }
        // A key put under the wrong heading, or under none, is as common as a misspelt one.
        let last = |key: &str| spelt(key.rsplit('.').next().unwrap_or(key));
        let moved = keys.iter().copied().filter(|key| last(key) == last(typed));
        let moved = nearest(typed, moved.clone()).or(moved.clone().next());
        let game = self.game();
        Err(match moved.or_else(|| nearest(typed, keys.iter().copied())) {
            Some(key) => format!("{} has no such rule; did you mean `{key}`?", game.title()),
            None => format!("{} has no such rule; `tiltyard rules {game}` lists them all", game.title()),
        })
    }

    /// Changes one rule. Follow the last change with [`Rules::check`].
    pub(crate) fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let done = if self.replacement(key).is_none() { self.0.set(key, text) } else { None };
        let done = done.or_else(|| self.1.iter_mut().find_map(|own| own.set(key, text)));
        done.unwrap_or_else(|| self.set(self.key(key)?, text))
    }

    /// The value of a key, in its own spelling.
    pub(crate) fn get(&self, key: &str) -> Option<Json> {
        self.parts(key).find_map(|part| part.get(key))
    }

    pub(crate) fn domain(&self, key: &str) -> Option<Domain> {
        self.parts(key).find_map(|part| part.domain(key))
    }

    /// False for a key that its event's format does not read.
    pub(crate) fn is_in_use(&self, key: &str) -> bool {
        self.1.iter().all(|own| {
            let setting = key.strip_prefix(&own.heading).filter(|key| Key::find(format::KEYS, key).is_some());
            setting.zip(own.format.as_ref()).is_none_or(|(key, format)| format.reads(key))
        })
    }

    /// Checks the rules that refer to one another.
    pub(crate) fn check(&self) -> Result<()> {
        Error::unless_empty(
            self.faults().iter().map(|(key, fault)| format!("rule `{key}`: {fault}")).collect(),
        )
    }

    fn faults(&self) -> Vec<(&'static str, String)> {
        if self.championship().is_none() && !self.prizes(Event::All).is_empty() {
            let fault = "there is no champion to give them to; set `champion.points` too, such as [5, 3, 1]";
            return vec![("champion.prizes", fault.into())];
        }
        let Rulebook::Vionhous(rules) = &self.0 else { return Vec::new() };
        let Rulebook::Vionhous(standard) = Self::standard(Game::Vionhous).0 else { return Vec::new() };
        rules.faults(&standard)
    }

    /// Every rule, in the order of a rules file.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        // A stated event is its own standard, but for its format and its prizes.
        let mut standard = Self::standard(self.game());
        for own in &self.1 {
            own.stated.iter().for_each(|definition| _ = standard.state(own.event, (**definition).clone()));
        }
        let setting = |(key, comment): (&'static str, &'static str)| {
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
        self.commented_keys().into_iter().filter_map(setting).collect()
    }

    /// Every rule, nested as in a rules file.
    pub(crate) fn to_json(&self) -> Json {
        let mut json = serde_json::json!({ "base": self.game().to_string() });
        for key in self.keys() {
            *key.split('.').fold(&mut json, |table, part| &mut table[part]) =
                self.get(key).unwrap_or_default();
        }
        for (event, definition) in self.1.iter().filter_map(|own| Some((own.event, own.stated.as_ref()?))) {
            json["events"][event.to_string()]["results"] = stated::json_rows(definition);
        }
        json
    }
}

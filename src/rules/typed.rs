//! Rules as they are named and changed on the command line.

use std::path::Path;

use super::{Domain, Rulebook, Rules};
use crate::diagnostic::Diagnostics;
use crate::game::{Event, Game};
use crate::knight::{Roster, TableNames, Vocabulary};
use crate::words::Worded;
use crate::{Error, Result};

impl Rules {
    /// A game's standard rules, or a rules file.
    pub(crate) fn named(name: &str) -> Result<Self> {
        match Game::from_word(name) {
            Ok(game) => Ok(Self::standard(game)),
            Err(fault) if !name.contains(['.', '/', '\\']) && name != "-" && !Path::new(name).exists() => {
                Err(Error::input(format!("rules: {fault} (or give a rules file)")))
            }
            Err(_) => Self::read(name),
        }
    }

    /// The rules with each `KEY=VALUE` of `changes`, which were given after `flag`.
    pub(crate) fn changed(mut self, changes: &[String], flag: &str) -> Result<Self> {
        let mut change = |change: &str| {
            let (key, value) =
                change.split_once('=').ok_or("write it as KEY=VALUE, such as `sword.swings=5`")?;
            let key = self.key(key.trim().trim_start_matches("rules."))?;
            if self.domain(key) == Some(Domain::Table) {
                return self.set(key, &Self::table_at(Path::new(value))?);
            }
            self.set(key, value.trim().trim_matches('"'))
        };
        let faults =
            changes.iter().filter_map(|text| Some(format!("{flag} {text}: {}", change(text).err()?)));
        Error::unless_empty(faults.collect())?;
        self.check().map(|()| self)
    }

    /// The game of each `KEY=VALUE` of `changes` that only one game has.
    pub(crate) fn games_of(changes: &[String]) -> impl Iterator<Item = Game> {
        changes.iter().filter_map(|change| Self::game_of(change.split('=').next()?))
    }

    /// What these rules let a roster say.
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let custom = self.custom_fields().into_iter().map(|(event, name, _)| (event, name)).collect();
        let tables = match &self.0 {
            Rulebook::Planchet(_) => TableNames::default(),
            Rulebook::Vionhous(rules) => TableNames {
                weapons: rules.duel.table.weapons.clone(),
                armours: rules.duel.table.armours.clone(),
                aims: rules.joust.matrix.aims.clone(),
                defences: rules.joust.matrix.defences.clone(),
            },
        };
        Vocabulary { game: self.game(), events: self.events(), custom, tables, played: Event::All }
    }

    /// The roster as these rules understand it. See [`Roster::under`].
    pub(crate) fn admit(&self, roster: Roster, warnings: &mut Vec<String>) -> Result<Roster> {
        self.admit_to(None, roster, warnings)
    }

    /// The same where only `event` is to be played.
    pub(crate) fn admit_to(
        &self,
        event: Option<Event>,
        roster: Roster,
        warnings: &mut Vec<String>,
    ) -> Result<Roster> {
        let vocabulary = Vocabulary { played: event.unwrap_or(Event::All), ..self.vocabulary() };
        Diagnostics::worded(warnings, |found| Some(roster.under(&vocabulary, found)))
    }

    /// The standard rules of the game that the event belongs to, or else the knights, or else the `hints`.
    pub(crate) fn implied(event: Option<Event>, knights: Option<&Roster>, hints: &[Game]) -> Result<Self> {
        let fits = |game: Game| knights.is_some_and(|roster| roster.fits(game));
        let game = Game::only(|game| event.is_some_and(|event| game.events().contains(&event)))
            .or_else(|| Game::only(fits))
            .or_else(|| Game::only(|game| hints.contains(&game)));
        match game {
            None if fits(Game::Vionhous) => Err(Error::input(
                "these knights have fields of both games; choose with --rules planchet or --rules vionhous",
            )),
            _ => Ok(Self::standard(game.unwrap_or(Game::Planchet))),
        }
    }
}

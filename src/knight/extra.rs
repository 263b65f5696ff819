//! A knight's cells in the columns that are no built-in field: custom fields, his player, and notes.

use super::field::Field;
use super::fields::Stated;
use super::{Extra, Key, Knight};
use crate::diagnostic::{Column, Problem};
use crate::game::Event;
use crate::name::Name;
use crate::words::fold;
use crate::{Error, Result};

const PLAYER: [&str; 4] = ["player", "playedby", "playername", "playersname"];
const PURSE: &str = "purse";
/// The ways to say that the game master plays a knight.
const NOBODY: [&str; 15] = [
    "",
    "no",
    "n",
    "false",
    "0",
    "none",
    "nobody",
    "npc",
    "gm",
    "dm",
    "ref",
    "referee",
    "gamemaster",
    "dungeonmaster",
    "gmnpc",
];

/// Whether a heading is that of the knights' players or purses, which no rules read.
pub(super) fn is_for_the_table(heading: &str) -> bool {
    let folded = fold(heading);
    folded == PURSE || PLAYER.contains(&folded.as_str())
}

impl Knight {
    /// The value of a field that a stated event adds: that for `event` alone, or else his general one.
    pub(crate) fn custom(&self, name: Name, event: Event) -> Result<Option<i32>> {
        for key in [Key::custom(name, Some(event)), Key::custom(name, None)] {
            let extra = self.extra_value(key).map_err(|(column, problem)| {
                Error::input(format!("{}: {problem}", self.place().at_column(column)))
            })?;
            if let Some(&Stated::Whole(value)) = self.stated(key).or(extra.as_ref()) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// Who plays him, unless the game master does.
    pub(crate) fn player(&self) -> Option<&str> {
        self.extra(&PLAYER).filter(|player| !NOBODY.contains(&fold(player).as_str()))
    }

    /// His `purse` cell, as it is written.
    pub(crate) fn purse(&self) -> Option<&str> {
        self.extra(&[PURSE])
    }

    /// The cells that have not become fields, each with its heading.
    pub(crate) fn extras(&self) -> impl Iterator<Item = &Extra> {
        let is_field = |extra: &&Extra| {
            self.stated.iter().any(|(key, _)| key.needs_rules() && key.is_spelt(&extra.column.heading))
        };
        self.extras.iter().filter(move |extra| !is_field(extra))
    }

    /// Writes a cell in such a column, as `purse`.
    pub(crate) fn set_extra(&mut self, heading: &str, text: &str) {
        let mut extras = self.extras.to_vec();
        match extras.iter_mut().find(|extra| fold(&extra.column.heading) == fold(heading)) {
            Some(extra) => extra.text = text.into(),
            None => extras.push(Extra { column: Column::absent(heading), text: text.into() }),
        }
        self.extras = extras.into();
    }

    /// The text under any of these folded headings.
    pub(super) fn extra(&self, headings: &[&str]) -> Option<&str> {
        let found = self.extras.iter().find(|extra| headings.contains(&fold(&extra.column.heading).as_str()));
        found.map(|extra| &*extra.text)
    }

    /// The value under the heading that spells `key`.
    pub(super) fn extra_value(&self, key: Key) -> Result<Option<Stated>, (Column, Problem)> {
        let mut cells = self.extras.iter().filter(|extra| key.is_spelt(&extra.column.heading));
        let Some(Extra { column, text }) = cells.next() else { return Ok(None) };
        let value = match cells.find(|other| other.text != *text) {
            Some(other) => Err(Problem::Clash {
                other: self.place().name_column(&other.column),
                column: key.to_string(),
            }),
            None => Stated::parse(key.field, text).map_err(Problem::from),
        };
        value.map(Some).map_err(|problem| (column.clone(), problem))
    }

    /// The built-in fields that his extra cells give for one stated event, such as `archery.level`.
    pub(super) fn extra_fields(&self, event: Event) -> impl Iterator<Item = (Field, Stated)> {
        let keys = Key::of_stated(event).filter(|&key| !self.extras.is_empty() && self.stated(key).is_none());
        keys.filter_map(|key| Some((key.field, self.extra_value(key).ok()??)))
    }
}

//! A fact with the row that states it, for checking and for wording faults.

use std::fmt::Display;

use super::fact::Fact;
use super::statement::Statement;
use crate::Error;
use crate::game::KnightId;
use crate::knight::Roster;
use crate::words::list_some;

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub row: &'a Statement,
    pub roster: &'a Roster,
    pub fact: Fact,
}

impl<'a> Entry<'a> {
    pub fn name(&self, knight: KnightId) -> &'a str {
        self.roster.name(knight)
    }

    pub fn names(&self, knights: &[KnightId]) -> String {
        names(self.roster, knights)
    }

    pub fn fault(&self, fault: impl Display) -> Error {
        Error::input(format!("{}: {fault}", self.row.origin))
    }

    /// The fault of a row that has no place in its event, which takes only the rows in `allowed`.
    pub fn misfit(&self, allowed: &str) -> Error {
        let (event, said) = (self.row.event, &self.row.winner);
        self.fault(format!("`{said}` has no place in this game's {event}; it takes {allowed}"))
    }
}

/// `Sir Odo and Sir Piers`, cut short if there are many.
pub(super) fn names(roster: &Roster, knights: &[KnightId]) -> String {
    const LISTED: usize = 16;
    list_some(knights.iter().map(|&knight| roster.name(knight).to_owned()), LISTED, "and")
}

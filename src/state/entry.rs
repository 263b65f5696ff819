//! A fact with the row that states it, for checking and for wording faults.

use super::fact::Fact;
use super::statement::Statement;
use crate::Error;
use crate::diagnostic::{Diagnostic, PlayProblem, Severity};
use crate::game::KnightId;
use crate::knight::Roster;
use crate::words::{Worded, list_some};

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub row: &'a Statement,
    pub roster: &'a Roster,
    pub fact: Fact,
}

impl Entry<'_> {
    pub fn name(&self, knight: KnightId) -> String {
        self.roster.name(knight).to_owned()
    }

    pub fn names(&self, knights: &[KnightId]) -> String {
        names(self.roster, knights)
    }

    pub fn fault(&self, problem: PlayProblem) -> Error {
        self.row.fault(problem).error()
    }

    pub fn warning(&self, problem: PlayProblem) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.row.fault(problem) }
    }

    /// The fault of a row that has no place in its event, which takes only the rows in `allowed`.
    pub fn misfit(&self, allowed: &'static str) -> Error {
        self.fault(PlayProblem::Misfit {
            said: self.row.winner.clone(),
            event: self.row.event.word(),
            allowed,
        })
    }
}

/// `Sir Odo and Sir Piers`, cut short if there are many.
pub(super) fn names(roster: &Roster, knights: &[KnightId]) -> String {
    const LISTED: usize = 16;
    list_some(knights.iter().map(|&knight| roster.name(knight).to_owned()), LISTED, "and")
}

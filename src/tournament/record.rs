//! One whole tournament, as it went.

use crate::contest::SHARE;
use crate::formats::{Placings, Played};
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::MeleeRecord;
use crate::vionhous;

/// Playing another tournament into it seldom allocates.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// By scheduled event.
    pub placings: Vec<(Event, Placings)>,
    /// Planchet's melee.
    pub melee: MeleeRecord,
    /// The days of Vionhous.
    pub days: Option<vionhous::Record>,
    /// Room to play a scheduled event in.
    pub(super) played: Played,
}

impl Record {
    /// None for an event that is not a scheduled one, or was not played.
    #[inline]
    pub fn placings(&self, event: Event) -> Option<&Placings> {
        self.placings.iter().find(|(own, _)| *own == event).map(|(_, placings)| placings)
    }

    /// The joust's winner and runner-up, who may be the melee's captains.
    pub fn joust_finalists(&self) -> [Option<KnightId>; 2] {
        self.placings(Event::Joust).map_or([None; 2], Placings::finalists)
    }

    /// The winner of each of Planchet's events.
    fn winners(&self) -> impl Iterator<Item = Option<KnightId>> {
        self.placings.iter().map(|(_, placings)| placings.finalists()[0]).chain([self.melee.winner])
    }

    /// A mean's own amount, or the knight's part of [`SHARE`] in any other outcome.
    #[inline]
    pub fn amount(&self, event: Event, outcome: Outcome, knight: KnightId) -> i64 {
        let man = || &self.melee.men[usize::from(knight)];
        let befell = match (self.placings(event), &self.days, outcome) {
            (Some(placings), ..) => placings.achieved(outcome, knight),
            (None, Some(days), _) => return days.measure(event, outcome, knight),
            (.., Outcome::WinAny) => self.winners().any(|winner| winner == Some(knight)),
            (.., Outcome::WinAll) => self.winners().all(|winner| winner == Some(knight)),
            (.., Outcome::Win) => self.melee.winner == Some(knight),
            (.., Outcome::TeamWin) => man().team.is_some() && man().team == self.melee.winning_team,
            (.., Outcome::Felled) => man().felled,
            (.., Outcome::Slain) => man().slain,
            _ => false,
        };
        SHARE * i64::from(befell)
    }
}

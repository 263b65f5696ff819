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
    /// By event that rewards its places, and then by knight: his prize money, in the parts of [`Outcome::parts`].
    pub purses: Vec<(Event, Vec<i64>)>,
    /// By knight, in the same parts: his points towards Planchet's championship. It is empty if there is none.
    pub points: Vec<i64>,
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

    /// How well a knight did in an event that is not a scheduled one: the more, the better his place. None if he took
    /// no part. The last to leave Planchet's melee is second, and any who still stand at its end are level before him.
    pub fn merit(&self, event: Event, knight: KnightId) -> Option<i64> {
        let (at, melee) = (usize::from(knight), &self.melee);
        Some(match (&self.days, event) {
            (Some(days), Event::All) => days.honour[at].into(),
            (Some(days), _) => days.measure(event, Outcome::Honour, knight),
            (None, Event::All) => self.points[at],
            _ => match melee.put_out.iter().position(|&out| out == knight) {
                _ if melee.winner == Some(knight) => melee.put_out.len() as i64 + 1,
                Some(turn) => turn as i64,
                None if melee.men[at].standing => melee.put_out.len() as i64,
                None => melee.men[at].team.map(|_| -1)?,
            },
        })
    }

    /// A mean's own amount, or the knight's part of [`SHARE`] in any other outcome.
    #[inline]
    pub fn amount(&self, event: Event, outcome: Outcome, knight: KnightId) -> i64 {
        let man = || &self.melee.men[usize::from(knight)];
        let befell = match (self.placings(event), &self.days, outcome) {
            (.., Outcome::Purse) => {
                let own = self.purses.iter().filter(|(own, _)| event.includes(*own));
                return own.map(|(_, purses)| purses[usize::from(knight)]).sum();
            }
            (Some(placings), ..) => placings.achieved(outcome, knight),
            (None, Some(days), _) => return days.measure(event, outcome, knight),
            (.., Outcome::WinAny) => self.winners().any(|winner| winner == Some(knight)),
            (.., Outcome::WinAll) => {
                // An event that nobody enters has no winner, and does not count.
                let mut winners = self.winners().flatten();
                winners.next() == Some(knight) && winners.all(|winner| winner == knight)
            }
            (.., Outcome::Win) if event == Event::All => {
                let own = self.points[usize::from(knight)];
                let level = self.points.iter().filter(|&&other| other == own).count() as i64;
                return SHARE / level * i64::from(self.points.iter().all(|&other| other <= own));
            }
            (.., Outcome::Win) => self.melee.winner == Some(knight),
            (.., Outcome::TeamWin) => man().team.is_some() && man().team == self.melee.winning_team,
            (.., Outcome::Felled) => man().felled,
            (.., Outcome::Slain) => man().slain,
            _ => false,
        };
        SHARE * i64::from(befell)
    }
}

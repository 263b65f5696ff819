//! The results so far, as facts in the order of play.

use super::fact::{Dealing, Fate};
use super::{Fact, PlayState, Statement};
use crate::contest::Side;
use crate::game::{Event, EventKind, Game, KnightId};
use crate::knight::Roster;

/// Every fact of a draw and of results that have passed their checks, the draw first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History(Vec<(Event, Fact)>);

/// How one meeting of two knights ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Met {
    WonBy(KnightId),
    Drawn,
    Forfeited,
}

impl PlayState {
    pub fn history(&self, roster: &Roster) -> History {
        let rows = self.draw.iter().chain(&self.so_far);
        let facts =
            rows.flat_map(|row| row.facts(roster).into_iter().flatten().map(|fact| (row.event, fact)));
        History(facts.collect())
    }
}

impl Fact {
    /// What a row with these cells under `a`, `b` and `winner` first says, unless it is at fault.
    pub fn read(event: Event, cells: [&str; 3], roster: &Roster) -> Option<Self> {
        let [a, b, winner] = cells.map(str::to_owned);
        Statement { a, b, winner, ..Statement::new(event, Self::Ended, roster) }
            .facts(roster)
            .ok()?
            .first()
            .copied()
    }
}

impl History {
    pub fn of(&self, event: Event) -> impl Iterator<Item = Fact> {
        self.0.iter().filter(move |(own, _)| *own == event).map(|&(_, fact)| fact)
    }

    /// Whether anything has been played in `event`. Lots, declarations and withdrawals are not play.
    pub fn has_begun(&self, event: Event) -> bool {
        self.of(event).any(is_play)
    }

    /// How each match between the two in `event` has ended.
    pub fn meetings(&self, event: Event, [one, other]: [KnightId; 2]) -> Vec<Met> {
        let between = |fact: &Fact| fact.knights() == [one, other] || fact.knights() == [other, one];
        let met = |fact| match fact {
            Fact::Match { knights, winner: Some(side), .. } => Some(Met::WonBy(knights[side])),
            Fact::Match { winner: None, .. } => Some(Met::Drawn),
            Fact::Between(Dealing::Forfeit, _) => Some(Met::Forfeited),
            _ => None,
        };
        self.of(event).filter(between).filter_map(met).collect()
    }

    /// The teams or armies, each with its leader first. They are empty until they are picked.
    pub fn sides(&self, event: Event) -> [Vec<KnightId>; 2] {
        Side::BOTH.map(|side| {
            let member = |fact| match fact {
                Fact::Drawn(super::Lot::Team | super::Lot::Army, knight, own) if own == side as usize => {
                    Some(knight)
                }
                _ => None,
            };
            self.of(event).filter_map(member).collect()
        })
    }

    /// Where the row is that withdraws `knight` from `event`, if there is one.
    fn withdrawal(&self, game: Game, event: Event, knight: KnightId) -> Option<usize> {
        // To leave a day of challenges is to leave all that is played for honour.
        let carries = |from: Event| {
            game.kind(from) == Some(EventKind::Challenges)
                && game.kind(event) != Some(EventKind::Scheduled)
                && from <= event
        };
        self.0.iter().position(|&(from, fact)| {
            fact == Fact::Befalls(Fate::Withdraws, knight) && (from.includes(event) || carries(from))
        })
    }

    pub fn has_withdrawn(&self, game: Game, event: Event, knight: KnightId) -> bool {
        self.withdrawal(game, event, knight).is_some()
    }

    /// Whether he withdrew before he took any part in `event`. An injury is no withdrawal, since the prices
    /// allow for it.
    pub fn is_non_runner(&self, game: Game, event: Event, knight: KnightId) -> bool {
        let took_part = |&(own, fact): &(Event, Fact)| {
            let is_his = fact.knights().contains(&knight) || own == Event::Melee;
            (event.includes(own) && is_play(fact) && is_his) || fact == Fact::Befalls(Fate::Injured, knight)
        };
        self.withdrawal(game, event, knight).is_some_and(|row| !self.0[..row].iter().any(took_part))
    }
}

fn is_play(fact: Fact) -> bool {
    !matches!(
        fact,
        Fact::Drawn(..)
            | Fact::Between(Dealing::Challenges, _)
            | Fact::Befalls(Fate::Withdraws | Fate::Bye, _)
    )
}

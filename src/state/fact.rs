//! The things that a row can say.

use crate::contest::{Ending, Side};
use crate::game::{Event, Game, KnightId};
use crate::words::worded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// With no winner, it was drawn.
    Match {
        knights: [KnightId; 2],
        winner: Option<Side>,
        score: Option<[i16; 2]>,
    },
    Between(Dealing, [KnightId; 2]),
    /// The number counts from 0.
    Drawn(Lot, KnightId, usize),
    Befalls(Fate, KnightId),
    /// A round of a melee that is fought a round at a time. The rows after it say what it changed.
    Round(u32),
    Has(Gauge, KnightId, i32),
    /// The Vionhous melee is over.
    Ended,
}

worded! {
    /// What passes between two knights without a match.
    pub enum Dealing {
        /// B gives A the victory.
        Forfeit = "forfeit",
        /// A will challenge B.
        Challenges = "challenges",
        /// A is B's prisoner.
        Captured = "captured",
        /// B is now A's foe in the melee.
        Fights = "fights",
    }
}

worded! {
    /// What lots can give a knight.
    pub enum Lot {
        /// In the first round of a bracket.
        Pair = "pair",
        Group = "group",
        /// In his group.
        Place = "place",
        Seed = "seed",
        Team = "team",
        Turn = "turn",
        Army = "army",
    }
}

worded! {
    /// What can befall one knight.
    pub enum Fate {
        Withdraws = "withdraws",
        Injured = "injured",
        Passes = "passes",
        Wins = "wins",
        Second = "second",
        Third = "third",
        Yielded = "yielded",
        Felled = "felled",
        Slain = "slain",
        /// He has the honour that his army won, its general being a prisoner.
        Heir = "heir",
        /// He goes through a round with no opponent.
        Bye = "bye",
        /// He fights on in the melee, on foot.
        Unhorsed = "unhorsed",
        /// He has left the melee's field, and is nobody's prisoner.
        Free = "free",
    }
}

worded! {
    /// What measures a knight's wounds in a melee that is half fought.
    pub enum Gauge {
        /// The hit points that he has left.
        Hp = "hp",
        /// The hits that he has taken.
        Hits = "hits",
    }
}

impl Lot {
    /// The one that is drawn before an event begins.
    pub fn of(game: Game, event: Event) -> Self {
        match (game, event) {
            (Game::Planchet, Event::Joust) => Self::Group,
            (Game::Planchet, Event::Melee) => Self::Team,
            (Game::Planchet, _) | (_, Event::Stated(_)) => Self::Pair,
            (Game::Vionhous, Event::Melee) => Self::Army,
            (Game::Vionhous, Event::Joust | Event::Duel) => Self::Turn,
            (Game::Vionhous, _) => Self::Pair,
        }
    }

    /// As it is written: `3`, or `A` for a side.
    pub fn label(self, number: usize) -> String {
        match (self, Side::BOTH.get(number)) {
            (Self::Team | Self::Army, Some(side)) => format!("{side:?}"),
            _ => (number + 1).to_string(),
        }
    }
}

impl Fact {
    pub(super) fn of(knights: [KnightId; 2], ending: Ending) -> Self {
        Self::Match { knights, winner: ending.winner, score: Some(ending.score) }
    }

    pub(super) fn knights(&self) -> &[KnightId] {
        match self {
            Self::Match { knights, .. } | Self::Between(_, knights) => knights,
            Self::Drawn(_, knight, _) | Self::Befalls(_, knight) | Self::Has(_, knight, _) => {
                std::slice::from_ref(knight)
            }
            Self::Round(_) | Self::Ended => &[],
        }
    }

    /// A match or a forfeit, as an ending. A score that was not given is nil all.
    pub(super) fn result(self) -> Option<([KnightId; 2], Ending)> {
        let (knights, winner, score) = match self {
            Self::Match { knights, winner, score } => (knights, winner, score),
            Self::Between(Dealing::Forfeit, knights) => (knights, Some(Side::A), None),
            _ => return None,
        };
        let level = winner.is_none() || score.is_some_and(|[a, b]| a == b);
        Some((knights, Ending { winner, level, score: score.unwrap_or_default(), ..Ending::default() }))
    }

    pub(super) fn score(self) -> Option<[i16; 2]> {
        if let Self::Match { score, .. } = self { score } else { None }
    }
}

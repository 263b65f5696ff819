//! What may be bet on.

use std::collections::BTreeSet;

use crate::contest::Side;
use crate::game::{KnightId, Outcome};
use crate::words::{Worded, fold, list, worded};

worded! {
    /// One question about an event, with a price for each answer.
    pub enum Market {
        /// Who wins, tie-breaks included. In Vionhous's whole tournament, the champion.
        Win = "win",
        /// Half the stake on the win, and half on a place at a part of the odds.
        EachWay = "each_way",
        /// Who finishes in the places that the each-way terms pay.
        Place = "place",
        Final = "final",
        Semifinal = "semifinal",
        Second = "second",
        Third = "third",
        /// Who leaves his group.
        Advance = "advance",
        /// Whose team or army wins.
        TeamWin = "team_win",
        Captured = "captured",
        Injured = "injured",
        /// Which two meet in the final.
        Finalists = "finalists",
        /// A match's winner before tie-breaks, or the draw.
        Result = "result",
        /// A match's score before tie-breaks.
        Score = "score",
        /// Whether either knight is unhorsed before tie-breaks.
        Unhorsing = "unhorsing",
        /// How one match of a tournament ends.
        Match = "match",
    }
}

impl Market {
    /// The market that `text` names, in our words or a punter's.
    pub fn named(text: &str) -> Result<Self, String> {
        let folded = fold(text);
        Ok(match folded.strip_prefix("to").unwrap_or(&folded) {
            "win" | "winner" | "outright" | "champion" => Self::Win,
            _ if Self::is_for_several(text) => Self::Win,
            "ew" => Self::EachWay,
            "place" | "placed" => Self::Place,
            "reachfinal" | "reachthefinal" => Self::Final,
            "semi" | "semis" | "semifinals" | "reachsemifinal" | "reachthesemifinal" => Self::Semifinal,
            "2nd" => Self::Second,
            "3rd" | "thirdplace" => Self::Third,
            "advance" | "group" | "qualify" | "leavegroup" | "leavethegroup" => Self::Advance,
            "team" | "army" | "winningteam" => Self::TeamWin,
            "namedfinalists" => Self::Finalists,
            "threeway" | "3way" | "1x2" | "threewayresult" => Self::Result,
            "correctscore" => Self::Score,
            "unhorsed" => Self::Unhorsing,
            _ => Self::from_word(text)?,
        })
    }

    /// Whether `text` is a word for a bet on several knights to win.
    pub(super) fn is_for_several(text: &str) -> bool {
        ["double", "treble", "accumulator", "acca", "parlay"].contains(&fold(text).as_str())
    }

    /// The outcome in a tournament's result table that answers the same question, if one does.
    pub fn outcome(self) -> Option<Outcome> {
        Some(match self {
            Self::Win => Outcome::Win,
            Self::Final => Outcome::Final,
            Self::Semifinal => Outcome::Semifinal,
            Self::Second => Outcome::Second,
            Self::Third => Outcome::Third,
            Self::Advance => Outcome::Advance,
            Self::TeamWin => Outcome::TeamWin,
            Self::Captured => Outcome::Captured,
            Self::Injured => Outcome::Injured,
            _ => return None,
        })
    }

    /// The market that asks whether `outcome` befalls a knight.
    pub fn of(outcome: Outcome) -> Option<Self> {
        Self::ALL.iter().copied().find(|market| market.outcome() == Some(outcome))
    }

    /// Whether every selection is one knight.
    pub fn is_on_knights(self) -> bool {
        !matches!(self, Self::Finalists | Self::Result | Self::Score | Self::Unhorsing | Self::Match)
    }
}

pub(super) fn no_market(place: &str, lacking: Market, had: impl Iterator<Item = Market>) -> String {
    let had: BTreeSet<Market> = had.collect();
    let words: Vec<&str> = had.into_iter().map(Market::word).collect();
    format!("there is no `{lacking}` market {place}; use {}", list(&words, "or"))
}

/// One answer to a market's question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Selection {
    Knight(KnightId),
    /// In the roster's order.
    Pair(KnightId, KnightId),
    Draw,
    /// The first knight's, then the second's.
    Score(i16, i16),
    Happens(bool),
    /// A team or an army, once it has been picked.
    Side(Side),
    /// The first knight beats the second, or they draw, in the match that follows `meeting` others between them.
    Match {
        knights: [KnightId; 2],
        drawn: bool,
        meeting: u16,
    },
}

impl Selection {
    /// The knights that it names.
    pub fn knights(self) -> Vec<KnightId> {
        match self {
            Self::Knight(knight) => vec![knight],
            Self::Pair(one, other) | Self::Match { knights: [one, other], .. } => vec![one, other],
            _ => Vec::new(),
        }
    }

    pub fn pair(one: KnightId, other: KnightId) -> Self {
        Self::Pair(one.min(other), one.max(other))
    }
}

//! What a game master can do to an evening. A knight is given by his name, or by any part of it that is his alone.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::analysis::book::{Market, Money, Price};
use crate::game::Event;
use crate::knight::Knight;

#[derive(Clone, Debug)]
pub enum Action {
    /// A match that was played at the table.
    Result(MatchResult),
    /// Changes the latest result between two knights. Later results that no longer fit are a fault, unless they
    /// are to be dropped.
    Correct {
        result: MatchResult,
        drop_later: bool,
    },
    MeleeResult(MeleeResult),
    Roll(Roll),
    Bet(Wager),
    /// A late knight, who enters every event that can still take him.
    Enter(Knight),
    /// From one event, or with none from all.
    Withdraw {
        knight: String,
        event: Option<Event>,
    },
    /// With nobody challenged, he passes his turn.
    Challenge {
        challenger: String,
        challenged: Option<String>,
    },
    /// A new text for the roster's file. Each of `renames`, an old name and a new, is carried into the other files.
    ReplaceRoster {
        csv: String,
        renames: Vec<(String, String)>,
    },
    /// A new text for the rules file.
    AdoptRules {
        toml: String,
    },
    Configure(Settings),
}

#[derive(Clone, Debug, Default)]
pub struct MatchResult {
    /// It is needed only where the two could meet in more than one.
    pub event: Option<Event>,
    /// In a draw, either knight.
    pub winner: String,
    pub loser: String,
    pub verdict: Verdict,
    /// The winner's first.
    pub score: Option<[i16; 2]>,
    pub injured: Vec<String>,
}

impl MatchResult {
    /// Whether it leaves a draw to be told from the score.
    pub(super) fn may_be_a_draw(&self) -> bool {
        self.verdict == Verdict::AsScored && self.score.is_some_and(|[own, other]| own == other)
    }

    pub(super) fn drawn(&self) -> Self {
        Self { verdict: Verdict::Drawn, ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A draw if the score is level and the match may be drawn, and otherwise a win.
    #[default]
    AsScored,
    Won,
    Drawn,
    /// The loser gave the match up unplayed.
    Forfeit,
}

/// How a melee that was fought at the table ended.
#[derive(Clone, Debug, Default)]
pub struct MeleeResult {
    /// Where the last one standing wins: he, and as many as are known of those who lasted longest.
    pub places: Vec<String>,
    /// Where prisoners are taken: each one who is held at the end, and his captor.
    pub captured: Vec<[String; 2]>,
    pub injured: Vec<String>,
    /// It takes the place of all that has been entered or rolled for the melee.
    pub correct: bool,
}

/// The default is the rest of this round, but for the players' knights.
#[derive(Clone, Debug, Default)]
pub struct Roll {
    pub event: Option<Event>,
    /// Only this match, whoever plays in it.
    pub pair: Option<[String; 2]>,
    pub players_too: bool,
    /// Round after round, until all is played or a player is waited for.
    pub to_the_end: bool,
    /// Only one round of a melee, even with no player's knight in it.
    pub one_round: bool,
    /// What the players rolled for their knights in this round of a melee.
    pub dice: Vec<(String, Vec<i32>)>,
    /// The default is the evening's own, so a roll that is undone comes out the same again.
    pub seed: Option<u64>,
}

/// A bet as a player asks for it.
#[derive(Clone, Debug)]
pub struct Wager {
    pub who: String,
    pub stake: Money,
    /// With more than one, it is an accumulator.
    pub legs: Vec<Pick>,
    /// The default is the board's.
    pub price: Option<Price>,
}

#[derive(Clone, Debug, Default)]
pub struct Pick {
    pub event: Option<Event>,
    /// The default is the win, unless the selection is a side or a match.
    pub market: Option<Market>,
    pub selection: String,
}

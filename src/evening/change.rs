//! What an action did. It is kept with the action's step, so that an undo can say what it takes back.

use serde::{Deserialize, Serialize};

use super::action::Verdict;

/// Knights are named in full, and events, markets, sums and prices are as the files have them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Change {
    Result {
        event: String,
        winner: String,
        loser: String,
        verdict: Verdict,
        score: Option<[i16; 2]>,
        injured: Vec<String>,
        /// For a correction: how many later results no longer fitted, and were dropped.
        corrected: Option<usize>,
    },
    MeleeResult {
        places: Vec<String>,
        prisoners: usize,
    },
    /// With no rows, there was nothing to roll.
    Roll {
        event: Option<String>,
        rows: usize,
        matches: usize,
        melee_round: Option<u32>,
    },
    Bet {
        who: String,
        stake: String,
        legs: Vec<Backed>,
        price: String,
        pays: String,
    },
    Entry {
        knight: String,
        refit: Refit,
    },
    Withdrawal {
        knight: String,
        event: String,
        refit: Refit,
    },
    Challenge {
        event: String,
        challenger: String,
        challenged: Option<String>,
    },
    Roster {
        refit: Refit,
    },
    Rules {
        refit: Refit,
    },
    Settings,
}

/// One leg of a bet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backed {
    pub event: String,
    pub market: String,
    pub selection: String,
    pub terms: Option<String>,
}

/// What had to change for the draw to fit the knights and the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Refit {
    /// The events whose lots were drawn again.
    pub redrawn: Vec<String>,
    /// The events that were too far on to take a newcomer.
    pub closed: Vec<String>,
}

/// An action that has been taken back.
#[derive(Clone, Debug, PartialEq)]
pub struct Undone {
    pub change: Change,
    /// The files in which a later edit has changed what the action wrote. Those edits stand.
    pub edited: Vec<&'static str>,
}

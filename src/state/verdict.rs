//! What people write in the `winner` column besides a name: other words for a fact, scores and remarks.

use crate::sheet::number;
use crate::words::{fold, snake_case};

pub const DRAW: &str = "draw";
pub const ROUND: &str = "round";
pub const ENDED: &str = "ended";
/// It does not say who gave up, unless a name goes with it.
pub const FORFEITS: &str = "forfeits";

/// The word that `typed` is another way to say.
pub fn word(typed: &str) -> String {
    let folded = fold(typed);
    let usual = match folded.as_str() {
        "drawn" | "tie" | "tied" | "level" => DRAW,
        "walkover" | "wo" | "byforfeit" | "bywalkover" | "bydefault" | "onaforfeit" | "onawalkover" => {
            "forfeit"
        }
        "forfeited" | "concedes" | "conceded" | "defaults" | "defaulted" | "resigns" | "resigned"
        | "noshow" => FORFEITS,
        "challenge" | "challenged" => "challenges",
        "prisoner" | "taken" => "captured",
        "withdraw" | "withdrawn" | "withdrew" | "withdrawal" | "wd" | "disqualified" | "dq" | "dsq"
        | "retires" | "retired" | "scratched" | "dropsout" | "droppedout" => "withdraws",
        "escaped" | "escapes" | "freed" => "free",
        "injury" => "injured",
        "pass" | "passed" => "passes",
        "win" | "won" | "winner" | "first" | "1st" => "wins",
        "2nd" => "second",
        "3rd" => "third",
        "yields" | "out" => "yielded",
        "killed" | "dead" => "slain",
        "end" | "over" => ENDED,
        _ => return folded,
    };
    usual.to_owned()
}

/// What the words after a name say of that knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Wins,
    WinsByForfeit,
    Forfeits,
    Withdraws,
    /// `Odo forfeit` or `Odo (retired)`, which may say why he lost or how he won.
    Unclear,
}

impl Remark {
    /// Each way to cut `text` into a name and a remark, the longest name first.
    pub fn cuts(text: &str) -> impl Iterator<Item = (&str, Self)> {
        let cuts = text.rmatch_indices([' ', '(']).map(|(at, _)| text.split_at(at));
        cuts.filter_map(|(name, rest)| Some((name.trim_end_matches([' ', ',', '-', '–']), Self::read(rest)?)))
    }

    fn read(text: &str) -> Option<Self> {
        let words = snake_case(text);
        let after_win = words.strip_prefix("wins_").or_else(|| words.strip_prefix("won_"));
        let is_bare = fold(text) == "forfeit" && !text.contains('(');
        Some(match word(after_win.unwrap_or(&words)).as_str() {
            "wins" => Self::Wins,
            "forfeit" if is_bare => Self::Unclear,
            "forfeit" => Self::WinsByForfeit,
            FORFEITS | "withdraws" if text.contains('(') => Self::Unclear,
            FORFEITS if after_win.is_none() => Self::Forfeits,
            "withdraws" if after_win.is_none() => Self::Withdraws,
            _ => return None,
        })
    }
}

/// Reads `4-2`, `4:2` or `3--1`.
pub fn score(text: &str) -> Option<[i16; 2]> {
    let text = number::plain(text);
    let (at, _) = text.match_indices(['-', ':']).find(|&(at, _)| at > 0)?;
    Some([text[..at].trim().parse().ok()?, text[at + 1..].trim().parse().ok()?])
}

/// Cuts `Sir Odo 4-2` or `Sir Odo (-1:2)` into the name and the score.
pub fn split_score(text: &str) -> Option<(&str, [i16; 2])> {
    let text = text.trim_end_matches(')');
    let mut cuts = text.match_indices([' ', '(']).map(|(at, _)| (&text[..at], &text[at + 1..]));
    cuts.find_map(|(winner, rest)| Some((winner.trim_end_matches([' ', ',']), score(rest)?)))
}

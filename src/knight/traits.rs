//! The values of a knight's fields that are more than plain numbers.

use std::fmt;

use crate::sheet::number;
use crate::words::{Worded, fold, snake_case, worded};

worded! {
    /// Whose child a knight is. It counts in Planchet's joust.
    pub enum Birth {
        Common = "common",
        Knight = "knight",
        Noble = "noble",
        King = "king",
    }
}

impl Birth {
    /// Reads the word itself, or a usual way of putting it: `royal`, `Baron`, `son of a knight`.
    pub fn parse(text: &str) -> Result<Self, String> {
        const FILLERS: &str = "son daughter child heir of a an s born birth blood the \
                               first second third eldest younger youngest";
        const TITLES: [&str; 4] = [
            "common commoner peasant low lowborn yeoman serf villein freeman burgher merchant",
            "knight knightly sir dame gentry gentle gentleman gentlewoman banneret",
            "noble nobility nobleman noblewoman high highborn lord lady baron baroness baronial viscount viscountess \
             count countess earl marquis marquess marchioness margrave duke duchess ducal",
            "king kingly queen royal royalty prince princess emperor empress imperial",
        ];
        let snake = snake_case(text);
        let rank: String =
            snake.split('_').filter(|word| !FILLERS.split(' ').any(|filler| filler == *word)).collect();
        let is_named = |titles: &&str| {
            titles.split(' ').any(|title| title == rank || Some(title) == rank.strip_suffix('s'))
        };
        match TITLES.iter().position(is_named) {
            Some(place) => Ok(Self::ALL[place]),
            _ => Self::from_word(text),
        }
    }
}

worded! {
    /// What ends a bout of a duel.
    pub enum Terms {
        FirstBlood = "first_blood",
        Knockout = "knockout",
    }
}

/// Attacks per round, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Attacks(u32);

impl Attacks {
    const MOST: f64 = 10.0;

    pub const fn from_halves(halves: u32) -> Self {
        Self(halves)
    }

    /// Two halves are one attack.
    pub const fn halves(self) -> u32 {
        self.0
    }

    /// Reads `3/2`, `1.5`, `1,5`, `1½`, `2/1`, `3:2` or `3 attacks per 2`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let bare = text.to_lowercase().replace("attacks", "").replace("attack", "");
        let ratio = [" per ", " every ", " in ", ":"].iter().fold(bare, |text, word| text.replace(word, "/"));
        match number::fraction(&ratio) {
            Ok(rate) if (1.0..=Self::MOST).contains(&rate) && (rate * 2.0).fract() == 0.0 => {
                Ok(Self((rate * 2.0) as u32))
            }
            _ if number::plain(text).starts_with(['+', '-']) => Err(format!(
                "`{}` looks like a bonus, not a number of attacks; head the column `to_hit`",
                text.trim()
            )),
            _ => Err(format!(
                "`{}` is not a number of attacks; use 1, 3/2, 2, 5/2 and so on, up to {}",
                text.trim(),
                Self::MOST
            )),
        }
    }
}

impl fmt::Display for Attacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_multiple_of(2) { write!(f, "{}", self.0 / 2) } else { write!(f, "{}/2", self.0) }
    }
}

/// How a knight rides Vionhous's joust.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tactics {
    Random,
    Optimal,
    /// The game checks both names against its matrix.
    Fixed {
        aim: String,
        defence: String,
    },
}

impl Tactics {
    pub fn parse(text: &str) -> Result<Self, String> {
        let numbered = || text.find(|c: char| c.is_ascii_digit()).map(|at| text.split_at(at));
        let pair = text
            .split_once(['/', ',', '–'])
            .or_else(|| text.split_once(" - "))
            .or_else(numbered)
            .map(|(aim, defence)| (snake_case(aim), snake_case(defence)));
        match (fold(text).as_str(), pair) {
            ("random", _) => Ok(Self::Random),
            ("optimal", _) => Ok(Self::Optimal),
            (_, Some((aim, defence))) if !aim.is_empty() && !defence.is_empty() => {
                Ok(Self::Fixed { aim, defence })
            }
            _ => Err(format!(
                "`{}` is not known; use random, optimal, or an aim and a defence such as fess_pale/steady_seat",
                text.trim()
            )),
        }
    }
}

impl fmt::Display for Tactics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Optimal => f.write_str("optimal"),
            Self::Fixed { aim, defence } => write!(f, "{aim}/{defence}"),
        }
    }
}

//! The matches that a format can schedule: what two knights do when they meet.

use std::sync::Arc;

use crate::Result;
use crate::contest::{Detail, Ending, Observer, Side};
use crate::dice::Dice;
use crate::game::{Event, Outcome};
use crate::knight::Knight;
use crate::planchet::{Fighter, Joust, Sword};
use crate::rules::planchet::Planchet;
use crate::rules::{Rulebook, Rules};
use crate::solve::{Chain, Memo, Solved, Steps};

/// The rules of one event's matches.
#[derive(Clone, Debug)]
pub enum MatchRules {
    Sword(Arc<Planchet>),
    Joust(Arc<Planchet>),
}

/// All that an event's matches read of a knight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contestant(Fighter);

/// All that one match depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Match {
    Sword(Sword),
    Joust(Joust),
}

impl MatchRules {
    /// None if `event` is not a scheduled event of these rules.
    pub fn of(rules: &Rules, event: Event) -> Option<Self> {
        match (&rules.0, event) {
            (Rulebook::Planchet(rules), Event::Sword) => Some(Self::Sword(rules.clone().into())),
            (Rulebook::Planchet(rules), Event::Joust) => Some(Self::Joust(rules.clone().into())),
            _ => None,
        }
    }

    pub fn contestant(&self, knight: &Knight) -> Result<Contestant> {
        match self {
            Self::Sword(rules) => Fighter::new(knight, Event::Sword, rules).map(Contestant),
            Self::Joust(rules) => Fighter::new(knight, Event::Joust, rules).map(Contestant),
        }
    }

    pub fn between(&self, [a, b]: [&Contestant; 2], must_have_winner: bool, detail: Detail) -> Match {
        match self {
            Self::Sword(rules) => {
                let sword = Sword::new([a.0, b.0], rules, detail);
                Match::Sword(if must_have_winner { sword } else { sword.drawable() })
            }
            Self::Joust(rules) => {
                let joust = Joust::new([a.0, b.0], rules, detail);
                Match::Joust(if must_have_winner { joust.to_the_finish() } else { joust })
            }
        }
    }

    /// Whether a match could end with this `winner` and `score` before any tie-break. The knights may have had
    /// help that the roster knows nothing of.
    pub fn can_end(&self, knights: [&Contestant; 2], winner: Option<Side>, score: [i16; 2]) -> bool {
        let fits = |knights| match self.between(knights, false, Detail::Score) {
            Match::Sword(sword) => sword.can_end(winner, score),
            other => other.solved().is_ok_and(|solved| {
                solved.endings.iter().any(|(ending, _)| (ending.winner, ending.score) == (winner, score))
            }),
        };
        fits(knights) || fits([&Contestant(Fighter { thac0: 2, ac: 0 }); 2])
    }

    /// What a score is counted in.
    pub fn unit(&self) -> &'static str {
        "flag"
    }
}

impl Match {
    /// What its result table measures besides the winner and the score.
    pub fn outcomes(&self) -> Vec<Outcome> {
        match self {
            Self::Sword(_) => Vec::new(),
            Self::Joust(_) => vec![Outcome::Unhorsed],
        }
    }

    pub fn chain(&self) -> Result<Chain> {
        Ok(match self {
            Self::Sword(sword) => sword.chain(),
            Self::Joust(joust) => joust.chain(),
        })
    }

    /// Its endings, shared with every match that has the same odds.
    pub fn solved(&self) -> Result<Arc<Solved>> {
        static SOLVED: Memo<Match, Solved> = Memo::new(1 << 21, Solved::weight);
        let plainest = match self {
            Self::Sword(sword) => Self::Sword(sword.plainest()),
            Self::Joust(joust) => Self::Joust(joust.plainest()),
        };
        SOLVED.try_get(&plainest, || Ok(Solved::new(plainest.chain()?.solve())))
    }

    /// Plays it die by die.
    pub fn play(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        match self {
            Self::Sword(sword) => sword.fight(dice, observer),
            Self::Joust(joust) => joust.play(dice, observer),
        }
    }
}

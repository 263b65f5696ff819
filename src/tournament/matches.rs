//! The matches that a format can schedule: what two knights do when they meet.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::stated::{Numbers, StatedMatch};
use crate::Result;
use crate::contest::{Detail, Ending, Observer, Side};
use crate::dice::Dice;
use crate::game::{Event, Outcome};
use crate::knight::Knight;
use crate::planchet::{Fighter, Joust, Sword};
use crate::rules::planchet::Planchet;
use crate::rules::stated::Definition;
use crate::rules::{Rulebook, Rules};
use crate::solve::{Chain, Memo, Solved, Steps};

/// The rules of one event's matches.
#[derive(Clone, Debug)]
pub enum MatchRules {
    Sword(Arc<Planchet>),
    Joust(Arc<Planchet>),
    /// Planchet's rules fill a knight's blanks, in either game.
    Stated(Event, Arc<Definition>, Arc<Planchet>),
}

/// All that an event's matches read of a knight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contestant {
    fighter: Fighter,
    numbers: Numbers,
}

/// All that one match depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Match {
    Sword(Sword),
    Joust(Joust),
    Stated(StatedMatch),
}

impl MatchRules {
    /// None if `event` is not a scheduled event of these rules.
    pub fn of(rules: &Rules, event: Event) -> Option<Self> {
        if let Some(definition) = rules.stated(event) {
            return Some(Self::Stated(event, Arc::clone(definition), rules.planchet().into()));
        }
        match (&rules.0, event) {
            (Rulebook::Planchet(rules), Event::Sword) => Some(Self::Sword(rules.clone().into())),
            (Rulebook::Planchet(rules), Event::Joust) => Some(Self::Joust(rules.clone().into())),
            _ => None,
        }
    }

    pub fn contestant(&self, knight: &Knight) -> Result<Contestant> {
        let mut contestant = Contestant::default();
        match self {
            Self::Sword(rules) => contestant.fighter = Fighter::new(knight, Event::Sword, rules)?,
            Self::Joust(rules) => contestant.fighter = Fighter::new(knight, Event::Joust, rules)?,
            Self::Stated(event, definition, rules) => {
                contestant.numbers = Numbers::new(knight, *event, definition, rules)?
            }
        }
        Ok(contestant)
    }

    pub fn between(&self, [a, b]: [&Contestant; 2], must_have_winner: bool, detail: Detail) -> Match {
        match self {
            Self::Sword(rules) => {
                let sword = Sword::new([a.fighter, b.fighter], rules, detail);
                Match::Sword(if must_have_winner { sword } else { sword.drawable() })
            }
            Self::Joust(rules) => {
                let joust = Joust::new([a.fighter, b.fighter], rules, detail);
                Match::Joust(if must_have_winner { joust.to_the_finish() } else { joust })
            }
            Self::Stated(_, definition, _) => Match::Stated(StatedMatch::new(
                definition,
                [&a.numbers, &b.numbers],
                must_have_winner,
                detail,
            )),
        }
    }

    /// Whether a match could end with this `winner` and `score` before any tie-break. The knights may have had
    /// help that the roster knows nothing of.
    pub fn can_end(&self, knights: [&Contestant; 2], winner: Option<Side>, score: [i16; 2]) -> bool {
        let fits = |knights| match self.between(knights, false, Detail::Score) {
            Match::Sword(sword) => sword.can_end(winner, score),
            Match::Stated(own) => own.can_end(winner, score),
            other => other.solved().is_ok_and(|solved| {
                solved.endings.iter().any(|(ending, _)| (ending.winner, ending.score) == (winner, score))
            }),
        };
        let able_of_anything = Contestant { fighter: Fighter { thac0: 2, ac: 0 }, ..knights[0].clone() };
        fits(knights) || fits([&able_of_anything; 2])
    }

    /// Whether solving every pair's match with both scores would take longer than rolling the matches.
    pub fn has_many_scores(&self) -> bool {
        const MOST_STATES: usize = 100_000;
        let (turns, gains) = match self {
            Self::Sword(rules) => (rules.sword.swings, [1, 1]),
            Self::Joust(rules) => (rules.joust.passes, [rules.joust.flags.strike, rules.joust.flags.head]),
            // A stated match has limits of its own.
            Self::Stated(..) => return false,
        };
        let scores = (0..=turns)
            .flat_map(|first| (0..=turns - first).map(move |second| first * gains[0] + second * gains[1]));
        BTreeSet::from_iter(scores).len().pow(2) * turns as usize > MOST_STATES
    }

    /// What a score is counted in.
    pub fn unit(&self) -> &'static str {
        if matches!(self, Self::Stated(..)) { "point" } else { "flag" }
    }
}

impl Match {
    /// What its result table measures besides the winner and the score.
    pub fn outcomes(&self) -> Vec<Outcome> {
        match self {
            Self::Sword(_) => Vec::new(),
            Self::Joust(_) => vec![Outcome::Unhorsed],
            Self::Stated(own) => own.marks(),
        }
    }

    pub fn chain(&self) -> Result<Chain> {
        Ok(match self {
            Self::Sword(sword) => sword.chain(),
            Self::Joust(joust) => joust.chain(),
            Self::Stated(own) => own.chain()?,
        })
    }

    /// A match with the same odds, which all that differ only in numbers beyond the die have in common.
    pub fn plainest(&self) -> Self {
        match self {
            Self::Sword(sword) => Self::Sword(sword.plainest()),
            Self::Joust(joust) => Self::Joust(joust.plainest()),
            Self::Stated(own) => Self::Stated(own.plainest()),
        }
    }

    /// Its endings, shared with every match that has the same odds.
    pub fn solved(&self) -> Result<Arc<Solved>> {
        static SOLVED: Memo<Match, Solved> = Memo::new(1 << 21, Solved::weight);
        let plainest = self.plainest();
        let endings = || match &plainest {
            Self::Stated(own) => match own.mirror() {
                Some(mirror) => {
                    let solved = Self::Stated(mirror).solved()?;
                    Ok(solved.endings.iter().map(|(ending, chance)| (ending.mirrored(), chance)).collect())
                }
                None => own.endings(),
            },
            _ => Ok(plainest.chain()?.solve()),
        };
        SOLVED.try_get(&plainest, || endings().map(Solved::new))
    }

    /// Plays it die by die.
    pub fn play(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Ending {
        match self {
            Self::Sword(sword) => sword.fight(dice, observer),
            Self::Joust(joust) => joust.play(dice, observer),
            Self::Stated(own) => own.play(dice, observer),
        }
    }
}

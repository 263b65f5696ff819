//! One round of a stated match: what each knight's dice come to, and the chance of each pair of results.

use rustc_hash::FxHashMap;

use super::numbers::Numbers;
use crate::contest::Side;
use crate::rules::stated::{Definition, Halt, Row, Term};
use crate::words::{Worded, list, thousands};
use crate::{Error, Result};

/// The most that one round may add to a score, or take from it.
const MOST_SCORED: i64 = 300;
/// The most throws of the dice that are tried in solving one match.
pub const MOST_THROWS: u64 = 5_000_000;

/// What one knight's round comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effect {
    pub score: i16,
    pub wins: bool,
    pub loses: bool,
    /// The bit of its mark, if it has one.
    pub mark: u8,
}

/// All that a round's expressions may read. A die that has not been rolled is None.
#[derive(Clone, Debug)]
pub struct Round<'a> {
    pub definition: &'a Definition,
    pub knights: &'a [Numbers; 2],
    /// From 1.
    pub number: u8,
    pub score: [i16; 2],
    /// By side and then by roll.
    pub dice: [Vec<Option<i32>>; 2],
}

/// Why a knight's result is not known.
pub enum Stop<'a> {
    /// This side's roll has yet to be made.
    Unrolled(Side, usize),
    Fault(&'a Row, Halt),
}

impl<'a> Round<'a> {
    pub fn new(definition: &'a Definition, knights: &'a [Numbers; 2], number: u8, score: [i16; 2]) -> Self {
        Self {
            definition,
            knights,
            number,
            score,
            dice: [(); 2].map(|()| vec![None; definition.rolls.len()]),
        }
    }

    fn read(&self, term: Term, side: Side) -> Option<i32> {
        Some(match term {
            Term::Roll(at) => self.dice[side][at]?,
            Term::Trait(own) => self.knights[side].of_trait(own),
            Term::Field(at) => self.knights[side].field(at),
            Term::Score => self.score[side].into(),
            Term::Round => self.number.into(),
            Term::Number(at) => self.definition.numbers[at].1,
        })
    }

    /// The number of the first row that holds for `side`, and what it scores. None if no row holds.
    pub fn result(&self, side: Side) -> Result<Option<(usize, i16)>, Stop<'a>> {
        let owner = |of_foe| if of_foe { side.other() } else { side };
        let read = &mut |term, of_foe| self.read(term, owner(of_foe)).map(i64::from);
        for (number, row) in self.definition.rows.iter().enumerate() {
            let stop = |halt| match halt {
                Halt::Unknown { term: Term::Roll(at), of_foe } => Stop::Unrolled(owner(of_foe), at),
                _ => Stop::Fault(row, halt),
            };
            if row.when.as_ref().map_or(Ok(1), |when| when.formula.value(read)).map_err(stop)? != 0 {
                let score =
                    row.score.as_ref().map_or(Ok(0), |score| score.formula.value(read)).map_err(stop)?;
                let is_within = (-MOST_SCORED..=MOST_SCORED).contains(&score);
                return if is_within { Ok(Some((number, score as i16))) } else { Err(stop(Halt::TooLarge)) };
            }
        }
        Ok(None)
    }

    /// The effect of a `result`. `marks` has each row's bit.
    pub fn effect(&self, result: Option<(usize, i16)>, marks: &[u8]) -> Effect {
        result.map_or_else(Effect::default, |(number, score)| {
            let Row { wins, loses, .. } = self.definition.rows[number];
            Effect { score, wins, loses, mark: marks[number] }
        })
    }

    /// The fault of `row`, with the values that brought it about.
    fn fault(&self, row: &Row, halt: Halt, side: Side) -> Error {
        let own = Definition { rows: vec![row.clone()].into(), ..Definition::default() };
        let values = own.reads().into_iter().filter_map(|(term, of_foe)| {
            let name = match term {
                Term::Roll(at) => self.definition.rolls[at].0.as_str(),
                Term::Trait(own) => own.word(),
                Term::Field(at) => self.definition.fields[at].0.as_str(),
                Term::Score => "score",
                Term::Round => "round",
                Term::Number(at) => self.definition.numbers[at].0.as_str(),
            };
            let (foe, side) = if of_foe { ("foe.", side.other()) } else { ("", side) };
            Some(format!("{foe}{name} is {}", self.read(term, side)?))
        });
        let values = list(&values.collect::<Vec<_>>(), "and");
        let when = if values.is_empty() { values } else { format!(" when {values}") };
        Error::input(match halt {
            Halt::DividesByZero => format!(
                "{}: this row divides by zero{when}; put a row above it for that case, or write `x // y if y != 0 else 0`",
                row.origin.0
            ),
            _ => format!(
                "{}: this row comes to too large a number{when}; a round may score from -{MOST_SCORED} to {MOST_SCORED}",
                row.origin.0
            ),
        })
    }
}

/// Finds the chance of each pair of effects by trying every throw of the dice that are read.
///
/// A roll that the rows read only of the knight himself, or only of his foe, touches one result alone. So the throws
/// of the *shared* rolls are tried together, and for each of them the two knights' other rolls are tried apart.
pub struct Throws<'a> {
    marks: &'a [u8],
    /// By roll: each total with its chance, and whether the roll is shared.
    rolls: Vec<(Vec<(i32, f64)>, bool)>,
    tried: u64,
}

type Chances<T> = Vec<(T, f64)>;

impl<'a> Throws<'a> {
    pub fn new(definition: &Definition, marks: &'a [u8]) -> Self {
        let reads = definition.reads();
        let is_shared = |at| [false, true].iter().all(|&of_foe| reads.contains(&(Term::Roll(at), of_foe)));
        let rolls = definition
            .rolls
            .iter()
            .enumerate()
            .map(|(at, (_, dice))| (dice.chances().collect(), is_shared(at)));
        Self { marks, rolls: rolls.collect(), tried: 0 }
    }

    pub fn effects(&mut self, mut round: Round<'_>) -> Result<Chances<[Effect; 2]>> {
        let mut both = FxHashMap::default();
        self.both(&mut round, 1.0, &mut both, &mut Default::default())?;
        let mut both = Vec::from_iter(both);
        both.sort_unstable_by_key(|&(effects, _)| effects);
        Ok(both)
    }

    /// `each` is only room to work in.
    fn both(
        &mut self,
        round: &mut Round<'_>,
        chance: f64,
        both: &mut FxHashMap<[Effect; 2], f64>,
        each: &mut [Chances<Effect>; 2],
    ) -> Result<()> {
        for side in Side::BOTH {
            each[side].clear();
            if let Some((owner, at)) = self.one(round, side, 1.0, &mut each[side])? {
                for nth in 0..self.rolls[at].0.len() {
                    let (total, share) = self.rolls[at].0[nth];
                    round.dice[owner][at] = Some(total);
                    self.both(round, chance * share, both, each)?;
                }
                round.dice[owner][at] = None;
                return Ok(());
            }
        }
        self.tried += (each[0].len() * each[1].len()) as u64;
        for (&(a, first), &(b, second)) in each[0].iter().flat_map(|a| each[1].iter().map(move |b| (a, b))) {
            *both.entry([a, b]).or_default() += chance * first * second;
        }
        Ok(())
    }

    /// Adds the effects of `side` over his unshared rolls, or else gives the shared roll that he needs first.
    fn one(
        &mut self,
        round: &mut Round<'_>,
        side: Side,
        chance: f64,
        effects: &mut Chances<Effect>,
    ) -> Result<Option<(Side, usize)>> {
        self.tried += 1;
        if self.tried > MOST_THROWS {
            return Err(Error::input(format!(
                "{}: this event is too big to solve, since a match has over {} throws of the dice to try; use fewer \
                 or smaller dice, or read `score` and `round` less",
                round.definition.origin.0,
                thousands(MOST_THROWS)
            )));
        }
        match round.result(side) {
            Ok(result) => {
                let effect = round.effect(result, self.marks);
                match effects.iter_mut().find(|(own, _)| *own == effect) {
                    Some((_, sum)) => *sum += chance,
                    None => effects.push((effect, chance)),
                }
                Ok(None)
            }
            Err(Stop::Fault(row, halt)) => Err(round.fault(row, halt, side)),
            Err(Stop::Unrolled(owner, at)) if self.rolls[at].1 => Ok(Some((owner, at))),
            Err(Stop::Unrolled(owner, at)) => {
                let mut needed = None;
                for nth in 0..self.rolls[at].0.len() {
                    let (total, share) = self.rolls[at].0[nth];
                    round.dice[owner][at] = Some(total);
                    needed = self.one(round, side, chance * share, effects)?;
                    if needed.is_some() {
                        break;
                    }
                }
                round.dice[owner][at] = None;
                Ok(needed)
            }
        }
    }
}

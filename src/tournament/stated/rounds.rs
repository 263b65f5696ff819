//! A stated match as steps, in which a whole round is one throw of a loaded die.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::round::{Effect, Round, Throws};
use super::rule::{MatchRule, State, extra_round};
use crate::contest::{Beat, Ending, Endings, Side};
use crate::rules::stated::{Term, TieBreak};
use crate::solve::{Choice, Die, Next, Roll, Steps};
use crate::words::thousands;
use crate::{Error, Result};

/// The most ways from one state of a match to the next, over all its rounds.
const MOST_LINKS: usize = 5_000_000;

/// What the rows may read of a state: the round and the scores. What they do not read is 0.
type Situation = (u8, [i16; 2]);

struct Throw {
    effects: Vec<([Effect; 2], f64)>,
    die: Choice,
}

pub struct Rounds<'a> {
    rule: &'a MatchRule,
    reads: [bool; 2],
    throws: FxHashMap<Situation, Throw>,
    /// By side: the chance that he takes one extra round. Both are 0 where lots decide.
    pub extra: [f64; 2],
    pub endings: Endings,
}

impl<'a> Rounds<'a> {
    /// Goes through every state that the match can reach, and sums the chance of each on the way. That is several
    /// times quicker than to write out a chain, and it finds every fault that the match has.
    pub fn new(rule: &'a MatchRule) -> Result<Self> {
        let (definition, marks) = (&*rule.definition, rule.marks());
        let reads =
            [Term::Round, Term::Score].map(|term| definition.reads().iter().any(|&(own, _)| own == term));
        let mut rounds =
            Self { rule, reads, throws: FxHashMap::default(), extra: [0.0; 2], endings: Endings::default() };
        let (mut throws, mut links) = (Throws::new(definition, &marks), 0);
        let (mut states, mut ended) = (vec![(State::default(), 1.0)], Vec::new());
        while !states.is_empty() {
            let mut next = IndexMap::<State, f64, FxBuildHasher>::default();
            for (state, here) in states.drain(..) {
                let effects = rounds.throw(&state, &mut throws)?;
                links += effects.len();
                if links > MOST_LINKS {
                    return Err(Error::input(format!(
                        "{}: this event is too big to solve, since a match has over {} ways from one round to the \
                         next; use fewer rounds, fewer different scores or fewer marks, or set `first_to`",
                        definition.origin.0,
                        thousands(MOST_LINKS as u64)
                    )));
                }
                for &(effects, chance) in effects {
                    *next.entry(rule.after(state, effects)).or_default() += here * chance;
                }
            }
            for (state, chance) in next {
                if state.is_decided() { ended.push((state, chance)) } else { states.push((state, chance)) }
            }
        }
        let level = ended.iter().find(|(state, _)| rule.needs_tie_break(state));
        if let Some((state, _)) = level.filter(|_| definition.tie_break == TieBreak::ExtraRounds) {
            let mut extra = [0.0; 2];
            for &(effects, chance) in rounds.throw(state, &mut throws)? {
                extra_round(effects).into_iter().for_each(|side| extra[side] += chance);
            }
            rounds.extra = extra;
        }
        let [a, b] = if rounds.extra == [0.0; 2] { [1.0; 2] } else { rounds.extra };
        let settled = |(state, chance): (State, f64)| match rule.needs_tie_break(&state) {
            true => [(Side::A, a), (Side::B, b)]
                .map(|(side, own)| (state.so_far.by_lots(side), chance * own / (a + b))),
            false => [(state.so_far, chance), (state.so_far, 0.0)],
        };
        rounds.endings = ended.into_iter().flat_map(settled).collect();
        Ok(rounds)
    }

    fn situation(&self, state: &State) -> Situation {
        let (round, score) = self.rule.next_round(state);
        (if self.reads[0] { round } else { 0 }, if self.reads[1] { score } else { [0; 2] })
    }

    /// The effects of the round that follows `state`.
    fn throw(&mut self, state: &State, throws: &mut Throws<'_>) -> Result<&[([Effect; 2], f64)]> {
        let situation = self.situation(state);
        if !self.throws.contains_key(&situation) {
            let (round, score) = self.rule.next_round(state);
            let effects =
                throws.effects(Round::new(&self.rule.definition, &self.rule.knights, round, score))?;
            let die = Choice::new(effects.iter().map(|&(_, chance)| chance), |face| face);
            self.throws.insert(situation, Throw { effects, die });
        }
        Ok(&self.throws[&situation].effects)
    }
}

impl Steps for Rounds<'_> {
    type State = State;
    type Part = Self;

    fn start(&self) -> State {
        State::default()
    }

    fn next(&self, state: &State) -> Next<'_, Self> {
        match (self.rule.needs_tie_break(state), state.so_far) {
            (true, level) if self.extra == [0.0; 2] => Next::Lots(level),
            (false, ending @ (Ending { winner: Some(_), .. } | Ending { level: true, .. })) => {
                Next::Over(ending)
            }
            _ => Next::Roll(Die::Choice(&self.throws[&self.situation(state)].die)),
        }
    }

    fn after(&self, state: &State, face: i32) -> State {
        self.rule.after(*state, self.throws[&self.situation(state)].effects[face as usize].0)
    }

    /// A throw stands for many dice, so a match is told by [`StatedMatch::play`](super::StatedMatch::play) instead.
    fn tell(&self, _: &State, _: Roll, _: &mut impl FnMut(Beat<'_>)) {}
}

//! Optimal play in the joust, solved backwards from the last tilt.

use std::collections::BTreeMap;

use super::lists::Clash;
use super::{Lists, Situation, harm};
use crate::Result;
use crate::contest::Side;
use crate::solve::{equilibrium, first_best, game_value, poll};

/// How both riders choose in every situation that can arise.
#[derive(Clone, Debug, Default)]
pub struct Strategy(pub BTreeMap<Situation, Play>);

#[derive(Clone, Debug)]
pub struct Play {
    /// Each rider's chance of each of [`Lists::charges`].
    pub mixes: [Vec<f64>; 2],
    /// The challenger's chance of winning from here.
    pub value: f64,
}

impl Strategy {
    pub fn solve(lists: &Lists) -> Result<Self> {
        Self::search(lists, true)
    }

    /// The challenger's chance at the start, which is far quicker to find without the mixes.
    pub fn value(lists: &Lists) -> Result<f64> {
        Ok(Self::search(lists, false)?.0[&Situation::default()].value)
    }

    fn search(lists: &Lists, needs_mixes: bool) -> Result<Self> {
        let both = [false, true];
        let clashes = both.map(|a| both.map(|b| lists.clashes([a, b])));
        let mut solver = Solver { lists, clashes: &clashes, needs_mixes, strategy: Self::default() };
        solver.value(Situation::default())?;
        Ok(solver.strategy)
    }
}

struct Solver<'a> {
    lists: &'a Lists,
    /// By whether A is held, and then B.
    clashes: &'a [[Vec<Vec<Clash>>; 2]; 2],
    needs_mixes: bool,
    strategy: Strategy,
}

impl Solver<'_> {
    fn value(&mut self, situation: Situation) -> Result<f64> {
        /// Replies closer than this differ only by rounding.
        const ALIKE: f64 = 1e-13;
        let Situation { ridden, lead, held } = situation;
        if i32::from(ridden) == self.lists.rules.tilts {
            return Ok(self.lists.ties.chance([lead > 0, lead < 0].map(i16::from)));
        }
        if let Some(play) = self.strategy.0.get(&situation) {
            return Ok(play.value);
        }
        poll();
        let payoff = self.payoff(situation)?;
        let rows = |b: &[f64]| payoff.iter().map(|row| weighed(row.iter().copied(), b)).collect::<Vec<_>>();
        let best = |gains: Vec<f64>| {
            let best = first_best(&gains, ALIKE);
            (0..gains.len()).map(|charge| f64::from(charge == best)).collect()
        };
        let mixes = match Side::BOTH.map(|side| self.lists.habit(side, held[side])) {
            [Some(a), Some(b)] => [a, b],
            [None, Some(b)] => [best(rows(&b)), b],
            [Some(a), None] => {
                let gain = |column: usize| -weighed(payoff.iter().map(|row| row[column]), &a);
                let reply = best((0..payoff[0].len()).map(gain).collect());
                [a, reply]
            }
            [None, None] if self.needs_mixes => equilibrium(&payoff)?,
            [None, None] => {
                let value = game_value(&payoff)?;
                self.strategy.0.insert(situation, Play { mixes: Default::default(), value });
                return Ok(value);
            }
        };
        let value = weighed(rows(&mixes[1]).into_iter(), &mixes[0]);
        self.strategy.0.insert(situation, Play { mixes, value });
        Ok(value)
    }

    /// The challenger's chance after each pair of charges.
    fn payoff(&mut self, situation: Situation) -> Result<Vec<Vec<f64>>> {
        let clashes = &self.clashes[usize::from(situation.held[0])][usize::from(situation.held[1])];
        let mut known = [None; Clash::KINDS];
        let mut value = |clash: &Clash| match known[clash.kind()] {
            Some(value) => Ok(value),
            None => Ok(*known[clash.kind()].insert(self.after(situation, *clash)?)),
        };
        clashes.iter().map(|row| row.iter().map(&mut value).collect()).collect()
    }

    fn after(&mut self, situation: Situation, clash: Clash) -> Result<f64> {
        let stays = Side::BOTH.map(|side| {
            if clash.shaken[side] {
                harm::chance_to_stay_up(self.lists.riders[side].saddle_need)
            } else {
                1.0
            }
        });
        let mut value = 0.0;
        for fell in [[false, false], [false, true], [true, false], [true, true]] {
            let [a, b] = Side::BOTH.map(|side| if fell[side] { 1.0 - stays[side] } else { stays[side] });
            if a * b > 0.0 {
                let [for_a, for_b] = self.lists.points(clash.broke, fell).map(i32::from);
                let lead = situation.lead + for_a - for_b;
                value +=
                    a * b * self.value(Situation { ridden: situation.ridden + 1, lead, held: clash.held })?;
            }
        }
        Ok(value)
    }
}

fn weighed(values: impl Iterator<Item = f64>, mix: &[f64]) -> f64 {
    values.zip(mix).map(|(value, share)| value * share).sum()
}

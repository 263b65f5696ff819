//! Whole distributions, where a mean would hide the risk.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::game::{Event, Game, KnightId, Outcome};
use crate::sim::blocks::Count;
use crate::sim::{BlockResults, Scenario, marks};

/// Enough that no bar of a histogram is off by more than a quarter of a point.
const MOST_RUNS: u64 = 200_000;

/// How often one thing came to each amount.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    pub event: Event,
    pub outcome: Outcome,
    /// Whose gain it is. With none, the amount is how many knights the outcome befell.
    pub knight: Option<KnightId>,
    pub counts: BTreeMap<i64, u64>,
}

impl Spread {
    pub fn runs(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The share of runs whose amount is `wanted`.
    pub fn chance(&self, wanted: impl Fn(i64) -> bool) -> f64 {
        let times = self.counts.iter().filter(|(amount, _)| wanted(**amount)).map(|(_, times)| times);
        times.sum::<u64>() as f64 / self.runs() as f64
    }

    /// The least amount that `share` of the runs come to no more than.
    pub fn quantile(&self, share: f64) -> i64 {
        let (wanted, mut passed) = (share * self.runs() as f64, 0);
        let reached = self.counts.iter().find(|(_, times)| {
            passed += *times;
            passed as f64 >= wanted
        });
        reached.map_or(0, |(amount, _)| *amount)
    }
}

#[derive(Clone, Debug)]
pub struct Spreads(pub Vec<Spread>);

impl Spreads {
    pub(super) fn blank(scenario: &Scenario) -> Self {
        use Outcome::*;
        let everyone = scenario.roster.ids();
        let (tolls, gains): (_, &[_]) = match scenario.rules.game() {
            Game::Planchet => ([(Event::Melee, Felled), (Event::Melee, Slain)], &[]),
            Game::Vionhous => ([(Event::All, Injured), (Event::Melee, Captured)], &[Honour, Silver]),
        };
        let blank = |(event, outcome), knight| Spread { event, outcome, knight, counts: BTreeMap::new() };
        let own =
            gains.iter().flat_map(|&gain| everyone.clone().map(move |k| blank((Event::All, gain), Some(k))));
        Self(tolls.into_iter().map(|toll| blank(toll, None)).chain(own).collect())
    }

    /// Counts a block of a tournament of so many `knights`, unless enough runs come before it.
    pub(super) fn add_block(&mut self, results: &BlockResults, knights: usize) {
        for spread in self.0.iter_mut().filter(|_| results.first_run < MOST_RUNS) {
            let mut tolls = vec![0; results.runs];
            if let Some(marks) = results.marks(spread.event, spread.outcome) {
                let befell = (0..knights as KnightId).flat_map(|knight| marks::each_run(marks.bits(knight)));
                befell.for_each(|run| tolls[run] += 1);
            }
            let own = spread.knight.zip(results.column(spread.event, spread.outcome));
            let mut counts = FxHashMap::<i64, u64>::default();
            for &amount in own.map_or(&tolls[..], |(knight, column)| column.amounts(knight)) {
                *counts.entry(amount).or_default() += 1;
            }
            counts.into_iter().for_each(|(amount, times)| *spread.counts.entry(amount).or_default() += times);
        }
    }

    pub fn get(&self, outcome: Outcome, knight: Option<KnightId>) -> &Spread {
        let found = self.0.iter().find(|spread| (spread.outcome, spread.knight) == (outcome, knight));
        found.expect("a game's own risks are all counted")
    }
}

impl Count for Spreads {
    fn merge(&mut self, other: Self) {
        for (spread, part) in self.0.iter_mut().zip(other.0) {
            for (amount, times) in part.counts {
                *spread.counts.entry(amount).or_default() += times;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_and_chances_count_the_runs() {
        let counts = [(-2, 1), (0, 7), (5, 2)].into();
        let spread = Spread { event: Event::All, outcome: Outcome::Honour, knight: Some(0), counts };
        assert_eq!([0.1, 0.11, 0.8, 0.81, 1.0].map(|share| spread.quantile(share)), [-2, 0, 0, 5, 5]);
        assert_eq!(spread.chance(|amount| amount > 0), 0.2);
    }
}

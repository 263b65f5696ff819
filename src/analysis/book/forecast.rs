//! The chances of every selection, counted from the ways in which a contest finishes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::finish::Finish;
use super::payout::Share;
use super::{Bet, Card, Market, Money, Selection};
use crate::contest::SHARE;
use crate::game::Event;
use crate::sim::blocks::Count;
use crate::sim::table::ScenarioKind;
use crate::sim::tally::{Sum, is_known_to};

/// What may come of a card, and of the bets on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    pub(super) markets: BTreeMap<(Event, Market), BTreeMap<Selection, f64>>,
    pub(super) runs: Option<u64>,
    /// By bet: the least and the most that it brought back.
    pub(super) returns: Vec<[Money; 2]>,
    /// The chance of each profit for the bookmaker, the worst first.
    pub(super) profits: Vec<(Money, f64)>,
}

impl Forecast {
    pub(super) fn chances(&self, event: Event, market: Market) -> impl Iterator<Item = (Selection, f64)> {
        self.markets
            .get(&(event, market))
            .into_iter()
            .flatten()
            .map(|(&selection, &chance)| (selection, chance))
    }

    pub(super) fn chance(&self, event: Event, market: Market, selection: Selection) -> f64 {
        self.markets.get(&(event, market)).and_then(|chances| chances.get(&selection)).copied().unwrap_or(0.0)
    }
}

/// Finishes, added up by their whole-numbered weights.
#[derive(Clone)]
pub(super) struct Tally<'a> {
    card: &'a Card,
    bets: &'a [Bet],
    weight: u64,
    /// By fixture, and then by market.
    counts: Vec<Vec<Counted>>,
    returns: Vec<[Money; 2]>,
    profits: FxHashMap<Money, u64>,
}

#[derive(Clone, Default)]
struct Counted {
    /// In parts of [`SHARE`].
    sums: FxHashMap<Selection, i128>,
    /// Those of the finish in hand.
    winners: Vec<(Selection, Share)>,
}

impl<'a> Tally<'a> {
    pub fn new(card: &'a Card, bets: &'a [Bet]) -> Self {
        let counts =
            card.fixtures.iter().map(|fixture| vec![Counted::default(); fixture.markets.len()]).collect();
        let returns = vec![[Money(i64::MAX), Money(0)]; bets.len()];
        Self { card, bets, weight: 0, counts, returns, profits: FxHashMap::default() }
    }

    pub fn add(&mut self, finish: &impl Finish, weight: u64) {
        self.weight += weight;
        for (fixture, counts) in self.card.fixtures.iter().zip(&mut self.counts) {
            for (&market, Counted { sums, winners }) in fixture.markets.iter().zip(counts) {
                winners.clear();
                finish.winners(fixture, market, winners);
                for &(selection, share) in winners.iter() {
                    *sums.entry(selection).or_default() += i128::from(share.parts()) * i128::from(weight);
                }
            }
        }
        let mut profit = Money(0);
        for (bet, [least, most]) in self.bets.iter().zip(&mut self.returns) {
            let (fixture, counts) = (&self.card.fixtures[bet.fixture], &self.counts[bet.fixture]);
            let returned = bet.returns(fixture.terms, |market| {
                let mut winners = fixture
                    .markets
                    .iter()
                    .zip(counts)
                    .filter(|(own, _)| **own == market)
                    .flat_map(|(_, counted)| &counted.winners);
                winners
                    .find(|(selection, _)| *selection == bet.selection)
                    .map_or(Share::LOST, |&(_, share)| share)
            });
            (*least, *most) = (returned.min(*least), returned.max(*most));
            profit = profit + bet.stake - returned;
        }
        *self.profits.entry(profit).or_default() += weight;
    }

    fn chance(&self, total: i128) -> f64 {
        Sum { total, squares: 0 }.chance(self.weight)[0]
    }

    pub fn forecast(self) -> Forecast {
        let is_played = self.card.scenario == ScenarioKind::Tournament;
        let mut markets = BTreeMap::new();
        for (fixture, counts) in self.card.fixtures.iter().zip(&self.counts) {
            for (&market, counted) in fixture.markets.iter().zip(counts) {
                // A knight who never won in the runs is still a runner. What a solved match never gives cannot happen.
                let runners = fixture.entrants.iter().filter(|_| is_played && market.is_on_knights());
                let mut chances: BTreeMap<_, _> =
                    runners.map(|&knight| (Selection::Knight(knight), 0.0)).collect();
                chances
                    .extend(counted.sums.iter().map(|(&selection, &total)| (selection, self.chance(total))));
                markets.insert((fixture.event, market), chances);
            }
        }
        let chance = |weight: u64| self.chance(i128::from(SHARE) * i128::from(weight));
        let mut profits: Vec<_> =
            self.profits.iter().map(|(&profit, &weight)| (profit, chance(weight))).collect();
        profits.sort_by_key(|&(profit, _)| profit);
        Forecast { markets, runs: None, returns: self.returns, profits }
    }
}

impl Count for Tally<'_> {
    fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        for (own, part) in self.counts.iter_mut().flatten().zip(other.counts.into_iter().flatten()) {
            part.sums.into_iter().for_each(|(selection, sum)| *own.sums.entry(selection).or_default() += sum);
        }
        for (own, [least, most]) in self.returns.iter_mut().zip(other.returns) {
            *own = [own[0].min(least), own[1].max(most)];
        }
        other
            .profits
            .into_iter()
            .for_each(|(profit, weight)| *self.profits.entry(profit).or_default() += weight);
    }

    fn is_precise(&self, runs: u64, width: f64) -> bool {
        let totals = self.counts.iter().flatten().flat_map(|counted| counted.sums.values());
        let mut chances = totals.map(|&total| self.chance(total));
        chances.all(|chance| is_known_to(width, chance, runs))
    }
}

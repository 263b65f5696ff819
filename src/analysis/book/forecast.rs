//! The chances of every selection, counted from the ways in which a match or a tournament ends.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bet::LegState;
use super::columns::MarketColumns;
use super::finish::Finish;
use super::match_log::MatchLog;
use super::payout::Share;
use super::{Bet, Card, Leg, Market, Money, Selection};
use crate::contest::SHARE;
use crate::game::Event;
use crate::sim::BlockResults;
use crate::sim::blocks::Count;
use crate::sim::marks;
use crate::sim::table::ScenarioKind;
use crate::sim::tally::{Sum, is_known_to};

/// What may come of a card, and of the bets on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    pub(super) markets: BTreeMap<(Event, Market), BTreeMap<Selection, f64>>,
    pub(super) runs: Option<u64>,
    /// By bet.
    pub(super) returns: Vec<Returns>,
    /// The chance of each profit for the bookmaker, the worst first.
    pub(super) profits: Vec<(Money, f64)>,
}

/// What one bet brought back over all the runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Returns {
    pub least: Money,
    pub most: Money,
    /// In copper pieces.
    pub mean: f64,
    /// The chance that all its legs win, in which a dead heat of k counts 1/k.
    pub chance: f64,
}

impl Forecast {
    /// The chance that every leg wins, for the bet at this place among those that the forecast was made with.
    pub fn chance_of_bet(&self, bet: usize) -> f64 {
        self.returns[bet].chance
    }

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
    paid: Vec<Paid>,
    profits: FxHashMap<Money, u64>,
}

/// What one bet has brought back so far.
#[derive(Clone, Copy)]
struct Paid {
    least: Money,
    most: Money,
    total: i128,
    /// In parts of [`SHARE`].
    won: i128,
}

impl Paid {
    /// Settles `bet` in finishes of this `weight`, given each leg's `share` of a market. Gives what comes back.
    fn add(&mut self, bet: &Bet, share: impl Fn(&Leg, Market) -> Option<Share> + Copy, weight: u64) -> Money {
        let returned = bet.returns(share);
        (self.least, self.most) = (returned.min(self.least), returned.max(self.most));
        if returned > Money(0) {
            let parts = |leg: &Leg| share(leg, leg.halves().0[0]).map_or(0, Share::parts);
            let won = bet
                .legs
                .iter()
                .fold(i128::from(SHARE), |won, leg| won * i128::from(parts(leg)) / i128::from(SHARE));
            self.won += won * i128::from(weight);
            self.total += i128::from(returned.0) * i128::from(weight);
        }
        returned
    }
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
        let paid = vec![Paid { least: Money(i64::MAX), most: Money(0), total: 0, won: 0 }; bets.len()];
        Self { card, bets, weight: 0, counts, paid, profits: FxHashMap::default() }
    }

    /// Counts one finish. `log` has its matches, if any bet waits for one.
    pub fn add(&mut self, finish: &impl Finish, log: Option<&MatchLog>, weight: u64) {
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
        let share = |leg: &Leg, market: Market| match leg.state {
            LegState::OnFinish => Some(share_of(self.card, &self.counts[leg.fixture], finish, leg, market)),
            LegState::OnMatch(_) => log?.share(leg),
            LegState::Decided(share) => Some(share),
            LegState::Void => None,
        };
        let mut profit = Money(0);
        for (bet, paid) in self.bets.iter().zip(&mut self.paid) {
            profit = profit + bet.stake - paid.add(bet, share, weight);
        }
        *self.profits.entry(profit).or_default() += weight;
    }

    /// Counts every run of a block. No bet may wait for a match.
    pub fn add_block(&mut self, results: &BlockResults) {
        self.weight += results.runs as u64;
        let mut columns = MarketColumns::new(self.card, results);
        for (nth, (fixture, counts)) in self.card.fixtures.iter().zip(&mut self.counts).enumerate() {
            for (&market, Counted { sums, .. }) in fixture.markets.iter().zip(counts) {
                columns.count(nth, market, |selection, parts| *sums.entry(selection).or_default() += parts);
            }
        }
        if self.bets.is_empty() {
            return *self.profits.entry(Money(0)).or_default() += results.runs as u64;
        }
        let mut profits = vec![self.bets.iter().map(|bet| bet.stake).sum::<Money>(); results.runs];
        for (bet, paid) in self.bets.iter().zip(&mut self.paid) {
            for case in columns.cases(bet) {
                let share = |leg: &Leg, market: Market| {
                    let nth = bet.legs.iter().position(|own| std::ptr::eq(own, leg))?;
                    case.shares[nth][usize::from(market != leg.halves().0[0])]
                };
                let returned = paid.add(bet, share, marks::count(&case.runs));
                if returned > Money(0) {
                    marks::each_run(&case.runs).for_each(|run| profits[run] = profits[run] - returned);
                }
            }
        }
        profits.into_iter().for_each(|profit| *self.profits.entry(profit).or_default() += 1);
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
        let returns = |&Paid { least, most, total, won }: &Paid| Returns {
            least,
            most,
            mean: total as f64 / self.weight as f64,
            chance: self.chance(won),
        };
        Forecast { markets, runs: None, returns: self.paid.iter().map(returns).collect(), profits }
    }
}

/// A leg's share of `market` in the `finish` whose winners `counts` holds.
fn share_of(card: &Card, counts: &[Counted], finish: &impl Finish, leg: &Leg, market: Market) -> Share {
    let (fixture, selection) = (&card.fixtures[leg.fixture], card.counted(leg.fixture, leg.selection));
    let among = |winners: &[(Selection, Share)]| {
        winners.iter().find(|(own, _)| *own == selection).map_or(Share::LOST, |&(_, share)| share)
    };
    if market == Market::Place && leg.terms.places != fixture.terms.places {
        let mut winners = Vec::new();
        finish.winners(&fixture.on_terms(leg.terms), market, &mut winners);
        return among(&winners);
    }
    fixture.markets.iter().position(|&own| own == market).map_or(Share::LOST, |at| among(&counts[at].winners))
}

impl Count for Tally<'_> {
    fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        for (own, part) in self.counts.iter_mut().flatten().zip(other.counts.into_iter().flatten()) {
            part.sums.into_iter().for_each(|(selection, sum)| *own.sums.entry(selection).or_default() += sum);
        }
        for (own, part) in self.paid.iter_mut().zip(other.paid) {
            (own.least, own.most) = (own.least.min(part.least), own.most.max(part.most));
            (own.total, own.won) = (own.total + part.total, own.won + part.won);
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

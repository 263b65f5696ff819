//! Who wins each market in every run of a block. [`Finish`](super::finish::Finish) says the same of one run, and
//! tests check that the two agree.

use std::collections::BTreeMap;

use super::bet::LegState;
use super::payout::Share;
use super::{Bet, Card, Fixture, Leg, Market, Selection};
use crate::contest::SHARE;
use crate::game::KnightId;
use crate::sim::BlockResults;
use crate::sim::marks::Marks;

/// Some of a block's runs, with a bit for each.
type Runs = Vec<u64>;

pub(super) struct MarketColumns<'a> {
    card: &'a Card,
    results: &'a BlockResults,
    /// By fixture and number of places, as they are asked for.
    placed: BTreeMap<(usize, u16), Marks>,
}

/// The runs in which a bet fares alike.
pub(super) struct Case {
    /// By leg, and then by half of the stake. None is a void leg.
    pub shares: [[Option<Share>; 2]; Bet::MOST_LEGS],
    pub runs: Runs,
}

impl<'a> MarketColumns<'a> {
    pub fn new(card: &'a Card, results: &'a BlockResults) -> Self {
        Self { card, results, placed: BTreeMap::new() }
    }

    /// Shows each selection that has won in `market` to `add`, with its wins in parts of [`SHARE`].
    pub fn count(&mut self, fixture: usize, market: Market, mut add: impl FnMut(Selection, i128)) {
        let Fixture { event, ref entrants, terms, .. } = self.card.fixtures[fixture];
        if market != Market::Finalists {
            let Some(marks) = self.marks(fixture, market, terms.places) else { return };
            let totals = entrants.iter().map(|&knight| (Selection::Knight(knight), marks.total(knight)));
            return totals.filter(|&(_, total)| total > 0).for_each(|(knight, total)| add(knight, total));
        }
        let [first, second] =
            [0, 1].map(|position| self.results.finishers(event, position).unwrap_or_default());
        let (finals, knights) = (first.iter().zip(second), self.card.roster.knights().len());
        if knights * knights > self.results.runs {
            return finals.for_each(|(&one, &other)| add(Selection::pair(one, other), SHARE.into()));
        }
        let mut counts = vec![0_u32; knights * knights];
        finals.for_each(|(&one, &other)| counts[usize::from(one) * knights + usize::from(other)] += 1);
        for (pair, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let [one, other] = [pair / knights, pair % knights].map(|knight| knight as KnightId);
            add(Selection::pair(one, other), i128::from(SHARE) * i128::from(count));
        }
    }

    /// Sorts the runs by how `bet` fares. It must not wait for a match.
    pub fn cases(&mut self, bet: &Bet) -> Vec<Case> {
        let runs = self.results.runs;
        let all = (0..runs).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(runs)).collect();
        let mut cases = vec![Case { shares: [[Some(Share::LOST); 2]; _], runs: all }];
        for (nth, leg) in bet.legs.iter().enumerate() {
            let markets = leg.halves().0;
            for (half, market) in
                markets.into_iter().enumerate().take(1 + usize::from(markets[0] != markets[1]))
            {
                let (wins, mut split) = (self.wins(leg, market), Vec::new());
                for case in &mut cases {
                    // Once a leg has lost, the later ones are of no account.
                    let is_lost = case.shares[..nth].iter().any(|shares| shares[0] == Some(Share::LOST));
                    for (share, won) in wins.iter().filter(|_| !is_lost) {
                        let mut part = Case { shares: case.shares, runs: case.runs.clone() };
                        part.shares[nth][half] = *share;
                        part.runs.iter_mut().zip(won).for_each(|(own, won)| *own &= won);
                        case.runs.iter_mut().zip(won).for_each(|(own, won)| *own &= !won);
                        split.push(part);
                    }
                }
                cases.append(&mut split);
                cases.retain(|case| case.runs.iter().any(|&word| word != 0));
            }
        }
        cases
    }

    /// Each share that a leg has of `market`, with its runs. In all the others it loses.
    fn wins(&mut self, leg: &Leg, market: Market) -> Vec<(Option<Share>, Runs)> {
        let words = self.results.runs.div_ceil(64);
        match (leg.state, self.card.counted(leg.fixture, leg.selection)) {
            (LegState::Decided(share), _) => vec![(Some(share), vec![u64::MAX; words])],
            (LegState::Void | LegState::OnMatch(_), _) => vec![(None, vec![u64::MAX; words])],
            (LegState::OnFinish, Selection::Pair(one, other)) => {
                let Some(finalists) = self.marks(leg.fixture, Market::Place, 2) else { return Vec::new() };
                let both =
                    finalists.bits(one).iter().zip(finalists.bits(other)).map(|(one, other)| one & other);
                vec![(Some(Share::WON), both.collect())]
            }
            (LegState::OnFinish, Selection::Knight(knight)) => {
                let Some(marks) = self.marks(leg.fixture, market, leg.terms.places) else {
                    return Vec::new();
                };
                let mut wins = vec![(Some(Share::WON), marks.bits(knight).to_vec())];
                for heat in marks.dead_heats(knight) {
                    let share = Some(Share::placed(heat.places, 0, heat.among));
                    let at = wins.iter().position(|(own, _)| *own == share).unwrap_or_else(|| {
                        wins.push((share, vec![0; words]));
                        wins.len() - 1
                    });
                    wins[at].1[heat.run as usize / 64] |= 1 << (heat.run % 64);
                }
                wins
            }
            (LegState::OnFinish, _) => Vec::new(),
        }
    }

    /// The winners of a market on knights. The place market pays so many `places`.
    fn marks(&mut self, fixture: usize, market: Market, places: u16) -> Option<&Marks> {
        let (Fixture { event, entrants, .. }, knights) =
            (&self.card.fixtures[fixture], self.card.roster.knights().len());
        if market != Market::Place {
            return self.results.marks(*event, market.outcome()?);
        }
        let placed = || self.results.placed(*event, entrants, knights, places.into());
        Some(self.placed.entry((fixture, places)).or_insert_with(placed))
    }
}

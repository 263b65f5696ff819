//! The players' bets: what each would pay, what the bookmaker stands to lose, and the settling.

use super::payout::Share;
use super::{Card, Forecast, Market, Money, Price, Selection, Terms};
use crate::game::Event;

#[derive(Clone, Debug, PartialEq)]
pub struct Bet {
    pub who: String,
    /// Its place on the card.
    pub(super) fixture: usize,
    pub market: Market,
    pub selection: Selection,
    /// All that was handed over: each way, half of it is on the win and half on a place.
    pub stake: Money,
    /// The price taken, whatever the board says now.
    pub price: Price,
}

impl Bet {
    /// The markets and the terms of the stake's two halves. Any bet but each way has both on one market.
    fn halves(&self, terms: Terms) -> ([Market; 2], Terms) {
        match self.market {
            Market::EachWay => ([Market::Win, Market::Place], terms),
            market => ([market; 2], Terms::WIN_ONLY),
        }
    }

    /// What the player gets back, stake included, given his selection's `share` of each market.
    pub(super) fn returns(&self, terms: Terms, share: impl Fn(Market) -> Share) -> Money {
        let (markets, terms) = self.halves(terms);
        match markets.map(share) {
            [Share::LOST, Share::LOST] => Money(0),
            [win, place] => terms.returns(self.stake, self.price, win, place),
        }
    }
}

/// A bet, and how it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub bet: Bet,
    pub event: Event,
    /// What comes back if it wins, stake included.
    pub pays: Money,
    /// The same for an each-way bet that is only placed.
    pub pays_placed: Option<Money>,
    /// The true chance of the selection; each way, of the win.
    pub probability: f64,
    /// What a stake of 1 gains on average.
    pub edge: f64,
    /// What came back, once the results so far have decided it.
    pub returned: Option<Money>,
    /// Its melee is over, but the results do not say who was placed.
    pub lacks_places: bool,
}

impl Entry {
    /// The player's gain, once it is settled.
    pub fn profit(&self) -> Option<Money> {
        self.returned.map(|returned| returned - self.bet.stake)
    }
}

/// All the bets, against the bookmaker's purse.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledger {
    pub entries: Vec<Entry>,
    /// What he had before he took a bet.
    pub bank: Money,
    /// The chance of each profit for him, the worst first.
    profits: Vec<(Money, f64)>,
}

/// One player's bets together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account<'a> {
    pub who: &'a str,
    pub staked: Money,
    /// What his settled bets brought back, and gained.
    pub returned: Money,
    pub profit: Money,
}

impl Ledger {
    /// `forecast` is the true one, made with these `bets`.
    pub fn new(card: &Card, bets: Vec<Bet>, forecast: &Forecast, bank: Money) -> Self {
        let entry = |(bet, &[least, most]): (Bet, &[Money; 2])| {
            let fixture = &card.fixtures[bet.fixture];
            let (markets, terms) = bet.halves(fixture.terms);
            let [probability, placed] =
                markets.map(|market| forecast.chance(fixture.event, market, bet.selection));
            let is_decided = !fixture.is_open(bet.market, bet.selection);
            let lacks_places = fixture.lacks_places(bet.market, bet.selection);
            let only_placed = || bet.returns(terms, |market| Share::of(market == Market::Place));
            Entry {
                event: fixture.event,
                pays: bet.returns(terms, |_| Share::WON),
                pays_placed: (bet.market == Market::EachWay).then(only_placed),
                probability,
                edge: terms.worth(bet.price, probability, placed) - 1.0,
                returned: (least == most && is_decided && !lacks_places).then_some(least),
                lacks_places,
                bet,
            }
        };
        let entries = bets.into_iter().zip(&forecast.returns).map(entry).collect();
        Self { entries, bank, profits: forecast.profits.clone() }
    }

    pub fn staked(&self) -> Money {
        self.entries.iter().map(|entry| entry.bet.stake).sum()
    }

    /// The bookmaker's profit, once every bet is settled.
    pub fn settled(&self) -> Option<Money> {
        self.entries.iter().map(Entry::profit).sum::<Option<Money>>().map(|players| -players)
    }

    /// In the order in which the players first bet.
    pub fn accounts(&self) -> Vec<Account<'_>> {
        let mut accounts: Vec<Account> = Vec::new();
        for entry in &self.entries {
            let who = entry.bet.who.as_str();
            let place = accounts.iter().position(|account| account.who == who).unwrap_or_else(|| {
                accounts.push(Account { who, staked: Money(0), returned: Money(0), profit: Money(0) });
                accounts.len() - 1
            });
            let account = &mut accounts[place];
            account.staked = account.staked + entry.bet.stake;
            account.returned = account.returned + entry.returned.unwrap_or_default();
            account.profit = account.profit + entry.profit().unwrap_or_default();
        }
        accounts
    }

    /// The bookmaker's mean profit, to the nearest copper.
    pub fn expected(&self) -> Money {
        Money(
            self.profits.iter().map(|&(profit, chance)| profit.0 as f64 * chance).sum::<f64>().round() as i64
        )
    }

    /// The least profit that he falls short of, or just makes, with this `chance`: 0 is his worst and 1 his best.
    pub fn quantile(&self, chance: f64) -> Money {
        let mut below = 0.0;
        let reached = self.profits.iter().find(|(_, own)| {
            below += own;
            chance < 1.0 && below >= chance
        });
        reached.or(self.profits.last()).map_or(Money(0), |&(profit, _)| profit)
    }

    pub fn chance_of_loss(&self) -> f64 {
        self.chance_below(Money(0))
    }

    /// The chance that his bank and the stakes together cannot pay the winners.
    pub fn chance_of_going_broke(&self) -> f64 {
        self.chance_below(-self.bank)
    }

    fn chance_below(&self, mark: Money) -> f64 {
        let (below, rest) = self.profits.split_at(self.profits.partition_point(|&(profit, _)| profit < mark));
        if rest.is_empty() { 1.0 } else { below.iter().fold(0.0, |sum, (_, chance)| sum + chance) }
    }
}

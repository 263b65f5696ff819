//! The players' bets: what each would pay, what the bookmaker stands to lose, and the settling.

use super::bet::LegState;
use super::forecast::Returns;
use super::payout::Share;
use super::{Bet, Card, Forecast, Leg, Market, Money};

/// A bet, and how it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub bet: Bet,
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
    /// The stake comes back, because of a non-runner or a match that was never played.
    pub refunded: bool,
    /// Its melee is over, but the results do not say who was placed.
    pub lacks_places: bool,
}

impl Entry {
    fn new(card: &Card, bet: Bet, returns: &Returns, forecast: &Forecast) -> Self {
        let chance =
            |leg: &Leg, market| forecast.chance(leg.event, market, card.counted(leg.fixture, leg.selection));
        let lacks_places = |leg: &Leg| {
            card.fixtures[leg.fixture].on_terms(leg.terms).lacks_places(leg.market, leg.selection)
        };
        let lacks_places = bet.legs.iter().any(|leg| leg.state == LegState::OnFinish && lacks_places(leg));
        let is_lost = |leg: &Leg| match leg.state {
            LegState::OnFinish => !card.is_open(leg) && chance(leg, leg.market) == 0.0,
            state => state == LegState::Decided(Share::LOST),
        };
        let is_decided = bet.legs.iter().all(|leg| !card.is_open(leg))
            || (bet.legs.len() > 1 && bet.legs.iter().any(is_lost));
        let returned =
            (returns.least == returns.most && is_decided && !lacks_places).then_some(returns.least);
        let edge = match &bet.legs[..] {
            // The chances give an edge that no rounding to the copper has touched.
            [leg]
                if leg.state == LegState::OnFinish
                    && leg.terms.places == card.fixtures[leg.fixture].terms.places =>
            {
                let (markets, terms) = leg.halves();
                terms.worth(bet.price, chance(leg, markets[0]), chance(leg, markets[1])) - 1.0
            }
            _ => returns.mean / bet.stake.0 as f64 - 1.0,
        };
        let only_placed = || bet.returns(|_, market| Some(Share::of(market == Market::Place)));
        Self {
            pays: bet.pays(),
            pays_placed: (bet.legs[0].market == Market::EachWay).then(only_placed),
            probability: returns.chance,
            edge,
            refunded: returned == Some(bet.stake) && bet.legs.iter().any(|leg| leg.state == LegState::Void),
            returned,
            lacks_places,
            bet,
        }
    }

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
    pub const USUAL_BANK: Money = Money(10_000);

    /// `forecast` is the true one, made with these `bets`.
    pub fn new(card: &Card, bets: Vec<Bet>, forecast: &Forecast, bank: Money) -> Self {
        let entry = |(bet, returns): (Bet, &Returns)| Entry::new(card, bet, returns, forecast);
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

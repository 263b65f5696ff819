//! The bets and each player's account. They are made from what the players may see.

use indexmap::IndexMap;
use serde::Serialize;

use crate::analysis::book::{Bet, Money};
use crate::evening::PublicBet;
use crate::output::label;

#[derive(Serialize)]
pub struct BetRow {
    who: String,
    selection: String,
    /// `Joust: win`.
    market: String,
    price: String,
    stake: String,
    pays: String,
    result: String,
    tone: &'static str,
}

#[derive(Serialize)]
pub struct Account {
    who: String,
    staked: String,
    returned: String,
    profit: String,
    tone: &'static str,
}

/// The latest first.
pub fn rows(bets: &[PublicBet]) -> Vec<BetRow> {
    let row = |bet: &PublicBet| {
        let profit = bet.returned.map(|returned| returned - bet.stake);
        let leg = |(event, market): (&str, &str)| {
            let event = if event == "all" { "tournament" } else { event };
            label::capital(&format!("{event}: {market}").replace('_', " "))
        };
        let legs: Vec<String> =
            bet.event.split(Bet::JOINT).zip(bet.market.split(Bet::JOINT)).map(leg).collect();
        BetRow {
            who: bet.who.clone(),
            selection: bet.selection.clone(),
            market: legs.join(Bet::JOINT),
            price: bet.price.to_string(),
            stake: bet.stake.to_string(),
            pays: bet.pays.to_string(),
            result: profit.map_or_else(|| "open".to_owned(), signed),
            tone: profit.map_or("note", tone),
        }
    };
    bets.iter().rev().map(row).collect()
}

/// Each player's decided bets together, and then the bookmaker's side of them.
pub fn accounts(bets: &[PublicBet]) -> Vec<Account> {
    let mut sums: IndexMap<&str, [Money; 2]> = IndexMap::new();
    for (bet, back) in bets.iter().filter_map(|bet| Some((bet, bet.returned?))) {
        let [staked, returned] = sums.entry(&bet.who).or_default();
        (*staked, *returned) = (*staked + bet.stake, *returned + back);
    }
    let account = |who: &str, sums: [String; 2], profit: Money| {
        let [staked, returned] = sums;
        Account { who: who.to_owned(), staked, returned, profit: signed(profit), tone: tone(profit) }
    };
    let takings: Money = sums.values().map(|&[staked, returned]| staked - returned).sum();
    let bookmaker = (!sums.is_empty()).then(|| account("The bookmaker", Default::default(), takings));
    let players =
        sums.iter().map(|(who, sums)| account(who, sums.map(|sum| sum.to_string()), sums[1] - sums[0]));
    players.chain(bookmaker).collect()
}

pub fn signed(sum: Money) -> String {
    sum.signed().replace('-', "−")
}

fn tone(profit: Money) -> &'static str {
    ["loss", "", "gain"][(profit.0.signum() + 1) as usize]
}

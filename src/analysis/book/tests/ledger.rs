//! Ledgers on made-up forecasts.

use crate::analysis::book::forecast::Returns;
use crate::analysis::book::ledger::Account;
use crate::analysis::book::{
    Bet, Card, Fixture, Forecast, Ledger, Market, Money, NonRunner, Selection, Terms,
};
use crate::game::Event;
use crate::sim::arbitrary::roster;
use crate::sim::table::ScenarioKind;

/// A knockout of four, which pays half the odds for a place.
fn card(finished: bool) -> Card {
    let mut fixture = Fixture::new(Event::Sword, &[Market::Win], Terms::for_knockout(4), vec![0, 1, 2, 3]);
    fixture.finished = finished;
    Card {
        contests: Vec::new(),
        game: None,
        scenario: ScenarioKind::Tournament,
        roster: roster(&[""; 4]),
        fixtures: vec![fixture],
        history: Default::default(),
    }
}

/// On the first knight, at 4/1.
fn bet(who: &str, market: Market, coppers: i64) -> Bet {
    let (selection, price) = (Selection::Knight(0), "4/1".parse().unwrap());
    Bet {
        who: who.into(),
        legs: vec![card(false).leg(0, market, selection, None, NonRunner::Lose)],
        stake: Money(coppers),
        price,
    }
}

/// Each bet with the least and the most that it brought back. The knight wins 1 in 4, and is placed 1 in 2.
fn ledger(finished: bool, bets: &[(Bet, [i64; 2])]) -> Ledger {
    let markets = [(Market::Win, 0.25), (Market::Place, 0.5)]
        .map(|(market, chance)| ((Event::Sword, market), [(Selection::Knight(0), chance)].into()));
    let returns =
        |[least, most]: [i64; 2]| Returns { least: Money(least), most: Money(most), mean: 0.0, chance: 0.25 };
    let (bets, returns) = bets.iter().map(|(bet, own)| (bet.clone(), returns(*own))).unzip();
    let forecast = Forecast { markets: markets.into(), returns, ..Forecast::default() };
    Ledger::new(&card(finished), bets, &forecast, Money(0))
}

fn prospects(profits: &[(i64, f64)], bank: i64) -> Ledger {
    let profits = profits.iter().map(|&(profit, chance)| (Money(profit), chance)).collect();
    Ledger::new(&card(false), Vec::new(), &Forecast { profits, ..Forecast::default() }, Money(bank))
}

#[test]
fn an_entry_has_what_the_bet_pays_and_its_edge() {
    let entry = |market| {
        let entry = ledger(false, &[(bet("Ann", market, 100), [0, 500])]).entries.remove(0);
        (entry.pays, entry.pays_placed, entry.probability, entry.edge)
    };
    assert_eq!(entry(Market::Win), (Money(500), None, 0.25, 0.25 * 5.0 - 1.0));
    // 50 at 4/1, and 50 at 2/1.
    let edge = (0.25 * 5.0 + 0.5 * 3.0) / 2.0 - 1.0;
    assert_eq!(entry(Market::EachWay), (Money(250 + 150), Some(Money(150)), 0.25, edge));
}

#[test]
fn a_bet_is_settled_once_it_is_decided_and_every_run_pays_it_alike() {
    let settled = |finished, returns| ledger(finished, &[(bet("Ann", Market::Win, 100), returns)]).settled();
    assert_eq!(settled(true, [500, 500]), Some(Money(-400)));
    assert_eq!([settled(true, [0, 500]), settled(false, [0, 0])], [None, None]);
}

#[test]
fn each_player_has_one_account_in_which_only_settled_bets_have_come_back() {
    let bets = [("Ned", 100, [500, 500]), ("Ann", 30, [0, 0]), ("Ned", 20, [0, 100]), ("Ned", 7, [0, 0])];
    let ledger = ledger(true, &bets.map(|(who, stake, returns)| (bet(who, Market::Win, stake), returns)));
    let account = |who, sums: [i64; 3]| {
        let [staked, returned, profit] = sums.map(Money);
        Account { who, staked, returned, profit }
    };
    assert_eq!(ledger.accounts(), [account("Ned", [127, 500, 400 - 7]), account("Ann", [30, 0, -30])]);
    assert_eq!((ledger.staked(), ledger.settled()), (Money(157), None));
}

const PROFITS: [(i64, f64); 4] = [(-80, 0.125), (-40, 0.25), (0, 0.125), (100, 0.5)];

#[test]
fn the_bookmakers_prospects_are_the_mean_and_the_quantiles_of_his_profit() {
    let ledger = prospects(&PROFITS, 0);
    assert_eq!(ledger.expected(), Money(-10 - 10 + 50));
    let quantiles = [0.0, 0.125, 0.25, 0.5, 0.75, 1.0].map(|chance| ledger.quantile(chance).0);
    assert_eq!(quantiles, [-80, -80, -40, 0, 100, 100]);
    // His best is his best, though rounding has made the chances before it add up to 1.
    assert_eq!(prospects(&[(0, 1.0), (100, 1e-20)], 0).quantile(1.0), Money(100));
}

#[test]
fn breaking_even_is_no_loss_and_an_empty_purse_is_not_broke() {
    assert_eq!(prospects(&PROFITS, 0).chance_of_loss(), 0.375);
    assert_eq!(
        [39, 40, 80].map(|bank| prospects(&PROFITS, bank).chance_of_going_broke()),
        [0.375, 0.125, 0.0]
    );
}

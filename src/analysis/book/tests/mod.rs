//! Whole books, on small random fields of both games.

mod estimates;
mod ledger;
mod markets;

use proptest::prelude::*;

use super::finish::Finish;
use super::payout::Share;
use super::*;
use crate::game::{Event, Game};
use crate::knight::{Knight, Roster};
use crate::rules::Rules;
use crate::sim::{Options, Record, Scenario, Simulator, arbitrary};
use crate::words::Worded;

/// A field with a knight of each strength, from 1 to 12.
fn book(game: Game, strengths: &[u8]) -> Book {
    let knight = |(number, strength): (usize, &u8)| {
        let fields =
            if game == Game::Planchet { format!("level={strength},ac=3") } else { format!("fc={strength}") };
        Knight::parse(&fields, &format!("K{number}")).unwrap()
    };
    let roster = Roster::new(strengths.iter().enumerate().map(knight).collect()).unwrap();
    Book::open(&Scenario::tournament(roster, Rules::standard(game), None)).unwrap()
}

fn board(book: &Book, overround: f64, method: Method, options: &Options) -> Option<Board> {
    let bookmaker = Bookmaker { margin: Margin { overround, method }, ..Bookmaker::default() };
    bookmaker.chalk_up(&book.card, &[], &book.forecast(&[], options).unwrap(), None).ok()
}

/// A bet on every offer. The stake is a multiple of most prices' and dead heats' divisors.
fn bet_on_everything(board: &Board) -> Vec<Bet> {
    let mut bets = Vec::new();
    for listing in &board.listings {
        let fixture = board.card.fixtures.iter().position(|fixture| fixture.event == listing.event).unwrap();
        bets.extend(listing.offers.iter().enumerate().map(|(number, offer)| Bet {
            who: format!("Player {}", number % 3),
            legs: vec![board.card.leg(fixture, listing.market, offer.selection, None, NonRunner::Lose)],
            stake: Money(72_072_000),
            price: offer.chalked,
        }));
    }
    bets
}

#[test]
fn knights_level_on_honour_dead_heat_for_the_places() {
    let book = book(Game::Vionhous, &[1; 8]);
    let mut record = Record::default();
    record.days.insert(Default::default()).honour = vec![5, 9, 5, 7, 0, 5, -1, 4];
    let mut winners = Vec::new();
    record.winners(&book.card.fixtures[3], Market::Place, &mut winners);
    let third = Share::placed(1, 0, 3);
    let expected = [(1, Share::WON), (3, Share::WON), (0, third), (2, third), (5, third)];
    assert_eq!(winners, expected.map(|(knight, share)| (Selection::Knight(knight), share)));
}

#[test]
fn the_last_two_to_leave_the_melee_are_placed() {
    let book = book(Game::Planchet, &[1; 8]);
    let mut record = Record::default();
    record.melee.men.resize(8, Default::default());
    (record.melee.winner, record.melee.put_out) = (Some(4), vec![0, 7, 6, 5, 3, 1, 2]);
    let mut winners = Vec::new();
    record.winners(&book.card.fixtures[2], Market::Place, &mut winners);
    assert_eq!(winners, [4, 2, 1].map(|knight| (Selection::Knight(knight), Share::WON)));
}

#[test]
fn finalists_are_named_in_either_order_with_any_joint() {
    let card = book(Game::Planchet, &[1; 4]).card;
    for text in ["K1 & K3", "k3 and k1", "K1 v K3", "K3/K1", "K1, K3"] {
        assert_eq!(card.selection(Market::Finalists, text), Ok(Selection::Pair(1, 3)), "{text}");
    }
    assert!(card.selection(Market::Finalists, "K1 & K1").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn prices_keep_their_order_and_only_flagged_bets_beat_an_honest_bookmaker(
        game in prop::sample::select(Game::ALL),
        strengths in prop::collection::vec(1..=6_u8, 2..10),
        overround in prop_oneof![Just(0.0), 0.0..0.3],
        method in prop::sample::select(Method::ALL),
    ) {
        let (book, options) = (book(game, &strengths), Options::default().with_runs(300));
        let Some(board) = board(&book, overround, method, &options) else { return Err(TestCaseError::reject("unpriced")) };
        for listing in &board.listings {
            for pair in listing.offers.windows(2) {
                prop_assert!(pair[0].probability >= pair[1].probability);
                prop_assert!(pair[0].price <= pair[1].price && pair[0].chalked.decimal() <= pair[1].chalked.decimal());
            }
            for offer in &listing.offers {
                prop_assert!(1.0 < offer.chalked.decimal() && offer.chalked.decimal() <= offer.price && offer.price <= 1001.0);
                prop_assert!(!offer.is_flagged() || listing.market == Market::EachWay);
                prop_assert_eq!(offer.offered, !offer.is_flagged());
            }
        }
        // The edges come from chances. Paying each bet out on the same runs is a second way to them.
        let offers = board.listings.iter().flat_map(|listing| &listing.offers);
        let bets = bet_on_everything(&board).into_iter().zip(offers);
        for (bet, offer) in bets.filter(|(bet, _)| bet.legs[0].market == Market::EachWay).step_by(3) {
            let (stake, bets) = (bet.stake.0 as f64, vec![bet]);
            let forecast = book.forecast(&bets, &options).unwrap();
            let gain = -Ledger::new(&book.card, bets, &forecast, Money(0)).expected().0 as f64 / stake;
            prop_assert!((gain - offer.edge).abs() < 1e-6);
            prop_assert!(gain < 1e-6 || offer.is_flagged());
        }
    }

    #[test]
    fn settled_money_adds_up_to_zero(
        game in prop::sample::select(Game::ALL),
        strengths in prop::collection::vec(1..=6_u8, 3..10),
        seed: u64,
    ) {
        let (mut book, options) = (book(game, &strengths), Options { seed, ..Options::default() });
        let mut bets = bet_on_everything(&board(&book, 0.1, Method::Power, &options.with_runs(200)).unwrap());
        (1..).zip(&mut bets).for_each(|(coppers, bet)| bet.stake = Money(7 * coppers));
        // One run stands for the evening as it went.
        book.card.fixtures.iter_mut().for_each(|fixture| fixture.finished = true);
        let forecast = book.forecast(&bets, &options.with_runs(1)).unwrap();
        let ledger = Ledger::new(&book.card, bets, &forecast, Money(0));
        let players: Money = ledger.accounts().iter().map(|account| account.returned - account.staked).sum();
        prop_assert_eq!(players + forecast.profits[0].0, Money(0));
        prop_assert_eq!(ledger.settled(), Some(-players));
    }

    #[test]
    fn every_market_has_its_number_of_winners(
        game in prop::sample::select(Game::ALL),
        strengths in prop::collection::vec(1..=6_u8, 2..10),
    ) {
        let book = book(game, &strengths);
        let forecast = book.forecast(&[], &Options::default().with_runs(100)).unwrap();
        for (fixture, market) in book.card.fixtures.iter().flat_map(|fixture| fixture.markets.iter().map(move |&market| (fixture, market))) {
            let places = if strengths.len() >= 8 && matches!(fixture.event, Event::Melee | Event::All) { 3.0 } else { 2.0 };
            let winners = match market {
                Market::Win | Market::Finalists => 1.0,
                Market::Final => 2.0,
                Market::Place => places,
                _ => continue,
            };
            let total: f64 = forecast.chances(fixture.event, market).map(|(_, chance)| chance).sum();
            prop_assert!((total - winners).abs() < 1e-9, "{} {market}: {total}", fixture.event);
        }
    }
}

#[test]
fn a_block_of_runs_is_counted_as_its_runs_are_one_by_one() {
    for (game, seed) in
        [Game::Planchet, Game::Vionhous].into_iter().flat_map(|game| (0..8).map(move |seed| (game, seed)))
    {
        let scenario = arbitrary::tournament(game, 3 + 2 * seed as usize, seed);
        let (book, options) = (Book::open(&scenario).unwrap(), Options::default().with_runs(300));
        let Some(board) = board(&book, 0.1, Method::Proportional, &options) else { continue };
        let mut bets = bet_on_everything(&board);
        let plain = Vec::from_iter(
            bets.iter().filter(|bet| bet.legs[0].market != Market::EachWay).step_by(5).cloned(),
        );
        bets.extend(
            plain
                .chunks(3)
                .map(|three| Bet { legs: three.iter().map(|bet| bet.legs[0]).collect(), ..three[0].clone() }),
        );
        for (nth, leg) in bets.iter_mut().flat_map(|bet| &mut bet.legs).enumerate() {
            match nth % 17 {
                0 => leg.state = bet::LegState::Void,
                1 => leg.state = bet::LegState::Decided(Share::WON),
                2..6 if book.card.fixtures[leg.fixture].ranks_everyone() => leg.terms.places = 2,
                _ => {}
            }
        }
        let (simulator, blank) =
            (Simulator::new(&scenario).unwrap(), forecast::Tally::new(&book.card, &bets));
        let by_run = simulator.fold(&options, &blank, |tally, record| tally.add(record, None, 1)).unwrap().0;
        assert_eq!(
            book.forecast(&bets, &options).unwrap(),
            Forecast { runs: Some(300), ..by_run.forecast() },
            "{game} {seed}"
        );
    }
}

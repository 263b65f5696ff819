//! The bookmaker: markets, prices and bets.
//!
//! A [`Book`] lists what may be bet on in its [`Card`], and counts a [`Forecast`] from whole matches or tournaments.
//! A [`Bookmaker`] turns that into a [`Board`], and a [`Ledger`] holds the players' bets against it.

mod belief;
mod bet;
mod bets_file;
mod board;
mod card;
mod columns;
mod each_way;
mod estimates;
mod finish;
mod fixture;
mod forecast;
mod ledger;
mod margin;
mod market;
mod match_log;
mod money;
mod open;
mod payout;
mod price;
#[cfg(test)]
mod tests;

pub use belief::as_believed;
pub use bet::{Bet, Leg, NonRunner};
pub use bets_file::{BETS, parse_bets, read_bets};
pub use board::{Board, Bookmaker, Listing, Offer};
pub use card::Card;
pub use each_way::EachWay;
pub use estimates::Estimates;
pub use fixture::Fixture;
pub use forecast::Forecast;
pub use ledger::{Entry, Ledger};
pub use margin::{Margin, Method};
pub use market::{Market, Selection};
pub use money::{Coin, Money};
pub use open::Book;
pub use payout::Terms;
pub use price::Price;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

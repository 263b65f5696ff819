//! The bookmaker: markets, prices and bets.

mod margin;
mod money;
mod payout;
mod price;

pub use margin::{Margin, Method};
pub use money::Money;
pub use price::Price;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

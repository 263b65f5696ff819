//! What a stake brings back: dead heats and each-way terms.

use std::fmt;

use super::{Money, Price};
use crate::contest::SHARE;

/// The part of a stake that wins. A dead heat divides the stake, and the rest of it is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    places: u16,
    among: u16,
}

impl Share {
    pub const LOST: Self = Self { places: 0, among: 1 };
    pub const WON: Self = Self { places: 1, among: 1 };

    pub fn of(won: bool) -> Self {
        if won { Self::WON } else { Self::LOST }
    }

    /// His share of the first `places`, with `ahead` before him and `level` on his mark, himself included.
    pub fn placed(places: u16, ahead: u16, level: u16) -> Self {
        match places.saturating_sub(ahead) {
            0 => Self::LOST,
            left if left >= level => Self::WON,
            left => Self { places: left, among: level },
        }
    }

    /// The share that a record's measure stands for: none, or one among so many.
    pub fn measured(parts: i64) -> Self {
        if parts == 0 { Self::LOST } else { Self { places: 1, among: (SHARE / parts) as u16 } }
    }

    /// What `stake` brings back at `price` when it must win all these `shares`. Each dead heat divides it again.
    pub fn accumulated(shares: &[Self], stake: Money, price: Price) -> Money {
        let (mut won, mut whole) =
            (stake.0 as u128 * u128::from(price.won + price.staked), u128::from(price.staked));
        for share in shares {
            (won, whole) = (won * u128::from(share.places), whole.saturating_mul(share.among.into()));
        }
        Money((won / whole) as i64)
    }

    /// In parts of [`SHARE`].
    pub fn parts(self) -> i64 {
        SHARE * i64::from(self.places) / i64::from(self.among)
    }
}

/// What the place half of an each-way bet is paid for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub places: u16,
    /// The place half is paid at one part in this many of the odds.
    pub(super) part: u64,
}

impl Terms {
    /// Both halves of the stake ride on the win.
    pub const WIN_ONLY: Self = Self { places: 1, part: 1 };

    pub fn for_field(runners: usize) -> Self {
        match runners {
            ..=4 => Self::WIN_ONLY,
            5..=7 => Self { places: 2, part: 4 },
            8.. => Self { places: 3, part: 5 },
        }
    }

    pub fn for_knockout(runners: usize) -> Self {
        if runners > 2 { Self { places: 2, part: 2 } } else { Self::WIN_ONLY }
    }

    /// The price of the place half of an each-way bet at `price`: a quarter of 10/1 is 5/2.
    pub fn place_price(self, price: Price) -> Price {
        Price { won: price.won, staked: price.staked * self.part }.as_called()
    }

    /// What a stake of 1 brings back on average, given the mean shares of the win and of a place.
    pub fn worth(self, price: Price, win: f64, place: f64) -> f64 {
        f64::midpoint(win * price.decimal(), place * self.place_price(price).decimal())
    }

    /// What `stake` brings back, half of it on the win and half on a place. Less than a copper is not paid.
    pub fn returns(self, stake: Money, price: Price, win: Share, place: Share) -> Money {
        // Each half's return for a stake of 1, over the one denominator.
        let half = |share: Share, other: Share, won: u128| {
            let staked = u128::from(price.staked * self.part);
            u128::from(share.places) * u128::from(other.among) * (won + staked)
        };
        let won = u128::from(price.won);
        let halves = half(win, place, won * u128::from(self.part)) + half(place, win, won);
        let whole =
            2 * u128::from(price.staked * self.part) * u128::from(win.among) * u128::from(place.among);
        Money((stake.0 as u128 * halves / whole) as i64)
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WIN_ONLY => write!(f, "win only"),
            Self { places, part } => write!(f, "1/{part} the odds, {places} places"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn returns(terms: Terms, coppers: i64, price: &str, win: Share, place: Share) -> i64 {
        terms.returns(Money(coppers), price.parse().unwrap(), win, place).0
    }

    #[test]
    fn terms_follow_the_field() {
        let told = [4, 5, 7, 8].map(|runners| Terms::for_field(runners).to_string());
        let (quarter, fifth) = ("1/4 the odds, 2 places", "1/5 the odds, 3 places");
        assert_eq!(told, ["win only", quarter, quarter, fifth]);
        assert_eq!(Terms::for_knockout(16).to_string(), "1/2 the odds, 2 places");
        assert_eq!(Terms::for_knockout(2), Terms::WIN_ONLY);
    }

    #[test]
    fn a_win_pays_the_odds_and_the_stake_down_to_the_copper() {
        assert_eq!(returns(Terms::WIN_ONLY, 400, "6/4", Share::WON, Share::WON), 1000);
        assert_eq!(returns(Terms::WIN_ONLY, 100, "100/30", Share::WON, Share::WON), 433);
        assert_eq!(returns(Terms::WIN_ONLY, 100, "6/4", Share::LOST, Share::LOST), 0);
    }

    #[test]
    fn each_way_is_two_bets_of_half_the_stake() {
        // 5 gp at 10/1 brings 55 gp, and 5 gp at 2/1 brings 15 gp.
        let terms = Terms::for_field(8);
        assert_eq!(returns(terms, 1000, "10/1", Share::WON, Share::WON), 7000);
        assert_eq!(returns(terms, 1000, "10/1", Share::LOST, Share::WON), 1500);
        assert_eq!(terms.worth("10/1".parse().unwrap(), 0.125, 0.5), (11.0 / 8.0 + 1.5) / 2.0);
    }

    #[test]
    fn a_dead_heat_divides_the_stake() {
        let (halved, third) = (Share::placed(1, 0, 2), Share::placed(3, 2, 3));
        assert_eq!(returns(Terms::WIN_ONLY, 1000, "4/1", halved, halved), 2500);
        assert_eq!(returns(Terms::for_field(8), 1200, "10/1", Share::LOST, third), 600);
        assert_eq!(Share::placed(3, 1, 2), Share::WON);
        assert_eq!(Share::placed(3, 3, 2), Share::LOST);
    }

    #[test]
    fn the_largest_bet_is_paid_exactly() {
        let share = Share::placed(1, 0, 4096);
        let price = "1000000000000000000/1000000000000";
        let paid = returns(Terms::WIN_ONLY, 100_000_000, price, share, share);
        assert_eq!(paid, 100_000_000 * 1_000_001 / 4096);
    }

    #[test]
    fn a_share_is_measured_in_parts_of_a_whole_win() {
        assert_eq!(Share::placed(3, 1, 5).parts(), SHARE / 5 * 2);
        assert_eq!(
            [0, SHARE / 3, SHARE].map(Share::measured),
            [Share::LOST, Share::placed(1, 0, 3), Share::WON]
        );
    }
}

//! Coins, counted exactly.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use crate::sheet::number::{self, exactly};
use crate::words::{fold, thousands, worded};
use crate::{Error, Result};

worded! {
    /// As in AD&D: 1 gp = 2 ep = 10 sp = 100 cp, and 1 pp = 5 gp.
    pub enum Coin {
        Gold = "gp",
        Silver = "sp",
        Copper = "cp",
        Platinum = "pp",
        Electrum = "ep",
    }
}

impl Coin {
    const fn coppers(self) -> u64 {
        match self {
            Self::Gold => 100,
            Self::Silver => 10,
            Self::Copper => 1,
            Self::Platinum => 500,
            Self::Electrum => 50,
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        match fold(word).trim_end_matches('s').trim_end_matches("piece") {
            "gp" | "g" | "gold" => Some(Self::Gold),
            "sp" | "silver" => Some(Self::Silver),
            "cp" | "c" | "copper" => Some(Self::Copper),
            "pp" | "platinum" | "plat" => Some(Self::Platinum),
            "ep" | "electrum" => Some(Self::Electrum),
            _ => word.trim().eq_ignore_ascii_case("s").then_some(Self::Silver),
        }
    }
}

/// A sum in copper pieces, the smallest coin. A loss is below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(pub i64);

impl Money {
    /// The most that may be typed. With the limits on prices and bets, no total can overflow.
    const MOST: u64 = 1_000_000 * Coin::Gold.coppers();

    /// Reads `5 gp`, `2.5gp` or `2 gp 5 sp`. A bare number counts `bare` coins.
    pub fn read(typed: &str, bare: Coin) -> Result<Self> {
        let typed = typed.trim();
        let refuse = |why: &str| Error::input(format!("`{typed}` {why}"));
        let not_money = || refuse("is not a sum of money; write it as 5 gp, 30 sp or 2 gp 5 sp");
        let (mut rest, mut coppers) = (typed, 0_u128);
        loop {
            let (digits, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (word, after) =
                after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
            if let Some([whole, thousandths]) = number::three_places(digits, '.') {
                return Err(refuse(&format!(
                    "has a point that may mark thousands or a fraction; write {whole}{thousandths}, or use smaller coins"
                )));
            }
            let (count, scale) = exactly(&number::ungrouped(digits)).ok_or_else(not_money)?;
            let coin = match word {
                "" if rest == typed => bare,
                "" => return Err(refuse("names no coin; add gp or sp")),
                // `5 gp - 3 sp` may be a difference, and `5 gp/3 sp` two stakes.
                _ if !after.is_empty() && word.contains(['-', '/']) => return Err(not_money()),
                _ => Coin::named(word).ok_or_else(not_money)?,
            };
            let scaled = u128::from(count) * u128::from(coin.coppers());
            if !scaled.is_multiple_of(scale.into()) {
                return Err(refuse("splits a copper piece; 1 gp is 10 sp or 100 cp"));
            }
            coppers += scaled / u128::from(scale);
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
        if coppers > u128::from(Self::MOST) {
            return Err(refuse(&format!("is too much; the most is {}", Self(Self::MOST as i64))));
        }
        Ok(Self(coppers as i64))
    }

    pub fn gold(self) -> f64 {
        self.0 as f64 / Coin::Gold.coppers() as f64
    }

    /// With a `+` before a gain.
    pub fn signed(self) -> String {
        format!("{}{self}", if self.0 > 0 { "+" } else { "" })
    }
}

impl FromStr for Money {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::read(typed, Coin::Gold)
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut left = self.0.unsigned_abs();
        let mut heaps = Vec::new();
        for coin in [Coin::Gold, Coin::Silver, Coin::Copper] {
            if left >= coin.coppers() {
                heaps.push(format!("{} {coin}", thousands(left / coin.coppers())));
                left %= coin.coppers();
            }
        }
        let sign = if self.0 < 0 { "-" } else { "" };
        f.pad(&if heaps.is_empty() { "0 gp".to_owned() } else { format!("{sign}{}", heaps.join(" ")) })
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self(0), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_read_as_people_write_them() {
        for text in [
            "2.5gp",
            "2,5 GP",
            "25 sp",
            "2 gp 5 sp",
            "2 gold, 5 silver pieces",
            "2g5s",
            "0.5 pp",
            "5 electrum",
            "250cp",
        ] {
            assert_eq!(Money::read(text, Coin::Gold), Ok(Money(250)), "{text}");
        }
        for text in ["1,000 sp", "1.000,0 sp", "1 000 sp", "1,000.0 sp", "1000"] {
            assert_eq!(Money::read(text, Coin::Silver), Ok(Money(10_000)), "{text}");
        }
    }

    #[test]
    fn what_is_no_sum_is_refused() {
        for text in [
            "",
            "gp",
            "-5 gp",
            "5 groats",
            "0.005 gp",
            "2 gp 5",
            "5 gp - 3 sp",
            "5 gp/3 sp",
            "1e9 gp",
            "2.125 gp",
            "1.000 sp",
            "12 34 gp",
            "1,2,3",
            "1234,567 gp",
            "1000001 gp",
        ] {
            assert!(Money::read(text, Coin::Gold).is_err(), "{text}");
        }
    }

    #[test]
    fn sums_are_told_in_the_fewest_coins() {
        let told = [0, 7, 250, 123_405, -1030].map(|coppers| Money(coppers).signed());
        assert_eq!(told, ["0 gp", "+7 cp", "+2 gp 5 sp", "+1,234 gp 5 cp", "-10 gp 3 sp"]);
    }

    #[test]
    fn a_bare_number_is_gold_but_only_on_its_own_and_a_million_is_the_most() {
        assert_eq!("1,000,000".parse(), Ok(Money(100_000_000)));
        assert!("2 gp 5".parse::<Money>().unwrap_err().to_string().contains("names no coin"));
    }

    #[test]
    fn sums_are_counted_in_coppers() {
        assert_eq!([Money(7) + Money(3), Money(7) - Money(3), -Money(7)], [10, 4, -7].map(Money));
        assert_eq!([7, 3, -1].map(Money).into_iter().sum::<Money>(), Money(9));
        assert_eq!(Money(-250).gold(), -2.5);
    }
}

//! A price as a bookmaker calls it: the ladder of usual prices, and the three ways to write one.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::sheet::number::{self, exactly};
use crate::words::thousands;
use crate::{Error, Result};

/// The traditional prices between evens and 9/1. Each has its mirror among the odds-on.
#[rustfmt::skip]
const SHORT_RUNGS: [(u64, u64); 25] = [
    (11, 10), (6, 5), (5, 4), (11, 8), (6, 4), (13, 8), (7, 4), (15, 8), (2, 1), (9, 4), (5, 2), (11, 4),
    (3, 1), (100, 30), (7, 2), (4, 1), (9, 2), (5, 1), (11, 2), (6, 1), (13, 2), (7, 1), (15, 2), (8, 1),
    (17, 2),
];

/// The rest, each to one.
const LONG_RUNGS: [u64; 25] = [
    9, 10, 11, 12, 14, 16, 18, 20, 22, 25, 28, 33, 40, 50, 66, 80, 100, 125, 150, 200, 250, 300, 400, 500,
    750,
];

/// Every rung, shortest first. Tradition ends at 1000/1 and 1/1000; the ladder goes on by 1, 2
/// and 5, so that even a near certainty has a price that is rounded the bookmaker's way.
static LADDER: LazyLock<Vec<Price>> = LazyLock::new(|| {
    let far = (3..9).flat_map(|power| [1, 2, 5].map(|step| step * 10_u64.pow(power)));
    let long = LONG_RUNGS.into_iter().chain(far).map(|won| (won, 1));
    let against: Vec<_> = SHORT_RUNGS.into_iter().chain(long).collect();
    let on = against.iter().rev().map(|&(won, staked)| (staked, won));
    on.chain([(1, 1)]).chain(against.iter().copied()).map(|(won, staked)| Price { won, staked }).collect()
});

/// So much won for so much staked, as it is called: 6/4 is not written 3/2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    pub(super) won: u64,
    pub(super) staked: u64,
}

impl Price {
    /// With the limits on stakes, these keep every sum of money exact.
    const MOST_TO_ONE: u64 = 1_000_000;
    const MOST_IN_A_PART: u64 = 1_000_000_000_000;

    /// The longest rung that pays no more than `decimal`, or `longest` if that is reached. There is
    /// none for what is all but certain.
    pub fn chalk(decimal: f64, longest: Self) -> Option<Self> {
        // A price that lands on a rung must not fall off it by a rounding error.
        let is_within = |rung: &Self| rung.decimal() <= decimal * (1.0 + 1e-13);
        if is_within(&longest) {
            return Some(longest);
        }
        LADDER[..LADDER.partition_point(is_within)].last().copied()
    }

    /// What comes back for a stake of 1, the stake included.
    pub fn decimal(self) -> f64 {
        (self.won + self.staked) as f64 / self.staked as f64
    }

    /// What 100 wins or, below zero, what must be staked to win 100.
    pub fn american(self) -> f64 {
        if self.won >= self.staked {
            (100 * self.won) as f64 / self.staked as f64
        } else {
            -((100 * self.staked) as f64) / self.won as f64
        }
    }

    /// The decimal form, cut short in the bookmaker's favour, but never so short that two rungs look alike.
    pub fn decimal_text(self) -> String {
        let places = if self.won * 4 >= self.staked { 2 } else { (self.staked / self.won).ilog10() + 3 };
        let scale = 10_u128.pow(places);
        let scaled = u128::from(self.won + self.staked) * scale / u128::from(self.staked);
        let text = format!("{}.{:02$}", scaled / scale, scaled % scale, places as usize);
        if places > 2 { format!("{:0<4}", text.trim_end_matches('0')) } else { text }
    }

    /// The American form, rounded in the bookmaker's favour.
    pub fn american_text(self) -> String {
        format!("{:+}", self.american().floor())
    }

    fn read(text: &str) -> Option<Self> {
        if ["evens", "even", "evs", "even money", "ev", "evns"].contains(&text) {
            return Some(Self { won: 1, staked: 1 });
        }
        if let Some(against) = text.strip_suffix("on") {
            // Both `2/1 on` and `1/2 on` are said for 1/2.
            let Self { won, staked } = Self::read_fraction(against)?;
            return Some(Self { won: won.min(staked), staked: won.max(staked) });
        }
        if let Some(american) = text.strip_prefix(['+', '-']) {
            let (size, scale) =
                exactly(&number::ungrouped(american)).filter(|&(size, scale)| size >= 100 * scale)?;
            let (won, staked) = if text.starts_with('+') { (size, 100 * scale) } else { (100 * scale, size) };
            return Some(Self { won, staked }.as_called());
        }
        Self::read_fraction(text.trim_end_matches("against")).or_else(|| {
            let (returned, staked) = exactly(text)?;
            Some(Self { won: returned.checked_sub(staked)?, staked }.as_called())
        })
    }

    fn read_fraction(text: &str) -> Option<Self> {
        // A spreadsheet takes `33:1` for a time, and saves it as `33:01:00`.
        let text = text.trim_end_matches(" am");
        let text = text.strip_suffix(":00").filter(|time| time.contains(':')).unwrap_or(text);
        let (won, staked) = ["/", "to", "-", ":"].iter().find_map(|mark| text.split_once(mark))?;
        let part = |part: &str| {
            let digits = number::ungrouped(part.trim_matches([' ', '-']));
            digits.parse().ok().map(|whole| (whole, 1)).or_else(|| exactly(&digits))
        };
        // A cell that is formatted as a fraction is saved in CSV as `4 1/2`.
        if let Some((units, above)) =
            won.trim().split_once(' ').filter(|_| text.contains('/') && part(won).is_none())
        {
            let [units, above, staked] =
                [units, above, staked].map(|part| part.trim().parse::<u32>().ok().map(u64::from));
            return Some(Self { won: units? * staked? + above?, staked: staked? }).filter(|_| above < staked);
        }
        match (part(won)?, part(staked)?) {
            ((won, 1), (staked, 1)) => Some(Self { won, staked }),
            ((won, above), (staked, below)) => {
                let price = Self { won: won.checked_mul(below)?, staked: staked.checked_mul(above)? };
                (price.staked > 0 && price.won.max(price.staked) <= Self::MOST_IN_A_PART)
                    .then(|| price.as_called())
            }
        }
    }

    /// The rung that is this very price, or else the price in its lowest terms.
    pub(super) fn as_called(self) -> Self {
        let is_same = |rung: &&Self| (rung.decimal() - self.decimal()).abs() < 1e-11;
        LADDER.iter().find(is_same).copied().unwrap_or_else(|| {
            let (mut divisor, mut rest) = (self.staked, self.won);
            while rest > 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            Self { won: self.won / divisor, staked: self.staked / divisor }
        })
    }
}

impl FromStr for Price {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let typed = typed.trim();
        let text = number::plain(typed).to_lowercase();
        let refuse = |why: &str| Err(Error::input(format!("`{typed}` {why}")));
        let mut numbers = text.split(|c: char| !c.is_ascii_digit() && !",.".contains(c));
        let has_two_readings = |part: &str| {
            number::three_places(part, ',').is_some_and(|[_, last]| last != "000")
                || number::three_places(part, '.').is_some_and(|[_, last]| last == "000")
        };
        if Self::read_fraction(text.trim_end_matches("on").trim_end_matches("against")).is_some()
            && numbers.any(has_two_readings)
        {
            return refuse(
                "has a mark that may stand for thousands or a fraction; use whole numbers with no marks, as 11/8",
            );
        }
        // A spreadsheet may show +1500 as `1,500`.
        if let Some([first, last]) = number::three_places(&text, ',').filter(|[_, last]| last.ends_with('0'))
        {
            let decimal = format!("{first}.{last:.2}");
            return refuse(&format!("could be decimal or American; write {decimal} or +{first}{last}"));
        }
        let Some(price) = Self::read(&text) else {
            return refuse("is not a price; write it as 6/4, evens, 2.5 or +150");
        };
        if price.won == 0 || price.staked == 0 {
            return refuse("wins nothing; a price pays more than the stake, as 1/10 or 1.1 does");
        }
        if price.staked > Self::MOST_IN_A_PART || price.won > price.staked * Self::MOST_TO_ONE {
            return refuse(&format!(
                "is out of range; the longest price is {}/1",
                thousands(Self::MOST_TO_ONE)
            ));
        }
        // A spreadsheet drops the sign from +150.
        if text.parse().is_ok_and(|bare: u64| bare >= 100) && !LADDER.contains(&price) {
            return refuse(&format!("could be decimal or American; write {typed}/1, {price} or +{typed}"));
        }
        Ok(price)
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.won == self.staked { f.pad("evens") } else { f.pad(&format!("{}/{}", self.won, self.staked)) }
    }
}

#[cfg(test)]
mod tests;

//! Dice as a rulebook writes them.

use std::fmt;

use crate::sheet::number;

const MOST_DICE: i64 = 20;
const MOST_SIDES: i64 = 100;
const MOST_PLUS: i64 = 100;
/// The dice in every player's bag, and those that he makes from them.
const COMMON: [i64; 6] = [4, 6, 8, 10, 12, 20];
const RARE: [i64; 3] = [2, 3, 100];

/// Some like dice and a number added, such as `2d4+1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expression {
    /// With no dice, the expression is the flat number `plus`.
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
}

impl Expression {
    /// Each total, from the lowest, with its chance.
    pub fn chances(self) -> impl Iterator<Item = (i32, f64)> {
        let sides = self.sides as usize;
        let one_more = |sums: Vec<f64>, _| {
            let reaching = |total: usize| &sums[(total + 1).saturating_sub(sides)..sums.len().min(total + 1)];
            (0..sums.len() + sides - 1)
                .map(|total| reaching(total).iter().sum::<f64>() / sides as f64)
                .collect()
        };
        (self.count as i32 + self.plus..).zip((0..self.count).fold(vec![1.0], one_more))
    }

    /// Reads `d8`, `1D8 + 1`, a flat `3`, or an AD&D range such as `2-8`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let typed = number::plain(text).to_lowercase();
        let text = text.trim();
        let read = match number::whole(&typed) {
            Ok(flat) => Some((0, 0, flat)),
            Err(_) if typed.contains('d') => dice(&typed),
            Err(_) => range(&typed),
        };
        let (count, sides, plus) =
            read.ok_or_else(|| format!("`{text}` is not dice; write them like 1d8, 2d4+1 or 2-8"))?;
        if count > MOST_DICE || sides > MOST_SIDES || !(-MOST_PLUS..=MOST_PLUS).contains(&plus) {
            return Err(format!(
                "`{text}` is too much; use at most {MOST_DICE} dice of {MOST_SIDES} sides, plus or minus {MOST_PLUS}"
            ));
        }
        Ok(Self { count: count as u32, sides: sides as u32, plus: plus as i32 })
    }

    /// Whether common dice with nothing added give just this range, as 3d6 give 3 to 18.
    pub fn is_bare(least: i64, most: i64) -> bool {
        COMMON.iter().any(|sides| least * sides == most)
    }
}

/// The count, the sides and the number added, before their bounds are checked.
type Parts = (i64, i64, i64);

fn digits(text: &str) -> Option<i64> {
    let text = text.trim();
    text.parse::<u32>().ok().filter(|_| !text.starts_with('+')).map(i64::from)
}

/// Splits `8+1` into `8` and 1.
fn with_plus(text: &str) -> Option<(i64, i64)> {
    match (text.split_once('+'), text.split_once('-')) {
        (Some((first, plus)), _) => Some((digits(first)?, digits(plus)?)),
        (_, Some((first, minus))) => Some((digits(first)?, -digits(minus)?)),
        _ => Some((digits(text)?, 0)),
    }
}

fn dice(text: &str) -> Option<Parts> {
    let (count, rest) = text.split_once('d')?;
    let count = if count.is_empty() { 1 } else { digits(count)? };
    let (sides, plus) = with_plus(rest)?;
    (count > 0 && sides > 0).then_some((count, sides, plus))
}

/// AD&D gives the least and the most. It means bare dice where they fit (`2-8` is 2d4), and
/// otherwise the fewest dice with a number added (`2-9` is 1d8+1).
fn range(text: &str) -> Option<Parts> {
    let (least, rest) = text.split_once('-')?;
    let (least, (most, plus)) = (digits(least)?, with_plus(rest)?);
    if most <= least {
        return None;
    }
    if least == 1 || Expression::is_bare(least, most) {
        return Some((least, most / least, plus));
    }
    (1..=MOST_DICE).find_map(|count| {
        let sides = COMMON.into_iter().chain(RARE).find(|sides| count * (sides - 1) == most - least)?;
        Some((count, sides, least - count + plus))
    })
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, plus, .. } => write!(f, "{plus}"),
            Self { count, sides, plus: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, plus } => write!(f, "{count}d{sides}{plus:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Expression;

    #[test]
    fn dice_and_ranges_are_read_as_the_rulebooks_mean_them() {
        let cases = "d8=1d8; 1D8 + 1=1d8+1; 1d8−1=1d8-1; 3=3; 1-8=1d8; 1–10=1d10; 2-8=2d4; 2-9=1d8+1; 3-18=3d6; \
                     2-7=1d6+1; 3-12=3d4; 3-9=2d4+1; 2-4=1d3+1; 4-14=2d6+2; 0-3=1d4-1; 1-8+2=1d8+2";
        for (typed, meant) in cases.split("; ").filter_map(|case| case.split_once('=')) {
            assert_eq!(Expression::parse(typed).unwrap().to_string(), meant, "{typed}");
        }
        for typed in
            ["", "d", "0d6", "1d0", "21d6", "1d101", "1d8+101", "8-1", "1d8+1d6", "1d8+", "1 0d6", "1.5"]
        {
            assert!(Expression::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_range_keeps_its_ends() {
        let mut read = 0;
        for (least, most) in (0..40).flat_map(|least| (0..130).map(move |most| (least, most))) {
            if let Ok(Expression { count, sides, plus }) = Expression::parse(&format!("{least}-{most}")) {
                assert_eq!((count as i32 + plus, (count * sides) as i32 + plus), (least, most));
                read += 1;
            }
        }
        assert!(read > 1000);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

        #[test]
        fn whatever_is_read_prints_as_text_that_reads_the_same(
            text in "\\PC{0,10}|[0-9dD+−. -]{0,24}|[0-9]{0,2}[d-][0-9]{1,2}([+-][0-9]{1,2})?"
        ) {
            if let Ok(dice) = Expression::parse(&text) {
                prop_assert_eq!(Expression::parse(&dice.to_string()), Ok(dice));
            }
        }
    }
}

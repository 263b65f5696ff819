//! Dice as a rulebook writes them.

use std::fmt;

use crate::sheet::number;

const MOST_DICE: i64 = 20;
const MOST_SIDES: i64 = 100;
const MOST_PLUS: i64 = 100;
/// The sides of the common dice.
const COMMON: [i64; 6] = [4, 6, 8, 10, 12, 20];
const RARE: [i64; 3] = [2, 3, 100];

/// How many kinds of dice one expression may add up.
const MOST_KINDS: usize = 4;

/// Some dice and a number added, such as `2d4+1` or `1d8+1d6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expression {
    /// The first kind of dice. With none, the expression is the flat number `plus`.
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
    /// The count and the sides of each further kind, and then zeros.
    further: [[u8; 2]; MOST_KINDS - 1],
}

impl Expression {
    pub const fn new(count: u32, sides: u32, plus: i32) -> Self {
        Self { count, sides, plus, further: [[0; 2]; MOST_KINDS - 1] }
    }

    /// The count and the sides of each kind of dice.
    fn kinds(self) -> impl Iterator<Item = [u32; 2]> {
        let further = self.further.map(|kind| kind.map(u32::from));
        [[self.count, self.sides]].into_iter().chain(further).filter(|&[count, _]| count > 0)
    }

    /// The sides of each die.
    #[inline]
    pub fn dice(self) -> impl Iterator<Item = u32> {
        self.kinds().flat_map(|[count, sides]| std::iter::repeat_n(sides, count as usize))
    }

    pub fn mean(self) -> f64 {
        f64::from(self.dice().map(|sides| sides + 1).sum::<u32>()) / 2.0 + f64::from(self.plus)
    }

    /// Each total, from the lowest, with its chance.
    pub fn chances(self) -> impl Iterator<Item = (i32, f64)> {
        let one_more = |sums: Vec<f64>, sides: u32| {
            let sides = sides as usize;
            let reaching = |total: usize| &sums[(total + 1).saturating_sub(sides)..sums.len().min(total + 1)];
            (0..sums.len() + sides - 1)
                .map(|total| reaching(total).iter().sum::<f64>() / sides as f64)
                .collect()
        };
        (self.dice().count() as i32 + self.plus..).zip(self.dice().fold(vec![1.0], one_more))
    }

    /// Reads `d8`, `1D8 + 1`, `2d4+1d6`, `d%`, a flat `3`, or an AD&D range such as `2-8`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let typed = number::plain(text).to_lowercase();
        let text = text.trim();
        let read = match number::whole(&typed) {
            Ok(flat) => Some((Vec::new(), flat)),
            Err(_) if typed.contains('d') => sum(&typed),
            Err(_) => range(&typed).map(|(count, sides, plus)| (vec![[count, sides]], plus)),
        };
        let (kinds, plus) =
            read.ok_or_else(|| format!("`{text}` is not dice; write them like 1d8, 2d4+1 or 2-8"))?;
        if kinds.iter().map(|[count, _]| count).sum::<i64>() > MOST_DICE
            || kinds.iter().any(|&[_, sides]| sides > MOST_SIDES)
            || !(-MOST_PLUS..=MOST_PLUS).contains(&plus)
        {
            return Err(format!(
                "`{text}` is too much; use at most {MOST_DICE} dice of {MOST_SIDES} sides, plus or minus {MOST_PLUS}"
            ));
        } else if kinds.len() > MOST_KINDS {
            return Err(format!("`{text}` is too much; use at most {MOST_KINDS} kinds of dice"));
        }
        let kind = |at: usize| kinds.get(at).map_or([0; 2], |kind| kind.map(|number| number as u8));
        let [count, sides] = kind(0).map(u32::from);
        Ok(Self { count, sides, plus: plus as i32, further: std::array::from_fn(|at| kind(at + 1)) })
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

/// Each kind of dice in a sum, with its count and its sides, and the number added.
fn sum(text: &str) -> Option<(Vec<[i64; 2]>, i64)> {
    let (mut kinds, mut plus): (Vec<[i64; 2]>, i64) = (Vec::new(), 0);
    for term in text.replace('-', "+-").split('+') {
        let (is_taken_off, term) = term.strip_prefix('-').map_or((false, term), |term| (true, term));
        let Some((count, sides)) = term.split_once('d') else {
            plus += if is_taken_off { -digits(term)? } else { digits(term)? };
            continue;
        };
        let count = if count.trim().is_empty() { 1 } else { digits(count).filter(|&count| count > 0)? };
        let sides = if ["%", "00"].contains(&sides.trim()) {
            100
        } else {
            digits(sides).filter(|&sides| sides > 0)?
        };
        if is_taken_off {
            // To take off 1d4 is to add 1d4-5.
            plus -= count.min(MOST_DICE) * (sides + 1);
        }
        match kinds.iter_mut().find(|kind| kind[1] == sides) {
            Some(kind) => kind[0] += count,
            None => kinds.push([count, sides]),
        }
    }
    Some((kinds, plus))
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
        let kinds: Vec<String> = self.kinds().map(|[count, sides]| format!("{count}d{sides}")).collect();
        match (kinds.join("+"), self.plus) {
            (dice, plus) if dice.is_empty() => write!(f, "{plus}"),
            (dice, 0) => f.write_str(&dice),
            (dice, plus) => write!(f, "{dice}{plus:+}"),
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
                     2-7=1d6+1; 3-12=3d4; 3-9=2d4+1; 2-4=1d3+1; 4-14=2d6+2; 0-3=1d4-1; 1-8+2=1d8+2; \
                     1d8+1+2=1d8+3; 2d4+1d6=2d4+1d6; 2+1d8=1d8+2; d%=1d100; d6 + 1 + d6=2d6+1; 1d8-1d4=1d8+1d4-5";
        for (typed, meant) in cases.split("; ").filter_map(|case| case.split_once('=')) {
            assert_eq!(Expression::parse(typed).unwrap().to_string(), meant, "{typed}");
        }
        for typed in
            ["", "d", "0d6", "1d0", "21d6", "1d101", "1d8+101", "8-1", "11d8+10d6", "1d8+", "1 0d6", "1.5"]
        {
            assert!(Expression::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_sum_has_the_chances_of_all_its_dice() {
        let dice = Expression::parse("2d2+1d3-1").unwrap();
        let ways: Vec<_> =
            dice.chances().map(|(total, chance)| (total, (chance * 12.0).round() as i32)).collect();
        assert_eq!((ways, dice.mean()), (vec![(2, 1), (3, 3), (4, 4), (5, 3), (6, 1)], 4.0));
    }

    #[test]
    fn a_range_keeps_its_ends() {
        let mut read = 0;
        for (least, most) in (0..40).flat_map(|least| (0..130).map(move |most| (least, most))) {
            if let Ok(Expression { count, sides, plus, .. }) = Expression::parse(&format!("{least}-{most}")) {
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

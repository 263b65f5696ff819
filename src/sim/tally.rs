//! Sums over runs, and the estimates and intervals that come of them.

use super::block_results::BlockResults;
use super::blocks::Count;
pub use super::effort::Z_95;
use super::table::ResultRow;
use crate::contest::SHARE;
use crate::game::{Event, KnightId, Outcome};

/// What one row of the result table measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub event: Event,
    pub knight: KnightId,
    pub outcome: Outcome,
}

/// The sum of one measure: in parts of [`SHARE`] for a probability, and with its squares for a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub total: i128,
    pub squares: i128,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, value: i64, times: u64) {
        self.total += i128::from(value) * i128::from(times);
        self.squares += i128::from(value) * i128::from(value) * i128::from(times);
    }

    /// The probability, with Wilson's interval.
    pub fn chance(self, runs: u64) -> [f64; 3] {
        let (whole, part) = (self.total / i128::from(SHARE), self.total % i128::from(SHARE));
        let chance = (whole as f64 + part as f64 / SHARE as f64) / runs as f64;
        let [low, high] = wilson(chance, runs);
        [chance, low, high]
    }

    /// The mean, with the normal interval.
    pub fn mean(self, runs: u64) -> [f64; 3] {
        // Squares are taken about a whole number near the mean, so that nothing cancels in the rounding.
        let (count, near) = (i128::from(runs), self.total / i128::from(runs));
        let (off, squares) =
            (self.total - near * count, self.squares - near * (2 * self.total - near * count));
        let (runs, off) = (runs as f64, off as f64);
        let variance = (squares as f64 - off * off / runs).max(0.0) / (runs - 1.0).max(1.0);
        let (mean, half) = (self.total as f64 / runs, Z_95 * (variance / runs).sqrt());
        [mean, mean - half, mean + half]
    }
}

impl std::ops::AddAssign for Sum {
    fn add_assign(&mut self, other: Self) {
        self.total += other.total;
        self.squares += other.squares;
    }
}

/// Wilson's 95% interval for a probability.
pub fn wilson(chance: f64, runs: u64) -> [f64; 2] {
    let pull = Z_95 * Z_95 / runs as f64;
    let middle = (chance + pull / 2.0) / (1.0 + pull);
    let half = (pull * (chance * (1.0 - chance) + pull / 4.0)).sqrt() / (1.0 + pull);
    // At 0 and 1 the interval ends exactly on the estimate, whatever the rounding.
    [(middle - half).clamp(0.0, chance) * f64::from(chance > 0.0), (middle + half).clamp(chance, 1.0)]
}

/// Whether neither side of a probability's interval is wider than `width`: what `--precision` waits for.
pub fn is_known_to(width: f64, chance: f64, runs: u64) -> bool {
    wilson(chance, runs).iter().all(|end| (end - chance).abs() <= width)
}

/// A sum for each measure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally<'a> {
    pub measures: &'a [Measure],
    pub sums: Vec<Sum>,
}

impl<'a> Tally<'a> {
    pub fn new(measures: &'a [Measure]) -> Self {
        Self { measures, sums: vec![Sum::default(); measures.len()] }
    }

    /// Adds what `value` gives for each measure, as [`Record::measure`](super::Record::measure) does.
    #[inline]
    pub fn add(&mut self, times: u64, value: impl Fn(Measure) -> i64) {
        for (sum, &measure) in self.sums.iter_mut().zip(self.measures) {
            if measure.outcome.is_mean() {
                sum.add(value(measure), times);
            } else {
                sum.total += i128::from(value(measure)) * i128::from(times);
            }
        }
    }

    pub fn add_block(&mut self, results: &BlockResults) {
        for (sum, &Measure { event, knight, outcome }) in self.sums.iter_mut().zip(self.measures) {
            let Some(column) = results.column(event, outcome) else { continue };
            sum.total += column.total(knight);
            sum.squares += if outcome.is_mean() { column.product(column, knight) } else { 0 };
        }
    }

    pub fn rows(&self, cell: u64, runs: u64, exact: impl Fn(Measure) -> Option<f64>) -> Vec<ResultRow> {
        let row = |(&measure, sum): (&Measure, &Sum)| {
            let Measure { event, knight, outcome } = measure;
            let [estimate, low, high] = if outcome.is_mean() {
                sum.mean(runs).map(|parts| parts / outcome.parts() as f64)
            } else {
                sum.chance(runs)
            };
            ResultRow { cell, event, knight, outcome, estimate, low, high, exact: exact(measure), runs }
        };
        self.measures.iter().zip(&self.sums).map(row).collect()
    }
}

impl Count for Tally<'_> {
    fn merge(&mut self, other: Self) {
        self.sums.merge(other.sums);
    }

    fn is_precise(&self, runs: u64, width: f64) -> bool {
        let chances = self.measures.iter().zip(&self.sums).filter(|(measure, _)| !measure.outcome.is_mean());
        chances.map(|(_, sum)| sum.chance(runs)[0]).all(|chance| is_known_to(width, chance, runs))
    }
}

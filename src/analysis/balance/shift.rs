//! How far a change moves an outcome, and whether that is beyond noise.

use rayon::prelude::*;

use crate::Result;
use crate::contest::SHARE;
use crate::dice::Stream;
use crate::sim::blocks::Count;
use crate::sim::table::{Effort, ResultRow};
use crate::sim::tally::{Measure, Sum, Z_95};
use crate::sim::{Column, Options, Scenario, Simulator};

/// The chance of calling anything a change when nothing has changed, however many rows there are.
const FALSE_ALARM: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub measure: Measure,
    pub before: f64,
    pub after: f64,
    pub difference: f64,
    /// The standard error of the difference.
    pub error: f64,
    /// What it would be with dice of their own for each side.
    pub error_apart: f64,
    /// Beyond noise, once [`mark_changes`] has seen it among its fellows.
    pub changed: bool,
    pub runs: u64,
}

impl Shift {
    /// The difference, and its 95% interval.
    pub fn interval(&self) -> [f64; 3] {
        [0.0, -Z_95, Z_95].map(|errors| self.difference + errors * self.error)
    }

    /// The chance of so large a difference by luck alone. The spread is taken about nothing, not about the
    /// difference, so that a few runs which all lean one way prove little.
    fn by_luck(&self) -> f64 {
        let spread = (self.error * self.error + self.difference * self.difference / self.runs as f64).sqrt();
        if spread > 0.0 { libm::erfc(self.difference.abs() / spread / std::f64::consts::SQRT_2) } else { 1.0 }
    }
}

/// Marks the shifts that are beyond noise, by Holm's method.
pub fn mark_changes<'a>(shifts: impl Iterator<Item = &'a mut Shift>) {
    let mut shifts: Vec<_> = shifts.map(|shift| (shift.by_luck(), shift)).collect();
    shifts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rivals = (1..=shifts.len()).rev();
    let clear =
        shifts.into_iter().zip(rivals).take_while(|((luck, _), rivals)| luck * *rivals as f64 <= FALSE_ALARM);
    clear.for_each(|((_, shift), _)| shift.changed = true);
}

/// How many times as many runs it would take to know these shifts as well without common dice. It is infinite
/// where the two sides never differed, and none where nothing was in doubt.
pub fn gain<'a>(shifts: impl Iterator<Item = &'a Shift>) -> Option<f64> {
    let variances = shifts.map(|shift| [shift.error_apart, shift.error].map(|error| error * error));
    let [apart, together] = variances.fold([0.0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    (apart > 0.0).then_some(apart / together)
}

/// Plays `base` and each of `variants` with common dice. Gives each variant's shifts, by measure.
pub fn together(
    base: &Scenario,
    variants: &[Scenario],
    measures: &[Measure],
    options: &Options,
) -> Result<Vec<Vec<Shift>>> {
    let base = Simulator::new(base)?;
    let variants: Vec<Simulator> = variants.par_iter().map(Simulator::new).collect::<Result<_>>()?;
    // A difference may spread twice as wide as a chance does.
    let options = &finer(options, 2.0);
    let blank = Sums { measures, sums: vec![Sum::default(); 3 * measures.len() * variants.len()] };
    let (sums, runs) = base.fold_blocks(&variants, options, &blank, |count, before, after| {
        for (nth, &Measure { event, knight, outcome }) in measures.iter().enumerate() {
            let Some(was) = before.column(event, outcome) else { continue };
            let sum = |column: &Column| Sum {
                total: column.total(knight),
                squares: column.product(column, knight),
            };
            let old = sum(was);
            for (after, sums) in after.iter().zip(count.sums.chunks_mut(3 * measures.len())) {
                // A changed format may lack the outcome.
                let (new, product) = match after.column(event, outcome) {
                    Some(is) if std::ptr::eq(is, was) => (old, old.squares),
                    Some(is) => (sum(is), is.product(was, knight)),
                    None => (Sum::default(), 0),
                };
                let difference =
                    Sum { total: new.total - old.total, squares: new.squares + old.squares - 2 * product };
                sums[3 * nth..].iter_mut().zip([old, new, difference]).for_each(|(sum, part)| *sum += part);
            }
        }
    })?;
    Ok(sums.shifts(runs).chunks(measures.len()).map(Vec::from).collect())
}

/// By variant, then measure: before, after and the difference.
#[derive(Clone)]
struct Sums<'a> {
    measures: &'a [Measure],
    sums: Vec<Sum>,
}

impl Sums<'_> {
    fn shifts(&self, runs: u64) -> Vec<Shift> {
        let shift = |(sums, &measure): (&[Sum], &Measure)| {
            let unit = if measure.outcome.is_mean() { measure.outcome.parts() } else { SHARE } as f64;
            let [before, after, difference] = [0, 1, 2].map(|at| {
                let [mean, _, high] = sums[at].mean(runs);
                (mean / unit, (high - mean) / Z_95 / unit)
            });
            Shift {
                measure,
                before: before.0,
                after: after.0,
                difference: difference.0,
                error: difference.1,
                error_apart: libm::hypot(before.1, after.1),
                changed: false,
                runs,
            }
        };
        self.sums.chunks(3).zip(self.measures.iter().cycle()).map(shift).collect()
    }
}

impl Count for Sums<'_> {
    fn merge(&mut self, other: Self) {
        self.sums.merge(other.sums);
    }

    fn is_precise(&self, runs: u64, halved: f64) -> bool {
        // What has not happened in n runs may still happen three times in n.
        let doubt = |shift: &Shift| (Z_95 * shift.error).max(3.0 / runs as f64);
        self.shifts(runs).iter().all(|shift| shift.measure.outcome.is_mean() || doubt(shift) <= 2.0 * halved)
    }
}

fn finer(options: &Options, times: f64) -> Options {
    match options.effort {
        Effort::Precision(width) => Options { effort: Effort::Precision(width / times), ..options.clone() },
        Effort::Runs(_) => options.clone(),
    }
}

/// A tournament that has been played, to set variants against that have dice of their own. Common dice gain nothing
/// where one roll changes all that follows, and this way it is played once for all the variants.
pub struct Apart {
    rows: Vec<ResultRow>,
    options: Options,
}

impl Apart {
    pub fn new(base: &Scenario, options: &Options) -> Result<Self> {
        let options = finer(options, std::f64::consts::SQRT_2);
        // Its error is in every shift, so it is worth more runs.
        let longer = match options.effort {
            Effort::Runs(runs) => options.with_runs(4 * runs),
            Effort::Precision(_) => options.clone(),
        };
        Ok(Self { rows: Simulator::new(base)?.estimates(&longer)?, options })
    }

    /// Each variant must have a `number` of its own.
    pub fn shifts(&self, variant: &Scenario, number: usize, measures: &[Measure]) -> Result<Vec<Shift>> {
        let seed = Stream::new(self.options.seed, &[number as u64]).word();
        let rows = Simulator::new(variant)?.estimates(&Options { seed, ..self.options.clone() })?;
        let shift = |(before, after): (&ResultRow, &ResultRow)| {
            let measure = Measure { event: after.event, knight: after.knight, outcome: after.outcome };
            let error = libm::hypot(before.high - before.low, after.high - after.low) / 2.0 / Z_95;
            measures.contains(&measure).then_some(Shift {
                measure,
                before: before.estimate,
                after: after.estimate,
                difference: after.estimate - before.estimate,
                error,
                error_apart: error,
                changed: false,
                runs: after.runs,
            })
        };
        Ok(self.rows.iter().zip(&rows).filter_map(shift).collect())
    }
}

//! Playing a scenario in every cell of a grid.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::axis::MOST_CELLS;
use super::kernels::Width;
use super::table::{Axis, ResultRow, Run, Sink, Table, axis_values};
use super::{Options, Scenario, Target};
use crate::words::thousands;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Sweep {
    scenario: Scenario,
    axes: Vec<Axis>,
    /// By axis.
    targets: Vec<Target>,
}

impl Sweep {
    /// Each of `axes` is `AXIS=VALUES`.
    pub fn new(scenario: Scenario, axes: &[impl AsRef<str>]) -> Result<Self> {
        let mut sweep = Self { scenario, axes: Vec::new(), targets: Vec::new() };
        let faults = axes.iter().map(AsRef::as_ref).filter_map(|axis| {
            let fault = sweep.add(axis).err()?;
            Some(format!("axis `{axis}`: {fault}"))
        });
        Error::unless_empty(faults.collect())?;
        let cells =
            sweep.axes.iter().fold(1_u64, |cells, axis| cells.saturating_mul(axis.values.len() as u64));
        if cells > MOST_CELLS {
            let (cells, most) = (thousands(cells), thousands(MOST_CELLS));
            return Err(Error::input(format!(
                "the axes make {cells} cells, and the most is {most}; use fewer values"
            )));
        }
        Ok(sweep)
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        // A name may hold `=`, and `1..=20` is read as `1..20`.
        let text = text.replace("..=", "..");
        let (name, values) =
            text.rsplit_once('=').ok_or("write it as AXIS=VALUES, such as `a.thac0=1..20`")?;
        let target = Target::parse(name, &self.scenario)?;
        let axis = target.axis(name, values, &self.scenario.rules)?;
        if self.axes.iter().any(|other| (other.knight, &other.key) == (axis.knight, &axis.key)) {
            return Err("it is varied twice; keep one".into());
        }
        self.axes.push(axis);
        self.targets.push(target);
        Ok(())
    }

    pub fn run(&self, options: &Options, command: &str) -> Run {
        self.scenario.run(options, command, self.axes.clone())
    }

    /// The whole sweep, in memory.
    pub fn table(&self, options: &Options, command: &str) -> Result<Table> {
        let (run, mut rows) = (self.run(options, command), Vec::new());
        self.play(options, 0..run.cells(), &mut rows)?;
        Ok(Table { run, rows })
    }

    /// Plays `cells` and hands their rows to `sink` in order. If it is stopped, the sink has had every cell
    /// up to the first unfinished one.
    pub fn play(
        &self,
        options: &Options,
        mut cells: impl Iterator<Item = u64> + Clone,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        /// Long enough that threads seldom wait for the end of a batch, and short enough that little is lost
        /// when the sweep is stopped.
        const BATCH_TIME: Duration = Duration::from_millis(150);
        /// Nothing is played while the last batch is written.
        const BATCH_ROWS: usize = 1 << 16;
        options.monitor.expect((cells.clone().count() as u64).saturating_mul(options.effort.most_runs()));
        let (mut size, mut finished) = (rayon::current_num_threads(), Vec::new());
        loop {
            let (batch, began): (Vec<u64>, _) = (cells.by_ref().take(size).collect(), Instant::now());
            let mut played = Vec::new();
            // The last batch is written while this one is played.
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| played = self.play_batch(options, &batch));
                if finished.is_empty() { Ok(()) } else { sink.take(&finished) }
                    .inspect_err(|_| options.monitor.stop())
            })?;
            if batch.is_empty() {
                return Ok(());
            }
            finished.clear();
            for cell in played {
                match cell {
                    Ok(rows) => finished.extend(rows),
                    Err(error) => return sink.take(&finished).and(Err(error)),
                }
            }
            if began.elapsed() < BATCH_TIME && finished.len() < BATCH_ROWS {
                size *= 2;
            } else if began.elapsed() > 4 * BATCH_TIME {
                size = (size / 2).max(rayon::current_num_threads());
            }
        }
    }

    fn play_batch(&self, options: &Options, cells: &[u64]) -> Vec<Result<Vec<ResultRow>>> {
        let play = |scenario: &mut Scenario, &cell: &u64| {
            options.monitor.check()?;
            for (target, value) in self.targets.iter().zip(axis_values(&self.axes, cell)) {
                target.set(&value, scenario).map_err(Error::Input)?;
            }
            scenario.rows(options, cell, Width::widest())
        };
        let stretch = (cells.len() / (32 * rayon::current_num_threads())).max(1);
        cells.par_iter().with_max_len(stretch).map_init(|| self.scenario.clone(), play).collect()
    }
}

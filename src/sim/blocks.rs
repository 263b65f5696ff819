//! Cutting runs into blocks, and sharing the blocks among threads.
//!
//! A block's dice depend only on the seed, the cell and the block's number, and tallies are whole numbers.
//! So no result depends on which thread played what.

use rayon::prelude::*;

use super::Options;
use super::table::Effort;
use crate::Result;
use crate::dice::Stream;

/// What is counted over many runs. Merging must give the same whatever the order.
pub trait Count: Clone + Send + Sync {
    fn merge(&mut self, other: Self);

    /// Whether, after `runs`, every probability is known to within `width` on each side.
    fn is_precise(&self, _runs: u64, _width: f64) -> bool {
        false
    }
}

/// Whole numbers, added up place by place.
impl<T: Copy + Send + Sync + std::ops::AddAssign> Count for Vec<T> {
    fn merge(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(sum, part)| *sum += part);
    }
}

/// Two counts of the same runs.
impl<A: Count, B: Count> Count for (A, B) {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.merge(other.1);
    }

    fn is_precise(&self, runs: u64, width: f64) -> bool {
        self.0.is_precise(runs, width) && self.1.is_precise(runs, width)
    }
}

/// Some runs that one thread plays together.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The runs in all the blocks before it.
    pub first_run: u64,
    pub runs: u64,
    seed: u64,
    cell: u64,
    number: u64,
}

impl Block {
    /// The block's dice for one `purpose`, such as an event or a single run.
    pub fn dice(&self, purpose: u64) -> Stream {
        Stream::new(self.seed, &[self.cell, self.number, purpose])
    }
}

/// Plays one cell in blocks of at most `size` runs. Gives the count, and the runs that it took.
pub fn play<C: Count>(
    options: &Options,
    cell: u64,
    size: u64,
    blank: &C,
    play_block: impl Fn(&mut C, Block) -> Result<()> + Sync,
) -> Result<(C, u64)> {
    let (most, monitor) = (options.effort.most_runs(), &options.monitor);
    let size = match options.effort {
        Effort::Runs(_) => size,
        Effort::Precision(_) => size.min((most / 64).max(256)),
    };
    let one = |mut count: C, number: u64| -> Result<C> {
        monitor.check()?;
        let runs = size.min(most - number * size);
        play_block(&mut count, Block { first_run: number * size, runs, seed: options.seed, cell, number })?;
        monitor.count(runs);
        Ok(count)
    };
    let merged = |mut all: C, part: C| {
        all.merge(part);
        Ok(all)
    };
    let (blocks, mut count, mut done) = (most.div_ceil(size), blank.clone(), 0);
    while done < blocks {
        // Precision is checked after 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15… blocks.
        let next =
            if let Effort::Runs(_) = options.effort { blocks } else { blocks.min(done + (done / 4).max(1)) };
        count = if next == done + 1 {
            one(count, done)?
        } else {
            // Short stretches, so that no thread is left with a long one at the end.
            let stretch = ((next - done) as usize / (64 * rayon::current_num_threads())).max(1);
            let numbers = (done as usize..next as usize).into_par_iter().with_max_len(stretch);
            let parts = numbers.try_fold(|| blank.clone(), |count, number| one(count, number as u64));
            merged(count, parts.try_reduce(|| blank.clone(), merged)?)?
        };
        done = next;
        if matches!(options.effort, Effort::Precision(width) if count.is_precise(most.min(done * size), width))
        {
            break;
        }
    }
    let runs = most.min(done * size);
    monitor.spare(most - runs);
    Ok((count, runs))
}

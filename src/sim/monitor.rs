//! How far the work has got, and a way to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result, solve};

/// Shared between the threads that play and whoever shows progress.
#[derive(Debug, Default)]
pub struct Monitor {
    stopped: Arc<AtomicBool>,
    // On a cache line of its own, since every thread writes it.
    played: Apart<AtomicU64>,
    expected: AtomicU64,
    /// How many times runs have been added to those expected.
    tasks: AtomicU64,
}

#[derive(Debug, Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl Monitor {
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.stopped.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Does set-up that solves matches, and abandons it if the work is stopped. It must use no other thread.
    pub fn solving<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        solve::unless_stopped(&self.stopped, work)
    }

    /// Adds to the runs that there are to play. `--precision` may need fewer.
    pub fn expect(&self, runs: u64) {
        let _ = self.expected.fetch_update(Relaxed, Relaxed, |expected| Some(expected.saturating_add(runs)));
        self.tasks.fetch_add(1, Relaxed);
    }

    pub(super) fn spare(&self, runs: u64) {
        if runs > 0 {
            let _ =
                self.expected.fetch_update(Relaxed, Relaxed, |expected| Some(expected.saturating_sub(runs)));
        }
    }

    pub(super) fn count(&self, runs: u64) {
        self.played.0.fetch_add(runs, Relaxed);
    }

    /// Says that more tasks may follow, so that the runs expected so far tell nothing of the time left.
    #[cfg(feature = "pdf")]
    pub fn expect_more(&self) {
        self.tasks.fetch_add(2, Relaxed);
    }

    /// Whether the runs expected are all of one task, and so take as long as one another.
    pub fn is_one_task(&self) -> bool {
        self.tasks.load(Relaxed) <= 1
    }

    /// The runs played, and the runs expected in all.
    pub fn progress(&self) -> (u64, u64) {
        let played = self.played.0.load(Relaxed);
        (played, self.expected.load(Relaxed).max(played))
    }
}

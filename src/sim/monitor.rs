//! How far the work has got, and a way to stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Shared between the threads that play and whoever shows progress.
#[derive(Debug, Default)]
pub struct Monitor {
    // Each on a cache line of its own: `stopped` is read in every run.
    stopped: Apart<AtomicBool>,
    played: Apart<AtomicU64>,
    expected: AtomicU64,
}

#[derive(Debug, Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl Monitor {
    pub fn stop(&self) {
        self.stopped.0.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.stopped.0.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Adds to the runs that there are to play. `--precision` may need fewer.
    pub fn expect(&self, runs: u64) {
        self.expected.store(self.expected.load(Relaxed).saturating_add(runs), Relaxed);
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

    /// The runs played, and the runs expected in all.
    pub fn progress(&self) -> (u64, u64) {
        let played = self.played.0.load(Relaxed);
        (played, self.expected.load(Relaxed).max(played))
    }
}

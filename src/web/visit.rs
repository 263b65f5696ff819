//! One request's work: what it asks, how carefully it is answered, and the means to cancel it.

use std::any::Any;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::question::Question;
use super::site::Site;
use crate::contest::{NoObserver, Observer};
use crate::evening::{Action, Change, Evening, Folder, Revision};
use crate::output::evening::{confirmation, undone};
use crate::sim::table::Table;
use crate::sim::{Monitor, Options, Scenario};
use crate::{Error, Result};

/// The tournaments behind each answer to one question, for up to 16 knights.
const RUNS: [u64; 3] = [2_000, 25_000, 250_000];
const FEWEST_RUNS: u64 = 250;
pub const LAST_PASS: usize = RUNS.len() - 1;

pub struct Visit {
    pub site: Arc<Site>,
    pub question: Question,
    /// That of the folder's files when the work began.
    pub revision: Result<Revision>,
    /// How often they had changed by then.
    changes: u64,
    /// Which answer this is, from 0.
    pass: usize,
    monitor: Arc<Monitor>,
    is_rough: AtomicBool,
}

impl Visit {
    /// Does `work` off the server's own threads. Dropping the future cancels it, which is what happens when the
    /// browser hangs up.
    pub async fn run<T: Send + 'static>(
        site: Arc<Site>,
        question: Question,
        pass: usize,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        struct StopOnDrop(Arc<Monitor>);
        impl Drop for StopOnDrop {
            fn drop(&mut self) {
                self.0.stop();
            }
        }
        let stop = StopOnDrop(Arc::default());
        let (monitor, is_rough) = (stop.0.clone(), AtomicBool::new(false));
        let visit = move || {
            let (revision, changes) = (site.look(), site.changes.borrow().0);
            work(&Self { site, question, revision, changes, pass, monitor, is_rough })
        };
        let done = tokio::task::spawn_blocking(visit).await;
        done.map_err(|error| Error::failure(format!("the work broke off: {error}")))?
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder(&self.site.folder)
    }

    /// The evening as its files are now.
    pub fn evening(&self) -> Result<Arc<Evening>> {
        // Files that have come back to an earlier revision may have another action to undo.
        self.site.cache.get(self.changes, || self.folder().open())
    }

    /// The evening as it would be if a file had the `text` that `action` gives it.
    pub fn preview(&self, text: &str, action: &Action) -> Result<Arc<Evening>> {
        self.site.cache.get((self.changes, text), || self.folder().preview(action))
    }

    /// Carries out `action`, unless the evening has changed since the form was shown. Says what was done.
    pub fn apply(&self, action: &Action) -> Result<String> {
        self.apply_observed(action, &mut NoObserver).map(|(_, change)| confirmation(&change))
    }

    pub fn apply_observed(&self, action: &Action, observer: &mut impl Observer) -> Result<(Evening, Change)> {
        self.folder().apply(action, Some(self.seen()?), observer)
    }

    pub fn undo(&self) -> Result<String> {
        self.folder().undo(Some(self.seen()?)).map(|(_, done)| undone(&done))
    }

    /// The revision that was on the screen when a form was sent.
    fn seen(&self) -> Result<Revision> {
        self.question.text("seen").parse()
    }

    /// Whether a later pass would give a better answer than this one did.
    pub fn is_rough(&self) -> bool {
        self.is_rough.load(Relaxed)
    }

    /// The best answer to `key` that is known, or else this pass's from `work`, which is told the pass.
    pub fn refined<T: Any + Send + Sync>(
        &self,
        key: impl Hash,
        work: impl FnOnce(usize, Options) -> Result<T> + Send,
    ) -> Result<Arc<T>> {
        let cache = &self.site.cache;
        let known = (self.pass..=LAST_PASS).rev().find_map(|pass| Some((pass, cache.peek((&key, pass))?)));
        let (pass, answer) = match known {
            Some(known) => known,
            None => {
                (self.pass, cache.get((&key, self.pass), || self.play(|options| work(self.pass, options)))?)
            }
        };
        self.is_rough.fetch_or(pass < LAST_PASS, Relaxed);
        Ok(answer)
    }

    /// An answer that has no rough form. It is worked out in the last pass, so the rest of the page shows first.
    pub fn finally<T: Any + Send + Sync>(
        &self,
        key: impl Hash,
        work: impl FnOnce(Options) -> Result<T> + Send,
    ) -> Result<Option<Arc<T>>> {
        if self.pass == LAST_PASS {
            return self.site.cache.get(key, || self.play(work)).map(Some);
        }
        let known = self.site.cache.peek(key);
        self.is_rough.fetch_or(known.is_none(), Relaxed);
        Ok(known)
    }

    /// Does `work` on this pass's threads, with options that let it be cancelled.
    pub fn play<T: Send>(&self, work: impl FnOnce(Options) -> Result<T> + Send) -> Result<T> {
        self.monitor.check()?;
        let threads = if self.pass == 0 { &self.site.quick } else { &self.site.thorough };
        threads.install(|| work(Options { monitor: self.monitor.clone(), ..Options::default() }))
    }

    /// Every knight's chances in `scenario`.
    pub fn odds(&self, scenario: &Scenario) -> Result<Arc<Table>> {
        self.refined(identity(scenario), |pass, options| {
            scenario.play(&options.with_runs(runs(pass, scenario)), "")
        })
    }
}

/// The tournaments to play in a pass. A larger field gets fewer, so as to take no longer.
pub fn runs(pass: usize, scenario: &Scenario) -> u64 {
    (RUNS[pass] / slowness(scenario.roster.knights().len()) / FEWEST_RUNS).max(1) * FEWEST_RUNS
}

/// About how many times longer a tournament of so many knights takes than one of 16.
fn slowness(knights: usize) -> u64 {
    knights.div_ceil(16).next_power_of_two() as u64
}

/// All that the odds of `scenario` depend on.
pub fn identity(scenario: &Scenario) -> String {
    serde_json::json!(scenario.run(&Options::default(), "", Vec::new())).to_string()
}

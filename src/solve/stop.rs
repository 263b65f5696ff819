//! Lets a long solution be abandoned.
//!
//! Solving is pure and deeply nested, so it does not pass a result up through every level. It calls [`poll`] now and
//! then, which unwinds to [`unless_stopped`]. No lock is held and no shared state is half changed at those points.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::{Error, Result};

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

struct Stopped;

/// Does `work`, but gives [`Error::Interrupted`] soon after `flag` is set. `work` must stay on this thread.
pub fn unless_stopped<T>(flag: &Arc<AtomicBool>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = FLAG.replace(Some(Arc::clone(flag)));
    let result = catch_unwind(AssertUnwindSafe(work));
    FLAG.set(outer);
    result.unwrap_or_else(
        |cause| if cause.is::<Stopped>() { Err(Error::Interrupted) } else { resume_unwind(cause) },
    )
}

/// Abandons the work if it has been stopped.
pub fn poll() {
    if cfg!(panic = "unwind") && FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Relaxed)))
    {
        resume_unwind(Box::new(Stopped));
    }
}

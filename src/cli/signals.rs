//! Ctrl-C and SIGTERM.
//!
//! Either one removes the temporary files and ends the program at once, unless the work in hand can keep what it
//! has done. The program then dies of the signal itself, so that a shell's loop ends too.

use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::file;
use crate::sim::Monitor;

/// How often the signals are looked for. Windows has no way to wait for one.
const INTERVAL: Duration = Duration::from_millis(20);

/// How long a second signal counts as the first: `timeout` sends two, and so does a held key.
const GRACE: Duration = Duration::from_secs(2);

/// A signal that has come and is not yet answered, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// The last signal that was answered, or 0.
static ANSWERED: AtomicI32 = AtomicI32::new(0);

/// The work that a signal asks to stop, if there is any.
fn stoppable() -> MutexGuard<'static, Option<Arc<Monitor>>> {
    static MONITOR: Mutex<Option<Arc<Monitor>>> = Mutex::new(None);
    MONITOR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` with the signals watched. If one came, this does not return.
pub fn watching<T>(work: impl FnOnce() -> T) -> T {
    // A signal with no handler still ends the program, so a failure here is no fault.
    if thread::Builder::new().spawn(watch).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&PENDING), signal as usize);
        }
    }
    let done = work();
    match ANSWERED.load(SeqCst).max(PENDING.load(SeqCst) as i32) {
        0 => done,
        signal => die_of(signal),
    }
}

/// Does `work`, during which a signal stops `monitor` and lets the work keep what it has. A later one ends it.
pub fn stopping<T>(monitor: &Arc<Monitor>, work: impl FnOnce() -> T) -> T {
    *stoppable() = Some(Arc::clone(monitor));
    let done = work();
    if ANSWERED.load(SeqCst) == 0 {
        *stoppable() = None;
    }
    done
}

fn watch() {
    let mut first = None;
    loop {
        thread::sleep(INTERVAL);
        let signal = PENDING.load(SeqCst) as i32;
        if signal == 0 {
            continue;
        }
        ANSWERED.store(signal, SeqCst);
        PENDING.store(0, SeqCst);
        match &*stoppable() {
            Some(monitor) if first.get_or_insert_with(Instant::now).elapsed() < GRACE => monitor.stop(),
            _ => die_of(signal),
        }
    }
}

fn die_of(signal: i32) -> ! {
    file::abandon_drafts(|| {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal)
    })
}

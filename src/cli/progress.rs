//! The progress bar, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::Result;
use crate::sim::{Monitor, Options};

/// The work that Ctrl-C stops. With none, it ends the program at once.
static WATCHED: Mutex<Option<Arc<Monitor>>> = Mutex::new(None);

/// How long a second Ctrl-C counts as the first: `timeout` sends two, and so does a held key.
const GRACE: Duration = Duration::from_secs(2);

/// Does `work`, with a bar if it takes a while and someone is looking. Ctrl-C ends the program.
pub fn showing<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    watching(options, None, work)
}

/// The same, but Ctrl-C asks the work to stop, so that it can keep what it has. A later one ends it.
pub fn stoppable<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    watching(options, Some(Arc::clone(&options.monitor)), work)
}

fn watching<T>(
    options: &Options,
    stops: Option<Arc<Monitor>>,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    static HANDLER: Once = Once::new();
    let watched = || WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    *watched() = stops;
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C still ends the program, so a failure here is no fault.
        let mut first = None;
        let _ = ctrlc::set_handler(move || match &*watched() {
            Some(monitor) if first.get_or_insert_with(Instant::now).elapsed() < GRACE => monitor.stop(),
            _ => std::process::exit(130),
        });
    });
    let result = std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        if std::io::stderr().is_terminal() {
            scope.spawn(move || draw(&options.monitor, &done));
        }
        work()
    });
    *watched() = None;
    result
}

fn draw(monitor: &Monitor, done: &mpsc::Receiver<()>) {
    let still_working =
        |millis| done.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
    if !still_working(500) {
        return;
    }
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {rate} runs a second, {eta} left");
    let style = style.expect("the template is sound").with_key(
        "rate",
        |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let units = [(1e9, "B"), (1e6, "M"), (1e3, "k")];
            let (size, unit) =
                units.into_iter().find(|&(size, _)| state.per_sec() >= size).unwrap_or((1.0, ""));
            let _ = write!(out, "{:.1}{unit}", state.per_sec() / size);
        },
    );
    let bar = ProgressBar::new(0).with_style(style).with_position(monitor.progress().0);
    // The runs played before the bar appeared must not count towards its rate.
    bar.reset_eta();
    while still_working(100) {
        let (played, expected) = monitor.progress();
        bar.set_length(expected);
        bar.set_position(played);
    }
    bar.finish_and_clear();
}

//! The progress bar.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::Result;
use crate::sim::{Monitor, Options};

/// Does `work`, with a bar if it takes a while and someone is looking.
pub fn showing<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        if std::io::stderr().is_terminal() {
            scope.spawn(move || draw(&options.monitor, &done));
        }
        work()
    })
}

/// The same, but Ctrl-C only asks the work to stop, so that it can keep what it has.
pub fn stoppable<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    super::signals::stopping(&options.monitor, || showing(options, work))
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

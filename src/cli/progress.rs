//! Shows that work is going on, and how long is left where that can be known.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::Result;
use crate::sim::Options;
use crate::sim::table::Effort;
use crate::words::thousands;

/// Does `work`, with a bar if it takes a while and someone is looking.
pub fn showing<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (mut first_seen, is_upper_bound) = (None, matches!(options.effort, Effort::Precision(_)));
    let status = move || {
        let (played, expected) = options.monitor.progress();
        if played == 0 || !options.monitor.is_one_task() {
            return Status::without_end(played);
        }
        // The rate is taken from the first runs on, so that set-up does not count towards it.
        let (began, before) = *first_seen.get_or_insert((Instant::now(), played));
        Status::of_task([before, played, expected], began.elapsed(), is_upper_bound)
    };
    with_status(status, work)
}

/// Does `work` that plays no runs, and says what it is `doing` if it takes a while.
#[cfg(feature = "pdf")]
pub fn waiting<T>(doing: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    with_status(|| Status { done: None, text: doing.to_owned() }, work)
}

/// The same, but Ctrl-C only asks the work to stop, so that it can keep what it has.
pub fn stoppable<T>(options: &Options, work: impl FnOnce() -> Result<T>) -> Result<T> {
    super::signals::stopping(&options.monitor, || showing(options, work))
}

#[derive(Debug, PartialEq)]
struct Status {
    /// In hundredths, if the end is known.
    done: Option<u64>,
    text: String,
}

impl Status {
    fn without_end(played: u64) -> Self {
        let text =
            if played == 0 { "Setting up".to_owned() } else { format!("{} runs played", thousands(played)) };
        Self { done: None, text }
    }

    /// The runs have gone from `before` to `played` in the time `taken`.
    fn of_task([before, played, expected]: [u64; 3], taken: Duration, is_upper_bound: bool) -> Self {
        if played == expected || played == before {
            return Self::without_end(played);
        }
        let rate = (played - before) as f64 / taken.as_secs_f64();
        let left = Duration::try_from_secs_f64((expected - played) as f64 / rate).unwrap_or_default();
        let units = [(1e9, "B"), (1e6, "M"), (1e3, "k")];
        let (size, unit) = units.into_iter().find(|&(size, _)| rate >= size).unwrap_or((1.0, ""));
        let bound = if is_upper_bound { "at most " } else { "" };
        let text = format!("{:.1}{unit} runs a second, {bound}{:#} left", rate / size, HumanDuration(left));
        Self { done: Some((100.0 * played as f64 / expected as f64) as u64), text }
    }
}

fn with_status<T>(status: impl FnMut() -> Status + Send, work: impl FnOnce() -> Result<T>) -> Result<T> {
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        if std::io::stderr().is_terminal() {
            scope.spawn(move || draw(status, &done));
        }
        work()
    })
}

fn draw(mut status: impl FnMut() -> Status, done: &mpsc::Receiver<()>) {
    let (bar, mut wait) = (ProgressBar::new(100), Duration::from_millis(500));
    let [with_end, without] = ["{bar:40} {percent:>3}%  {msg}", "{spinner} {msg}, {elapsed} so far"]
        .map(|template| ProgressStyle::with_template(template).expect("the template is sound"));
    while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let Status { done, text } = status();
        bar.set_style(if done.is_some() { with_end.clone() } else { without.clone() });
        bar.set_message(text);
        bar.set_position(done.unwrap_or(0));
        bar.tick();
        wait = Duration::from_millis(100);
    }
    if wait < Duration::from_millis(500) {
        bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_rate_since_play_began() {
        // 20,000 runs in 2 seconds leave 30 seconds for the other 300,000.
        let status = |is_upper_bound| {
            Status::of_task([80_000, 100_000, 400_000], Duration::from_secs(2), is_upper_bound)
        };
        assert_eq!(status(false), Status { done: Some(25), text: "10.0k runs a second, 30s left".into() });
        assert_eq!(status(true).text, "10.0k runs a second, at most 30s left");
        assert_eq!(Status::of_task([0, 5, 5], Duration::from_secs(1), false).done, None);
    }
}

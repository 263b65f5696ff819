//! The answers of `balance`: for each, a page for people, a table for programs and a chart.

pub mod audit;
pub mod compare;
pub mod findings;
pub mod handicap;
pub mod mend;
pub mod solve;
pub mod worth;

use super::chart::{Estimate, Unit};

use super::number::Digits;
use crate::analysis::balance::Shift;
use crate::game::{Event, Outcome};
use crate::output::label;

impl From<&Shift> for Estimate {
    fn from(shift: &Shift) -> Self {
        let [value, low, high] = shift.interval();
        Self { value, low, high }
    }
}

fn unit_of_change(outcome: Outcome) -> Unit {
    if outcome.is_mean() { Unit::Change } else { Unit::Points }
}

/// A change in a chance is read in percentage points.
fn scale(shift: &Shift) -> f64 {
    if shift.measure.outcome.is_mean() { 1.0 } else { 100.0 }
}

/// The digits for a column of shifts. Most of them are known far better than the worst is.
fn digits<'a>(column: impl Iterator<Item = &'a Shift>) -> Digits {
    let typical = column.map(doubt).fold(0.0, f64::max) / 3.0;
    Digits::for_mean(-typical, typical)
}

/// Half the width of the interval, as it is read.
fn doubt(shift: &Shift) -> f64 {
    scale(shift) * (shift.interval()[2] - shift.difference)
}

/// `+3.2`, or a dot for what is within noise.
fn marked(shift: &Shift, digits: Digits) -> String {
    if shift.changed { digits.change(scale(shift) * shift.difference) } else { "·".into() }
}

/// A doubt, rounded up.
fn at_most(doubt: f64, digits: Digits) -> String {
    let steps = 10f64.powi(digits.0 as i32);
    digits.mean((doubt * steps).ceil() / steps)
}

/// `from 8.3% to 11.5%`.
fn from_to(shift: &Shift) -> String {
    format!("from {} to {}", level(shift, shift.before), level(shift, shift.after))
}

/// The outcome on one side of a shift.
fn level(shift: &Shift, value: f64) -> String {
    match shift.measure.outcome {
        Outcome::Silver => Digits(0).change(value),
        Outcome::Purse | Outcome::Score => Digits(2).mean(value),
        outcome if outcome.is_mean() => Digits(2).change(value),
        _ => share(value),
    }
}

/// A simulated chance to a tenth of a point.
fn share(chance: f64) -> String {
    Digits(1).chance(chance, chance.min(0.9995), chance.max(0.0005))
}

/// `in the joust`.
fn within(event: Event) -> String {
    if event == Event::All { "over the whole tournament".into() } else { format!("in {}", label::the(event)) }
}

/// `Sir Odo's chance of winning the joust`, and the like for any outcome.
fn whose(name: &str, event: Event, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win if event == Event::All => format!("{name}'s chance of being champion"),
        Outcome::Win => format!("{name}'s chance of winning {}", label::the(event)),
        Outcome::WinAny => format!("{name}'s chance of winning any event"),
        Outcome::WinAll => format!("{name}'s chance of winning every event"),
        Outcome::Score => format!("{name}'s mean score {}", within(event)),
        Outcome::Purse => format!("{name}'s mean prize money {}", within(event)),
        _ if outcome.is_mean() => format!("{name}'s mean change in {outcome} {}", within(event)),
        _ => format!("{name}'s chance of {} {}", befalling(outcome), within(event)),
    }
}

fn befalling(outcome: Outcome) -> String {
    match outcome {
        Outcome::WinOutright => "winning outright".into(),
        Outcome::Draw => "ending level".into(),
        Outcome::Final | Outcome::Semifinal => format!("reaching the {outcome}"),
        Outcome::Advance => "leaving his group".into(),
        Outcome::General => "being a general".into(),
        Outcome::TeamWin => "being on the winning side".into(),
        Outcome::Second | Outcome::Third => format!("coming {outcome}"),
        Outcome::Mark(mark) => format!("“{}”", mark.title().to_lowercase()),
        _ => format!("being {outcome}"),
    }
}

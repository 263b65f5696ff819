//! From values to places, and the round numbers to mark on the way.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::palette::{GRID, MUTED};
use super::picture::{Anchor, Picture};
use super::text::SMALL;
use crate::output::chart::{Estimate, Panel, Unit};

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    /// Never empty, so that it can be divided by.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
        match high - low {
            gap if gap < 0.0 => Self { low: 0.0, high: 1.0 },
            gap if gap <= 1e-9 * low.abs().max(1.0) => Self { low, high: low + low.abs().max(1.0) },
            _ => Self { low, high },
        }
    }

    /// Zero, and the ends of every interval.
    pub fn from_zero(estimates: impl IntoIterator<Item = Estimate>) -> Self {
        Self::of(estimates.into_iter().flat_map(|each| [each.low, each.high]).chain([0.0]))
    }

    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// The items of every panel that shares a scale with `panel`.
pub fn peers<'a, T>(panels: &'a [Panel<T>], panel: &'a Panel<T>) -> impl Iterator<Item = &'a T> {
    panels.iter().filter(|other| other.unit == panel.unit).flat_map(|other| &other.items)
}

/// A span laid between two places.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub span: Span,
    pub from: f64,
    pub to: f64,
}

/// A place on an axis, and what is written there.
pub type Tick = (f64, String);

impl Scale {
    pub fn at(self, value: f64) -> f64 {
        self.from + self.span.share(value).clamp(0.0, 1.0) * (self.to - self.from)
    }

    /// As many round values as have `room` for their text, and are at least `finest` apart.
    pub fn ticks(self, unit: Unit, finest: f64, room: impl Fn(&str) -> f64) -> Vec<Tick> {
        let range = RangedCoordf64::from(self.span.low..self.span.high);
        let fitting = (2..=11_usize).rev().find_map(|most| {
            let values = range.key_points(most);
            let step = if let [first, second, ..] = values[..] { second - first } else { f64::MAX };
            let ticks: Vec<Tick> = values.iter().map(|&value| (self.at(value), unit.round(value))).collect();
            let apart =
                |pair: &[Tick]| (pair[1].0 - pair[0].0).abs() >= room(&pair[0].1).max(room(&pair[1].1));
            (step >= finest * 0.999 && ticks.windows(2).all(apart)).then_some(ticks)
        });
        fitting.unwrap_or_default()
    }

    pub fn ticks_across(self, unit: Unit, finest: f64) -> Vec<Tick> {
        self.ticks(unit, finest, |text| SMALL.width(text) + 18.0)
    }
}

/// Writes `ticks` in a row at height `y`, nudging in any that would hang over an edge.
pub fn write_across(picture: &mut Picture, ticks: &[Tick], y: f64) {
    for (x, text) in ticks {
        let half = SMALL.width(text) / 2.0;
        picture.text(text, (x.min(picture.width - half).max(half), y), SMALL, Anchor::Middle);
    }
}

/// Rules a plot `height` tall for `span`, with figures at the left. Gives the scale and its left edge.
pub fn rule_up(picture: &mut Picture, span: Span, unit: Unit, height: f64) -> (Scale, f64) {
    let top = SMALL.size;
    let scale = Scale { span, from: top + height, to: top };
    let ticks = scale.ticks(unit, 0.0, |_| 26.0);
    let left = SMALL.widest(ticks.iter().map(|tick| &tick.1)) + 6.0;
    for (y, text) in &ticks {
        picture.line([(left, *y), (picture.width, *y)], GRID, 0.8);
        picture.text(text, (left - 6.0, *y), SMALL, Anchor::End);
    }
    picture.line([(left, scale.at(0.0)), (picture.width, scale.at(0.0))], MUTED, 0.8);
    picture.height = scale.from;
    (scale, left)
}

//! The figures written on a chart.

use crate::output::chart::{Estimate, Unit};
use crate::output::number::Digits;

/// How the figures on one scale are written: all with the same digits, which all of them can bear.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    unit: Unit,
    digits: Digits,
}

impl Figures {
    /// The largest figure has no more than `significant` digits, unless they are before the point.
    pub fn new(unit: Unit, estimates: impl IntoIterator<Item = Estimate>, significant: i32) -> Self {
        let (mut borne, mut largest, mut is_whole) = (Digits(4), 0.0_f64, true);
        for Estimate { value, low, high } in estimates {
            let (low, high) = (low * unit.factor(), high * unit.factor());
            is_whole &= high == low && high.fract() == 0.0;
            if high > low {
                borne = borne.min(Digits::for_mean(low, high));
            }
            largest = largest.max(value.abs() * unit.factor());
        }
        if is_whole {
            return Self { unit, digits: Digits(0) };
        }
        let before_point =
            if largest > 0.0 { largest.log10().floor().max(-1.0) as i32 + 1 } else { significant };
        let least = usize::from(significant > 2 && before_point <= 3);
        Self { unit, digits: borne.min(Digits(((significant - before_point).max(0) as usize).max(least))) }
    }

    pub fn text(self, Estimate { value, low, high }: Estimate) -> String {
        minus(&match self.unit {
            Unit::Chance => self.digits.chance(value, low, high),
            Unit::Amount => self.digits.mean(value),
            Unit::Points | Unit::Change => self.digits.change(value * self.unit.factor()),
        })
    }

    /// Without the per cent sign, for a crowded grid.
    pub fn brief(self, estimate: Estimate) -> String {
        self.text(estimate).replace('%', "")
    }
}

impl Unit {
    fn factor(self) -> f64 {
        if matches!(self, Self::Chance | Self::Points) { 100.0 } else { 1.0 }
    }

    /// A round number on an axis, with only the decimals that it needs.
    pub(super) fn round(self, value: f64) -> String {
        let value = value * self.factor();
        let is_whole = |places: &i32| {
            let shifted = value * 10f64.powi(*places);
            (shifted - shifted.round()).abs() < 1e-6
        };
        let digits = Digits((0..6).find(is_whole).unwrap_or(6) as usize);
        minus(&match self {
            Self::Chance => format!("{}%", digits.mean(value)),
            Self::Amount => digits.mean(value),
            Self::Points | Self::Change => digits.change(value),
        })
    }
}

/// A hyphen is too slight to be seen as a sign in print.
pub fn minus(text: &str) -> String {
    match text.strip_prefix('-') {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => format!("−{rest}"),
        _ => text.to_owned(),
    }
}

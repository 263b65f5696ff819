//! Numbers for people, which never claim more than is known.

use crate::sim::table::ResultRow;
use crate::words::thousands;

/// How many decimals to show: of the percentage for a chance, of the number itself for a mean.
///
/// A column shares the least of its rows' digits, so that the points line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digits(pub usize);

impl Digits {
    /// For a solved value, whose digits are all right but soon stop being of use.
    const EXACT: Self = Self(2);

    /// The last digit shown is about as large as the doubt.
    fn within(doubt: f64) -> Self {
        const MOST: f64 = 4.0;
        if doubt > 0.0 { Self((-doubt.log10()).round().clamp(0.0, MOST) as usize) } else { Self::EXACT }
    }

    pub fn for_chance(low: f64, high: f64) -> Self {
        Self::within(100.0 * (high - low) / 2.0)
    }

    pub fn for_mean(low: f64, high: f64) -> Self {
        Self::within((high - low) / 2.0)
    }

    /// The digits that all of `rows`, which measure one outcome, can bear.
    pub fn for_rows<'a>(rows: impl IntoIterator<Item = &'a ResultRow>) -> Self {
        let of = |row: &ResultRow| match row.outcome.is_mean() {
            true => Self::for_mean(row.low, row.high),
            false => Self::for_chance(row.low, row.high),
        };
        rows.into_iter().filter(|row| row.high > row.low).map(of).min().unwrap_or(Self::EXACT)
    }

    fn per_unit(self) -> f64 {
        10f64.powi(self.0 as i32)
    }

    /// `68.8%`. What would round to nothing or to certainty is a bound instead: `<0.1%`, `>99.9%`.
    pub fn chance(self, estimate: f64, low: f64, high: f64) -> String {
        let (decimals, whole) = (self.0, 100.0 * self.per_unit());
        let percent = |steps: f64| format!("{:.decimals$}%", steps / self.per_unit());
        let steps = (estimate * whole).round();
        if high <= 0.0 {
            "0%".to_owned()
        } else if low >= 1.0 {
            "100%".to_owned()
        } else if steps <= 0.0 {
            format!("<{}", percent((high * whole).ceil()))
        } else if steps >= whole {
            format!(">{}", percent((low * whole).floor().min(whole - 1.0)))
        } else {
            percent(steps)
        }
    }

    /// `1,234.5` or `-0.25`.
    pub fn mean(self, value: f64) -> String {
        self.signed(value, "")
    }

    /// `+1,234.5` or `-0.25`; what rounds to nothing has no sign.
    pub fn change(self, value: f64) -> String {
        self.signed(value, "+")
    }

    fn signed(self, value: f64, plus: &str) -> String {
        let plain = format!("{:.*}", self.0, value.abs());
        let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
        let whole = whole.parse().map_or_else(|_| whole.to_owned(), thousands);
        let nothing = plain.bytes().all(|digit| matches!(digit, b'0' | b'.'));
        let sign = match (nothing, value < 0.0) {
            (true, _) => "",
            (false, true) => "-",
            (false, false) => plus,
        };
        format!("{sign}{whole}{fraction}")
    }

    /// A row's estimate, as its outcome is best read.
    pub fn estimate(self, row: &ResultRow) -> String {
        match row.outcome {
            outcome if outcome.is_change() => self.change(row.estimate),
            outcome if outcome.is_mean() => self.mean(row.estimate),
            _ => self.chance(row.estimate, row.low, row.high),
        }
    }

    /// A row's solved value, if it has one.
    pub fn exact(self, row: &ResultRow) -> Option<String> {
        row.exact.map(|exact| self.estimate(&ResultRow { estimate: exact, low: exact, high: exact, ..*row }))
    }
}

/// A solved probability: `68.78%`, `<0.01%`, and `0%` only if it cannot happen.
pub fn exact_chance(chance: f64) -> String {
    Digits::EXACT.chance(chance, chance, chance)
}

/// A share to the nearest per cent.
pub fn whole_percent(share: f64) -> String {
    Digits(0).chance(share, share, share)
}

/// How far off an estimate may be, rounded up to one figure: `0.1`, `0.03`, `20`.
pub fn doubt(half_width: f64) -> String {
    if half_width <= 0.0 {
        return "0".to_owned();
    }
    let figure = 10f64.powf(half_width.log10().floor());
    // The slack keeps 0.3, which is a hair over three tenths, from becoming 0.4.
    let rounded = (half_width / figure - 1e-9).ceil() * figure;
    Digits((-rounded.log10() - 1e-9).ceil().max(0.0) as usize).mean(rounded)
}

/// The doubt of the least certain chance among `rows`, in percentage points.
pub fn widest_doubt<'a>(rows: impl Iterator<Item = &'a ResultRow>) -> Option<String> {
    let chances = rows.filter(|row| !row.outcome.is_mean());
    let widest = chances.map(|row| (row.high - row.estimate).max(row.estimate - row.low)).reduce(f64::max);
    widest.map(|widest| doubt(100.0 * widest))
}

/// A score or a range, as `7–3`. A dash beside a minus sign is hard to read, so then it is `3 to −1`.
pub fn dashed(first: impl Into<i32>, second: impl Into<i32>) -> String {
    let (first, second) = (first.into(), second.into());
    format!("{first}{}{second}", if first.min(second) < 0 { " to " } else { "–" }).replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(estimate: f64, low: f64, high: f64) -> String {
        Digits::for_chance(low, high).chance(estimate, low, high)
    }

    #[test]
    fn digits_follow_the_interval() {
        assert_eq!(chance(0.68781, 0.659, 0.716), "69%");
        assert_eq!(chance(0.68781, 0.6869, 0.6887), "68.8%");
        assert_eq!(chance(0.68781, 0.68772, 0.6879), "68.78%");
        assert_eq!(Digits::for_mean(5.493, 5.513).mean(5.50312), "5.50");
        assert_eq!(Digits::for_mean(-1243.0, -1237.0).change(-1240.4), "-1,240");
    }

    #[test]
    fn only_a_certainty_is_shown_as_one() {
        assert_eq!(Digits(1).chance(0.0, 0.0, 3.8e-6), "<0.1%");
        assert_eq!(Digits(1).chance(1.0, 0.999996, 1.0), ">99.9%");
        assert_eq!(chance(0.0, 0.0, 0.037), "<4%");
        assert_eq!(chance(1.0, 0.963, 1.0), ">96%");
        assert_eq!(
            [0.0, 1e-30, 0.5, 1.0 - 1e-16, 1.0].map(exact_chance),
            ["0%", "<0.01%", "50.00%", ">99.99%", "100%"]
        );
    }

    #[test]
    fn a_dash_never_stands_beside_a_minus() {
        assert_eq!([dashed(7, 3), dashed(3, -1), dashed(-2, 0)], ["7–3", "3 to −1", "−2 to 0"]);
    }

    #[test]
    fn nothing_has_no_sign() {
        assert_eq!(Digits(2).change(-0.001), "0.00");
        assert_eq!(Digits(2).change(0.011), "+0.01");
    }

    #[test]
    fn doubt_is_never_understated() {
        assert_eq!([0.0, 0.021, 0.098, 0.3, 0.95, 11.0].map(doubt), ["0", "0.03", "0.1", "0.3", "1", "20"]);
    }
}

//! The text that stands for a cell which holds a number, a date or a time.

use crate::sheet::date::MONTHS;
use crate::sheet::grid::Look;
use crate::sheet::number;

/// A number, given what its format `shows`. A format that adds to its meaning counts: a fraction, a plus sign or
/// words such as `sp`. One that only rounds it or adds a currency sign does not.
pub fn number(value: f64, shows: &str, is_fraction: bool) -> (String, Look) {
    // A spreadsheet keeps 15 digits, and hides the rounding errors of its formulas beyond them.
    let value = format!("{value:.14e}").parse().unwrap_or(value);
    let shows = shows.split_whitespace().collect::<Vec<_>>().join(" ");
    let has_words =
        shows.replace("E+", "").replace("E-", "").contains(|c: char| c.is_alphabetic() || "/:".contains(c));
    if !(is_fraction || has_words) || !shows.contains(|c: char| c.is_ascii_digit()) {
        let sign = if shows.starts_with('+') && value >= 0.0 { "+" } else { "" };
        return (format!("{sign}{value}"), Look::Plain);
    }
    let text = improper(&shows).filter(|_| is_fraction).unwrap_or(shows);
    let digits = text.split(|c: char| !c.is_ascii_digit() && !".,".contains(c)).find(|run| !run.is_empty());
    let first_number = digits.and_then(|digits| number::real(&number::ungrouped(digits)).ok());
    let size = number::fraction(text.trim_start_matches('-')).ok().filter(|_| is_fraction).or(first_number);
    let look = match size {
        Some(size) if (size - value.abs()).abs() > 1e-9 => Look::Rounded(value),
        _ if is_fraction => Look::Fraction,
        _ => Look::Plain,
    };
    (text, look)
}

/// `4 1/2` as `9/2`.
fn improper(mixed: &str) -> Option<String> {
    let (units, fraction) = mixed.split_once(' ')?;
    let (above, below) = fraction.split_once('/')?;
    let [units, above, below] =
        [units, above, below].map(|part| part.trim().parse::<u32>().ok().map(u64::from));
    Some(format!("{}/{}", units? * below? + above?, below?))
}

/// A date in full, or `Feb-13` for one that shows only its month and year.
pub fn date([year, month, day]: [u32; 3], shows_day: bool) -> String {
    match MONTHS.get((month as usize).wrapping_sub(1)) {
        Some(names) if day == 1 && !shows_day => {
            format!("{}{}-{:02}", names[..1].to_uppercase(), &names[1..3], year % 100)
        }
        _ => format!("{year}-{month:02}-{day:02}"),
    }
}

/// A length of time as it is typed: `33:01` is 33 hours and a minute, and `0:33:01` needs no hours.
pub fn time(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    match [seconds / 3600, seconds / 60 % 60, seconds % 60] {
        [first, second, 0] | [0, first, second] => format!("{first}:{second:02}"),
        [hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

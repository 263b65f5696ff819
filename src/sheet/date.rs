//! The dates that spreadsheets make of `3/2` and `1-8`.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use super::number;

/// How each month's name starts in English, French, German, Spanish, Italian and Dutch.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "mrz", "mrt", "maa"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aoû", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott"],
    &["nov"],
    &["dec", "déc", "dez", "dic"],
];

/// A date, of which it is not known whether the day or the month was typed first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    pair: [u32; 2],
    year: Option<u32>,
}

impl Date {
    /// Reads `2-Mar`, `Mar 2, 2026`, `03/02/2026` or `2026-03-02`, with or without a time.
    pub fn parse(text: &str) -> Option<Self> {
        let text = number::plain(text).to_lowercase();
        let text = text.split_once(':').map_or(&*text, |(date, _)| {
            date.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches([' ', 't'])
        });
        let parts: Vec<&str> =
            text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty()).collect();
        let month = |part: &str| {
            let named = |starts: &[&str]| starts.iter().any(|start| part.starts_with(start));
            (1..).zip(MONTHS).find(|(_, starts)| named(starts)).map(|(month, _)| month)
        };
        let (pair, year) = match parts[..] {
            [a, b] if month(a).is_some() || month(b).is_some() => ([a, b], None),
            [year, a, b] if year.len() == 4 && month(year).is_none() => ([a, b], Some(year.parse().ok()?)),
            [a, b, year] if [2, 4].contains(&year.len()) => ([a, b], Some(year.parse().ok()?)),
            _ => return None,
        };
        let [a, b] = pair.map(|part| month(part).or_else(|| part.parse().ok().filter(|_| part.len() <= 2)));
        let pair = [a?, b?];
        (1..=12).contains(&pair[0].min(pair[1])).then_some(Self { pair, year })
    }

    /// A date of this century whose cell was later formatted as a number, such as `46083`.
    pub(super) fn from_serial(text: &str) -> Option<Self> {
        let serial = number::whole(text)
            .ok()
            .filter(|serial| (36_526..73_051).contains(serial) && !text.starts_with('+'))?;
        let date = ExcelDateTime::new(serial as f64, ExcelDateTimeType::DateTime, false);
        let (year, month, day, ..) = date.to_ymd_hms_milli();
        Some(Self { pair: [month.into(), day.into()], year: Some(year.into()) })
    }

    /// The day and the month in both orders, with `between` between them.
    pub fn either_way(self, between: char) -> Vec<String> {
        let [a, b] = self.pair;
        vec![format!("{a}{between}{b}"), format!("{b}{between}{a}")]
    }

    /// The fractions that may have been typed. `1/33` becomes January 1933, since no month has a 33rd day.
    pub fn fractions(self) -> Vec<String> {
        match self.month_and_year().filter(|&(_, year)| year > 12) {
            Some((month, year @ 30..)) => vec![format!("{month}/{year}")],
            // A day and a month get the year in which they were typed, so a recent year says little.
            Some((month, year)) if year <= 20 || month == 1 => {
                [self.either_way('/'), vec![format!("{month}/{year}")]].concat()
            }
            _ => self.either_way('/'),
        }
    }

    /// The month and the year, if this is the first of a month: `3-18` may become 1 March 2018.
    pub fn month_and_year(self) -> Option<(u32, u32)> {
        match self.pair {
            [1, month] | [month, 1] => Some((month, self.year? % 100)),
            _ => None,
        }
    }
}

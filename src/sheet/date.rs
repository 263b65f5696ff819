//! The dates that spreadsheets make of `3/2` and `1-8`.

use calamine::{ExcelDateTime, ExcelDateTimeType};

use super::number;

/// The names of each month in English, and then French, German, Spanish, Italian and Dutch.
pub(super) const MONTHS: [&str; 12] = [
    "january janvier januar jänner enero gennaio januari",
    "february février fevrier februar febrero febbraio februari",
    "march mars märz mrz marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei",
    "june juin juni junio giugno",
    "july juillet juli julio luglio",
    "august août aout agosto augustus",
    "september septembre septiembre settembre",
    "october octobre oktober octubre ottobre",
    "november novembre noviembre",
    "december décembre dezember diciembre dicembre",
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
        // `1-8 +3` is dice with a bonus.
        if text.contains('+') {
            return None;
        }
        let parts: Vec<&str> =
            text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty()).collect();
        let month = |part: &str| {
            let named =
                |names: &str| part.chars().count() > 2 && names.split(' ').any(|name| name.starts_with(part));
            (1..).zip(MONTHS).find(|(_, names)| named(names)).map(|(month, _)| month)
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
    pub(super) fn from_serial(text: &str, counts_from_1904: bool) -> Option<Self> {
        let serial = number::whole(text)
            .ok()
            .filter(|serial| (36_526..73_051).contains(serial) && !text.starts_with('+'))?;
        let date = ExcelDateTime::new(serial as f64, ExcelDateTimeType::DateTime, counts_from_1904);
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
            Some((month, year)) if year <= 20 => {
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

//! `evening.toml`: the title, the seed and the bookmaker's options.

use std::fmt::Display;

use toml_edit::{DocumentMut, Item, Value};

use crate::analysis::book::{Bookmaker, Ledger, Money, NonRunner};
use crate::sheet::number;
use crate::sim::{DEFAULT_RUNS, parse_runs};
use crate::words::suggest;
use crate::{Error, Result};

const FORMAT: i64 = 1;

const TEMPLATE: &str = r#"# This file marks its folder as a Tiltyard evening. You may edit it, and the files beside it.
format = 1
title = ""
# The lots and the rolls follow from the seed.
seed = 0

[bookmaker]
margin = ""
# How the margin is spread: power, proportional, additive, odds-ratio or shin.
method = ""
longest = ""
# "usual", or terms such as "1/4" or "1/4,3". "all" offers even the bets that favour the player.
each_way = ""
# What becomes of a bet on a knight who withdraws before he has taken part: "refund" or "lose".
non_runner = ""
# What he has before he takes a bet.
bank = ""
# How many tournaments his prices are taken from.
runs = 0
"#;

const KEYS: [&str; 10] = [
    "format",
    "title",
    "seed",
    "bookmaker.margin",
    "bookmaker.method",
    "bookmaker.longest",
    "bookmaker.each_way",
    "bookmaker.non_runner",
    "bookmaker.bank",
    "bookmaker.runs",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: String,
    /// The seed of the lots and the rolls. Prices have their own.
    pub seed: u64,
    pub bookmaker: Bookmaker,
    pub non_runner: NonRunner,
    pub bank: Money,
    pub runs: u64,
}

impl Settings {
    pub fn new(title: impl Into<String>, seed: u64) -> Self {
        Self {
            title: title.into(),
            seed,
            bookmaker: Bookmaker::default(),
            non_runner: NonRunner::Refund,
            bank: Ledger::USUAL_BANK,
            runs: DEFAULT_RUNS,
        }
    }

    /// Reads the text of the file called `name`. A key that is left out has its default.
    pub(super) fn parse(name: &str, text: &str) -> Result<Self> {
        let document: DocumentMut = text.parse().map_err(|fault: toml_edit::TomlError| {
            let line = text[..fault.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            Error::input(format!(
                "{name}, line {line}: {}; a line is `key = value`, with words in quotes",
                fault.message()
            ))
        })?;
        match document.get("format").and_then(Item::as_integer) {
            Some(FORMAT) => {}
            Some(later) if later > FORMAT => {
                return Err(Error::input(format!(
                    "{name}: a later Tiltyard made this evening (format {later}); upgrade to open it"
                )));
            }
            _ => {
                return Err(Error::input(format!(
                    "{name}: its format is not given; start it with `format = {FORMAT}`"
                )));
            }
        }
        let mut entries = Vec::new();
        for (key, item) in document.iter() {
            match item.as_table_like() {
                Some(table) => {
                    entries.extend(table.iter().map(|(inner, item)| (format!("{key}.{inner}"), item)))
                }
                None => entries.push((key.to_owned(), item)),
            }
        }
        let mut settings = Self::new("", 0);
        let fault = |(key, item): (String, &Item)| {
            let text = item.as_str().map(str::to_owned);
            let text = text
                .or_else(|| Some(item.as_value()?.clone().decorated("", "").to_string()))
                .unwrap_or_default();
            settings.set(&key, &text).err().map(|fault| format!("{name}, `{key}`: {fault}"))
        };
        Error::unless_empty(entries.into_iter().filter_map(fault).collect())?;
        Ok(settings)
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        fn read<T: std::str::FromStr<Err: Display>>(text: &str) -> Result<T, String> {
            text.parse().map_err(|fault: T::Err| fault.to_string())
        }
        match key {
            "format" => {}
            "title" => self.title = text.to_owned(),
            "seed" => self.seed = read(&text.replace('_', "")).map_err(|_| "use a whole number from 0 up")?,
            "bookmaker.margin" => self.bookmaker.margin.overround = number::chance(text)?,
            "bookmaker.method" => self.bookmaker.margin.method = read(text)?,
            "bookmaker.longest" => self.bookmaker.longest = Bookmaker::read_longest(text)?,
            "bookmaker.each_way" => self.bookmaker.each_way = read(text)?,
            "bookmaker.non_runner" => self.non_runner = read(text)?,
            "bookmaker.bank" => self.bank = read(text)?,
            "bookmaker.runs" => self.runs = parse_runs(text)?,
            _ => return Err(format!("there is no such setting; {}", suggest(key, KEYS))),
        }
        Ok(())
    }

    /// The file's text. Where there is an `old` one, its comments are kept.
    pub(super) fn to_toml(&self, old: Option<&str>) -> String {
        let usable = |old: &DocumentMut| old.get("bookmaker").is_none_or(Item::is_table_like);
        let old = old.and_then(|old| old.parse().ok()).filter(usable);
        let mut document: DocumentMut =
            old.unwrap_or_else(|| TEMPLATE.parse().expect("the template is TOML"));
        let text = |value: &dyn Display| Value::from(value.to_string());
        // TOML's whole numbers stop short of the largest seeds.
        let whole = |number: u64| i64::try_from(number).map_or_else(|_| text(&number), Value::from);
        let Bookmaker { margin, longest, each_way } = self.bookmaker;
        let values = [
            FORMAT.into(),
            text(&self.title),
            whole(self.seed),
            text(&format!("{}%", (margin.overround * 1e12).round() / 1e10)),
            text(&margin.method),
            text(&longest),
            text(&each_way),
            text(&self.non_runner),
            text(&self.bank),
            whole(self.runs),
        ];
        for (key, mut value) in KEYS.into_iter().zip(values) {
            let item = key.split('.').fold(document.as_item_mut(), |table, part| &mut table[part]);
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = value.into();
        }
        document.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_read_back_and_a_users_comment_is_kept() {
        let mut settings = Settings::new("The \"Spring\" Lists", u64::MAX);
        (settings.bank, settings.bookmaker.margin.overround) = (Money(123_456), 0.07);
        settings.bookmaker.each_way = "1/4,3".parse().unwrap();
        let text = settings.to_toml(Some("format = 1\n# Mike's birthday\nseed = 4 # lucky\n"));
        assert_eq!(Settings::parse("e", &text), Ok(settings));
        assert!(text.contains("# Mike's birthday") && text.contains("# lucky"), "{text}");
    }

    #[test]
    fn a_fault_names_its_key() {
        let fault = |text: &str| Settings::parse("e", text).unwrap_err().to_string();
        assert!(fault("format = 1\n[bookmaker]\nmargn = 0.1").contains("did you mean `bookmaker.margin`?"));
        assert!(fault("format = 1\nseed = -1").starts_with("e, `seed`"));
        assert!(fault("format = 2\nnew = 1").contains("a later Tiltyard"));
    }
}

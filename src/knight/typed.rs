//! A knight as he is typed on the command line: `thac0=11,ac=1,attacks=3/2`.

use std::fmt;

use super::field::Field;
use super::fields::Stated;
use super::{Key, Knight, cell, name};
use crate::game::Game;
use crate::words::fold;
use crate::{Error, Result};

impl Knight {
    /// Reads a knight's fields. He is called `default_name` unless they include a `name`.
    ///
    /// As in a roster, he must state what the game needs: `ac` and `thac0` or `level` in Planchet, and `fc` in
    /// Vionhous. That is checked when he plays, and so is any field that only a stated event could add.
    ///
    /// ```
    /// use tiltyard::{Knight, Value};
    ///
    /// let odo = Knight::parse("thac0=11,ac=1,attacks=3/2", "Sir Odo")?;
    /// assert_eq!(odo.get("attacks"), Some(Value::Real(1.5)));
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn parse(text: &str, default_name: &str) -> Result<Self> {
        let mut knight = Self::named(default_name, None);
        let mut faults = Vec::new();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let Some((key, after)) = rest.split_once('=') else {
                faults.push(format!("`{}` has no value; write fields like thac0=11,ac=1", rest.trim()));
                break;
            };
            let (value, after) = quoted(after).unwrap_or_else(|| bare(after));
            rest = after.trim_start_matches(is_gap);
            faults.extend(knight.state_once(key, &value).err());
        }
        let origin = knight.origin();
        Error::unless_empty(faults.iter().map(|fault| format!("{origin}: {fault}")).collect())?;
        knight.name = name::tidy(&knight.name).map_err(Error::Input)?.into();
        Ok(knight)
    }

    fn state_once(&mut self, key: &str, text: &str) -> Result<(), String> {
        if fold(key) == "name" {
            self.name = name::tidy(text)?.into();
            return Ok(());
        }
        if fold(key) == "aac" {
            return self.state_once("ac", &cell::descending(&Stated::parse(Field::Ac, text)?)?.to_string());
        }
        match Key::provisional(key)? {
            own if matches!(own.field, Field::Custom(_)) && Stated::parse(own.field, text).is_err() => Err(
                format!("{} A field that an event adds holds a whole number", ended(Key::unknown(key, &[]))),
            ),
            key if self.stated(key).is_some() => Err(format!("`{key}` is given twice; keep one")),
            key => self.set_text(key, text),
        }
    }

    /// Makes him level 1 with AC 2, or Fighting Capacity 1, unless he was told otherwise.
    pub(crate) fn fill_typed(&mut self, game: Game) {
        let defaults: &[(Field, i32)] = match game {
            Game::Planchet => &[(Field::Level, 1), (Field::Ac, 2)],
            Game::Vionhous => &[(Field::Fc, 1)],
        };
        for &(field, value) in defaults {
            if self.stated(field.into()).is_none() {
                self.state(field.into(), Stated::Whole(value));
            }
        }
    }
}

fn ended(sentence: String) -> String {
    if sentence.ends_with(['?', '…']) { sentence } else { sentence + "." }
}

fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// A value in double quotes, and what follows it. Two quotes within it stand for one.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.trim_start().strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        value.push_str(part);
        let Some(more) = after.strip_prefix('"') else { return Some((value, after)) };
        value.push('"');
        rest = more;
    }
}

/// A value runs to the last comma before the next key, so `events=sword,joust` is one field.
fn bare(text: &str) -> (String, &str) {
    let end = text.find('=').and_then(|next| text[..next].rfind(',')).unwrap_or(text.len());
    (text[..end].trim_matches(is_gap).to_owned(), &text[end..])
}

impl fmt::Display for Knight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name.contains([',', '=', '"']) {
            write!(f, "name=\"{}\"", self.name.replace('"', "\"\""))?;
        } else {
            write!(f, "name={}", self.name)?;
        }
        self.stated.iter().try_for_each(|(key, stated)| write!(f, ",{key}={stated}"))
    }
}

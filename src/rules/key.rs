//! One key of a rules file: its name, what it may be, and how to read and write it.

use serde_json::Value as Json;

use crate::dice::Expression;
use crate::sheet::number;
use crate::words::{Worded, fold};

/// What a rule may be set to.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    Whole {
        least: i32,
        most: i32,
    },
    Real {
        least: f64,
        most: f64,
    },
    Flag,
    /// One of these words. Some rules take names as well.
    Words(Vec<&'static str>),
    /// A name, a list of names or a dice expression.
    Text,
    /// One of Chainmail's tables, as CSV.
    Table,
}

pub struct Key<R> {
    pub name: &'static str,
    pub domain: fn() -> Domain,
    pub get: fn(&R) -> Json,
    pub set: fn(&mut R, &str) -> Result<(), String>,
}

impl<R> Key<R> {
    pub fn find<'a>(keys: &'a [Self], name: &str) -> Option<&'a Self> {
        keys.iter().find(|key| key.name == name)
    }
}

/// A part of the rules that has keys. Each method gives None for a key that it lacks.
pub trait Keyed {
    fn domain(&self, key: &str) -> Option<Domain>;
    fn get(&self, key: &str) -> Option<Json>;
    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>>;
}

/// A type that a rule can have.
pub trait Rule: Sized {
    /// `bounds` are those of a number.
    fn domain(bounds: [i32; 2]) -> Domain;
    fn read(text: &str, bounds: [i32; 2]) -> Result<Self, String>;
    fn write(&self) -> Json;
}

/// Lists the keys of a game's rules. A key is named as its field is.
macro_rules! keys {
    ($($first:ident $(. $rest:ident)* : $kind:ty $([$least:expr, $most:expr])?),+ $(,)?) => {
        &[$({
            use $crate::rules::key::{Key, Rule};
            const BOUNDS: &[[i32; 2]] = &[$([$least, $most],)? [0, 1]];
            Key {
                name: concat!(stringify!($first) $(, ".", stringify!($rest))*),
                domain: || <$kind>::domain(BOUNDS[0]),
                get: |rules| <$kind as Rule>::write(&rules.$first $(.$rest)*),
                set: |rules, text| <$kind as Rule>::read(text, BOUNDS[0]).map(|value| rules.$first $(.$rest)* = value),
            }
        }),+]
    };
}
pub(super) use keys;

impl Rule for i32 {
    fn domain([least, most]: [i32; 2]) -> Domain {
        Domain::Whole { least, most }
    }

    fn read(text: &str, [least, most]: [i32; 2]) -> Result<Self, String> {
        let whole = number::whole(text)?;
        let within = Self::try_from(whole).ok().filter(|whole| (least..=most).contains(whole));
        within.ok_or_else(|| format!("{whole} is out of range; use a whole number from {least} to {most}"))
    }

    fn write(&self) -> Json {
        (*self).into()
    }
}

impl Rule for f64 {
    fn domain([least, most]: [i32; 2]) -> Domain {
        Domain::Real { least: least.into(), most: most.into() }
    }

    fn read(text: &str, [least, most]: [i32; 2]) -> Result<Self, String> {
        let real = if [least, most] == [0, 1] { number::chance(text) } else { number::real(text) }?;
        let within = (Self::from(least)..=Self::from(most)).contains(&real).then_some(real);
        within.ok_or_else(|| format!("{real} is out of range; use a number from {least} to {most}"))
    }

    fn write(&self) -> Json {
        (*self).into()
    }
}

impl Rule for bool {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Flag
    }

    fn read(text: &str, _: [i32; 2]) -> Result<Self, String> {
        match fold(text).as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(format!("`{text}` is neither true nor false; use one of those")),
        }
    }

    fn write(&self) -> Json {
        (*self).into()
    }
}

impl<W: Worded> Rule for W {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Words(W::ALL.iter().map(|choice| choice.word()).collect())
    }

    fn read(text: &str, _: [i32; 2]) -> Result<Self, String> {
        W::from_word(text)
    }

    fn write(&self) -> Json {
        self.word().into()
    }
}

/// A pinned choice, or `any`.
impl<R: Rule> Rule for Option<R> {
    fn domain(bounds: [i32; 2]) -> Domain {
        match R::domain(bounds) {
            Domain::Words(words) => Domain::Words([vec!["any"], words].concat()),
            other => other,
        }
    }

    fn read(text: &str, bounds: [i32; 2]) -> Result<Self, String> {
        match fold(text).as_str() {
            "any" | "best" | "free" => Ok(None),
            _ => R::read(text, bounds).map(Some),
        }
    }

    fn write(&self) -> Json {
        self.as_ref().map_or_else(|| "any".into(), R::write)
    }
}

/// Makes rules of types that are read and written as text.
macro_rules! text_rules {
    ($($kind:ty: $domain:ident, $read:expr;)+) => {$(
        impl Rule for $kind {
            fn domain(_: [i32; 2]) -> Domain {
                Domain::$domain
            }

            fn read(text: &str, _: [i32; 2]) -> Result<Self, String> {
                $read(text)
            }

            fn write(&self) -> Json {
                self.to_string().into()
            }
        }
    )+};
}

text_rules! {
    String: Text, |text: &str| Ok(text.trim().to_owned());
    Expression: Text, Expression::parse;
    std::sync::Arc<super::JoustMatrix>: Table, |text| super::JoustMatrix::parse(text).map(Into::into);
    std::sync::Arc<super::ManToMan>: Table, |text| super::ManToMan::parse(text).map(Into::into);
}

/// Names, one to a line as a file's list is passed, or else parted by `,`, `;` or `+`.
impl Rule for Vec<String> {
    fn domain(_: [i32; 2]) -> Domain {
        Domain::Text
    }

    fn read(text: &str, _: [i32; 2]) -> Result<Self, String> {
        let (partings, wrapping): (&[char], &[char]) = if text.contains('\n') {
            (&['\n'], &[' '])
        } else {
            (&[',', ';', '+'], &[' ', '[', ']', '"', '\''])
        };
        let names = text.split(partings).map(|name| name.trim_matches(wrapping));
        Ok(names.filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }

    fn write(&self) -> Json {
        self.clone().into()
    }
}

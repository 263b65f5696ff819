//! A value of a field, a rule or a table cell, with its natural type.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The value of a knight's field or of a sweep's axis.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A number with a fraction.
    Real(f64),
    /// A word, a name or a dice expression.
    Text(String),
}

impl Value {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            Self::Flag(_) | Self::Text(_) => None,
        }
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Real(real) => (*real).into(),
            Self::Text(text) => text.as_str().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) => real.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The values of one sweep axis, all of one type. A range is never spelt out, however long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Values {
    Flags(Vec<bool>),
    Wholes(Vec<i64>),
    Reals(Vec<f64>),
    Texts(Vec<String>),
    WholeRange {
        from: i64,
        step: i64,
        count: usize,
    },
    /// Counted in parts of `scale`, so that 0.1 + 0.2 is 0.3.
    RealRange {
        from: i64,
        step: i64,
        count: usize,
        scale: i64,
    },
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Flags(list) => list.len(),
            Self::Wholes(list) => list.len(),
            Self::Reals(list) => list.len(),
            Self::Texts(list) => list.len(),
            Self::WholeRange { count, .. } | Self::RealRange { count, .. } => *count,
        }
    }

    pub fn get(&self, index: usize) -> Value {
        let along = |from: i64, step: i64| from.wrapping_add(step.wrapping_mul(index as i64));
        match *self {
            Self::Flags(ref list) => Value::Flag(list[index]),
            Self::Wholes(ref list) => Value::Whole(list[index]),
            Self::Reals(ref list) => Value::Real(list[index]),
            Self::Texts(ref list) => Value::Text(list[index].clone()),
            Self::WholeRange { from, step, .. } => Value::Whole(along(from, step)),
            Self::RealRange { from, step, scale, .. } => Value::Real(along(from, step) as f64 / scale as f64),
        }
    }
}

//! What a page is asked: the named values of its address, or of a form that it sent.

use serde::Deserialize;

use crate::{Error, Result};

/// Names and their values, in order. Where a name comes twice, the later value counts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Question(Vec<(String, String)>);

impl Question {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// The value without the space around it, or nothing.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default().trim()
    }

    /// The value, unless it is blank.
    pub fn filled(&self, name: &str) -> Option<&str> {
        Some(self.text(name)).filter(|text| !text.is_empty())
    }

    /// The value as `read` understands it, unless it is blank.
    pub fn read<T>(&self, name: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>> {
        self.filled(name).map(|text| read(text).map_err(Error::input)).transpose()
    }

    /// Each name that starts with `prefix`, less the prefix, and its value.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.as_str())))
    }

    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let name = name.into();
        self.0.retain(|(own, _)| *own != name);
        self.0.push((name, value.into()));
    }

    pub fn followed_by(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

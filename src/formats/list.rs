//! The list of formats.

use super::builder::{Builder, Source};
use super::schedule::Schedule;
use super::settings::Settings;
use super::{double_elimination, groups, knockout, round_robin};
use crate::words::Worded;

/// Each format: its word in a rules file, the function that builds its schedule, and the keys that it reads.
const FORMATS: &[FormatKind] = &[
    FormatKind("knockout", knockout::build, knockout::KEYS),
    FormatKind("groups", groups::build, groups::KEYS),
    FormatKind("round_robin", round_robin::build, round_robin::KEYS),
    FormatKind("double_elimination", double_elimination::build, double_elimination::KEYS),
];

#[derive(Clone, Copy, Debug)]
pub struct FormatKind(&'static str, fn(&mut Builder<'_>), &'static [&'static str]);

impl Worded for FormatKind {
    const ALL: &'static [Self] = FORMATS;

    fn word(self) -> &'static str {
        self.0
    }
}

impl Default for FormatKind {
    fn default() -> Self {
        FORMATS[0]
    }
}

impl PartialEq for FormatKind {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// An event's format, as its rules give it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    pub kind: FormatKind,
    pub settings: Settings,
}

impl Format {
    /// The schedule for so many knights. A draw may give the `first_round` of a bracket that they all start in.
    pub fn schedule(&self, knights: usize, first_round: Option<&[Source]>) -> Schedule {
        let mut builder = Builder::new(knights, &self.settings, first_round);
        (self.kind.1)(&mut builder);
        builder.finish()
    }

    /// Whether a key of [`Settings`], such as `points.win`, has any effect in this format.
    pub fn reads(&self, key: &str) -> bool {
        self.kind.2.iter().any(|own| key.split('.').next() == Some(own))
    }
}

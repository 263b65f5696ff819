//! The names that a rules file gives to its events, marks and fields.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::words::snake_case;

/// A name that a rules file chooses, in lower case with `_` between its words.
///
/// Each name is stored once for as long as the process runs, so it is as cheap to copy as a built-in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(&'static Spellings);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Spellings {
    word: String,
    title: String,
}

impl Name {
    const LONGEST: usize = 40;

    pub(crate) fn new(typed: &str) -> Result<Self, String> {
        static NAMES: Mutex<BTreeMap<String, Name>> = Mutex::new(BTreeMap::new());
        let name = snake_case(typed);
        if !name.starts_with(char::is_alphabetic) || name.chars().count() > Self::LONGEST {
            let (typed, longest) = (typed.trim(), Self::LONGEST);
            return Err(format!(
                "`{typed}` cannot be a name; start with a letter, and use at most {longest} letters"
            ));
        }
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(*names.entry(name).or_insert_with_key(|word| {
            let mut letters = word.chars().map(|letter| if letter == '_' { ' ' } else { letter });
            let title = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            Self(Box::leak(Box::new(Spellings { word: word.clone(), title })))
        }))
    }

    /// The name as text.
    pub fn as_str(self) -> &'static str {
        &self.0.word
    }

    /// `Long bow` for `long_bow`.
    pub(crate) fn title(self) -> &'static str {
        &self.0.title
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// `text`, stored once for as long as the process runs. It is for the keys that stated events add to the rules.
pub(crate) fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    let stored = texts.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    texts.insert(stored);
    stored
}

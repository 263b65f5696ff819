//! The events that a knight enters.

use std::collections::BTreeSet;
use std::fmt;

use crate::game::Event;
use crate::name::Name;
use crate::words::{Worded, fold, is_slip_for, snake_case, suggest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entries(BTreeSet<Event>);

impl Entries {
    /// Reads `all`, `none`, or a list. Words that name no built-in event are taken for the name of a stated one.
    pub fn parse(text: &str) -> Result<Self, String> {
        let known = || Event::ALL.iter().map(|event| event.word()).chain(["none"]);
        let unknown = |word: &str| format!("`{word}` is not an event; {}", suggest(word, known()));
        let all_but_some =
            || format!("`{}` may mean all but some; list the events that he enters", text.trim());
        if fold(text).is_empty() {
            return Err(unknown(text.trim()));
        }
        let mut events = BTreeSet::new();
        for item in text.split([',', ';', '+', '/', '&', '|', '\n']).map(snake_case) {
            match words(&item).map(built_in).collect::<Option<Vec<_>>>() {
                Some(named) if named.len() > 1 && named.contains(&Event::All) => return Err(all_but_some()),
                None if words(&item).any(|word| NEGATIONS.contains(&word)) => return Err(all_but_some()),
                Some(named) => events.extend(named),
                None if known().any(|word| is_slip_for(&item, word)) => return Err(unknown(&item)),
                None => events.extend([Event::Stated(Name::new(&item).map_err(|_| unknown(&item))?)]),
            }
        }
        Ok(Self(events))
    }

    /// The same entries once the events that are `held` are known, so that `joust archery` is two of them. The
    /// error is a name that is not held.
    pub fn among(&self, held: &[Event]) -> Result<Self, Name> {
        let named = |text: &str| held.iter().copied().find(|event| fold(event.word()) == fold(text));
        let mut events = BTreeSet::new();
        for &event in &self.0 {
            let Event::Stated(name) = event else {
                events.insert(event);
                continue;
            };
            let words: Vec<&str> = name.as_str().split('_').collect();
            let mut rest = &words[..];
            while let Some(first) = rest.first() {
                let longest =
                    (1..=rest.len()).rev().find_map(|end| Some((named(&rest[..end].concat())?, end)));
                match longest.or_else(|| built_in(first).map(|event| (event, 1))) {
                    Some((event, end)) => {
                        events.insert(event);
                        rest = &rest[end..];
                    }
                    None if FILLERS.contains(first) => rest = &rest[1..],
                    None => return Err(name),
                }
            }
        }
        Ok(Self(events))
    }

    /// He is in the tournament as a whole if he enters any part of it.
    pub fn include(&self, event: Event) -> bool {
        self.0.iter().any(|&entered| entered == Event::All || event.includes(entered))
    }
}

const NEGATIONS: [&str; 4] = ["no", "not", "but", "except"];
const FILLERS: [&str; 6] = ["", "and", "only", "none", "the", "events"];

fn words(item: &str) -> impl Iterator<Item = &str> {
    item.split('_').filter(|word| !FILLERS.contains(word))
}

/// The event that a word such as `jousting`, `duels` or `mêlée` names.
fn built_in(word: &str) -> Option<Event> {
    let stem = word.trim_end_matches("ing").trim_end_matches('s').replace(['ê', 'é'], "e");
    Event::ALL.iter().copied().find(|event| event.word() == stem.replace("duell", "duel"))
}

impl fmt::Display for Entries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<&str> = self.0.iter().map(|event| event.word()).collect();
        match words.len() {
            0 => f.write_str("none"),
            _ if self.0.contains(&Event::All) => f.write_str("all"),
            _ => f.write_str(&words.join("+")),
        }
    }
}

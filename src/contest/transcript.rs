//! An observer for tests, which writes everything down.

use super::{Happening, Observer};

#[derive(Debug, Default)]
pub struct Transcript(Vec<String>);

impl Observer for Transcript {
    fn observe(&mut self, happening: Happening<'_>) {
        self.0.push(match happening {
            Happening::Beat(beat) => format!("{beat:?}"),
            _ => format!("{happening:?}"),
        });
    }
}

impl Transcript {
    /// The happenings of these kinds in order, with punctuation and the names of fields left out.
    pub fn of(&self, kinds: &[&str]) -> Vec<String> {
        let words = |line: &String| {
            let words = line.split([' ', ',', '(', ')', '[', ']', '{', '}', '"']);
            words
                .filter(|word| !word.is_empty() && !word.ends_with(':'))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        self.0
            .iter()
            .map(words)
            .filter(|words| kinds.contains(&words[0].as_str()))
            .map(|words| words.join(" "))
            .collect()
    }
}

//! A telling in passages, for a page that shows the results and unfolds the dice behind each.

use serde::Serialize;

use super::{Grain, Telling};
use crate::contest::{Happening, Observer};
use crate::game::Event;

/// A result, and the finer lines that belong to it.
#[derive(Clone, Debug, Serialize)]
pub struct Passage {
    pub words: String,
    pub blows: Vec<String>,
}

pub struct Passages {
    telling: Telling,
    pub told: Vec<Passage>,
    /// The last passage is of a match that has not ended.
    is_in_match: bool,
}

impl Passages {
    pub fn new(telling: Telling) -> Self {
        Self { telling, told: Vec::new(), is_in_match: false }
    }
}

impl Observer for Passages {
    fn observe(&mut self, happening: Happening<'_>) {
        if matches!(happening, Happening::Faces(_)) {
            // The page's teams show who faces whom.
            return;
        }
        let begins = matches!(happening, Happening::Meet(..) | Happening::Challenge { .. });
        let ends = matches!(happening, Happening::Ends(..) | Happening::Forfeit(..));
        let is_melee = self.telling.event == Event::Melee;
        self.telling.observe(happening);
        for (_, grain, line) in self.telling.lines.drain(..).filter(|(_, grain, _)| *grain > Grain::Event) {
            let is_finer = grain == Grain::Blow || (grain == Grain::Round && !is_melee);
            match self.told.last_mut() {
                // A match goes by how it ended, and its opening line moves inside.
                Some(last) if ends && self.is_in_match => {
                    last.blows.insert(0, std::mem::replace(&mut last.words, line))
                }
                Some(last) if is_finer => last.blows.push(line),
                _ => self.told.push(Passage { words: line, blows: Vec::new() }),
            }
        }
        self.is_in_match = begins || (self.is_in_match && !ends);
    }
}

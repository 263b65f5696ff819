//! One evening's play: the draw and the results so far, which every run is held to.
//!
//! Both files come down to [`Statement`]s, which name knights and so suit any roster with those names. Holding a
//! tournament to them checks each against the game's own rules, and leaves the events ready to play on.

mod fact;
mod file;
pub mod planchet;
mod sides;
mod statement;
#[cfg(test)]
mod tests;
mod verdict;
pub mod vionhous;

use serde_json::{Value as Json, json};

pub use fact::{Fact, Lot};
pub use file::Form;
#[allow(unused_imports)]
pub use file::{DRAW, SO_FAR};
pub use statement::Statement;

use crate::contest::{Happening, Observer};
use crate::game::{Event, Game, KnightId};
use crate::knight::Roster;
use crate::words::{Worded, list, list_some};
use crate::{Error, Result};
use fact::Entry;

#[derive(Clone, Debug, Default)]
pub struct PlayState {
    draw: Vec<Statement>,
    so_far: Vec<Statement>,
    /// How the file of results is laid out, so that rows can be added to it.
    pub form: Form,
}

/// Where one event stands before any die is rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub event: Event,
    pub entrants: Vec<KnightId>,
    /// The entrants who can no longer win. On a day of Vionhous, those who have withdrawn.
    pub out: Vec<KnightId>,
    /// Those who have left their groups, and those who have reached the final, whatever befalls them there.
    pub advanced: Vec<KnightId>,
    pub finalists: Vec<KnightId>,
    /// By knight, in the whole of Vionhous: at least this many will end with more honour than he.
    pub outranked: Vec<usize>,
    /// Nothing in it is left to chance.
    pub finished: bool,
    /// Once a Planchet event is finished: the winner, the second and so on, as far as they are known.
    pub places: Vec<KnightId>,
    /// What is allowed, but may not be what was meant.
    pub doubts: Vec<String>,
}

/// What was drawn or rolled for one event.
#[derive(Clone, Debug, Default)]
pub struct Round {
    pub facts: Vec<Fact>,
    /// What the players have yet to play, in words.
    pub left: Vec<String>,
}

impl Progress {
    fn new(event: Event, entrants: &[KnightId]) -> Self {
        Self {
            event,
            entrants: entrants.to_vec(),
            out: Vec::new(),
            advanced: Vec::new(),
            finalists: Vec::new(),
            outranked: Vec::new(),
            finished: false,
            places: Vec::new(),
            doubts: Vec::new(),
        }
    }

    pub fn can_win(&self, knight: KnightId) -> bool {
        self.entrants.contains(&knight) && !self.out.contains(&knight)
    }
}

impl PlayState {
    pub fn is_empty(&self) -> bool {
        self.draw.is_empty() && self.so_far.is_empty()
    }

    /// How many rows of results there are.
    pub fn results(&self) -> usize {
        self.so_far.len()
    }

    /// The same evening, with more results.
    pub fn with(&self, rows: &[Statement]) -> Self {
        Self { so_far: [&self.so_far, rows].concat(), ..self.clone() }
    }

    /// What must be played to answer for `event`. A day of Vionhous builds on the results of those before it.
    pub fn played(&self, game: Game, event: Event) -> Event {
        let mut earlier = game.events().into_iter().take_while(|&day| day != event);
        let builds =
            game == Game::Vionhous && earlier.any(|day| self.so_far.iter().any(|row| row.event == day));
        if builds { Event::All } else { event }
    }

    /// The event of the last result.
    pub fn latest(&self) -> Option<Event> {
        self.so_far.iter().map(|row| row.event).rfind(|&event| event != Event::All)
    }

    /// For a result's record of what was played.
    pub fn to_json(&self) -> Json {
        let rows = |rows: &[Statement]| rows.iter().map(Statement::to_json).collect::<Vec<_>>();
        if self.is_empty() {
            Json::Null
        } else {
            json!({"draw": rows(&self.draw), "so_far": rows(&self.so_far)})
        }
    }

    /// What the rows say of this roster, the draw first.
    fn entries<'a>(&'a self, roster: &'a Roster, game: Game) -> Result<Vec<Entry<'a>>> {
        let rows = self.draw.iter().chain(&self.so_far);
        let is_foreign = |row: &&Statement| row.event != Event::All && !game.events().contains(&row.event);
        if let Some(Statement { origin, event, .. }) = rows.clone().find(is_foreign) {
            let (title, events) = (game.title(), list(&game.events().map(Event::word), "or"));
            return Err(Error::input(format!(
                "{origin}: {title} has no {event}; use {events}, or other --rules"
            )));
        }
        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        for row in rows {
            match row.facts(roster) {
                Ok(facts) => entries.extend(facts.into_iter().map(|fact| Entry { row, roster, fact })),
                Err(fault) => faults.push(format!("{}: {fault}", row.origin)),
            }
        }
        // A bracket shows its byes already.
        entries.retain(|entry| !matches!(entry.fact, Fact::Befalls(fact::Fate::Bye, _)));
        faults.dedup();
        Error::unless_empty(faults).map(|()| entries)
    }
}

/// Has every die rolled, so that a match has its true score, and says nothing.
struct SilentObserver;

impl Observer for SilentObserver {
    fn observe(&mut self, _: Happening<'_>) {}
}

/// `Sir Odo and Sir Piers`, cut short if there are many.
fn names(roster: &Roster, knights: &[KnightId]) -> String {
    const LISTED: usize = 16;
    list_some(knights.iter().map(|&knight| roster.name(knight).to_owned()), LISTED, "and")
}

//! The state of play: the draw and the results so far, which every run starts from.
//!
//! Both files come down to [`Statement`]s, which name knights and so suit any roster with those names. Applying them
//! to a tournament checks each against the rules, and leaves the events ready to play on.

mod apply;
mod entry;
mod fact;
mod file;
mod history;
pub mod planchet;
mod progress;
mod scene;
pub mod schedule;
mod sides;
mod statement;
#[cfg(test)]
mod tests;
mod verdict;
pub mod vionhous;

use serde_json::{Value as Json, json};

pub use fact::{Dealing, Fact, Fate, Lot};
pub use file::{DRAW, Form, SO_FAR, draw_rows};
pub use history::{History, Met};
pub use progress::{Due, Progress, Round};
pub use scene::{Combatant, Condition, Scene, Turn};
pub use statement::Statement;
pub use verdict::score as read_score;

use crate::diagnostic::PlayProblem;
use crate::game::{Event, Game};
use crate::knight::Roster;
use crate::rules::Rules;
use crate::words::{Worded, suggest};
use crate::{Error, Result};
use entry::Entry;

#[derive(Clone, Debug, Default)]
pub struct PlayState {
    draw: Vec<Statement>,
    so_far: Vec<Statement>,
    /// How the file of results is laid out, so that rows can be added to it.
    pub form: Form,
}

impl PlayState {
    pub fn is_empty(&self) -> bool {
        self.draw.is_empty() && self.so_far.is_empty()
    }

    /// How many rows of results there are.
    pub fn results(&self) -> usize {
        self.so_far.len()
    }

    /// The same state, with more results.
    pub fn with(&self, rows: &[Statement]) -> Self {
        Self { so_far: [&self.so_far, rows].concat(), ..self.clone() }
    }

    /// The same state, with only the rows of the events that it `keeps`.
    pub fn of_events(&self, keeps: impl Fn(Event) -> bool) -> Self {
        let kept = |rows: &[Statement]| rows.iter().filter(|row| keeps(row.event)).cloned().collect();
        Self { draw: kept(&self.draw), so_far: kept(&self.so_far), form: self.form.clone() }
    }

    /// What must be played to answer for `event`. A day of Vionhous builds on the results of those before it.
    pub fn played(&self, game: Game, event: Event) -> Event {
        let is_day = game == Game::Vionhous && game.events().contains(&event);
        let mut earlier = game.events().into_iter().take_while(|&day| day != event);
        let builds = is_day && earlier.any(|day| self.so_far.iter().any(|row| row.event == day));
        if builds { Event::All } else { event }
    }

    /// The event of the last result.
    pub fn latest(&self) -> Option<Event> {
        self.so_far.iter().map(|row| row.event).rfind(|&event| event != Event::All)
    }

    /// For a result's record of what was played.
    pub fn to_json(&self, roster: &Roster) -> Json {
        // A draw's `bye` says nothing that its pair does not.
        let says_something = |row: &&Statement| row.facts(roster) != Ok(Vec::new());
        let rows =
            |rows: &[Statement]| Vec::from_iter(rows.iter().filter(says_something).map(Statement::to_json));
        if self.is_empty() {
            Json::Null
        } else {
            json!({"draw": rows(&self.draw), "so_far": rows(&self.so_far)})
        }
    }

    /// What the rows say of this roster, the draw first.
    fn entries<'a>(&'a self, roster: &'a Roster, rules: &Rules) -> Result<Vec<Entry<'a>>> {
        let (rows, events) = (self.draw.iter().chain(&self.so_far), rules.events());
        let is_foreign = |row: &&Statement| row.event != Event::All && !events.contains(&row.event);
        if let Some(row) = rows.clone().find(is_foreign) {
            let (game, event) = (rules.game().title(), row.event.word());
            let fix = suggest(event, events.iter().map(|own| own.word()));
            return Err(row.fault(PlayProblem::NoSuchEvent { game, event, fix }).error());
        }
        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        for row in rows {
            match row.facts(roster) {
                Ok(facts) => entries.extend(facts.into_iter().map(|fact| Entry { row, roster, fact })),
                Err(problem) => faults.push(row.fault(problem).to_string()),
            }
        }
        faults.dedup();
        Error::unless_empty(faults).map(|()| entries)
    }
}

//! A match or a tournament told as it is played, with the dice shown, to be read aloud or checked by hand.

mod beats;
mod happenings;
#[cfg(feature = "web")]
mod passages;

use super::Frame;
use super::export::markdown;
use super::frame::Kind;
use super::terminal;
use crate::contest::{Happening, Observer};
use crate::game::{Event, Game, KnightId};
#[cfg(feature = "web")]
pub use passages::{Passage, Passages};

/// How fine a line is, which is also how far it is indented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grain {
    Event,
    Stage,
    Result,
    Round,
    Blow,
}

pub struct Telling {
    game: Game,
    names: Vec<String>,
    /// Results only.
    short: bool,
    event: Event,
    /// The last event whose matches were told in a rules file's words.
    stated: Option<Event>,
    /// The two who last met, and the rounds of their bout so far.
    pair: [KnightId; 2],
    rounds: u32,
    lines: Vec<(Event, Grain, String)>,
}

impl Observer for Telling {
    fn observe(&mut self, happening: Happening<'_>) {
        self.happening(happening);
    }
}

impl Telling {
    pub fn new(game: Game, names: impl IntoIterator<Item = impl Into<String>>, short: bool) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self {
            game,
            names,
            short,
            event: Event::All,
            stated: None,
            pair: [0, 1],
            rounds: 0,
            lines: Vec::new(),
        }
    }

    fn say(&mut self, grain: Grain, line: impl Into<String>) {
        if !self.short || grain <= Grain::Result {
            self.lines.push((self.event, grain, line.into()));
        }
    }

    fn is_stated(&self) -> bool {
        matches!(self.event, Event::Stated(_)) || self.stated == Some(self.event)
    }

    fn name(&self, knight: KnightId) -> &str {
        &self.names[usize::from(knight)]
    }

    fn names(&self, knights: impl IntoIterator<Item = KnightId>) -> String {
        crate::words::list(&knights.into_iter().map(|knight| self.name(knight)).collect::<Vec<_>>(), "and")
    }

    pub fn terminal(&self) -> String {
        self.render(|grain, line| match (grain, terminal::escape(line)) {
            (Grain::Event, line) => format!("\n{line}\n{}\n", "═".repeat(line.chars().count())),
            (Grain::Stage, line) => format!("\n{line}\n"),
            (_, line) => format!("{}{line}\n", "  ".repeat(grain as usize - 1)),
        })
    }

    pub fn markdown(&self) -> String {
        self.render(|grain, line| match (grain, markdown::escape_line(line)) {
            (Grain::Event, line) => format!("\n## {line}\n\n"),
            (Grain::Stage, line) => format!("\n### {line}\n\n"),
            (Grain::Blow, line) => format!("  - {line}\n"),
            (_, line) => format!("- {line}\n"),
        })
    }

    fn render(&self, line: impl Fn(Grain, &str) -> String) -> String {
        let told: String = self.lines.iter().map(|(_, grain, text)| line(*grain, text)).collect();
        told.trim_start_matches('\n').replace("\n\n\n", "\n\n")
    }

    /// A row for each line. `depth` runs from 0 for an event's title to 4 for one die.
    pub fn frame(&self) -> Frame<'_> {
        let mut frame = Frame::new([("event", Kind::Text), ("depth", Kind::Whole), ("text", Kind::Text)]);
        for (event, grain, text) in &self.lines {
            frame.push([event.to_string().into(), (*grain as i64).into(), text.as_str().into()]);
        }
        frame
    }
}

/// A weapon, as it is spoken.
fn spoken(name: &str) -> String {
    name.replace("_shield", " and shield").replace("two_handed", "two-handed").replace('_', " ")
}

fn saddle(name: &str, [first, second]: [u32; 2], need: i32, falls: bool) -> String {
    let fate = if falls { "falls" } else { "stays up" };
    format!("{name} rolls {first} + {second} for the saddle, needing {need}: {fate}.")
}

fn injury(name: &str, roll: u32, up_to: i32, injured: bool) -> String {
    let fate = if injured { "injured" } else { "unhurt" };
    format!("{name} rolls {roll} for injury, which comes on {up_to} or less: {fate}.")
}

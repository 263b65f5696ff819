//! The pages. Each has a module that gathers its values and takes its forms, and a template of the same name.

pub mod book;
mod events;
mod findings;
pub mod knights;
mod lists;
pub mod play;
mod players;
pub mod print;
mod roster_table;
pub mod rules;
pub mod start;
pub mod sweep;

use minijinja::HtmlEscape;
use serde_json::{Value as Json, json};

use super::templates::render;
use super::visit::Visit;
use crate::output::evening::confirmation;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Lists,
    Knights,
    Book,
    Rules,
    Findings,
    Events,
    Sweep,
    Print,
    Players,
}

impl Page {
    pub const GAME_MASTERS: [Self; 8] = [
        Self::Lists,
        Self::Knights,
        Self::Book,
        Self::Rules,
        Self::Findings,
        Self::Events,
        Self::Sweep,
        Self::Print,
    ];

    pub fn path(self) -> &'static str {
        match self {
            Self::Lists => "/",
            Self::Knights => "/knights",
            Self::Book => "/book",
            Self::Rules => "/rules",
            Self::Findings => "/findings",
            Self::Events => "/events",
            Self::Sweep => "/sweep",
            Self::Print => "/print",
            Self::Players => "/players",
        }
    }

    /// The whole page. A fault in the folder's files makes a page too.
    pub fn html(self, visit: &Visit) -> Result<String> {
        type View = fn(&Visit) -> Result<Json>;
        let (name, heading, view): (_, _, View) = match self {
            Self::Players => return players::html(visit),
            _ if !visit.folder().holds_an_evening() => ("start", "Start", start::view),
            Self::Lists => ("lists", "The lists", lists::view),
            Self::Knights => ("knights", "Knights", knights::view),
            Self::Book => ("book", "The book", book::view),
            Self::Rules => ("rules", "House rules", rules::view),
            Self::Findings => ("findings", "House rules", findings::view),
            Self::Events => ("events", "House rules", events::view),
            Self::Sweep => ("sweep", "House rules", sweep::view),
            Self::Print => ("print", "Print", print::view),
        };
        let (name, mut values) = match view(visit) {
            Ok(values) => (name, values),
            Err(Error::Input(fault)) => ("broken", json!({ "fault": fault })),
            Err(error) => return Err(error),
        };
        let evening = visit.evening().ok();
        let title = evening
            .as_ref()
            .map(|evening| evening.settings().title.as_str())
            .filter(|title| !title.is_empty());
        let shared = [
            ("name", json!(name)),
            ("heading", json!(heading)),
            ("title", json!(title.unwrap_or("Tiltyard"))),
            ("token", json!(visit.site.token)),
            ("version", json!(visit.revision.as_ref().ok().map(ToString::to_string))),
            ("undo", json!(evening.as_ref().and_then(|evening| evening.last_change()).map(confirmation))),
            ("warnings", json!(evening.as_ref().map(|evening| evening.warnings()))),
            ("is_rough", json!(visit.is_rough())),
        ];
        shared.into_iter().for_each(|(key, value)| values[key] = value);
        render(name, &values)
    }

    /// What stands in for a page that could not be made. A message may quote the knights' statistics, so the
    /// players are not given it.
    pub fn failure(self, error: &Error) -> String {
        let why = if self == Self::Players { "Ask the game master.".to_owned() } else { error.to_string() };
        render("waiting", &json!({ "heading": "Something went wrong", "words": why }))
            .unwrap_or_else(|_| HtmlEscape(&why).to_string())
    }
}

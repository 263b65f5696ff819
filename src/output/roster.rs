//! A roster as a table: a clean copy that can be read again, and the knights as the rules complete them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::frame::{Frame, Kind};
use super::page::{Grid, Page};
use crate::knight::{Key, Knight, Roster};
use crate::planchet::Brawler;
use crate::rules::{Rulebook, Rules};
use crate::sim::table::FORMAT;
use crate::value::Value;
use crate::words::counted;

/// Marks a value that the rules filled in.
const FILLED: &str = "*";

/// Each column's heading and kind.
type Header = Vec<(String, Kind)>;

/// A column for each field that any knight states.
fn columns<'a>(knights: impl IntoIterator<Item = &'a Knight>) -> BTreeMap<Key, Kind> {
    knights.into_iter().flat_map(Knight::written).map(|(key, value)| (key, Kind::of(&value))).collect()
}

fn cell(knight: &Knight, key: Key) -> Option<Value> {
    knight.written().find(|(own, _)| *own == key).map(|(_, value)| value)
}

fn text(value: Option<Value>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The columns of a clean copy, and each knight's cells. Players, purses and notes follow the fields.
fn clean(roster: &Roster) -> (Header, Vec<Vec<Option<Value>>>) {
    let fields = columns(roster.knights());
    let extras = roster.knights().iter().flat_map(Knight::extras);
    let extras: BTreeSet<_> = extras.map(|extra| (extra.column.index, &*extra.column.heading)).collect();
    let row = |knight: &Knight| {
        let own: BTreeMap<_, _> = knight
            .extras()
            .map(|extra| ((extra.column.index, &*extra.column.heading), &extra.text))
            .collect();
        let notes = extras.iter().map(|column| own.get(column).map(|text| Value::Text(text.to_string())));
        let name = Some(Value::Text(knight.name().into()));
        [name].into_iter().chain(fields.keys().map(|key| cell(knight, *key))).chain(notes).collect()
    };
    let header = [("name".to_owned(), Kind::Text)]
        .into_iter()
        .chain(fields.iter().map(|(key, kind)| (key.to_string(), *kind)))
        .chain(extras.iter().map(|(_, heading)| ((*heading).to_owned(), Kind::Text)));
    (header.collect(), roster.knights().iter().map(row).collect())
}

/// The clean copy.
pub fn frame(roster: &Roster) -> Frame<'_> {
    let (header, rows) = clean(roster);
    let mut frame = Frame::new(header);
    rows.into_iter().for_each(|row| frame.push(row.into_iter().map(Into::into)));
    frame
}

/// The clean copy, for Markdown.
pub fn clean_page(roster: &Roster) -> Page {
    let (header, rows) = clean(roster);
    table(header, rows.into_iter().map(|row| row.into_iter().map(text).collect()))
}

/// What the knights state, for people.
pub fn page(roster: &Roster) -> Page {
    labelled(roster.knights(), roster.knights())
}

/// A table of `complete` knights, with a mark on each value that is not among those `stated`.
fn labelled(stated: &[Knight], complete: &[Knight]) -> Page {
    let fields = columns(complete);
    let has_players = stated.iter().any(|knight| knight.player().is_some());
    let row = |(own, knight): (&Knight, &Knight)| {
        let marked = |key: &Key| match (cell(own, *key), cell(knight, *key)) {
            (None, Some(value)) => format!("{value}{FILLED}"),
            (_, value) => text(value),
        };
        let player = has_players.then(|| own.player().unwrap_or_default().to_owned());
        [own.name().to_owned()].into_iter().chain(fields.keys().map(marked)).chain(player).collect()
    };
    let header = [("Name".to_owned(), Kind::Text)]
        .into_iter()
        .chain(fields.iter().map(|(key, kind)| (key.label(), *kind)))
        .chain(has_players.then(|| ("Player".to_owned(), Kind::Text)));
    table(header.collect(), stated.iter().zip(complete).map(row))
}

fn table(header: Header, rows: impl Iterator<Item = Vec<String>>) -> Page {
    let words =
        header.iter().enumerate().filter(|(_, (_, kind))| *kind == Kind::Text).map(|(place, _)| place);
    let mut grid = Grid::new(header.iter().map(|(heading, _)| heading)).words(words);
    rows.for_each(|row| grid.row(row));
    let mut page = Page::default();
    page.grid(grid);
    page
}

/// A roster, and the same knights with the blanks that its rules fill in.
pub struct Understood<'a> {
    roster: &'a Roster,
    rules: &'a Rules,
    complete: Vec<Knight>,
}

impl<'a> Understood<'a> {
    pub fn new(roster: &'a Roster, rules: &'a Rules) -> Self {
        let complete = |knight: &Knight| {
            let mut defaults = match &rules.0 {
                Rulebook::Planchet(rules) => Brawler::defaults(knight, rules),
                Rulebook::Vionhous(_) => {
                    Vec::from_iter(knight.get("fc").map(|fc| ("honour", fc.to_string())))
                }
            };
            defaults.extend(
                rules.custom_fields().into_iter().map(|(_, name, value)| (name.as_str(), value.to_string())),
            );
            let mut complete = knight.clone();
            for (key, value) in defaults.into_iter().filter(|(key, _)| knight.get(key).is_none()) {
                // A value that no roster could state is left blank.
                let _ = complete.set(key, &value);
            }
            complete
        };
        Self { roster, rules, complete: roster.knights().iter().map(complete).collect() }
    }

    pub fn page(&self) -> Page {
        let mut page = labelled(self.roster.knights(), &self.complete);
        let (knights, game) = (counted(self.complete.len() as u32, "knight"), self.rules.game().title());
        let is_filled = self.roster.knights() != self.complete;
        let mark = if is_filled {
            format!(" A value marked {FILLED} is blank in the roster, and comes from the rules.")
        } else {
            String::new()
        };
        page.say(format!("{knights} for {game}.{mark}"));
        page
    }

    /// The clean copy. In JSON, `run.filled` has what the rules add to each knight.
    pub fn frame(&self) -> Frame<'_> {
        let added = |(own, complete): (&Knight, &Knight)| {
            let (own, mut fields) = (own.to_json(), complete.to_json());
            fields.retain(|key, _| key == "name" || !own.contains_key(key));
            fields
        };
        let filled: Vec<_> = self.roster.knights().iter().zip(&self.complete).map(added).collect();
        let (version, game) = (env!("CARGO_PKG_VERSION"), self.rules.game().to_string());
        frame(self.roster)
            .with_run(json!({ "format": FORMAT, "version": version, "game": game, "filled": filled }))
    }
}

//! A roster as a table, which can be read again.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::{Frame, Kind};
use super::page::{Grid, Page};
use crate::knight::{Key, Knight, Roster};
use crate::value::Value;

/// A column for each field that any knight states.
fn columns(roster: &Roster) -> BTreeMap<Key, Kind> {
    roster.knights().iter().flat_map(Knight::written).map(|(key, value)| (key, Kind::of(&value))).collect()
}

fn cell(knight: &Knight, key: Key) -> Option<Value> {
    knight.written().find(|(own, _)| *own == key).map(|(_, value)| value)
}

/// The fields, and then the columns that are no fields, such as players and notes.
pub fn frame(roster: &Roster) -> Frame<'_> {
    let columns = columns(roster);
    let fields = columns.iter().map(|(key, kind)| (key.to_string(), *kind));
    let extras: BTreeSet<_> = roster
        .knights()
        .iter()
        .flat_map(Knight::extras)
        .map(|extra| (extra.column.index, &*extra.column.heading))
        .collect();
    let notes = extras.iter().map(|(_, heading)| ((*heading).to_owned(), Kind::Text));
    let mut frame = Frame::new([("name".to_owned(), Kind::Text)].into_iter().chain(fields).chain(notes));
    for knight in roster.knights() {
        let note = |column: &(Option<usize>, &str)| {
            let extra = knight.extras().find(|extra| (extra.column.index, &*extra.column.heading) == *column);
            extra.map(|extra| Value::Text(extra.text.to_string()))
        };
        let cells = columns.keys().map(|key| cell(knight, *key)).chain(extras.iter().map(note));
        frame.push([knight.name().into()].into_iter().chain(cells.map(Into::into)));
    }
    frame
}

pub fn page(roster: &Roster) -> Page {
    let columns = columns(roster);
    let words = (1..).zip(columns.values()).filter(|(_, kind)| **kind == Kind::Text).map(|(place, _)| place);
    let header = ["Name".to_owned()].into_iter().chain(columns.keys().map(Key::label));
    let mut grid = Grid::new(header).words([0].into_iter().chain(words));
    for knight in roster.knights() {
        let cells =
            columns.keys().map(|key| cell(knight, *key).map(|value| value.to_string()).unwrap_or_default());
        grid.row([knight.name().to_owned()].into_iter().chain(cells));
    }
    let mut page = Page::default();
    page.grid(grid);
    page
}

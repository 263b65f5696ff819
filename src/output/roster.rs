//! A roster as a table, which can be read again.

use std::collections::BTreeMap;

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

pub fn frame(roster: &Roster) -> Frame<'_> {
    let columns = columns(roster);
    let fields = columns.iter().map(|(key, kind)| (key.to_string(), *kind));
    let mut frame = Frame::new([("name".to_owned(), Kind::Text)].into_iter().chain(fields));
    for knight in roster.knights() {
        frame.push(
            [knight.name().into()].into_iter().chain(columns.keys().map(|key| cell(knight, *key).into())),
        );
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

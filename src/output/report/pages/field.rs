//! The knights, and how they fare over the whole tournament.

use super::figures::add_bars;
use crate::analysis::programme::Programme;
use crate::game::{Event, Game, Outcome};
use crate::knight::{Key, Knight};
use crate::output::chart::minus;
use crate::output::label;
use crate::output::report::document::{Cell, Document, Part};

pub fn add(document: &mut Document, programme: &Programme) {
    let (game, knights) = (programme.game(), programme.scenario.roster.knights());
    let usual: &[(&str, &str)] = match game {
        Game::Planchet => &[
            ("level", "Level"),
            ("thac0", "THAC0"),
            ("ac", "AC"),
            ("attacks", "Attacks"),
            ("birth", "Birth"),
            ("hp", "Hit points"),
            ("damage", "Damage"),
            ("to_hit", "To hit"),
        ],
        Game::Vionhous => &[("fc", "Fighting Capacity"), ("honour", "Honour")],
    };
    let columns: Vec<_> =
        usual.iter().filter(|(key, _)| knights.iter().any(|k| k.get(key).is_some())).collect();
    let line = |knight: &Knight| {
        let rare = knight.to_json().into_iter().map(|(key, _)| key).filter(|key| {
            let of_this_game = Key::parse(key).is_ok_and(|key| key.game().is_none_or(|own| own == game));
            of_this_game && usual.iter().all(|(known, _)| known != key)
        });
        let rare: Vec<String> =
            rare.map(|key| format!("{}: {}", label::field(&key), stated(knight, &key))).collect();
        let name = Cell { text: knight.name().to_owned(), aside: rare.join("; "), marked: false };
        [name].into_iter().chain(columns.iter().map(|(key, _)| stated(knight, key).into())).collect()
    };
    let header = ["Knight"].into_iter().chain(columns.iter().map(|(_, title)| *title)).map(Into::into);
    document.section("The field", true);
    document.add(Part::Table {
        header: header.collect(),
        words: vec![1.0],
        rows: knights.iter().map(line).collect(),
    });
    if knights.iter().any(|knight| columns.iter().any(|(key, _)| knight.get(key).is_none())) {
        document.note("A dash is a blank in the roster, which the rules fill in.");
    }

    let (title, lead, outcomes) = match game {
        Game::Planchet => (
            "Who wins something",
            "There is no champion of the whole tournament, but a knight may win one event, or all three.",
            [Outcome::WinAny, Outcome::WinAll],
        ),
        Game::Vionhous => (
            "The championship",
            "The champion is the knight who ends the third day with the most honour. Those who tie share the title.",
            [Outcome::Win, Outcome::Honour],
        ),
    };
    document.heading(title).lead(lead);
    add_bars(document, programme, "odds-all", title, &outcomes.map(|outcome| (Event::All, outcome)));
}

fn stated(knight: &Knight, key: &str) -> String {
    let written = knight.written().find(|(own, _)| own.to_string() == key);
    written.map_or_else(|| "–".to_owned(), |(_, value)| minus(&value.to_string().replace('_', " ")))
}

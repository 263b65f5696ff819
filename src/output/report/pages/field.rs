//! The knights, and how they fare over the whole tournament.

use super::event_rules;
use super::figures::add_bars;
use crate::analysis::programme::Programme;
use crate::game::{Event, Game, Outcome};
use crate::knight::{Key, Knight};
use crate::output::chart::minus;
use crate::output::label;
use crate::output::report::document::{Cell, Document, Part};
use crate::words::list;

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
        Game::Vionhous => &[("fc", "Fighting Capacity"), ("honour", "Honour at the start")],
    };
    let mut usual = usual.to_vec();
    for (_, name, _) in programme.scenario.rules.custom_fields() {
        if usual.iter().all(|(key, _)| *key != name.as_str()) {
            usual.push((name.as_str(), name.title()));
        }
    }
    let columns: Vec<_> =
        usual.iter().filter(|(key, _)| knights.iter().any(|k| k.get(key).is_some())).collect();
    let line = |knight: &Knight| {
        let rare =
            knight.to_json().into_iter().map(|(key, _)| key).filter(|key| key != "player").filter(|key| {
                let of_this_game = key != "name"
                    && Key::parse(key).ok().and_then(|key| key.game()).is_none_or(|own| own == game);
                of_this_game && usual.iter().all(|(known, _)| known != key)
            });
        let rare: Vec<String> =
            rare.map(|key| format!("{}: {}", label::field(&key), stated(knight, &key))).collect();
        let aside: Vec<String> = knight.player().map(str::to_owned).into_iter().chain(rare).collect();
        let name = Cell { aside: aside.join("; "), ..Cell::knight(knight) };
        [name].into_iter().chain(columns.iter().map(|(key, _)| stated(knight, key).into())).collect()
    };
    let header = ["Knight"].into_iter().chain(columns.iter().map(|(_, title)| *title)).map(Into::into);
    let mut listed: Vec<&Knight> = knights.iter().collect();
    listed.sort_by_key(|knight| knight.player().is_none());
    document.section("The field", true);
    document.add(Part::Table {
        header: header.collect(),
        words: vec![1.0],
        rows: listed.into_iter().map(line).collect(),
    });
    if knights.iter().any(|knight| columns.iter().any(|(key, _)| knight.get(key).is_none())) {
        document.note("A dash is a blank in the roster, which the rules fill in.");
    }

    add_whole(document, programme);
}

/// Who does best over the whole tournament.
fn add_whole(document: &mut Document, programme: &Programme) {
    let outcomes = programme.outcomes(Event::All);
    let (title, lead) = match programme.scenario.rules.championship() {
        None => (
            "Who wins something",
            "There is no champion of the whole tournament, but a knight may win one event, or all of them.",
        ),
        Some(_) if outcomes.contains(&Outcome::Honour) => (
            "The championship",
            "The champion is the knight who ends the third day with the most honour. Those who tie share the title.",
        ),
        Some(_) => (
            "The championship",
            "The champion is the knight with the most points for his places in the events. Those who tie share the title.",
        ),
    };
    let shown = [Outcome::Win, Outcome::Honour, Outcome::WinAny, Outcome::Purse, Outcome::WinAll];
    let shown = shown.into_iter().filter(|own| outcomes.contains(own));
    let has_both = outcomes.contains(&Outcome::Win) && outcomes.contains(&Outcome::Purse);
    let shown = shown.filter(|&own| !has_both || own != Outcome::WinAny).take(2);
    let rules = &programme.scenario.rules;
    let points: Vec<String> = rules.champion_points().iter().map(i32::to_string).collect();
    let points = (!points.is_empty())
        .then(|| format!("From first place down, the points are {}.", list(&points, "and")));
    let about = [lead.to_owned()].into_iter().chain(points).chain(event_rules::prizes(rules, Event::All));
    document.heading(title).lead(about.collect::<Vec<_>>().join(" "));
    add_bars(
        document,
        programme,
        "odds-all",
        title,
        &shown.map(|outcome| (Event::All, outcome)).collect::<Vec<_>>(),
    );
}

fn stated(knight: &Knight, key: &str) -> String {
    let written = knight.written().find(|(own, _)| own.to_string() == key);
    written.map_or_else(|| "–".to_owned(), |(_, value)| minus(&value.to_string().replace('_', " ")))
}

//! Each event's odds, and who beats whom.

use super::event_rules;
use super::figures::{MOST_BARS, add_bars, add_table, chart, figure, has_own_pages, solved, the};
use crate::analysis::programme::{Meetings, Programme};
use crate::game::{Event, EventKind, Outcome};
use crate::output::chart::{Body, Panel, Ruler, Unit};
use crate::output::label;
use crate::output::report::document::{Cell, Document, Part};
use crate::sim::table::ResultRow;
use crate::value::Value;
use crate::words::{Worded, list};

/// The order of a table's columns. The outcome that it is ranked by comes after them all.
const COLUMNS: [Outcome; 12] = {
    use Outcome::*;
    [Advance, Semifinal, Third, Second, Final, General, TeamWin, Felled, Slain, Captured, Injured, Purse]
};

pub fn add(document: &mut Document, programme: &Programme) {
    let rules = &programme.scenario.rules;
    rules.events().into_iter().for_each(|event| add_event(document, programme, event));
    // The page of a scheduled event is full already.
    let is_scheduled = |own: &&Meetings| programme.kind(own.event) == Some(EventKind::Scheduled);
    for (number, meetings) in programme.meetings.iter().filter(is_scheduled).enumerate() {
        if number == 0 {
            document.section("Head to head", has_own_pages(programme));
        }
        head_to_head(document, programme, meetings, &format!("In {}", the(rules, meetings.event)));
    }
}

fn add_event(document: &mut Document, programme: &Programme, event: Event) {
    let (favourites, title) =
        (programme.favourites(event), label::capital(&the(&programme.scenario.rules, event)));
    let Some(lead) = lead(programme, &favourites) else { return };
    let (headline, outcomes, kind) =
        (programme.headline(event), programme.outcomes(event), programme.kind(event));
    document.section(&title, has_own_pages(programme) && !programme.is_over(event));
    if programme.is_over(event) && !headline.is_mean() {
        document.add(Part::Text { text: lead });
        return;
    }
    let rules = &programme.scenario.rules;
    let about =
        [lead, event_rules::format(rules, event)].into_iter().chain(event_rules::prizes(rules, event));
    document.lead(about.collect::<Vec<_>>().join(" "));
    if let Some(definition) = rules.stated(event) {
        let rows = definition
            .rows
            .iter()
            .enumerate()
            .map(|(at, row)| event_rules::row(row, at == 0).map(Cell::from).into());
        let header = ["When", "He", "In words"].map(Into::into).into();
        document.heading("How it is played").lead(event_rules::opening(definition));
        document.add(Part::Table { header, words: vec![2.8, 1.7, 1.7], rows: rows.collect() });
        document.add(Part::Text { text: event_rules::closing(definition) }).heading("The odds");
    }
    // Beside what a knight stands to gain goes what he risks for it, or else his prize money.
    let beside =
        [Outcome::Captured, Outcome::Injured, Outcome::Purse].into_iter().find(|own| outcomes.contains(own));
    let measures: Vec<_> = [headline].into_iter().chain(beside).map(|outcome| (event, outcome)).collect();
    add_bars(document, programme, &format!("odds-{}", file_name(programme, event)), &title, &measures);
    let listed: Vec<Outcome> =
        COLUMNS.into_iter().filter(|own| outcomes.contains(own)).chain([headline]).collect();
    if favourites.len() > 1 && (listed.len() > measures.len() || favourites.len() > MOST_BARS) {
        let far = kind == Some(EventKind::Scheduled);
        document.heading(if far { "How far each knight gets" } else { "How each knight fares" });
        add_table(document, programme, event, &listed);
    }
    let meetings = programme.meetings.iter().find(|meetings| meetings.event == event);
    if let Some(meetings) = meetings.filter(|_| kind == Some(EventKind::Challenges)) {
        head_to_head(document, programme, meetings, "Head to head");
    }
}

/// An event in the name of a file, which has only plain letters, digits and hyphens.
fn file_name(programme: &Programme, event: Event) -> String {
    let place = programme.scenario.rules.events().iter().position(|&own| own == event).unwrap_or_default();
    if event.word().is_ascii() { event.word().replace('_', "-") } else { format!("event-{}", place + 1) }
}

fn lead(programme: &Programme, favourites: &[&ResultRow]) -> Option<String> {
    let (first, rest) = favourites.split_first()?;
    let is_over = programme.is_over(first.event);
    let name = programme.name(first.knight);
    let with_figure =
        |row: &&ResultRow| format!("{} ({})", programme.name(row.knight), figure(programme, row));
    let rivals = list(
        &rest
            .iter()
            .filter(|row| row.outcome.is_mean() || !programme.is_settled(row))
            .take(2)
            .map(with_figure)
            .collect::<Vec<_>>(),
        "and",
    );
    let own = figure(programme, first);
    Some(match rest.first() {
        None => format!("Only {name} enters."),
        Some(_) if favourites.iter().all(|row| row.estimate == 0.0) => "No honour changes hands.".to_owned(),
        Some(_) if is_over && first.outcome.is_mean() => {
            format!("This day is over. Nobody gained more honour on it than {name} ({own}).")
        }
        Some(_) if is_over || rivals.is_empty() => format!("{name} has won."),
        Some(second) if first.low <= second.high => {
            format!("There is little to choose between {name} ({own}) and {}.", with_figure(second))
        }
        Some(_) if first.outcome.is_mean() => {
            format!("{name} does best, with {own} honour on average, ahead of {rivals}.")
        }
        Some(_) => format!("{name} is the favourite at {own}, ahead of {rivals}."),
    })
}

fn head_to_head(document: &mut Document, programme: &Programme, meetings: &Meetings, heading: &str) {
    let Meetings { event, knights, chances } = meetings;
    let names =
        knights.iter().zip(1..).map(|(&knight, place)| format!("{} ({place})", programme.name(knight)));
    let y = Ruler { title: String::new(), values: names.map(Value::Text).collect() };
    let x = Ruler {
        title: "Opponent, by number".into(),
        values: (1..=knights.len() as i64).map(Value::Whole).collect(),
    };
    let items = chances.iter().map(|chance| chance.map(solved)).collect();
    let body = Body::Heat { x, y, panels: vec![Panel { title: String::new(), unit: Unit::Chance, items }] };

    let how = match programme.kind(*event) {
        Some(EventKind::Challenges) => ", if he is the challenger and they fight",
        _ => " one match, tie-breaks included",
    };
    let mut text = format!("The chance in 100 that the knight at the left wins{how}.");
    if programme.favourites(*event).len() > knights.len() {
        text += &format!(" Only the {} favourites are shown.", knights.len());
    }
    let title = format!("Head to head in {}", the(&programme.scenario.rules, *event));
    document.heading(heading).lead(&text).chart(
        format!("head-to-head-{}", file_name(programme, *event)),
        chart(programme, &title, body, text),
    );
}

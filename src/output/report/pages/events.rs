//! Each event's odds, and who beats whom.

use super::figures::{MOST_BARS, add_bars, add_table, chart, figure, solved, the};
use super::has_own_pages;
use crate::analysis::programme::{Meetings, Programme};
use crate::game::{Event, Game, Outcome};
use crate::output::chart::{Body, Panel, Ruler, Unit};
use crate::output::label;
use crate::output::report::document::{Document, Part};
use crate::sim::table::ResultRow;
use crate::value::Value;
use crate::words::list;

pub fn add(document: &mut Document, programme: &Programme) {
    use Outcome::*;
    let game = programme.game();
    for event in game.events() {
        let (favourites, title) = (programme.favourites(event), label::capital(&the(game, event)));
        let Some(lead) = lead(programme, &favourites) else { continue };
        document.section(&title, has_own_pages(programme) && !programme.is_over(event));
        if programme.is_over(event) && game == Game::Planchet {
            document.add(Part::Text { text: lead });
            continue;
        }
        document.lead(lead);
        let (drawn, listed): (&[_], &[_]) = match (game, event) {
            (Game::Planchet, Event::Melee) => (&[Win], &[TeamWin, Felled, Slain, Win]),
            (Game::Planchet, Event::Joust) => (&[Win], &[Advance, Semifinal, Final, Win]),
            (Game::Planchet, _) => (&[Win], &[Semifinal, Final, Win]),
            (Game::Vionhous, Event::Melee) => {
                (&[Honour, Captured], &[General, TeamWin, Captured, Injured, Honour])
            }
            (Game::Vionhous, _) => (&[Honour, Injured], &[Injured, Honour]),
        };
        let measures: Vec<_> = drawn.iter().map(|&outcome| (event, outcome)).collect();
        add_bars(document, programme, &format!("odds-{event}"), &title, &measures);
        if favourites.len() > 1 && (listed.len() > drawn.len() || favourites.len() > MOST_BARS) {
            let far = game == Game::Planchet && event != Event::Melee;
            document.heading(if far { "How far each knight gets" } else { "How each knight fares" });
            add_table(document, programme, event, listed);
        }
        let meetings = programme.meetings.iter().find(|meetings| meetings.event == event);
        if let Some(meetings) = meetings.filter(|_| game == Game::Vionhous) {
            head_to_head(document, programme, meetings, "Head to head");
        }
    }
    // Planchet's pages are full already.
    if game == Game::Planchet && !programme.meetings.is_empty() {
        document.section("Head to head", has_own_pages(programme));
        for meetings in &programme.meetings {
            head_to_head(document, programme, meetings, &format!("In {}", the(game, meetings.event)));
        }
    }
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

    let mut text = match programme.game() {
        Game::Planchet => "The chance in 100 that the knight at the left wins a knockout match.".to_owned(),
        Game::Vionhous => {
            "The chance in 100 that the knight at the left wins, if he is the challenger and they fight."
                .to_owned()
        }
    };
    if programme.favourites(*event).len() > knights.len() {
        text += &format!(" Only the {} favourites are shown.", knights.len());
    }
    let title = format!("Head to head in {}", the(programme.game(), *event));
    document
        .heading(heading)
        .lead(&text)
        .chart(format!("head-to-head-{event}"), chart(programme, &title, body, text));
}

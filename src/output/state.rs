//! An evening's draw, and rows to add to its results.

use std::io::{self, IsTerminal};

use super::frame::Kind;
use super::page::Grid;
use super::{Frame, Page, label, terminal};
use crate::game::Event;
use crate::knight::Roster;
use crate::rules::Rules;
use crate::sheet::guard;
use crate::sim::NextRound;
use crate::state::{Fact, Form, Lot, Statement, draw_rows};
use crate::words::{counted, list};

/// The knights who drew one lot.
struct Part<'a> {
    lot: Lot,
    number: usize,
    names: Vec<&'a str>,
}

fn parts<'a>(facts: &[Fact], roster: &'a Roster) -> Vec<Part<'a>> {
    let mut parts: Vec<Part> = Vec::new();
    for &fact in facts {
        let Fact::Drawn(lot, knight, number) = fact else { continue };
        let name = roster.name(knight);
        match parts.last_mut().filter(|part| part.number == number) {
            Some(part) => part.names.push(name),
            None => parts.push(Part { lot, number, names: vec![name] }),
        }
    }
    parts
}

/// The draw as its file holds it.
pub fn draw_frame<'a>(draw: &[(Event, Vec<Fact>)], roster: &'a Roster) -> Frame<'a> {
    let mut frame = Frame::new(["event", "lot", "knight", "opponent"].map(|column| (column, Kind::Text)));
    for (event, facts) in draw {
        for (lot, knight, opponent) in draw_rows(facts, roster) {
            frame.push([event.to_string().into(), lot.into(), knight.into(), opponent.into()]);
        }
    }
    frame
}

pub fn draw_page(draw: &[(Event, Vec<Fact>)], roster: &Roster, seed: u64) -> Page {
    let mut page = Page::default();
    for (event, facts) in draw {
        page.heading(label::event(*event));
        let parts = parts(facts, roster);
        match parts.first().map(|part| part.lot) {
            None if *event == Event::Melee => page.say("The sides cannot be picked yet."),
            None => page.say("Nobody enters."),
            Some(lot @ (Lot::Team | Lot::Army)) => {
                page.list(parts.iter().map(|Part { number, names, .. }| {
                    let led = if names.len() > 1 { list(&names[1..], "and") } else { "nobody".into() };
                    format!("{} leads {lot} {}: {led}.", names[0], lot.label(*number))
                }))
            }
            Some(lot) => page.grid(grid(lot, &parts)),
        };
    }
    if draw.iter().flat_map(|(_, facts)| facts).any(|fact| matches!(fact, Fact::Drawn(Lot::Turn, ..))) {
        page.say(
            "To declare a challenge, fill in the challenger's `opponent` in the file that --out writes.",
        );
    }
    page.say(format!("Seed {seed}."));
    page
}

fn grid(lot: Lot, parts: &[Part]) -> Grid {
    let header: &[&str] = match lot {
        Lot::Pair => &["Pair", "Knight", "Opponent"],
        Lot::Group => &["Group", "Knights"],
        _ => &["Turn", "Challenger"],
    };
    let mut grid = Grid::new(header.iter().copied()).words(0..header.len());
    for Part { number, names, .. } in parts {
        match lot {
            Lot::Pair => grid.row([&lot.label(*number), names[0], names.get(1).unwrap_or(&"(a bye)")]),
            _ => grid.row([lot.label(*number), names.join(", ")]),
        }
    }
    grid
}

/// The rows as text that can be put on the end of a file of this `form`.
pub fn appended(rows: &[Statement], form: &Form, rules: &Rules) -> String {
    let header = (!form.has_header).then(|| Form::COLUMNS.map(String::from));
    let lines = rows.iter().map(|row| form.cells(row, rules));
    let opening = if form.unended && !rows.is_empty() { b"\n".to_vec() } else { Vec::new() };
    let mut writer = csv::WriterBuilder::new().delimiter(form.separator).from_writer(opening);
    let on_terminal = io::stdout().is_terminal();
    for line in header.into_iter().chain(lines) {
        let mut cells = vec![String::new(); form.columns.iter().flatten().max().map_or(0, |last| last + 1)];
        for (at, text) in form.columns.iter().zip(&line).filter_map(|(at, text)| at.zip(Some(text))) {
            cells[at] =
                guard::escape(&if on_terminal { terminal::escape(text) } else { text.into() }).into_owned();
        }
        writer.write_record(&cells).expect("memory takes every row");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// What was rolled, and what was not.
pub fn account(round: &NextRound, seed: u64) -> String {
    let Some(event) = round.event else {
        return "Everything has been played, and there is nothing to roll.".into();
    };
    let left = round.left.iter().map(|left| format!("\nLeft to the players: {left}."));
    format!(
        "{} for the {event}, seed {seed}.{}",
        counted(round.rows.len() as u32, "row"),
        left.collect::<String>()
    )
}

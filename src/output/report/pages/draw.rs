//! The draw and the standings: brackets, groups, sides, turns and honour. It has no odds, so the players may see it.

use super::figures::the;
use super::{brackets, groups};
use crate::analysis::drawn::{self, Drawn};
use crate::analysis::programme::{Blank, Standings};
use crate::game::{Event, KnightId};
use crate::output::chart::minus;
use crate::output::label;
use crate::output::report::document::{Cell, Document, List, Part};
use crate::sim::Scenario;

pub fn add(document: &mut Document, scenario: &Scenario, standings: &Standings, fresh: bool) {
    let Standings { drawn, honour, withdrawn, .. } = standings;
    if !drawn.is_empty() || !honour.is_empty() {
        document.section(if scenario.state.results() > 0 { "The standings" } else { "The draw" }, fresh);
    }
    if !honour.is_empty() {
        let line = |&(knight, honour): &(KnightId, i32)| {
            let place = 1 + standings.honour.iter().filter(|other| other.1 > honour).count();
            let name = noted(scenario, knight, withdrawn.contains(&knight).then_some("has withdrawn"));
            vec![name, place.to_string().into(), minus(&honour.to_string()).into()]
        };
        let header = ["Knight", "Place", "Honour now"].map(Into::into).into();
        document.heading("Honour").add(Part::Table {
            header,
            words: vec![1.0],
            rows: honour.iter().map(line).collect(),
        });
    }
    for (event, own) in drawn {
        let has_groups =
            drawn.iter().any(|(other, drawn)| other == event && matches!(drawn, Drawn::Groups(_)));
        let mut own = own.clone();
        if let Drawn::Turns(turns) = &mut own {
            turns.retain(|(knight, _)| !withdrawn.contains(knight));
        }
        add_one(document, scenario, *event, &own, has_groups);
    }
}

/// Empty grids and brackets for the events that have not been drawn.
pub fn add_blanks(document: &mut Document, scenario: &Scenario, blanks: &[Blank]) {
    if !blanks.is_empty() {
        document.section("Sheets to write on", true).lead(
            "Fill these in as the lots are drawn. With a draw from “tiltyard draw”, the report has the names in them, \
             and a card for each match of the first round.",
        );
    }
    for (number, Blank { event, groups, brackets }) in blanks.iter().enumerate() {
        // Several groups and their knockout fill most of a page, and are wanted side by side.
        if number > 0 && groups.len() > 2 {
            document.add(Part::PageBreak);
        }
        if !groups.is_empty() {
            groups::add_blank(document, &title(scenario, *event), groups);
        }
        brackets.iter().for_each(|bracket| add_one(document, scenario, *event, bracket, !groups.is_empty()));
    }
}

/// A knight's name, with any `note` after his player's.
fn noted(scenario: &Scenario, knight: KnightId, note: Option<&str>) -> Cell {
    let knight = scenario.roster.knight(knight);
    Cell { aside: Vec::from_iter(knight.player().into_iter().chain(note)).join(", "), ..Cell::knight(knight) }
}

fn title(scenario: &Scenario, event: Event) -> String {
    label::capital(&the(&scenario.rules, event))
}

fn add_one(document: &mut Document, scenario: &Scenario, event: Event, drawn: &Drawn, has_groups: bool) {
    let (roster, title) = (&scenario.roster, title(scenario, event));
    let name = |&knight: &KnightId| Cell::knight(roster.knight(knight));
    match drawn {
        Drawn::Bracket { part, rounds } => {
            brackets::add(document, roster, &title, has_groups, *part, rounds);
            let resets = scenario.rules.format(event).is_some_and(|format| format.settings.final_reset);
            if *part == drawn::Part::GrandFinal {
                let again = if resets {
                    " If the knight from the lower bracket wins, they meet once more."
                } else {
                    ""
                };
                document.note(format!("The winners of the two brackets meet.{again}"));
            }
        }
        Drawn::Groups(tables) => groups::add(document, roster, &title, tables),
        Drawn::Sides(sides) => {
            // Armies fight for honour, and teams for the win.
            let has_armies = scenario.rules.headline(event).is_mean();
            let (side, leader) = if has_armies { ("Army", "general") } else { ("Team", "captain") };
            let lists = sides.iter().zip(["A", "B"]).map(|(knights, letter)| {
                let named = |(at, &knight)| noted(scenario, knight, (at == 0).then_some(leader));
                let names = knights.iter().enumerate().map(named).collect();
                List { title: format!("{side} {letter}"), names }
            });
            document.heading(title).add(Part::Lists { lists: lists.collect() });
        }
        Drawn::Turns(turns) if turns.iter().all(|(_, foe)| foe.is_none()) => {
            let names = turns.iter().zip(1..).map(|((knight, _), turn)| Cell {
                text: format!("{turn}. {}", roster.name(*knight)),
                ..name(knight)
            });
            document
                .heading(format!("{title}: the order of challenging"))
                .add(Part::Roll { names: names.collect() });
        }
        Drawn::Turns(turns) => {
            let foe = |foe: &Option<KnightId>| foe.as_ref().map_or_else(|| "–".into(), name);
            let rows = turns.iter().map(|(knight, other)| vec![name(knight), foe(other)]);
            let header = ["Challenger", "Will challenge"].map(Into::into).into();
            document.heading(title).add(Part::Table { header, words: vec![1.0; 2], rows: rows.collect() });
        }
    }
}

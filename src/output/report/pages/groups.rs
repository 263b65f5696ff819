//! Groups as grids, with a square for each match.

use crate::analysis::drawn::{GroupTable, Played};
use crate::contest::{Side, Stage, Standing};
use crate::game::KnightId;
use crate::knight::Roster;
use crate::output::chart::minus;
use crate::output::label;
use crate::output::number::dashed;
use crate::output::report::document::{Cell, Document, Group, GroupRow, Part};

/// The most knights that a grid across a page has room for.
const MOST_KNIGHTS: usize = 16;

pub fn add(document: &mut Document, roster: &Roster, event: &str, tables: &[GroupTable]) {
    heading(document, event, tables[0].stage);
    if tables[0].standings.len() > MOST_KNIGHTS {
        return tables.iter().for_each(|table| _ = document.add(list(roster, table)));
    }
    let group = |table: &GroupTable| {
        let row = |own: &Standing| {
            let square = |other: &Standing| {
                (own.knight != other.knight).then(|| result(&table.results, own.knight, other.knight))
            };
            GroupRow {
                name: Cell::knight(roster.knight(own.knight)),
                squares: table.standings.iter().map(square).collect(),
                points: if own.played > 0 { minus(&own.points.to_string()) } else { String::new() },
            }
        };
        Group { title: label::stage(table.stage), rows: table.standings.iter().map(row).collect() }
    };
    document.add(Part::Groups { groups: tables.iter().map(group).collect() });
    let results = match tables.iter().any(|table| !table.results.is_empty()) {
        true => {
            "The knights are in their order so far. Each square has the result for the knight at the left, his score first."
        }
        false => {
            "In each square, write the result for the knight at the left against the knight with that number."
        }
    };
    document.note(match tables[0].advance {
        0 => results.to_owned(),
        1 => format!("{results} The winner of a group goes on."),
        advance => format!("{results} The first {advance} of a group go on."),
    });
}

/// Grids with no names, for groups of these sizes.
pub fn add_blank(document: &mut Document, event: &str, groups: &[(Stage, usize)]) {
    let group = |&(stage, size): &(Stage, usize)| {
        let row = |own: usize| GroupRow {
            squares: (0..size).map(|other| (other != own).then(String::new)).collect(),
            ..GroupRow::default()
        };
        Group { title: label::stage(stage), rows: (0..size).map(row).collect() }
    };
    if groups[0].1 <= MOST_KNIGHTS {
        heading(document, event, groups[0].0);
        document.add(Part::Groups { groups: groups.iter().map(group).collect() });
    }
}

fn heading(document: &mut Document, event: &str, stage: Stage) {
    document.heading(if stage == Stage::RoundRobin {
        event.to_owned()
    } else {
        format!("{event}: the groups")
    });
}

/// `W 5–3`, `L` or `D 2–2`, as `knight` sees it. It is empty until they have met.
fn result(results: &[Played], knight: KnightId, other: KnightId) -> String {
    let met = |played: &&Played| played.knights == [knight, other] || played.knights == [other, knight];
    let Some(played) = results.iter().find(met) else { return String::new() };
    let side = if played.knights[0] == knight { Side::A } else { Side::B };
    let letter = played.winner.map_or("D", |winner| if winner == side { "W" } else { "L" });
    let score = |score: [i16; 2]| dashed(score[side], score[side.other()]);
    played.score.map_or_else(|| letter.to_owned(), |own| format!("{letter} {}", score(own)))
}

/// The table of a group that is too large for a grid.
fn list(roster: &Roster, table: &GroupTable) -> Part {
    let line = |own: &Standing| {
        let figures = [own.played, own.wins, own.scored, own.against, own.points];
        // Until he has played, his line is left to be written on.
        let written = |figure: i32| if own.played > 0 { minus(&figure.to_string()) } else { String::new() };
        let figures = figures.map(written).map(Cell::from);
        [Cell::knight(roster.knight(own.knight))].into_iter().chain(figures).collect()
    };
    let header = ["Knight", "Played", "Won", "For", "Against", "Points"].map(Into::into).into();
    Part::Table { header, words: vec![1.0], rows: table.standings.iter().map(line).collect() }
}

//! The draw: brackets, groups, sides and turns.

use super::figures::the;
use crate::analysis::drawn::{self, Drawn, DrawnMeeting, DrawnRound, Place};
use crate::game::{Event, Game, KnightId};
use crate::output::label;
use crate::output::report::document::{Cell, Document, List, Part};
use crate::sim::Scenario;

/// The most places of a bracket that a page holds.
const MOST_PLACES: usize = 32;

pub fn add(document: &mut Document, scenario: &Scenario, draw: &[(Event, Drawn)], fresh: bool) {
    if !draw.is_empty() {
        document.section("The draw", fresh);
    }
    let game = scenario.rules.game();
    let name = |&knight: &KnightId| scenario.roster.name(knight).to_owned();
    let list =
        |title: String, knights: &[KnightId]| List { title, names: knights.iter().map(name).collect() };
    for (event, drawn) in draw {
        let title = label::capital(&the(game, *event));
        match drawn {
            Drawn::Bracket { part: drawn::Part::Knockout | drawn::Part::Upper, rounds } => {
                let follows_groups =
                    draw.iter().any(|(own, drawn)| own == event && matches!(drawn, Drawn::Groups(_)));
                let title = if follows_groups { format!("{title}: the knockout") } else { title };
                let places = |round: &DrawnRound| round.meetings.iter().flat_map(|own| own.places).collect();
                let winner =
                    rounds.last().map(|last| last.meetings.iter().map(DrawnMeeting::through).collect());
                knockout(
                    document,
                    &title,
                    &rounds.iter().map(places).chain(winner).collect::<Vec<_>>(),
                    name,
                );
            }
            Drawn::Bracket { rounds, .. } => {
                let written = |place: Place| match place {
                    Place::Bye => "(a bye)".to_owned(),
                    Place::Open => String::new(),
                    Place::Known(knight) => name(&knight),
                };
                let meetings =
                    rounds.iter().flat_map(|round| round.meetings.iter().map(|own| (round.stage, own)));
                let rows = meetings.filter(|(_, own)| own.places != [Place::Bye; 2]).map(|(stage, own)| {
                    let [a, b] = own.places.map(written);
                    [label::stage(stage), a, b, written(own.through())].map(Cell::from).into()
                });
                let header = ["Round", "Knight", "Opponent", "Winner"].map(Into::into).into();
                document.add(Part::Table { header, words: vec![1.0; 4], rows: rows.collect() });
            }
            Drawn::Groups(groups) => {
                let lists = groups.iter().map(|group| {
                    list(
                        label::stage(group.stage),
                        &Vec::from_iter(group.standings.iter().map(|line| line.knight)),
                    )
                });
                document.heading(format!("{title}: the groups")).add(Part::Lists { lists: lists.collect() });
            }
            Drawn::Sides(sides) => {
                let (side, leader) =
                    if game == Game::Planchet { ("Team", "captain") } else { ("Army", "general") };
                let lists = sides.iter().zip(["A", "B"]).map(|(knights, letter)| {
                    let mut list = list(format!("{side} {letter}"), knights);
                    list.names.iter_mut().take(1).for_each(|first| *first += &format!(", {leader}"));
                    list
                });
                document.heading(title).add(Part::Lists { lists: lists.collect() });
            }
            Drawn::Turns(turns) if turns.iter().all(|(_, foe)| foe.is_none()) => {
                let names =
                    turns.iter().zip(1..).map(|((knight, _), turn)| format!("{turn}. {}", name(knight)));
                document
                    .heading(format!("{title}: the order of challenging"))
                    .add(Part::Roll { names: names.collect() });
            }
            Drawn::Turns(turns) => {
                let foe = |foe: &Option<KnightId>| foe.as_ref().map_or_else(|| "–".to_owned(), name);
                let rows =
                    turns.iter().map(|(knight, other)| [name(knight), foe(other)].map(Cell::from).into());
                let header = ["Challenger", "Will challenge"].map(Into::into).into();
                document.heading(title).add(Part::Table {
                    header,
                    words: vec![1.0; 2],
                    rows: rows.collect(),
                });
            }
        }
    }
}

/// A bracket too large for a page comes in parts, and then a bracket of the parts' winners.
fn knockout(
    document: &mut Document,
    title: &str,
    rounds: &[Vec<Place>],
    name: impl Fn(&KnightId) -> String + Copy,
) {
    let parts = rounds[0].len().div_ceil(MOST_PLACES);
    let shown = &rounds[..rounds.len() - parts.ilog2() as usize];
    let written = |place: &Place| match place {
        Place::Bye => None,
        Place::Open => Some(String::new()),
        Place::Known(knight) => Some(name(knight)),
    };
    for part in 0..parts {
        let own = |round: &Vec<Place>| {
            round.chunks(round.len() / parts).nth(part).into_iter().flatten().map(written).collect()
        };
        document.heading(if parts > 1 {
            format!("{title}, part {} of {parts}", part + 1)
        } else {
            title.to_owned()
        });
        document.add(Part::Bracket {
            titles: shown.iter().map(|round| stage(round.len())).collect(),
            rounds: shown.iter().map(own).collect(),
        });
    }
    if parts > 1 {
        knockout(document, &format!("{title}, from the last {parts}"), &rounds[shown.len() - 1..], name);
    }
}

fn stage(places: usize) -> String {
    match places {
        1 => "Winner".to_owned(),
        2 => "Final".to_owned(),
        4 => "Semifinal".to_owned(),
        8 => "Quarterfinal".to_owned(),
        _ => format!("Last {places}"),
    }
}

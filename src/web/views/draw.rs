//! Where one event stands. It is made from the status alone, so the players may see all of it.

use std::cmp::Reverse;

use serde::Serialize;

use super::bracket::{Group, MOST_RESULTS, Round, Told};
use super::who::Who;
use crate::analysis::drawn::{self, Drawn};
use crate::contest::Side;
use crate::evening::{Coming, EventStatus, Status};
use crate::game::{Event, EventKind, Game, KnightId};
use crate::output::evening::condition;
use crate::output::label;
use crate::state::{Combatant, Condition, Dealing, Fact, Fate};

#[derive(Serialize)]
pub struct EventView {
    word: String,
    title: &'static str,
    /// The heading over `winners`.
    honours: String,
    winners: Vec<Who>,
    placed: Vec<(&'static str, Who)>,
    parts: Vec<Part>,
    /// The coming matches that the parts show.
    #[serde(skip)]
    pub shown: Vec<Coming>,
}

#[derive(Serialize)]
struct Part {
    title: &'static str,
    has_due: bool,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Body {
    Bracket { rounds: Vec<Round> },
    Groups { groups: Vec<Group> },
    Sides { sides: Vec<Team> },
    Turns { turns: Vec<Turn> },
    Results { results: Vec<Told> },
}

#[derive(Serialize)]
struct Team {
    title: String,
    men: Vec<Man>,
}

#[derive(Serialize)]
struct Man {
    who: Who,
    state: String,
}

#[derive(Serialize)]
struct Turn {
    who: Who,
    declared: Option<Who>,
}

#[derive(Serialize)]
pub struct Tab {
    word: String,
    title: &'static str,
    state: Option<String>,
}

#[derive(Serialize)]
pub struct Honour {
    who: Who,
    honour: i32,
}

/// The event that `asked` names, or else the one that is under way, or else the last.
pub fn chosen(status: &Status, has_champion: bool, asked: &str) -> Event {
    let events = || status.events.iter().map(|own| own.event).chain(has_champion.then_some(Event::All));
    events()
        .find(|event| event.to_string() == asked)
        .or(status.current)
        .or(events().last())
        .unwrap_or(Event::All)
}

pub fn tabs(status: &Status, has_champion: bool) -> Vec<Tab> {
    let only = |knights: &[KnightId]| knights.first().map(|&knight| status.name(knight).to_owned());
    let tab = |own: &EventStatus| Tab {
        word: own.event.to_string(),
        title: label::event(own.event),
        state: match own.finished {
            true => only(&own.places).or(Some("over".to_owned())),
            false => (status.current == Some(own.event)).then(|| "now".to_owned()),
        },
    };
    let state = if status.champions.len() > 1 { Some("shared".to_owned()) } else { only(&status.champions) };
    let champion = has_champion.then(|| Tab { word: Event::All.to_string(), title: "Champion", state });
    status.events.iter().map(tab).chain(champion).collect()
}

/// The knights by their honour. It is empty in a game without honour.
pub fn honour(status: &Status) -> Vec<Honour> {
    let row = |(id, &honour): (KnightId, &i32)| Honour {
        who: Who::new(status, id).out_if(status.knights[usize::from(id)].has_left),
        honour,
    };
    let mut rows: Vec<Honour> = (0..).zip(&status.honour).map(row).collect();
    rows.sort_by_key(|row| Reverse(row.honour));
    rows
}

impl EventView {
    /// `coming` are the event's matches that can be played now.
    pub fn new(status: &Status, event: Event, coming: &[Coming]) -> Self {
        let who = |&knight: &KnightId| Who::new(status, knight);
        let mut view = Self {
            word: event.to_string(),
            title: label::event(event),
            honours: "Champion of the tournament".to_owned(),
            winners: status.champions.iter().map(who).collect(),
            placed: Vec::new(),
            parts: Vec::new(),
            shown: Vec::new(),
        };
        let Some(own) = status.events.iter().find(|own| own.event == event) else { return view };
        view.honours = format!("Winner of the {}", view.title.to_lowercase());
        view.winners = own.places.iter().take(1).map(who).collect();
        view.placed = ["second", "third"].into_iter().zip(own.places.iter().skip(1).map(who)).collect();
        for drawn in &own.drawn {
            let before = view.shown.len();
            let (title, body) = part(status, own, drawn, coming, &mut view.shown);
            view.parts.push(Part { title, has_due: view.shown.len() > before, body });
        }
        let are_groups_over = !view.parts.first().is_some_and(|part| part.has_due);
        if matches!(view.parts[..], [Part { body: Body::Groups { .. }, .. }, _, ..]) && are_groups_over {
            // What is being played goes at the top.
            view.parts.rotate_left(1);
        }
        let results: Vec<Told> =
            own.results.iter().rev().filter_map(|fact| told(status, *fact)).take(MOST_RESULTS).collect();
        if own.kind == EventKind::Challenges && !results.is_empty() {
            view.parts.push(Part {
                title: "The day so far, latest first",
                has_due: false,
                body: Body::Results { results },
            });
        }
        view
    }
}

fn part(
    status: &Status,
    own: &EventStatus,
    drawn: &Drawn,
    coming: &[Coming],
    shown: &mut Vec<Coming>,
) -> (&'static str, Body) {
    match drawn {
        Drawn::Bracket { part, rounds } => {
            let title = match part {
                drawn::Part::Knockout => "The bracket",
                drawn::Part::ThirdPlace => "For third place",
                drawn::Part::Upper => "The upper bracket",
                drawn::Part::Lower => "The lower bracket",
                drawn::Part::GrandFinal => "The final",
            };
            (title, Body::Bracket { rounds: Round::all(status, rounds, coming, shown) })
        }
        Drawn::Groups(tables) => {
            let groups = tables.iter().map(|table| Group::new(status, table, &own.out, coming, shown));
            (
                if tables.len() == 1 { "The table" } else { "The groups" },
                Body::Groups { groups: groups.collect() },
            )
        }
        Drawn::Sides(sides) => {
            let (title, noun) =
                if status.game == Game::Vionhous { ("The armies", "Army") } else { ("The teams", "Team") };
            let team = |side: Side| Team {
                title: format!("{noun} {side:?}"),
                men: sides[side].iter().map(|&knight| man(status, own, knight)).collect(),
            };
            let sides = Side::BOTH.map(team).into_iter().filter(|team| !team.men.is_empty());
            (title, Body::Sides { sides: sides.collect() })
        }
        Drawn::Turns(turns) => {
            let who = |knight| Who::new(status, knight);
            let turns = turns
                .iter()
                .map(|&(knight, declared)| Turn { who: who(knight), declared: declared.map(who) });
            ("The turns to come", Body::Turns { turns: turns.collect() })
        }
    }
}

fn man(status: &Status, melee: &EventStatus, knight: KnightId) -> Man {
    let own = melee.field.iter().find(|own| own.knight == knight);
    let is_idle =
        |own: &&Combatant| own.condition == Condition::Fighting && (melee.finished || own.foe.is_none());
    Man {
        who: Who::new(status, knight).out_if(own.is_some_and(|own| !own.condition.is_on_the_field())),
        state: own.filter(|own| !is_idle(own)).map(|own| condition(status, own)).unwrap_or_default(),
    }
}

fn told(status: &Status, fact: Fact) -> Option<Told> {
    let (first, verb, second) = match fact {
        Fact::Match { knights, winner, score } => {
            return Some(Told::of_match(status, knights, winner, score));
        }
        Fact::Between(Dealing::Forfeit, [winner, loser]) => (loser, "forfeited to", status.name(winner)),
        Fact::Befalls(Fate::Injured, knight) => (knight, "was injured", ""),
        Fact::Befalls(Fate::Withdraws, knight) => (knight, "withdrew", ""),
        Fact::Befalls(Fate::Passes, knight) => (knight, "passed", ""),
        _ => return None,
    };
    Some(Told { first: status.name(first).to_owned(), verb, second: second.to_owned(), score: String::new() })
}

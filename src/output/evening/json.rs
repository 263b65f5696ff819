//! Where an evening stands, for programs.

use serde_json::{Value as Json, json};

use super::standings::condition;
use crate::Result;
use crate::analysis::drawn::{Drawn, DrawnMeeting, DrawnRound, GroupTable, Place};
use crate::contest::Side;
use crate::evening::{Coming, Evening, EventStatus, Status};
use crate::game::{Event, KnightId};
use crate::output::board::Reader;
use crate::output::{label, match_card};
use crate::state::{Statement, Turn};
use crate::words::Worded;

/// The players' copy has no chances, no rolls needed and no hit points.
pub fn json(evening: &Evening, only: Option<Event>, reader: Reader) -> Result<Json> {
    let status = evening.status();
    let coming = |own: &Coming| {
        let [a, b] = own.knights.map(|knight| status.name(knight));
        let mut json = json!({
            "event": own.event.word(), "stage": own.stage.map(label::stage), "a": a, "b": b,
            "players": own.knights.iter().any(|&knight| status.has_player(knight)),
            "must_have_winner": own.must_have_winner,
        });
        if reader == Reader::GameMaster {
            let card = evening.match_card(own.event, own.knights)?;
            json["needs"] = Side::BOTH.map(|side| match_card::needs(&card, side)).into();
            json["chances"] = json!({ "a": card.win[0], "b": card.win[1], "draw": card.draw });
        }
        Ok(json)
    };
    let knights = (0..).zip(&status.knights).map(|(number, own): (usize, _)| {
        json!({ "name": own.name, "player": own.player, "honour": status.honour.get(number), "has_left": own.has_left })
    });
    let earnings = status.earnings.iter().map(|own| {
        json!({ "knight": status.name(own.knight), "points": own.points, "prizes_gp": own.prizes.0 as f64 / 100.0 })
    });
    let shown = status.events.iter().filter(|own| only.is_none_or(|only| only.includes(own.event)));
    let rolls = evening
        .rolls_wanted()
        .into_iter()
        .filter(|_| status.current == Some(Event::Melee))
        .map(|(knight, dice)| json!({ "knight": status.name(knight), "dice": dice }));
    Ok(json!({
        "format": 1,
        "title": status.title,
        "game": status.game.word(),
        "current": status.current.map(Event::word),
        "next": evening.next_in(only).iter().map(coming).collect::<Result<Json>>()?,
        "rolls_wanted": rolls.collect::<Json>(),
        "knights": knights.collect::<Json>(),
        "earnings": earnings.collect::<Json>(),
        "champions": names(&status, &status.champions),
        "events": shown.map(|own| event(evening, &status, own, reader)).collect::<Json>(),
    }))
}

fn names(status: &Status, knights: &[KnightId]) -> Json {
    knights.iter().map(|&knight| status.name(knight)).collect()
}

fn event(evening: &Evening, status: &Status, event: &EventStatus, reader: Reader) -> Json {
    let (mut rounds, mut groups) = (Vec::new(), Vec::new());
    for drawn in &event.drawn {
        match drawn {
            Drawn::Bracket { rounds: own, .. } => rounds.extend(own.iter().map(|own| round(status, own))),
            Drawn::Groups(own) => groups.extend(own.iter().map(|own| group(status, own))),
            Drawn::Sides(_) | Drawn::Turns(_) => {}
        }
    }
    let turn = |turn: &Turn| {
        json!({
            "challenger": status.name(turn.challenger),
            "declared": turn.declared.map(|knight| status.name(knight)),
            "may_challenge": names(status, &turn.may_challenge),
        })
    };
    let field = event.field.iter().zip(evening.endurance()).map(|(man, left)| {
        json!({
            "knight": status.name(man.knight), "side": format!("{:?}", man.side), "state": condition(status, man),
            "on_the_field": man.condition.is_on_the_field(),
            "endurance": (reader == Reader::GameMaster && !event.finished && man.condition.is_on_the_field()).then_some(left),
        })
    });
    let results =
        event.results.iter().map(|&fact| Statement::new(event.event, fact, evening.roster()).to_json());
    json!({
        "event": event.event.word(), "begun": event.begun, "finished": event.finished,
        "places": names(status, &event.places), "out": names(status, &event.out),
        "results": results.collect::<Json>(), "groups": groups, "rounds": rounds,
        "turn": event.turn().map(turn), "turns": event.turns.iter().map(turn).collect::<Json>(),
        "field": field.collect::<Json>(),
    })
}

fn round(status: &Status, round: &DrawnRound) -> Json {
    let name = |place: Place| if let Place::Known(knight) = place { Some(status.name(knight)) } else { None };
    let meeting = |own: &DrawnMeeting| json!({ "a": name(own.places[0]), "b": name(own.places[1]), "bye": own.places.contains(&Place::Bye), "winner": name(own.through()) });
    json!({ "stage": label::stage(round.stage), "meetings": round.meetings.iter().map(meeting).collect::<Json>() })
}

fn group(status: &Status, table: &GroupTable) -> Json {
    let standings = table.standings.iter().map(|line| {
        json!({ "knight": status.name(line.knight), "points": line.points, "scored": line.scored, "against": line.against })
    });
    json!({ "stage": label::stage(table.stage), "advance": table.advance, "standings": standings.collect::<Json>() })
}

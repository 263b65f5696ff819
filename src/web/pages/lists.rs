//! The lists: one event as it stands, with its odds and the means to carry it on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::PoisonError;

use serde_json::{Value as Json, json};

use crate::Result;
use crate::analysis::drawn::Drawn;
use crate::contest::Side;
use crate::evening::{Coming, Evening, EventStatus, Status};
use crate::game::{Event, EventKind, Game, KnightId, Outcome};
use crate::output::number::{Digits, whole_percent};
use crate::output::{label, match_card};
use crate::sim::table::Table;
use crate::state::{Dealing, Fact};
use crate::web::views::draw::{self, EventView};
use crate::web::views::odds::{Column, precision};
use crate::web::views::who::{Due, Who};
use crate::web::visit::Visit;
use crate::words::counted;

/// The most knights that the ranking beside the draw lists.
const MOST_RANKED: usize = 32;

pub fn view(visit: &Visit) -> Result<Json> {
    let evening = visit.evening()?;
    let (scenario, status) = (evening.scenario(), evening.status());
    let has_champion = scenario.rules.championship().is_some();
    let event = draw::chosen(&status, has_champion, visit.question.text("event"));
    let own = status.events.iter().find(|own| own.event == event);
    let open = own.filter(|own| !own.finished);

    let mut coming = evening.coming();
    coming.retain(|own| own.event == event);
    coming.sort_by_key(|own| !own.knights.iter().any(|&knight| status.has_player(knight)));
    let asked = coming.iter().find(|own| Due::key(own) == visit.question.text("match"));
    let next = asked.or(coming.first());
    let drawn = EventView::new(&status, event, &coming);

    let odds = visit.odds(scenario)?;
    let column = |event, outcome| {
        Some(Column::new(scenario, &odds, event, outcome)).filter(|column| !column.ranking.is_empty())
    };
    let group = column(event, Outcome::Advance).or_else(|| column(event, Outcome::Win));
    let chances =
        |own: &Coming| Ok((Due::key(own), evening.match_card(event, own.knights)?.win.map(whole_percent)));
    let matches: BTreeMap<_, _> = drawn.shown.iter().map(chances).collect::<Result<_>>()?;
    let told = visit.site.told.lock().unwrap_or_else(PoisonError::into_inner).clone();
    Ok(json!({
        "events": draw::tabs(&status, has_champion),
        "event": drawn,
        "odds": {
            "link": format!("/?token={}&event={event}", visit.site.token),
            "chosen": next.map(Due::key),
            "matches": matches,
            "group_title": if column(event, Outcome::Advance).is_some() { "Goes on" } else { "Wins" },
            "group": group,
            "sides": column(event, Outcome::TeamWin).filter(|_| open.is_some()),
            "endurance": open.map(|own| endurance(&evening, &status, own)),
        },
        "card": next.map(|next| card(&evening, &status, next, asked.is_some())).transpose()?,
        "turn": open.map(|own| turn(&evening, &status, own)).transpose()?,
        "melee": open.filter(|own| !own.field.is_empty()).map(|own| melee(&evening, &status, own, &odds)),
        "roll": open.and_then(|own| roll(&evening, &status, own)),
        "next": status.current.filter(|&current| current != event).map(label::event),
        "is_over": status.current.is_none(),
        "telling": told.filter(|(state, _)| *state == scenario.state.to_json(&scenario.roster)).map(|(_, passages)| passages),
        "standing": draw::honour(&status),
        "champion": column(Event::All, Outcome::Win),
        "ranking": ranking(&status, own, &Column::headline(scenario, &odds, event)),
        "precision": precision(&odds),
        "correction": own.and_then(|own| correction(&status, own)),
        "leavers": open.map(|own| names(&status, scenario.roster.entrants(event).into_iter().filter(|knight| !own.out.contains(knight)))),
    }))
}

/// The choices of a list of knights.
fn names(status: &Status, knights: impl Iterator<Item = KnightId>) -> Vec<[&str; 2]> {
    knights.map(|knight| [status.name(knight); 2]).collect()
}

/// Those who can still win, or on a day of challenges everybody.
fn ranking(status: &Status, own: Option<&EventStatus>, column: &Column) -> Json {
    let is_out = |knight: &KnightId| own.is_some_and(|own| own.out.contains(knight));
    let is_contest = own.is_none_or(|own| own.kind != EventKind::Challenges) && column.outcome != "Honour";
    let running: Vec<_> = column.ranking.iter().filter(|knight| !(is_contest && is_out(knight))).collect();
    let row = |&&knight: &&KnightId| {
        let who = Who::new(status, knight).out_if(is_out(&knight));
        json!({ "who": who, "figure": column.figures[usize::from(knight)] })
    };
    json!({
        "heading": match own {
            None => "Who will be champion".to_owned(),
            Some(_) if is_contest => format!("Who wins the {}", column.title.to_lowercase()),
            Some(own) if own.finished => "Honour gained".to_owned(),
            Some(_) => "Honour gained, on average".to_owned(),
        },
        "has_bars": is_contest,
        "rows": running.iter().take(MOST_RANKED).map(row).collect::<Vec<_>>(),
        "more": running.len().saturating_sub(MOST_RANKED),
    })
}

fn card(evening: &Evening, status: &Status, coming: &Coming, is_chosen: bool) -> Result<Json> {
    let card = evening.match_card(coming.event, coming.knights)?;
    let percent = |chance: f64| Digits(1).chance(chance, chance, chance);
    let side = |side: Side| json!({ "chance": percent(card.win[side]), "share": card.win[side], "needs": match_card::needs(&card, side) });
    let series = coming
        .series
        .map(|(best_of, [a, b])| format!("It is the best of {best_of}, and stands at {a} to {b}."));
    let arms = if coming.must_have_winner { match_card::notes(&card) } else { Vec::new() };
    Ok(json!({
        "match": Due::new(status, coming),
        "is_chosen": is_chosen,
        "sides": Side::BOTH.map(side),
        "draw": (!coming.must_have_winner).then(|| percent(card.draw)),
        "may_injure": card.injured.is_some(),
        "notes": series.into_iter().chain(arms).collect::<Vec<_>>(),
    }))
}

/// Whose turn it is to challenge, and his chance against each knight whom he may.
fn turn(evening: &Evening, status: &Status, day: &EventStatus) -> Result<Json> {
    let Some(turn) = day.turn() else { return Ok(Json::Null) };
    let choice = |&other: &KnightId| {
        let chance = whole_percent(evening.match_card(day.event, [turn.challenger, other])?.win[0]);
        Ok(json!({ "who": Who::new(status, other), "chance": chance }))
    };
    let choices = turn.may_challenge.iter().map(choice).collect::<Result<Vec<_>>>()?;
    Ok(json!({ "who": Who::new(status, turn.challenger), "choices": choices }))
}

fn melee(evening: &Evening, status: &Status, melee: &EventStatus, odds: &Table) -> Json {
    let player = |(knight, dice): (KnightId, String)| json!({ "name": status.name(knight), "dice": dice });
    json!({
        "title": format!("Round {}", melee.rounds + 1),
        "players": evening.rolls_wanted().into_iter().map(player).collect::<Vec<_>>(),
        "has_places": odds.rows.iter().all(|row| row.outcome != Outcome::Captured),
        "names": names(status, melee.field.iter().map(|man| man.knight)),
    })
}

/// By knight: what he can still take in a melee, as `42 hp`.
fn endurance(evening: &Evening, status: &Status, melee: &EventStatus) -> Vec<Option<String>> {
    let mut told = vec![None; status.knights.len()];
    for (man, &left) in melee.field.iter().zip(evening.endurance()) {
        let left = if status.game == Game::Planchet { format!("{left} hp") } else { counted(left, "hit") };
        told[usize::from(man.knight)] = man.condition.is_on_the_field().then_some(left);
    }
    told
}

/// The form that changes a result, for an event that has one.
fn correction(status: &Status, own: &EventStatus) -> Option<Json> {
    let played = own.results.iter().filter_map(|fact| match *fact {
        Fact::Match { knights, .. } | Fact::Between(Dealing::Forfeit, knights) => Some(knights),
        _ => None,
    });
    let knights: BTreeSet<KnightId> = played.flatten().collect();
    let has_groups = own.drawn.iter().any(|drawn| matches!(drawn, Drawn::Groups(_)));
    (!knights.is_empty()).then(|| {
        json!({
            "names": names(status, knights.into_iter()),
            "may_draw": has_groups,
            "may_injure": own.kind == EventKind::Challenges,
        })
    })
}

/// The buttons that carry the event on. There are none for one that must wait, or for a melee that has its own.
fn roll(evening: &Evening, status: &Status, own: &EventStatus) -> Option<Json> {
    let (is_current, next) = (status.current == Some(own.event), evening.next_in(Some(own.event)));
    let words = match own.kind {
        EventKind::Scheduled if next.is_empty() => "Draw the lots",
        EventKind::Scheduled => "Roll the round",
        EventKind::Challenges if is_current => "Roll the challenges",
        EventKind::Melee if is_current && own.field.is_empty() => "Pick the sides",
        _ => return None,
    };
    let has_players = match own.kind {
        EventKind::Challenges => status.knights.iter().any(|own| own.player.is_some()),
        _ => next.iter().flat_map(|own| own.knights).any(|knight| status.has_player(knight)),
    };
    Some(json!({ "words": words, "has_players": has_players, "waits": evening.waits_for_players(own.event) }))
}

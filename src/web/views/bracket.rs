//! Brackets and group tables, for any format.

use serde::Serialize;

use super::who::{Due, Who};
use crate::analysis::drawn::{DrawnMeeting, DrawnRound, GroupTable, Place};
use crate::contest::{Side, Standing};
use crate::evening::{Coming, Status};
use crate::game::KnightId;
use crate::output::evening::is_worth_listing;
use crate::output::label;

/// The most meetings that a round of a tree has. A larger round is listed by itself.
const MOST_IN_TREE: usize = 8;
/// The most coming matches that one group lists. A round robin of 200 knights has 19,900.
const MOST_FIXTURES: usize = 48;
/// The most results that one list holds: the latest.
pub const MOST_RESULTS: usize = 400;

#[derive(Serialize)]
pub struct Round {
    title: String,
    /// Its winners meet one another.
    halves: bool,
    is_in_tree: bool,
    meetings: Vec<Meeting>,
}

#[derive(Serialize)]
struct Meeting {
    places: [Slot; 2],
    due: Option<Due>,
}

#[derive(Serialize)]
struct Slot {
    who: Option<Who>,
    /// `won`, `lost`, `bye` or nothing.
    fate: &'static str,
    score: Option<String>,
}

#[derive(Serialize)]
pub struct Group {
    title: String,
    advance: usize,
    standings: Vec<Line>,
    due: Vec<Due>,
    more_due: usize,
    results: Vec<Told>,
}

#[derive(Serialize)]
struct Line {
    who: Who,
    record: String,
    difference: String,
    points: i32,
}

/// One result: `Sir Odo`, `beat`, `Sir Piers`, `7–3`.
#[derive(Serialize)]
pub struct Told {
    pub first: String,
    pub verb: &'static str,
    pub second: String,
    pub score: String,
}

impl Told {
    pub fn of_match(
        status: &Status,
        knights: [KnightId; 2],
        winner: Option<Side>,
        score: Option<[i16; 2]>,
    ) -> Self {
        let first = winner.unwrap_or(Side::A);
        Self {
            first: status.name(knights[first]).to_owned(),
            verb: if winner.is_some() { "beat" } else { "drew with" },
            second: status.name(knights[first.other()]).to_owned(),
            score: score
                .map(|score| format!("{} to {}", score[first], score[first.other()]))
                .unwrap_or_default(),
        }
    }
}

impl Round {
    /// `coming` are the event's matches that can be played now. Those that it shows are added to `shown`.
    pub fn all(
        status: &Status,
        rounds: &[DrawnRound],
        coming: &[Coming],
        shown: &mut Vec<Coming>,
    ) -> Vec<Self> {
        let round = |(at, round): (usize, &DrawnRound)| {
            let meeting = |meeting: &DrawnMeeting| {
                let is_it = |own: &&Coming| {
                    own.stage == Some(round.stage) && own.knights.map(Place::Known) == meeting.places
                };
                let due = coming.iter().find(is_it).inspect(|due| shown.push(**due));
                Meeting {
                    places: Side::BOTH.map(|side| Slot::new(status, meeting, side)),
                    due: due.map(|due| Due::new(status, due)),
                }
            };
            let is_in_tree = round.meetings.len() <= MOST_IN_TREE;
            let meetings = round.meetings.iter().filter(|own| is_in_tree || is_worth_listing(own));
            Self {
                title: label::stage(round.stage),
                halves: rounds.get(at + 1).is_some_and(|next| next.meetings.len() < round.meetings.len()),
                is_in_tree,
                meetings: meetings.map(meeting).collect(),
            }
        };
        rounds.iter().enumerate().map(round).collect()
    }
}

impl Slot {
    fn new(status: &Status, meeting: &DrawnMeeting, side: Side) -> Self {
        let (who, fate) = match (meeting.places[side], meeting.winner) {
            (Place::Bye, _) => (None, "bye"),
            (Place::Open, _) => (None, ""),
            (Place::Known(knight), None) => (Some(knight), ""),
            (Place::Known(knight), Some(winner)) => {
                (Some(knight), if winner == side { "won" } else { "lost" })
            }
        };
        let score = match &meeting.scores[..] {
            [] => None,
            [(_, score)] if meeting.best_of == 1 => score.map(|score| score[side].to_string()),
            series => Some(series.iter().filter(|(winner, _)| *winner == side).count().to_string()),
        };
        Self { who: who.map(|knight| Who::new(status, knight)), fate, score }
    }
}

impl Group {
    /// `out` are the knights who can no longer win. For `coming` and `shown`, see [`Round::all`].
    pub fn new(
        status: &Status,
        table: &GroupTable,
        out: &[KnightId],
        coming: &[Coming],
        shown: &mut Vec<Coming>,
    ) -> Self {
        let line = |line: &Standing| {
            let is_drawn = |knights: [KnightId; 2], winner: Option<Side>| {
                winner.is_none() && knights.contains(&line.knight)
            };
            let draws =
                table.results.iter().filter(|played| is_drawn(played.knights, played.winner)).count() as i32;
            let difference = line.scored - line.against;
            Line {
                who: Who::new(status, line.knight).out_if(line.has_left || out.contains(&line.knight)),
                record: format!("{}–{draws}–{}", line.wins, line.played - line.wins - draws),
                difference: if difference == 0 {
                    "0".to_owned()
                } else {
                    format!("{difference:+}").replace('-', "−")
                },
                points: line.points,
            }
        };
        let due: Vec<Coming> = coming.iter().filter(|own| own.stage == Some(table.stage)).copied().collect();
        let listed = &due[..due.len().min(MOST_FIXTURES)];
        shown.extend(listed);
        let results = table.results.iter().skip(table.results.len().saturating_sub(MOST_RESULTS));
        Self {
            title: label::stage(table.stage),
            advance: table.advance,
            standings: table.standings.iter().map(line).collect(),
            due: listed.iter().map(|due| Due::new(status, due)).collect(),
            more_due: due.len() - listed.len(),
            results: results
                .map(|played| Told::of_match(status, played.knights, played.winner, played.score))
                .collect(),
        }
    }
}

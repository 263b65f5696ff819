//! What the lots and the results so far have settled. It holds no odds, so the players may see it.

use super::origins::{Origin, Origins};
use crate::contest::{Side, Stage, Standing};
use crate::formats::Encounter;
pub use crate::formats::Place;
use crate::game::{Event, KnightId};
use crate::sim::Simulator;
use crate::tournament::ScheduledEvent;
use crate::vionhous;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawn {
    /// Some rounds of a bracket, each from the top. All its places may still be open.
    Bracket {
        part: Part,
        rounds: Vec<DrawnRound>,
    },
    Groups(Vec<GroupTable>),
    /// Teams or armies, each with its leader first.
    Sides([Vec<KnightId>; 2]),
    /// The turns to come, in order, and whom each knight has said that he will challenge.
    Turns(Vec<(KnightId, Option<KnightId>)>),
}

/// The parts of a bracket that are drawn separately. In each, a round's winners go on to the next round in order:
/// two to a meeting if it has half as many, and otherwise each to the first place of a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Knockout,
    ThirdPlace,
    Upper,
    Lower,
    GrandFinal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawnRound {
    pub stage: Stage,
    pub meetings: Vec<DrawnMeeting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrawnMeeting {
    pub places: [Place; 2],
    /// Who fills each place, unless a seed or the winner of an earlier meeting does.
    pub origins: [Option<Origin>; 2],
    /// It has a number if its loser goes on to another meeting.
    pub number: Option<usize>,
    /// By a result or a walkover. A bye has none.
    pub winner: Option<Side>,
    pub best_of: u8,
    /// Each match so far: its winner, and its score if that was given.
    pub scores: Vec<(Side, Option<[i16; 2]>)>,
}

impl DrawnMeeting {
    /// Who goes on from it.
    pub fn through(&self) -> Place {
        match (self.places, self.winner) {
            ([Place::Bye, other] | [other, Place::Bye], _) => other,
            (places, winner) => winner.map_or(Place::Open, |side| places[side]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupTable {
    pub stage: Stage,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The matches that count so far, walkovers included.
    pub results: Vec<Played>,
    /// How many go on to a bracket. In a round robin none do.
    pub advance: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub knights: [KnightId; 2],
    /// None is a draw.
    pub winner: Option<Side>,
    /// None for a walkover, or if it was not given.
    pub score: Option<[i16; 2]>,
}

/// All that is known, in the order of play.
pub fn draw(simulator: &Simulator) -> Vec<(Event, Drawn)> {
    let tournament = &simulator.tournament;
    let mut known = tournament.days.as_ref().map(of_vionhous).unwrap_or_default();
    for event in tournament.scheduled.iter().filter(|event| event.position.is_drawn) {
        known.extend(of_schedule(event).into_iter().map(|drawn| (event.event, Some(drawn))));
    }
    known.extend(
        tournament.melee.iter().map(|melee| (Event::Melee, melee.known.teams.clone().map(Drawn::Sides))),
    );
    let contested = simulator.progress.iter().filter(|own| own.entrants.len() > 1);
    let of = |event: Event| {
        known.iter().filter(move |own| own.0 == event).filter_map(|own| Some((own.0, own.1.clone()?)))
    };
    contested.flat_map(|own| of(own.event)).collect()
}

/// The groups and brackets of one event. Before its draw, a bracket is blank and the groups are left out.
pub fn of_schedule(event: &ScheduledEvent) -> Vec<Drawn> {
    let ScheduledEvent { schedule, position, .. } = event;
    let groups: Vec<_> =
        (0..schedule.groups.len()).filter(|_| position.is_drawn).map(|at| group(event, at)).collect();
    let mut drawn = Vec::from_iter((!groups.is_empty()).then_some(Drawn::Groups(groups)));
    let (course, origins) = (event.course(), Origins::of(schedule));
    for part in [Part::Knockout, Part::ThirdPlace, Part::Upper, Part::Lower, Part::GrandFinal] {
        let own = schedule.rounds.iter().enumerate().filter(|(_, round)| part_of(round.stage) == part);
        let rounds = Vec::from_iter(own.map(|(number, round)| {
            let meeting = |(nth, &Encounter { places, series }): (usize, _)| {
                let scores = position.meetings.get(&[number, nth]).map(|begun| begun.matches.clone());
                DrawnMeeting {
                    places,
                    origins: origins.of_meeting([number, nth]),
                    number: origins.number([number, nth]),
                    winner: series.winner,
                    best_of: series.best_of,
                    scores: scores.unwrap_or_default(),
                }
            };
            DrawnRound {
                stage: round.stage,
                meetings: course.rounds[number].iter().enumerate().map(meeting).collect(),
            }
        }));
        drawn.extend((!rounds.is_empty()).then_some(Drawn::Bracket { part, rounds }));
    }
    drawn
}

fn part_of(stage: Stage) -> Part {
    match stage {
        Stage::ThirdPlace => Part::ThirdPlace,
        Stage::Upper { .. } => Part::Upper,
        Stage::Lower { .. } => Part::Lower,
        Stage::GrandFinal => Part::GrandFinal,
        Stage::Knockout { .. } | Stage::Group(_) | Stage::RoundRobin => Part::Knockout,
    }
}

fn group(event: &ScheduledEvent, number: usize) -> GroupTable {
    let ScheduledEvent { schedule, position, .. } = event;
    let results = position.group_pairs(schedule, number).filter_map(|(_, knights)| {
        let result = position.group_result(knights, schedule).filter(|result| !result.annulled)?;
        let score = (!result.walkover && result.unscored.is_none()).then_some(result.ending.score);
        Some(Played { knights, winner: result.ending.winner, score })
    });
    GroupTable {
        stage: schedule.group_stage(number),
        standings: position.table(schedule, number).standings,
        results: results.collect(),
        advance: schedule.advance(),
    }
}

fn of_vionhous(days: &vionhous::Tournament) -> Vec<(Event, Option<Drawn>)> {
    let turns = |day: &vionhous::Challenges| {
        let known = day.known.as_ref()?;
        let declaring = known.later.iter().filter(|knight| known.declared.contains_key(knight));
        let turns =
            known.next.iter().chain(declaring).map(|knight| (*knight, known.declared.get(knight).copied()));
        Some(turns.collect::<Vec<_>>()).filter(|turns| !turns.is_empty()).map(Drawn::Turns)
    };
    let armies = days.melee.as_ref().and_then(|melee| melee.known.as_ref()?.armies.clone()).map(Drawn::Sides);
    let days = [&days.jousts, &days.duels].into_iter().flatten().map(|day| (day.event, turns(day)));
    days.chain([(Event::Melee, armies)]).collect()
}

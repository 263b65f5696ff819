//! Prize money, and Planchet's champion by points. Knights who finish level share the rewards of their places.

use super::record::Record;
use super::scheduled::ScheduledEvent;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::Roster;
use crate::rules::Rules;

/// A point is counted in as many parts as a gold piece.
const PARTS: i64 = Outcome::Purse.parts();

#[derive(Debug, Default)]
pub struct Rewards {
    /// The events that are played and reward their places, and then the championship if it has prizes.
    events: Vec<Rewarded>,
    /// By place in an event. It is empty unless there is to be a champion.
    points: Vec<i32>,
    knights: usize,
}

#[derive(Debug)]
struct Rewarded {
    event: Event,
    entrants: Vec<KnightId>,
    prizes: Vec<i32>,
}

impl Rewards {
    /// The rewards for all that `played` takes in.
    pub fn new(roster: &Roster, rules: &Rules, played: Event) -> Self {
        let points = if played == Event::All { rules.champion_points() } else { &[] };
        let rewarded = |event: Event| Rewarded {
            event,
            entrants: roster.entrants(event),
            prizes: rules.prizes(event).into(),
        };
        let events = rules.contests().into_iter().filter(|&event| played.includes(event)).map(rewarded);
        let events =
            events.filter(|own| !own.prizes.is_empty() || (own.event != Event::All && !points.is_empty()));
        Self { events: events.collect(), points: points.into(), knights: roster.knights().len() }
    }

    pub fn are_off(&self) -> bool {
        self.events.is_empty()
    }

    pub fn has_champion(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn has_purse(&self, event: Event) -> bool {
        self.events.iter().any(|own| event.includes(own.event) && !own.prizes.is_empty())
    }

    /// Adds the purses, the points and the champions to a record whose events are over.
    pub fn settle(&self, scheduled: &[ScheduledEvent], record: &mut Record) {
        self.settle_those(scheduled, record, |_| true);
    }

    /// The same, but only for each event that `is_over`.
    pub fn settle_those(
        &self,
        scheduled: &[ScheduledEvent],
        record: &mut Record,
        is_over: impl Fn(Event) -> bool,
    ) {
        if self.are_off() {
            return;
        }
        record.purses.resize_with(self.events.len(), || (Event::All, Vec::new()));
        record.points.clear();
        record.points.resize(if self.has_champion() { self.knights } else { 0 }, 0);
        for (at, Rewarded { event, entrants, prizes }) in self.events.iter().enumerate() {
            let mut ranked = Vec::new();
            match (scheduled.iter().find(|own| own.event == *event), record.placings(*event)) {
                _ if !is_over(*event) => {}
                (Some(own), Some(placings)) => {
                    let levels = own
                        .schedule
                        .places
                        .iter()
                        .flat_map(|level| level.clone().map(|_| -(level.start as i64)));
                    ranked.extend(levels.zip(placings.order().iter().copied()));
                }
                _ => {
                    ranked.extend(
                        entrants.iter().filter_map(|&knight| Some((record.merit(*event, knight)?, knight))),
                    );
                    ranked.sort_by_key(|&(merit, _)| -merit);
                }
            }
            record.purses[at].0 = *event;
            record.purses[at].1.clear();
            record.purses[at].1.resize(self.knights, 0);
            share(prizes, &ranked, &mut record.purses[at].1);
            if *event != Event::All {
                share(&self.points, &ranked, &mut record.points);
            }
        }
    }
}

/// Adds to each knight's total his part of `amounts`, by place. `ranked` has their merits, the best first.
fn share(amounts: &[i32], ranked: &[(i64, KnightId)], totals: &mut [i64]) {
    let mut amounts = amounts.iter();
    for level in ranked.chunk_by(|a, b| a.0 == b.0) {
        if amounts.len() == 0 {
            break;
        }
        let pot: i64 = amounts.by_ref().take(level.len()).map(|&amount| PARTS * i64::from(amount)).sum();
        level.iter().for_each(|&(_, knight)| totals[usize::from(knight)] += pot / level.len() as i64);
    }
}

//! Finds the events that a change of rules or of knights cannot touch, so that they are not played again.

use crate::game::Event;
use crate::planchet::{Brawler, Melee};
use crate::rules::planchet::Captains;
use crate::tournament::{ScheduledEvent, Tournament};

/// The events that would go the same way in both with the same dice. They must have the same state of play.
pub fn events(own: &Tournament, other: &Tournament) -> Vec<Event> {
    let is_same =
        |own: &&ScheduledEvent| other.scheduled(own.event).is_some_and(|other| same_schedule(own, other));
    let mut same = Vec::from_iter(own.scheduled.iter().filter(is_same).map(|own| own.event));
    if let (Some(own), Some(other)) = (&own.melee, &other.melee) {
        let same_captains =
            own.rules.melee.captains != Captains::JoustFinalists || same.contains(&Event::Joust);
        same.extend((same_captains && same_melee(own, other)).then_some(Event::Melee));
    }
    same
}

fn same_schedule(own: &ScheduledEvent, other: &ScheduledEvent) -> bool {
    // Nothing is known of matches that are rolled and not solved.
    (own.drawable.is_some() || own.schedule.groups.is_empty())
        && (&own.format, &own.schedule.outcomes) == (&other.format, &other.schedule.outcomes)
        && (&own.position.start, &own.position.opening) == (&other.position.start, &other.position.opening)
        && (&own.decisive, &own.drawable) == (&other.decisive, &other.drawable)
}

fn same_melee(own: &Melee, other: &Melee) -> bool {
    let numbers = |&Brawler { fighter, hp, damage, yields_at, mercy }: &Brawler| {
        (fighter, hp, damage, yields_at, mercy)
    };
    let rolls = |melee: &Melee| (melee.rules.die, melee.rules.natural_rolls);
    own.brawlers.iter().map(numbers).eq(other.brawlers.iter().map(numbers))
        && (&own.draft, &own.rules.melee, rolls(own)) == (&other.draft, &other.rules.melee, rolls(other))
}

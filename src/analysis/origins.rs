//! Where each place in a bracket is filled from, for whoever fills it in by hand.

use std::collections::BTreeMap;

use crate::formats::{Lots, Schedule, Slot};

/// A round of a schedule, and a meeting in it.
type Position = [usize; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The loser of the meeting with this number.
    Loser(usize),
    /// A knight with one of these ranks in one of these groups, all counted from 1. Lots choose among them.
    Groups { ranks: Vec<usize>, groups: Vec<usize> },
}

/// The origins of all the places in a schedule.
pub struct Origins {
    places: BTreeMap<Position, [Option<Origin>; 2]>,
    /// The meetings whose losers play again, in order. Their numbers start from 1.
    numbered: Vec<Position>,
}

impl Origins {
    pub fn of(schedule: &Schedule) -> Self {
        // By slot: the latest meeting of its knight, and whether he lost it.
        let mut latest: Vec<Option<(Position, bool)>> = vec![None; schedule.slots()];
        let mut sources = Vec::new();
        for (number, round) in schedule.rounds.iter().enumerate() {
            for (nth, meeting) in round.meetings.iter().enumerate() {
                let slots = meeting.slots;
                sources.push(([number, nth], slots.map(|slot| slot.map(|slot| (slot, latest[slot])))));
                for (side, slot) in slots.into_iter().flatten().enumerate() {
                    latest[slot] = Some(([number, nth], side == 1));
                }
            }
        }
        let earlier = sources.iter().flat_map(|(_, places)| places.iter().flatten()).filter_map(|own| own.1);
        let mut numbered: Vec<Position> = earlier.filter(|(_, lost)| *lost).map(|(at, _)| at).collect();
        numbered.sort_unstable();
        let mut origins = Self { places: BTreeMap::new(), numbered };
        for (at, places) in sources {
            let places = places.map(|place| match place? {
                (slot, None) => from_groups(schedule, &schedule.rounds[at[0]].lots, slot),
                (_, Some((earlier, lost))) => origins.number(earlier).filter(|_| lost).map(Origin::Loser),
            });
            origins.places.insert(at, places);
        }
        origins
    }

    pub fn of_meeting(&self, at: Position) -> [Option<Origin>; 2] {
        self.places.get(&at).cloned().unwrap_or_default()
    }

    pub fn number(&self, at: Position) -> Option<usize> {
        self.numbered.binary_search(&at).ok().map(|place| place + 1)
    }
}

fn from_groups(schedule: &Schedule, lots: &Lots, slot: Slot) -> Option<Origin> {
    let ranked = |slot: Slot| {
        let group = schedule.groups.iter().position(|group| group.contains(&slot))?;
        Some((slot - schedule.groups[group].start + 1, group + 1))
    };
    let (mut ranks, mut groups): (Vec<_>, Vec<_>) =
        lots.destinations(slot).into_iter().map(ranked).collect::<Option<_>>()?;
    for numbers in [&mut ranks, &mut groups] {
        numbers.sort_unstable();
        numbers.dedup();
    }
    Some(Origin::Groups { ranks, groups })
}

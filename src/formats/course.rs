//! Follows a schedule as far as the draw and the results make it certain, and lists what is left.

use super::lots::{Lots, Slot};
use super::position::Position;
use super::schedule::Schedule;
use super::series::Series;
use crate::contest::Side;
use crate::game::KnightId;

/// One side of a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Bye,
    /// Lots or a match have yet to fill it.
    Open,
    Known(KnightId),
}

/// One meeting, as it stands.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub places: [Place; 2],
    /// Its winner may be by a walkover.
    pub series: Series,
}

impl Encounter {
    pub fn knights(&self) -> Option<[KnightId; 2]> {
        if let [Place::Known(a), Place::Known(b)] = self.places { Some([a, b]) } else { None }
    }

    /// Its knights, if they can play now.
    pub fn due(&self) -> Option<[KnightId; 2]> {
        self.knights().filter(|_| self.series.winner.is_none())
    }
}

/// One thing that happens to the slots on the way from a position to the finish.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    Lots(&'a Lots),
    /// The group of this number is played out and ranked.
    Group(usize),
    /// A meeting that its second knight has won.
    Swap([Slot; 2]),
    Meet([Slot; 2], Series),
}

#[derive(Clone, Debug)]
pub struct Course<'a> {
    /// By round and number.
    pub rounds: Vec<Vec<Encounter>>,
    /// By finishing position: its knight, if he is certain.
    pub finish: Vec<Option<KnightId>>,
    /// All that is left, after the opening lots.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Course<'a> {
    pub fn of(schedule: &Schedule, position: &'a Position) -> Self {
        let (mut slots, mut steps) = (Vec::from_iter(position.start.iter().copied().map(Some)), Vec::new());
        follow_lots(&position.opening, &mut slots);
        for (number, group) in schedule.groups.iter().enumerate() {
            if group.len() > 1 && !position.ranked[number] {
                slots[group.clone()].fill(None);
                steps.push(Step::Group(number));
            }
        }
        let mut rounds = Vec::new();
        for (number, (round, lots)) in schedule.rounds.iter().zip(&position.lots).enumerate() {
            follow_lots(lots, &mut slots);
            steps.extend((!lots.is_empty()).then_some(Step::Lots(lots)));
            let encounters = round.meetings.iter().enumerate().map(|(nth, meeting)| {
                let place = |slot: Slot| slots[slot].map_or(Place::Open, Place::Known);
                let places = meeting.slots.map(|slot| slot.map_or(Place::Bye, place));
                let series =
                    position.meetings.get(&[number, nth]).map_or(meeting.series, |begun| begun.series);
                let mut encounter = Encounter { places, series };
                if let Some(knights) = encounter.due() {
                    encounter.series.winner = position.walkover(knights);
                }
                match (meeting.slots, encounter.series.winner) {
                    ([Some(a), Some(b)], None) => {
                        (slots[a], slots[b]) = (None, None);
                        steps.push(Step::Meet([a, b], series));
                    }
                    ([Some(a), Some(b)], Some(Side::B)) => {
                        slots.swap(a, b);
                        steps.push(Step::Swap([a, b]));
                    }
                    _ => {}
                }
                encounter
            });
            rounds.push(encounters.collect());
        }
        Self { rounds, finish: schedule.finish.iter().map(|&slot| slots[slot]).collect(), steps }
    }

    /// Every meeting, with its round and number, in the order of play.
    pub fn encounters(&self) -> impl DoubleEndedIterator<Item = ([usize; 2], &Encounter)> + Clone {
        let rounds = self.rounds.iter().enumerate();
        rounds.flat_map(|(round, all)| all.iter().enumerate().map(move |(nth, own)| ([round, nth], own)))
    }
}

fn follow_lots(lots: &Lots, slots: &mut [Option<KnightId>]) {
    lots.swaps.iter().for_each(|&[a, b]| slots.swap(a, b));
    lots.pools.iter().flatten().for_each(|&slot| slots[slot] = None);
}

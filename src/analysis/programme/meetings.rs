//! Who beats whom.

use super::Programme;
use crate::analysis::meeting;
use crate::game::{Event, KnightId};
use crate::sim::Simulator;

/// A page has room for a grid of this many.
const MOST_KNIGHTS: usize = 20;

/// The solved matches among an event's favourites.
pub struct Meetings {
    pub event: Event,
    /// From the favourite down.
    pub knights: Vec<KnightId>,
    /// Row by row, the chance that each beats each other, as the challenger if there is one.
    pub chances: Vec<Option<f64>>,
}

impl Meetings {
    pub(super) fn gather(programme: &Programme, simulator: &Simulator) -> Vec<Self> {
        let among = |event: Event| {
            let favourites = programme.favourites(event).into_iter().take(MOST_KNIGHTS);
            let knights: Vec<KnightId> = favourites.map(|row| row.knight).collect();
            let pairs = knights.iter().flat_map(|&a| knights.iter().map(move |&b| [a, b]));
            let beats = |[a, b]: [KnightId; 2]| {
                meeting::chance(&simulator.tournament, event, [a, b]).filter(|_| a != b)
            };
            let chances: Vec<_> = pairs.map(beats).collect();
            (chances.iter().any(Option::is_some) && !programme.is_over(event)).then_some(Self {
                event,
                knights,
                chances,
            })
        };
        programme.scenario.rules.events().into_iter().filter_map(among).collect()
    }
}

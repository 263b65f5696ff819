//! Who beats whom.

use super::Programme;
use crate::game::{Event, KnightId};
use crate::sim::{Tournament, Tourney};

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
    pub(super) fn gather(programme: &Programme, tourney: &Tourney) -> Vec<Self> {
        let among = |event: Event, beats: &dyn Fn([KnightId; 2]) -> f64| {
            let favourites = programme.favourites(event).into_iter().take(MOST_KNIGHTS);
            let knights: Vec<KnightId> = favourites.map(|row| row.knight).collect();
            let pairs = knights.iter().flat_map(|&a| knights.iter().map(move |&b| [a, b]));
            let chances = pairs.map(|[a, b]| (a != b).then(|| beats([a, b]))).collect();
            (knights.len() > 1 && !programme.is_over(event)).then_some(Self { event, knights, chances })
        };
        let events = match &tourney.tournament {
            Tournament::Planchet(held) => [
                held.sword
                    .as_ref()
                    .and_then(|sword| among(Event::Sword, &|pair| sword.matches.get(pair).endings.win())),
                held.joust.as_ref().and_then(|joust| {
                    among(Event::Joust, &|pair| joust.knockout_matches.get(pair).endings.win())
                }),
            ],
            Tournament::Vionhous(held) => [&held.jousts, &held.duels].map(|day| {
                day.as_ref()
                    .and_then(|day| among(day.event, &|pair| day.matches.get(pair).solved.endings.win()))
            }),
        };
        events.into_iter().flatten().collect()
    }
}

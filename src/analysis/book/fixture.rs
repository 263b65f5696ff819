//! An event that takes bets, and which of them the results so far have decided.

use std::collections::BTreeSet;

use super::{Market, Selection, Terms};
use crate::game::{Event, KnightId};
use crate::state::Progress;

#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub event: Event,
    pub markets: Vec<Market>,
    /// They follow the field that entered, so that no bet's terms change during the evening.
    pub terms: Terms,
    /// In the roster's order.
    pub(super) entrants: Vec<KnightId>,
    pub(super) finished: bool,
    /// The bets on knights that are won or lost before the event is over.
    decided: BTreeSet<(Market, KnightId)>,
    /// Those who have reached the final.
    finalists: Vec<KnightId>,
    /// The knights known to be placed, where the event is over and not all of them are known.
    partly_placed: Option<Vec<KnightId>>,
}

impl Fixture {
    /// An event that is still to be played. Where the terms pay places, it has markets for them too.
    pub(super) fn new(event: Event, markets: &[Market], terms: Terms, entrants: Vec<KnightId>) -> Self {
        let mut markets = markets.to_vec();
        if terms != Terms::WIN_ONLY {
            markets.extend([Market::EachWay, Market::Place]);
        }
        markets.sort();
        Self {
            event,
            markets,
            terms,
            entrants,
            finished: false,
            decided: BTreeSet::new(),
            finalists: Vec::new(),
            partly_placed: None,
        }
    }

    /// Brings it up to date with the `progress` of every event that is played.
    pub(super) fn follow(&mut self, progress: &[Progress]) {
        let Some(own) = progress.iter().find(|own| own.event == self.event) else { return };
        self.finished = own.finished;
        if self.event == Event::All {
            // One who cannot be champion may still be placed, and one who has gone home may still be champion.
            let days = || progress.iter().filter(|day| day.event != Event::All && !day.finished);
            let is_safe = |&&knight: &&KnightId| days().all(|day| !day.can_win(knight));
            self.decided
                .extend(self.entrants.iter().filter(is_safe).map(|&knight| (Market::Injured, knight)));
            self.decided.extend(own.out.iter().map(|&knight| (Market::Win, knight)));
            let unplaced = (0..).zip(&own.outranked).filter(|&(_, &ahead)| ahead >= self.terms.places.into());
            self.decided.extend(unplaced.map(|(knight, _)| (Market::Place, knight)));
            return;
        }
        let settled =
            own.settled.iter().filter_map(|&(outcome, knight)| Some((Market::of(outcome)?, knight)));
        self.decided.extend(settled);
        if own.settled.is_empty() {
            for &market in &self.markets {
                self.decided.extend(own.out.iter().map(|&knight| (market, knight)));
            }
        }
        // A place in a bracket is the final over again. In a round robin it is to win, or be second or third.
        let placing: &[_] = if self.markets.contains(&Market::Final) {
            &[Market::Final]
        } else {
            &[Market::Win, Market::Second, Market::Third]
        };
        let is_settled =
            |&&knight: &&KnightId| placing.iter().all(|&market| self.decided.contains(&(market, knight)));
        let settled: Vec<_> =
            self.entrants.iter().filter(is_settled).map(|&knight| (Market::Place, knight)).collect();
        self.decided.extend(settled);
        self.finalists.clone_from(&own.finalists);
        if self.event == Event::Melee && (1..usize::from(self.terms.places)).contains(&own.places.len()) {
            self.partly_placed = Some(own.places.clone());
        }
    }

    /// Whether `selection` can still be backed.
    pub(super) fn is_open(&self, market: Market, selection: Selection) -> bool {
        let is_running = |market, knight| !self.decided.contains(&(market, knight));
        !self.finished
            && match (market, selection) {
                (Market::EachWay, _) => {
                    [Market::Win, Market::Place].iter().any(|&half| self.is_open(half, selection))
                }
                (_, Selection::Knight(knight)) => is_running(market, knight),
                (_, Selection::Pair(one, other)) => {
                    let pair = [one, other];
                    pair.iter().all(|&knight| is_running(Market::Win, knight))
                        && self.finalists.len() < pair.len()
                        && self.finalists.iter().all(|finalist| pair.contains(finalist))
                }
                _ => true,
            }
    }

    /// Whether a bet cannot be settled only because the results do not say who was placed.
    pub(super) fn lacks_places(&self, market: Market, selection: Selection) -> bool {
        let is_unknown =
            |placed: &Vec<KnightId>| placed.iter().all(|&knight| Selection::Knight(knight) != selection);
        matches!(market, Market::Place | Market::EachWay)
            && self.partly_placed.as_ref().is_some_and(is_unknown)
    }
}

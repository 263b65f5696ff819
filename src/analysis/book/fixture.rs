//! An event that takes bets, and which of them the results so far have decided.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::market::no_market;
use super::{EachWay, Market, Selection, Terms};
use crate::game::{Event, KnightId};
use crate::state::Progress;
use crate::words::Worded;

#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub event: Event,
    pub markets: Vec<Market>,
    /// The each-way terms that are on offer.
    pub terms: Terms,
    /// The terms of a bet that states none. They follow the field that entered, so no withdrawal changes them.
    pub(super) usual_terms: Terms,
    /// In the roster's order.
    pub(super) entrants: Vec<KnightId>,
    pub finished: bool,
    /// The bets on knights that are won or lost before the event is over.
    decided: BTreeSet<(Market, KnightId)>,
    /// Those who have reached the final.
    finalists: Vec<KnightId>,
    /// By knight, where it is known: at least this many will finish ahead of him.
    outranked: Vec<usize>,
    /// Once a melee is over: the winner, the second and so on, as far as they are known.
    melee_places: Vec<KnightId>,
    /// The first knight of each side who has not withdrawn, once the sides are picked.
    pub(super) leaders: [Option<KnightId>; 2],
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
            usual_terms: terms,
            outranked: Vec::new(),
            melee_places: Vec::new(),
            leaders: [None; 2],
        }
    }

    /// Whether it takes bets in `market`. Bets on one match are taken though the board does not list them.
    pub fn takes(&self, market: Market) -> bool {
        let has_matches =
            !matches!(self.event, Event::Melee | Event::All) && !self.markets.contains(&Market::Result);
        self.markets.contains(&market) || (market == Market::Match && has_matches)
    }

    pub(super) fn check_takes(&self, market: Market) -> Result<(), String> {
        let taken = Market::ALL.iter().copied().filter(|&own| self.takes(own));
        if self.takes(market) {
            Ok(())
        } else {
            Err(no_market(&format!("for `{}`", self.event), market, taken))
        }
    }

    /// Whether the terms may pay any number of places. In a format, the places are those that it decides.
    pub(super) fn ranks_everyone(&self) -> bool {
        matches!(self.event, Event::Melee | Event::All) && !self.markets.contains(&Market::Final)
    }

    pub(super) fn set_terms(&mut self, each_way: EachWay) {
        if self.usual_terms != Terms::WIN_ONLY {
            let most = self.entrants.len().saturating_sub(1).min(u16::MAX.into()) as u16;
            let places = each_way.places.filter(|_| self.ranks_everyone()).map(|places| places.min(most));
            self.terms = Terms {
                places: places.unwrap_or(self.usual_terms.places),
                part: each_way.part.unwrap_or(self.usual_terms.part),
            };
        }
    }

    /// The same event, as a bet that was taken on these `terms` sees it.
    pub(super) fn on_terms(&self, terms: Terms) -> Cow<'_, Self> {
        if terms.places == self.terms.places {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self { terms, ..self.clone() })
        }
    }

    /// Brings it up to date with the `progress` of every event that is played.
    pub(super) fn follow(&mut self, progress: &[Progress]) {
        let Some(own) = progress.iter().find(|own| own.event == self.event) else { return };
        self.finished = own.finished;
        self.outranked.clone_from(&own.outranked);
        if self.event == Event::All {
            // One who cannot be champion may still be placed, and one who has gone home may still be champion.
            let days = || progress.iter().filter(|day| day.event != Event::All && !day.finished);
            let is_safe = |&&knight: &&KnightId| days().all(|day| !day.can_win(knight));
            self.decided
                .extend(self.entrants.iter().filter(is_safe).map(|&knight| (Market::Injured, knight)));
            self.decided.extend(own.out.iter().map(|&knight| (Market::Win, knight)));

            return;
        }
        let settled =
            own.settled.iter().filter_map(|&(outcome, knight)| Some((Market::of(outcome)?, knight)));
        self.decided.extend(settled);
        if own.settled.is_empty() {
            // One who is put out of a melee that goes on may still be placed, and his side may still win.
            let is_put_out =
                |knight: KnightId| own.outranked.get(usize::from(knight)).is_some_and(|&ahead| ahead > 0);
            for &market in &self.markets {
                let out = own.out.iter().filter(|&&knight| market == Market::Win || !is_put_out(knight));
                self.decided.extend(out.map(|&knight| (market, knight)));
            }
        }
        // To be placed in a bracket is to reach the final. In a round robin it is to win, or be second or third.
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
        if self.event == Event::Melee {
            self.melee_places.clone_from(&own.places);
        }
    }

    /// Whether `selection` can still be backed.
    pub(super) fn is_open(&self, market: Market, selection: Selection) -> bool {
        let is_unplaced = |knight: KnightId| {
            self.outranked.get(usize::from(knight)).is_some_and(|&ahead| ahead >= self.terms.places.into())
        };
        let is_running = |market, knight| {
            !(self.decided.contains(&(market, knight)) || (market == Market::Place && is_unplaced(knight)))
        };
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
        matches!(market, Market::Place | Market::EachWay)
            && (1..usize::from(self.terms.places)).contains(&self.melee_places.len())
            && self.melee_places.iter().all(|&knight| Selection::Knight(knight) != selection)
    }
}

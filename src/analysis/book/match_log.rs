//! Settling bets on single matches within a whole tournament, so that they hang together with the other bets.

use super::Selection;
use super::bet::{Bet, Leg, LegState};
use super::payout::Share;
use crate::contest::{Happening, Observer};
use crate::game::{Event, KnightId};

/// Notes the matches of one run that have bets on them.
pub(super) struct MatchLog {
    /// Each pair, with the lower number first.
    watched: Vec<(Event, [KnightId; 2])>,
    event: Event,
    pair: [KnightId; 2],
    /// In the order of play: a place in `watched`, and the winner unless the match was drawn.
    played: Vec<(usize, Option<KnightId>)>,
}

fn sorted([a, b]: [KnightId; 2]) -> [KnightId; 2] {
    [a.min(b), a.max(b)]
}

impl MatchLog {
    pub fn new(bets: &[Bet]) -> Self {
        let pair = |leg: &Leg| match (leg.state, leg.selection) {
            (LegState::OnMatch(_), Selection::Match { knights, .. }) => Some((leg.event, sorted(knights))),
            _ => None,
        };
        let watched = bets.iter().flat_map(|bet| &bet.legs).filter_map(pair).collect();
        Self { watched, event: Event::All, pair: [0; 2], played: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.played.clear();
    }

    fn place(&self, event: Event, knights: [KnightId; 2]) -> Option<usize> {
        self.watched.iter().position(|&own| own == (event, sorted(knights)))
    }

    /// How a leg on a match fared in this run. None if its match was not played.
    pub fn share(&self, leg: &Leg) -> Option<Share> {
        let (LegState::OnMatch(later), Selection::Match { knights, drawn, .. }) = (leg.state, leg.selection)
        else {
            return None;
        };
        let place = self.place(leg.event, knights)?;
        let &(_, winner) = self.played.iter().filter(|(own, _)| *own == place).nth(later)?;
        Some(Share::of(winner == (!drawn).then_some(knights[0])))
    }
}

impl Observer for MatchLog {
    const ROLLS_EVERY_DIE: bool = false;

    #[inline]
    fn observe(&mut self, happening: Happening<'_>) {
        match happening {
            Happening::Opens(event) => self.event = event,
            Happening::Meet(knights) | Happening::Challenge { knights, .. } => self.pair = knights,
            Happening::Ends(ending) => {
                let winner = ending.winner.map(|side| self.pair[side]);
                self.played.extend(self.place(self.event, self.pair).map(|place| (place, winner)));
            }
            _ => {}
        }
    }
}

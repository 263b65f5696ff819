//! A bet: one leg or several, and what it brings back.

use super::payout::Share;
use super::{Card, Market, Money, Price, Selection, Terms};
use crate::game::Event;
use crate::state::Met;
use crate::words::worded;

worded! {
    /// What becomes of a bet on a knight who withdraws before he has taken any part in its event.
    pub enum NonRunner {
        Refund = "refund",
        Lose = "lose",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bet {
    pub who: String,
    /// Every leg must win. There is at least one, and an each-way bet has just one.
    pub legs: Vec<Leg>,
    /// All that was handed over: each way, half of it is on the win and half on a place.
    pub stake: Money,
    /// The price taken, whatever the board says now.
    pub price: Price,
}

/// One selection in one market.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// The event's place on the card.
    pub fixture: usize,
    pub event: Event,
    pub market: Market,
    pub selection: Selection,
    /// The terms on which it was taken.
    pub terms: Terms,
    pub(super) state: LegState,
}

/// How a leg is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LegState {
    /// By how its event finishes.
    OnFinish,
    /// By a match that is still to be played, after this many others between the same two knights.
    OnMatch(usize),
    /// Its match has been played.
    Decided(Share),
    /// It is on a non-runner, or on a match that was never played.
    Void,
}

impl Card {
    /// A leg on the event at this place on the card. With no `terms` of its own, it has the field's usual ones.
    pub fn leg(
        &self,
        place: usize,
        market: Market,
        selection: Selection,
        terms: Option<Terms>,
        non_runner: NonRunner,
    ) -> Leg {
        let fixture = &self.fixtures[place];
        let event = fixture.event;
        let any_knight = |is: &dyn Fn(_, _) -> bool| {
            self.game.is_some_and(|game| selection.knights().into_iter().any(|knight| is(game, knight)))
        };
        let state = if let Selection::Match { knights, drawn, meeting } = selection {
            let met = self.history.meetings(event, knights);
            match met.get(usize::from(meeting)) {
                Some(Met::Forfeited) => LegState::Void,
                Some(&met) => LegState::Decided(Share::of(
                    met == if drawn { Met::Drawn } else { Met::WonBy(knights[0]) },
                )),
                None if fixture.finished => LegState::Void,
                None if any_knight(&|game, knight| self.history.has_withdrawn(game, event, knight)) => {
                    LegState::Void
                }
                None => LegState::OnMatch(usize::from(meeting) - met.len()),
            }
        } else if non_runner == NonRunner::Refund
            && any_knight(&|game, knight| self.history.is_non_runner(game, event, knight))
        {
            LegState::Void
        } else {
            LegState::OnFinish
        };
        Leg { fixture: place, event, market, selection, terms: terms.unwrap_or(fixture.usual_terms), state }
    }

    /// The event, the market and the selection of a bet, as a file of bets has them.
    pub fn cells(&self, legs: &[Leg]) -> [String; 3] {
        let joined =
            |part: &dyn Fn(&Leg) -> String| legs.iter().map(part).collect::<Vec<_>>().join(Bet::JOINT);
        [
            joined(&|leg| leg.event.to_string()),
            joined(&|leg| leg.market.to_string()),
            joined(&|leg| self.name(leg.selection)),
        ]
    }

    /// Whether the results so far leave the leg in doubt.
    pub fn is_open(&self, leg: &Leg) -> bool {
        match leg.state {
            LegState::OnFinish => {
                self.fixtures[leg.fixture].on_terms(leg.terms).is_open(leg.market, leg.selection)
            }
            LegState::OnMatch(_) => true,
            LegState::Decided(_) | LegState::Void => false,
        }
    }
}

impl Leg {
    /// The markets and the terms of the stake's two halves. Any leg but each way has both on one market.
    pub(super) fn halves(&self) -> ([Market; 2], Terms) {
        match self.market {
            Market::EachWay => ([Market::Win, Market::Place], self.terms),
            market => ([market; 2], Terms::WIN_ONLY),
        }
    }
}

impl Bet {
    pub const MOST_LEGS: usize = 8;
    /// What stands between the legs in each cell of a file.
    pub const JOINT: &str = " + ";

    /// Refuses legs that cannot make one bet.
    pub fn check_legs(legs: &[Leg]) -> Result<(), String> {
        let key = |leg: &Leg| (leg.event, leg.market, leg.selection);
        if !(1..=Self::MOST_LEGS).contains(&legs.len()) {
            Err(format!("a bet has 1 to {} legs", Self::MOST_LEGS))
        } else if legs.len() > 1 && legs.iter().any(|leg| leg.market == Market::EachWay) {
            Err("a double or an accumulator cannot be each way; back him to win, or for a place".to_owned())
        } else if (1..legs.len()).any(|at| legs[..at].iter().any(|earlier| key(earlier) == key(&legs[at]))) {
            Err("the bet has the same leg twice; keep one".to_owned())
        } else {
            Ok(())
        }
    }

    /// What comes back if it wins, stake included.
    pub fn pays(&self) -> Money {
        self.returns(|_, _| Some(Share::WON))
    }

    /// What the player gets back, stake included, given each leg's `share` of a market, or None for a void leg.
    /// A void leg returns the whole stake, unless another leg has lost.
    pub(super) fn returns(&self, mut share: impl FnMut(&Leg, Market) -> Option<Share>) -> Money {
        if let [leg] = &self.legs[..] {
            let ([first, second], terms) = leg.halves();
            let win = share(leg, first);
            return match (win, if first == second { win } else { share(leg, second) }) {
                (Some(Share::LOST), Some(Share::LOST)) => Money(0),
                (Some(win), Some(place)) => terms.returns(self.stake, self.price, win, place),
                _ => self.stake,
            };
        }
        let (mut shares, mut is_void) = ([Share::WON; Self::MOST_LEGS], false);
        for (leg, own) in self.legs.iter().zip(&mut shares) {
            match share(leg, leg.market) {
                Some(Share::LOST) => return Money(0),
                Some(share) => *own = share,
                None => is_void = true,
            }
        }
        if is_void { self.stake } else { Share::accumulated(&shares, self.stake, self.price) }
    }

    pub(super) fn awaits_a_match(&self) -> bool {
        self.legs.iter().any(|leg| matches!(leg.state, LegState::OnMatch(_)))
    }
}

//! Who wins each market when a match or a tournament has finished.

use super::payout::Share;
use super::{Fixture, Market, Selection};
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::sim::Record;
use crate::sim::tally::Measure;

type Winners = Vec<(Selection, Share)>;

/// One way in which a match or a whole tournament can end.
pub trait Finish {
    /// Adds each selection of `market` that wins, with its share. Each way is settled on the win and the place.
    fn winners(&self, fixture: &Fixture, market: Market, winners: &mut Winners);
}

impl Finish for Ending {
    fn winners(&self, _: &Fixture, market: Market, winners: &mut Winners) {
        let knight = self.winner.map(|side: Side| Selection::Knight(side as KnightId));
        let winner = match market {
            Market::Result if self.level => Some(Selection::Draw),
            Market::Win | Market::Result => knight,
            Market::Score => Some(Selection::Score(self.score[0], self.score[1])),
            Market::Unhorsing => Some(Selection::Happens(self.unhorsed.contains(&true))),
            _ => None,
        };
        winners.extend(winner.map(|selection| (selection, Share::WON)));
    }
}

impl Finish for Record {
    fn winners(&self, fixture: &Fixture, market: Market, winners: &mut Winners) {
        let event = fixture.event;
        match (market, self.placings(event)) {
            (Market::Place, Some(placings)) => {
                let placed = placings.order().iter().take(fixture.terms.places.into());
                winners.extend(placed.map(|&knight| (Selection::Knight(knight), Share::WON)));
            }
            (Market::Place, None) => {
                place(fixture, |knight| self.merit(event, knight).unwrap_or(i64::MIN), winners)
            }
            (Market::Finalists, Some(placings)) => {
                if let [Some(one), Some(other)] = placings.finalists() {
                    winners.push((Selection::pair(one, other), Share::WON));
                }
            }
            _ => {
                let Some(outcome) = market.outcome() else { return };
                for &knight in &fixture.entrants {
                    match Share::measured(self.measure(Measure { event, knight, outcome })) {
                        Share::LOST => {}
                        share => winners.push((Selection::Knight(knight), share)),
                    }
                }
            }
        }
    }
}

/// Adds those whom their `merit` puts in the places.
fn place(fixture: &Fixture, merit: impl Fn(KnightId) -> i64, winners: &mut Winners) {
    let (places, knights) = (fixture.terms.places, || fixture.entrants.iter().copied());
    let (mut ahead, mut mark) = (0, i64::MAX);
    while ahead < places
        && let Some(best) = knights().map(&merit).filter(|&own| own < mark).max()
    {
        let level = || knights().filter(|&knight| merit(knight) == best);
        let count = level().count() as u16;
        winners
            .extend(level().map(|knight| (Selection::Knight(knight), Share::placed(places, ahead, count))));
        (ahead, mark) = (ahead + count, best);
    }
}

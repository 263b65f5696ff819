//! Who wins each market when a match or a tournament has finished.

use super::payout::Share;
use super::{Fixture, Market, Selection};
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::planchet::MeleeRecord;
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
        match (market, self.placings(event), &self.days) {
            (Market::Place, Some(placings), _) => {
                let placed = placings.order().iter().take(fixture.terms.places.into());
                winners.extend(placed.map(|&knight| (Selection::Knight(knight), Share::WON)));
            }
            (Market::Place, None, Some(days)) => {
                place(fixture, |knight| days.honour[usize::from(knight)], winners)
            }
            (Market::Place, None, None) => melee_places(&self.melee, fixture, winners),
            (Market::Finalists, Some(placings), _) => {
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
fn place(fixture: &Fixture, merit: impl Fn(KnightId) -> i32, winners: &mut Winners) {
    let (places, knights) = (fixture.terms.places, || fixture.entrants.iter().copied());
    let (mut ahead, mut mark) = (0, i32::MAX);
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

/// The last to leave the field is second. Any who still stand when time is called dead-heat before him,
/// and one who withdrew comes last.
fn melee_places(melee: &MeleeRecord, fixture: &Fixture, winners: &mut Winners) {
    let last_out = &melee.put_out[melee.put_out.len().saturating_sub(fixture.terms.places.into())..];
    let merit = |knight: KnightId| match last_out.iter().position(|&out| out == knight) {
        _ if melee.winner == Some(knight) => last_out.len() as i32 + 1,
        Some(turn) => turn as i32,
        None if melee.men[usize::from(knight)].standing => last_out.len() as i32,
        None if melee.men[usize::from(knight)].team.is_none() => -2,
        None => -1,
    };
    place(fixture, merit, winners);
}

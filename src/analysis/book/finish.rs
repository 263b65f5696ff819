//! Who wins each market when a match or a tournament has finished.

use super::payout::Share;
use super::{Fixture, Market, Selection};
use crate::contest::{Ending, Side};
use crate::game::{Event, KnightId};
use crate::planchet::{self, MeleeRecord};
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
        let finalists = |record: &planchet::Record| match event {
            Event::Sword => record.sword.finalists,
            _ => record.joust.bracket.finalists,
        };
        match (self, market) {
            (Self::Vionhous(record), Market::Place) => {
                place(fixture, |knight| record.honour[usize::from(knight)], winners);
            }
            (Self::Planchet(record), Market::Place) if event == Event::Melee => {
                melee_places(&record.melee, fixture, winners)
            }
            (Self::Planchet(_), Market::Place) => self.winners(fixture, Market::Final, winners),
            (Self::Planchet(record), Market::Finalists) => {
                if let [Some(one), Some(other)] = finalists(record) {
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

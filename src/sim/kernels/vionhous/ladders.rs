//! The knights who are present in each of a row of tournaments, in order of honour.
//!
//! A knight's betters are then the first so many, and a rung up or down is one swap, however many there are.

use crate::sim::kernels::by_knight::boxed_row;
use crate::sim::kernels::lane_rng::{LaneArray, ROW};

/// The bytes in a vector. Lists are worked on in whole vectors.
const VECTOR: usize = 32;

#[derive(Clone)]
#[repr(C, align(64))]
struct Order {
    /// By place, the most honourable first. It has room to be moved down by a vector.
    knights: [u8; 256 + VECTOR],
    /// By knight. That of one who is absent means nothing.
    places: [u8; 256],
}

#[derive(Clone)]
pub struct Ladders {
    orders: Box<LaneArray<Order>>,
    /// By lane and rung: how many are above it.
    betters: Vec<u8>,
    knights: usize,
}

/// The ladders, borrowed so that their addresses stay in registers.
pub struct Climbing<'a> {
    orders: &'a mut LaneArray<Order>,
    betters: &'a mut [u8],
    knights: usize,
    rungs: usize,
}

impl Ladders {
    /// With nobody on them yet.
    pub fn new(knights: usize, rungs: usize) -> Self {
        Self {
            orders: boxed_row(Order { knights: [0; _], places: [0; _] }),
            betters: vec![0; ROW * rungs.next_multiple_of(VECTOR)],
            knights: knights.next_multiple_of(VECTOR),
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        self.betters.copy_from_slice(&other.betters);
        for (own, other) in self.orders.iter_mut().zip(&*other.orders) {
            own.knights[..self.knights].copy_from_slice(&other.knights[..self.knights]);
            own.places[..self.knights].copy_from_slice(&other.places[..self.knights]);
        }
    }

    #[inline(always)]
    pub fn climbing(&mut self) -> Climbing<'_> {
        let rungs = self.betters.len() / ROW;
        Climbing { orders: &mut self.orders, betters: &mut self.betters, knights: self.knights, rungs }
    }
}

impl Climbing<'_> {
    #[inline(always)]
    pub fn betters(&mut self, lane: usize, rung: i16) -> &mut u8 {
        &mut self.betters[lane * self.rungs + rung as u16 as usize]
    }

    #[inline(always)]
    pub fn nth(&self, lane: usize, place: u8) -> u8 {
        self.orders[lane].knights[usize::from(place)]
    }

    #[inline(always)]
    pub fn climb(&mut self, lane: usize, knight: u8, rung: &mut i16) {
        let betters = self.betters(lane, *rung);
        let first = std::mem::replace(betters, *betters + 1);
        *rung += 1;
        self.swap(lane, knight, first);
    }

    #[inline(always)]
    pub fn drop(&mut self, lane: usize, knight: u8, rung: &mut i16) {
        *rung -= 1;
        let betters = self.betters(lane, *rung);
        *betters -= 1;
        let last = *betters;
        self.swap(lane, knight, last);
    }

    #[inline(always)]
    fn swap(&mut self, lane: usize, knight: u8, place: u8) {
        let Order { knights, places } = &mut self.orders[lane];
        let (other, own) = (knights[usize::from(place)], places[usize::from(knight)]);
        (knights[usize::from(own)], places[usize::from(other)]) = (other, own);
        (knights[usize::from(place)], places[usize::from(knight)]) = (knight, place);
    }

    pub fn join(&mut self, lane: usize, knight: u8, rung: i16) {
        let place = *self.betters(lane, rung);
        self.betters[lane * self.rungs..][..rung as usize].iter_mut().for_each(|betters| *betters += 1);
        let Order { knights, places } = &mut self.orders[lane];
        knights.copy_within(place.into()..self.knights, usize::from(place) + 1);
        places[..self.knights].iter_mut().for_each(|own| *own = own.wrapping_add((*own >= place).into()));
        (knights[usize::from(place)], places[usize::from(knight)]) = (knight, place);
    }

    #[inline(always)]
    pub fn leave(&mut self, lane: usize, knight: u8) {
        let Order { knights, places } = &mut self.orders[lane];
        let place = places[usize::from(knight)];
        for from in (place.into()..self.knights).step_by(VECTOR) {
            knights.copy_within(from + 1..=from + VECTOR, from);
        }
        for list in [&mut places[..self.knights], &mut self.betters[lane * self.rungs..][..self.rungs]] {
            for vector in list.as_chunks_mut::<VECTOR>().0 {
                vector.iter_mut().for_each(|own| *own -= u8::from(*own > place));
            }
        }
    }
}

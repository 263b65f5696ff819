//! Whose turn it is in each of a row of melees, and his swing.

use super::field::{Aim, Field};
use super::swings::{Armed, Swings};
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};
use crate::sim::kernels::lanes::Lanes;

/// A lane with no melee to fight has nobody in line.
#[repr(align(64))]
pub struct Turns {
    in_line: LaneArray,
    /// So many at the front of the line have yet to act in this round.
    to_act: LaneArray,
    pub round: LaneArray,
    acting: LaneArray<Armed>,
}

impl Turns {
    pub fn new() -> Self {
        Self { in_line: [0; ROW], to_act: [0; ROW], round: [0; ROW], acting: [Armed::default(); ROW] }
    }

    #[inline(always)]
    pub fn begin(&mut self, lane: usize, in_line: u16) {
        (self.in_line[lane], self.to_act[lane], self.round[lane]) = (in_line, in_line, 1);
    }

    #[inline(always)]
    pub fn acting(&self, lane: usize) -> u8 {
        self.acting[lane].knight()
    }

    /// In each melee, a knight who has yet to act in this round swings. Gives the hit points that his foe then
    /// has to spare.
    #[inline(always)]
    pub fn take<const WORDS: usize>(
        &mut self,
        fields: &mut LaneArray<Field<WORDS>>,
        swings: &mut Swings,
        rng: &mut LaneRng,
    ) -> LaneArray<i16> {
        let (lots, mut aims, mut wounds) = (rng.lots_among(&self.to_act), [Aim::default(); ROW], [0; ROW]);
        for lane in 0..ROW {
            self.to_act[lane] = self.to_act[lane].saturating_sub(1);
        }
        self.call_up(fields, &lots);
        self.look_up_aims(fields, &mut aims);
        swings.roll(&self.acting, rng);
        for lane in 0..ROW {
            wounds[lane] = swings.wound(lane, aims[lane].ways());
        }
        deal(fields, &aims, &mut wounds);
        wounds
    }

    // These loops are apart so that no load waits for the address of a store, and out of line so that each has
    // all the registers.
    #[inline(never)]
    fn call_up<const WORDS: usize>(&mut self, fields: &mut LaneArray<Field<WORDS>>, lots: &LaneArray) {
        for (lane, Field { line, .. }) in fields.iter_mut().enumerate() {
            let (lot, last) = (lots[lane] as u8, self.to_act[lane] as u8);
            (line[lot], line[last], self.acting[lane]) = (line[last], line[lot], line[lot]);
        }
    }

    #[inline(never)]
    fn look_up_aims<const WORDS: usize>(&self, fields: &LaneArray<Field<WORDS>>, aims: &mut LaneArray<Aim>) {
        for (lane, field) in fields.iter().enumerate() {
            aims[lane] = field.men[self.acting(lane)].aim;
        }
    }

    /// The knight who has just acted has no more turns.
    #[inline(always)]
    pub fn leave_line<const WORDS: usize>(&mut self, lane: usize, field: &mut Field<WORDS>) {
        self.in_line[lane] -= 1;
        field.line[self.to_act[lane] as u8] = field.line[self.in_line[lane] as u8];
    }

    /// Starts a new round where all have acted. Gives the melees that have had their `last`.
    #[inline(always)]
    pub fn end_rounds(&mut self, last: u16, rng: &LaneRng) -> Lanes {
        for lane in 0..ROW {
            let is_due = u16::from((self.to_act[lane] == 0) & (self.in_line[lane] != 0));
            self.to_act[lane] |= is_due.wrapping_neg() & self.in_line[lane];
            self.round[lane] += is_due;
        }
        rng.width.lanes_where(|lane| self.round[lane] as i16 > last as i16)
    }
}

/// Turns each of `wounds` into the hit points that the foe has to spare after it.
#[inline(never)]
fn deal<const WORDS: usize>(
    fields: &mut LaneArray<Field<WORDS>>,
    aims: &LaneArray<Aim>,
    wounds: &mut LaneArray<i16>,
) {
    for (lane, field) in fields.iter_mut().enumerate() {
        let foe = &mut field.men[aims[lane].foe()];
        foe.spare_hp = foe.spare_hp.wrapping_sub(wounds[lane]);
        wounds[lane] = foe.spare_hp;
    }
}

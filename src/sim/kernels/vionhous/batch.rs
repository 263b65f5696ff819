//! How every knight stands in each lane's tournament.

use super::by_knight::KnightLanes;
use crate::contest::Side;
use crate::sim::kernels::lane_rng::{LANES, LaneArray};
use crate::vionhous::{Record, Tournament};

pub struct Batch {
    pub knights: usize,
    /// Only so many lanes are played. In the rest, nobody is fit.
    pub lanes: usize,
    /// Shifted by a constant.
    pub honour: KnightLanes<i16>,
    pub silver: KnightLanes<i32>,
    pub fit: KnightLanes<bool>,
    pub days: [DayResult; 3],
    /// By side: whether he is in that army.
    pub armies: [KnightLanes<bool>; 2],
    pub captured: KnightLanes<bool>,
    /// By side, and whether there was a melee.
    pub generals: [LaneArray; 2],
    pub has_melee: LaneArray<bool>,
    /// The honour that each army has gained.
    pub gained: [LaneArray<i16>; 2],
}

/// What one day has brought. It is nothing if the day is not played.
pub struct DayResult {
    pub honour: KnightLanes<i16>,
    pub injured: KnightLanes<bool>,
    /// The challenges that were fought, and those of them that were level.
    pub matches: LaneArray,
    pub ties: LaneArray,
}

impl Batch {
    pub fn new(knights: usize) -> Self {
        let day = |_| DayResult {
            honour: KnightLanes::new(knights),
            injured: KnightLanes::new(knights),
            matches: [0; LANES],
            ties: [0; LANES],
        };
        Self {
            knights,
            lanes: 0,
            honour: KnightLanes::new(knights),
            silver: KnightLanes::new(knights),
            fit: KnightLanes::new(knights),
            days: std::array::from_fn(day),
            armies: [KnightLanes::new(knights), KnightLanes::new(knights)],
            captured: KnightLanes::new(knights),
            generals: [[0; LANES]; 2],
            has_melee: [false; LANES],
            gained: [[0; LANES]; 2],
        }
    }

    /// Resets everything to the start of the first day.
    #[inline(always)]
    pub fn begin(&mut self, honour: &[i16], lanes: usize) {
        let mut fit = [false; LANES];
        fit[..lanes].fill(true);
        for (knight, &own) in (0..).zip(honour) {
            (self.honour[knight], self.silver[knight], self.fit[knight]) = ([own; LANES], [0; LANES], fit);
        }
        let injuries = self.days.iter_mut().map(|day| &mut day.injured);
        for marks in injuries.chain(&mut self.armies).chain([&mut self.captured]) {
            marks.iter_mut().for_each(|own| *own = [false; LANES]);
        }
        self.lanes = lanes;
    }

    /// Keeps each knight's honour at the start of the day until [`Batch::end_day`].
    #[inline(always)]
    pub fn begin_day(&mut self, day: usize) {
        self.days[day].honour.iter_mut().zip(self.honour.iter()).for_each(|(kept, now)| *kept = *now);
    }

    #[inline(always)]
    pub fn end_day(&mut self, day: usize) {
        for (change, now) in self.days[day].honour.iter_mut().zip(self.honour.iter()) {
            for lane in 0..LANES {
                change[lane] = now[lane] - change[lane];
            }
        }
    }

    /// Writes out the tournament in one lane.
    pub fn record(&self, lane: usize, tournament: &Tournament, record: &mut Record) {
        record.begin(&tournament.honour);
        record.melee.men.resize_with(self.knights, Default::default);
        for (at, knight) in (0..self.knights).zip(0..) {
            for (day, own) in record.days.iter_mut().zip(&self.days) {
                (day.honour[at], day.injured[at]) =
                    (own.honour[knight][lane].into(), own.injured[knight][lane]);
                record.honour[at] += day.honour[at];
            }
            (record.silver[at], record.withdrawn[at]) =
                (self.silver[knight][lane].into(), !self.fit[knight][lane]);
            let man = &mut record.melee.men[at];
            man.army = Side::ahead(self.armies.each_ref().map(|army| army[knight][lane]));
            man.captured = self.captured[knight][lane];
        }
        for (day, own) in record.days.iter_mut().zip(&self.days) {
            (day.matches, day.ties) = (own.matches[lane].into(), own.ties[lane].into());
        }
        let generals = Side::BOTH.map(|side| self.generals[side][lane]);
        record.melee.generals = self.has_melee[lane].then_some(generals);
        record.melee.winner = Side::ahead(Side::BOTH.map(|side| self.gained[side][lane]));
        record.crown();
    }
}

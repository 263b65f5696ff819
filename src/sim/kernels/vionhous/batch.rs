//! How every knight stands in each lane's tournament.

use crate::contest::Side;
use crate::game::KnightId;
use crate::sim::kernels::by_knight::KnightLanes;
use crate::sim::kernels::lane_rng::{LaneArray, ROW};
use crate::vionhous::{Record, Tournament};

pub struct Batch {
    pub knights: usize,
    /// Only so many lanes are played. In the rest, nobody is fit.
    pub lanes: usize,
    /// Shifted by a constant.
    pub honour: Box<KnightLanes<i16>>,
    pub silver: Box<KnightLanes<i32>>,
    pub fit: Box<KnightLanes<bool>>,
    pub days: [DayResult; 3],
    /// By side: whether he is in that army.
    pub armies: [Box<KnightLanes<bool>>; 2],
    pub captured: Box<KnightLanes<bool>>,
    /// By side, and whether there was a melee.
    pub generals: [LaneArray<u8>; 2],
    pub has_melee: LaneArray<bool>,
    /// The honour that each army has gained.
    pub gained: [LaneArray<i16>; 2],
}

/// What one day has brought. It is nothing if the day is not played.
pub struct DayResult {
    pub honour: Vec<LaneArray<i16>>,
    pub injured: Box<KnightLanes<bool>>,
    /// The challenges that were fought, and those of them that were level.
    pub matches: LaneArray<u8>,
    pub ties: LaneArray<u8>,
}

impl Batch {
    pub fn new(knights: usize) -> Self {
        let day = |_| DayResult {
            honour: vec![[0; ROW]; knights],
            injured: KnightLanes::of(false),
            matches: [0; ROW],
            ties: [0; ROW],
        };
        Self {
            knights,
            lanes: 0,
            honour: KnightLanes::of(0),
            silver: KnightLanes::of(0),
            fit: KnightLanes::of(false),
            days: std::array::from_fn(day),
            armies: [KnightLanes::of(false), KnightLanes::of(false)],
            captured: KnightLanes::of(false),
            generals: [[0; ROW]; 2],
            has_melee: [false; ROW],
            gained: [[0; ROW]; 2],
        }
    }

    /// Goes back to the morning of the first day.
    #[inline(always)]
    pub fn begin(&mut self, honour: &[i16], lanes: usize) {
        let mut fit = [false; ROW];
        fit[..lanes].fill(true);
        for (knight, &own) in (0..=u8::MAX).zip(honour) {
            (self.honour[knight], self.silver[knight], self.fit[knight]) = ([own; ROW], [0; ROW], fit);
        }
        let injuries = self.days.iter_mut().map(|day| &mut day.injured);
        for marks in injuries.chain(&mut self.armies).chain([&mut self.captured]) {
            marks.first_mut(self.knights).fill([false; ROW]);
        }
        self.lanes = lanes;
    }

    /// Keeps the honour of the morning until [`Batch::end_day`].
    #[inline(always)]
    pub fn begin_day(&mut self, day: usize) {
        self.days[day].honour.copy_from_slice(self.honour.first(self.knights));
    }

    #[inline(always)]
    pub fn end_day(&mut self, day: usize) {
        let now = self.honour.first(self.knights).as_flattened();
        for (change, now) in self.days[day].honour.as_flattened_mut().iter_mut().zip(now) {
            *change = now - *change;
        }
    }

    /// Writes out the tournament in one lane.
    pub fn record(&self, lane: usize, tournament: &Tournament, record: &mut Record) {
        record.begin(&tournament.honour);
        record.melee.men.resize_with(self.knights, Default::default);
        for (at, knight) in (0..self.knights).zip(0..=u8::MAX) {
            for (day, own) in record.days.iter_mut().zip(&self.days) {
                (day.honour[at], day.injured[at]) = (own.honour[at][lane].into(), own.injured[knight][lane]);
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
        let generals = Side::BOTH.map(|side| KnightId::from(self.generals[side][lane]));
        record.melee.generals = self.has_melee[lane].then_some(generals);
        record.melee.winner = Side::ahead(Side::BOTH.map(|side| self.gained[side][lane]));
        record.crown();
    }
}

//! An array of lanes for each knight.

use std::ops::{Index, IndexMut};

use crate::game::KnightId;
use crate::sim::kernels::lane_rng::{LANES, LaneArray};

/// It starts on a line of the cache, so that no vector is split between two.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(LaneArray<T>);

pub struct KnightLanes<T>(Box<[Aligned<T>]>);

impl<T: Copy + Default> KnightLanes<T> {
    pub fn new(knights: usize) -> Self {
        Self(vec![Aligned([T::default(); LANES]); knights].into())
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &LaneArray<T>> {
        self.0.iter().map(|own| &own.0)
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut LaneArray<T>> {
        self.0.iter_mut().map(|own| &mut own.0)
    }

    /// The value of each lane's own knight.
    #[inline(always)]
    pub fn gather(&self, knights: &LaneArray) -> LaneArray<T> {
        let (all, mut values) = (&*self.0, [T::default(); LANES]);
        for lane in 0..LANES {
            values[lane] = all[usize::from(knights[lane])].0[lane];
        }
        values
    }

    /// Lets `change` alter the value of each lane's own knight. It is given the lane too.
    #[inline(always)]
    pub fn scatter(&mut self, knights: &LaneArray, change: impl Fn(&mut T, usize)) {
        let all = &mut *self.0;
        for lane in 0..LANES {
            change(&mut all[usize::from(knights[lane])].0[lane], lane);
        }
    }
}

impl<T> Index<KnightId> for KnightLanes<T> {
    type Output = LaneArray<T>;

    #[inline(always)]
    fn index(&self, knight: KnightId) -> &LaneArray<T> {
        &self.0[usize::from(knight)].0
    }
}

impl<T> IndexMut<KnightId> for KnightLanes<T> {
    #[inline(always)]
    fn index_mut(&mut self, knight: KnightId) -> &mut LaneArray<T> {
        &mut self.0[usize::from(knight)].0
    }
}

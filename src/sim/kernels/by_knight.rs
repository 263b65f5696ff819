//! An array of lanes for each knight. His number is a byte, so no index needs a check.

use std::ops::{Index, IndexMut};

use super::lane_rng::{LaneArray, ROW};

#[repr(align(64))]
pub struct KnightLanes<T>([LaneArray<T>; 256]);

impl<T: Copy> KnightLanes<T> {
    #[inline(never)]
    pub fn of(value: T) -> Box<Self> {
        Box::new(Self([[value; ROW]; 256]))
    }

    #[inline(always)]
    pub fn first(&self, rows: usize) -> &[LaneArray<T>] {
        &self.0[..rows]
    }

    #[inline(always)]
    pub fn first_mut(&mut self, rows: usize) -> &mut [LaneArray<T>] {
        &mut self.0[..rows]
    }
}

impl<T> Index<u8> for KnightLanes<T> {
    type Output = LaneArray<T>;

    #[inline(always)]
    fn index(&self, row: u8) -> &LaneArray<T> {
        &self.0[usize::from(row)]
    }
}

impl<T> IndexMut<u8> for KnightLanes<T> {
    #[inline(always)]
    fn index_mut(&mut self, row: u8) -> &mut LaneArray<T> {
        &mut self.0[usize::from(row)]
    }
}

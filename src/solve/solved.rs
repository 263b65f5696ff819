//! Solved matches, for a tournament to draw whole.

use std::hash::Hash;
use std::sync::Arc;

use super::Numbering;
use crate::Result;
use crate::contest::{Ending, Endings};
use crate::dice::{Dice, Loaded};
use crate::game::KnightId;

/// A match as one die, with a face for each ending.
#[derive(Debug)]
pub struct Solved {
    pub endings: Endings,
    die: Loaded,
}

impl Solved {
    pub fn new(endings: Endings) -> Self {
        Self { die: Loaded::new(endings.iter().map(|(_, chance)| chance)), endings }
    }

    #[inline]
    pub fn draw(&self, dice: &mut impl Dice) -> Ending {
        self.endings.nth(dice.pick(&self.die))
    }

    /// A measure of its memory, for a [`Memo`](super::Memo).
    pub fn weight(&self) -> usize {
        self.endings.iter().count() + 16
    }
}

/// Something for every ordered pair of knights, worked out once for knights who are alike.
#[derive(Debug)]
pub struct Pairs<T> {
    /// By knight. One who does not enter is of no kind, and must not be asked about.
    kind: Vec<usize>,
    kinds: usize,
    table: Vec<Arc<T>>,
}

/// Tables are the same if they share their entries, as those from one [`Memo`](super::Memo) do.
impl<T> PartialEq for Pairs<T> {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.table.iter().map(Arc::as_ptr).eq(other.table.iter().map(Arc::as_ptr))
    }
}

impl<T> Pairs<T> {
    /// `knights` has all that matters about each knight who enters.
    pub fn new<K: Eq + Hash>(
        knights: &[Option<K>],
        work: impl Fn([&K; 2]) -> Result<Arc<T>>,
    ) -> Result<Self> {
        let mut kinds = Numbering::default();
        let kind = knights
            .iter()
            .map(|knight| knight.as_ref().map_or(0, |knight| kinds.insert_full(knight).0))
            .collect();
        let pairs = kinds.iter().flat_map(|&a| kinds.iter().map(move |&b| [a, b]));
        Ok(Self { kind, kinds: kinds.len(), table: pairs.map(work).collect::<Result<_>>()? })
    }

    pub fn knights(&self) -> usize {
        self.kind.len()
    }

    /// A number for each pair, by the first knight and then the second, and the things that they stand for.
    /// Somebody must enter.
    pub fn numbered(&self) -> (Vec<u32>, Vec<&T>) {
        let mut distinct = Numbering::default();
        let by_kind: Vec<u32> =
            self.table.iter().map(|thing| distinct.insert_full(Arc::as_ptr(thing)).0 as u32).collect();
        let mut things = vec![&*self.table[0]; distinct.len()];
        by_kind.iter().zip(&self.table).for_each(|(&number, thing)| things[number as usize] = thing);
        let row = |&a: &usize| self.kind.iter().map(move |&b| a * self.kinds + b);
        (self.kind.iter().flat_map(row).map(|pair| by_kind[pair]).collect(), things)
    }

    #[inline]
    pub fn get(&self, [a, b]: [KnightId; 2]) -> &T {
        &self.table[self.kind[usize::from(a)] * self.kinds + self.kind[usize::from(b)]]
    }
}

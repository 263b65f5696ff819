//! Solved matches, for a tournament to draw whole.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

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

impl<T> Pairs<T> {
    /// `knights` has all that matters about each knight who enters.
    pub fn new<K: Eq + Hash>(
        knights: &[Option<K>],
        work: impl Fn([&K; 2]) -> Result<Arc<T>>,
    ) -> Result<Self> {
        let (mut numbers, mut kinds) = (FxHashMap::default(), Vec::new());
        let mut number = |knight| {
            *numbers.entry(knight).or_insert_with(|| {
                kinds.push(knight);
                kinds.len() - 1
            })
        };
        let kind = knights.iter().map(|knight| knight.as_ref().map_or(0, &mut number)).collect();
        let pairs = kinds.iter().flat_map(|&a| kinds.iter().map(move |&b| [a, b]));
        Ok(Self { kind, kinds: kinds.len(), table: pairs.map(work).collect::<Result<_>>()? })
    }

    #[inline]
    pub fn get(&self, [a, b]: [KnightId; 2]) -> &T {
        &self.table[self.kind[usize::from(a)] * self.kinds + self.kind[usize::from(b)]]
    }
}

//! Small numbers for large things.

use rustc_hash::FxHashMap;

/// Numbers things in the order that they are first seen.
pub struct Numbering<T> {
    numbers: FxHashMap<T, u32>,
    pub things: Vec<T>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    pub fn new() -> Self {
        Self { numbers: FxHashMap::default(), things: Vec::new() }
    }

    pub fn number(&mut self, thing: T) -> u32 {
        *self.numbers.entry(thing).or_insert_with(|| {
            self.things.push(thing);
            self.things.len() as u32 - 1
        })
    }
}

//! Dice that fall as a test says.

use std::collections::VecDeque;

use super::{Dice, Loaded};

/// Every die must be in the script. Lots fall on the first and shuffles keep the order, unless told.
#[derive(Default)]
pub struct Scripted {
    rolls: VecDeque<u32>,
    lots: VecDeque<usize>,
    chances: VecDeque<f64>,
    /// How many things each drawing of lots was among.
    pub lots_among: Vec<usize>,
}

impl Scripted {
    pub fn rolling(rolls: &[u32]) -> Self {
        Self { rolls: rolls.iter().copied().collect(), ..Self::default() }
    }

    /// The lots, and the faces of loaded dice, in the order that they are asked for.
    pub fn with_lots(self, lots: &[usize]) -> Self {
        Self { lots: lots.iter().copied().collect(), ..self }
    }

    /// Numbers from 0 to 1: something happens if its chance is above the next one.
    pub fn with_chances(self, chances: &[f64]) -> Self {
        Self { chances: chances.iter().copied().collect(), ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.rolls.is_empty() && self.lots.is_empty() && self.chances.is_empty()
    }
}

impl Dice for Scripted {
    fn roll(&mut self, sides: u32) -> u32 {
        let face = self.rolls.pop_front().unwrap_or_else(|| panic!("a d{sides} that the script lacks"));
        assert!((1..=sides).contains(&face), "the script has {face} for a d{sides}");
        face
    }

    fn lots(&mut self, count: usize) -> usize {
        self.lots_among.push(count);
        let lot = self.lots.pop_front().unwrap_or(0);
        assert!(lot < count, "the script has lot {lot} of {count}");
        lot
    }

    fn shuffle<T>(&mut self, _: &mut [T]) {}

    fn happens(&mut self, chance: f64) -> bool {
        self.chances.pop_front().unwrap_or(0.0) < chance
    }

    fn pick(&mut self, die: &Loaded) -> usize {
        self.lots.pop_front().unwrap_or_else(|| die.face(0))
    }
}

//! Where chance comes from, and dice expressions.

mod expression;
mod loaded;
#[cfg(test)]
mod scripted;
mod stream;
#[cfg(test)]
pub mod tests;

pub use expression::Expression;
pub use loaded::Loaded;
#[cfg(test)]
pub use scripted::Scripted;
pub use stream::Stream;

/// Everything that the games ask of chance.
pub trait Dice {
    /// Rolls one die: 1 to `sides`.
    fn roll(&mut self, sides: u32) -> u32;

    /// Draws lots among `count` things: 0 to `count - 1`.
    fn lots(&mut self, count: usize) -> usize;

    /// Puts things in an order drawn by lots.
    fn shuffle<T>(&mut self, things: &mut [T]);

    /// Whether something with this chance, from 0 to 1, comes about.
    fn happens(&mut self, chance: f64) -> bool;

    /// Rolls a die whose faces are not equally likely: the face's index.
    fn pick(&mut self, die: &Loaded) -> usize;

    /// Rolls a dice expression.
    #[inline]
    fn total(&mut self, expression: Expression) -> i32 {
        expression.dice().map(|sides| self.roll(sides) as i32).sum::<i32>() + expression.plus
    }

    /// The thing with the highest `merit`, ties by lots.
    #[inline]
    fn best<T: Copy, M: Ord>(
        &mut self,
        things: impl Iterator<Item = T> + Clone,
        merit: impl Fn(T) -> M,
    ) -> Option<T> {
        let top = things.clone().map(&merit).max()?;
        self.any(things.filter(|&thing| merit(thing) == top))
    }

    /// One of `things`, by lots.
    #[inline]
    fn any<T>(&mut self, mut things: impl Iterator<Item = T> + Clone) -> Option<T> {
        match things.clone().count() {
            0 | 1 => things.next(),
            count => things.nth(self.lots(count)),
        }
    }

    /// Sorts things by `merit`, the highest first, ties by lots.
    #[inline]
    fn rank<T, M: Ord>(&mut self, things: &mut [T], merit: impl Fn(&T) -> M) {
        things.sort_by_key(|thing| std::cmp::Reverse(merit(thing)));
        for level in things.chunk_by_mut(|a, b| merit(a) == merit(b)).filter(|level| level.len() > 1) {
            self.shuffle(level);
        }
    }
}

/// The ways in 36 that 2d6 comes to `total`.
pub fn two_dice_ways(total: i32) -> u32 {
    (6 - (total - 7).abs()).max(0) as u32
}

/// The chance that 2d6 reaches `need`.
pub fn two_dice_chance(need: i32) -> f64 {
    f64::from((need.max(2)..=12).map(two_dice_ways).sum::<u32>()) / 36.0
}

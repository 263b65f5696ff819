//! Dice.

mod expression;

pub use expression::Expression;

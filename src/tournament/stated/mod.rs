//! The matches of any event that a rules file states.

mod numbers;
mod one_match;
mod round;
mod rounds;
mod rule;
#[cfg(test)]
mod tests;

pub use numbers::Numbers;
pub use one_match::StatedMatch;

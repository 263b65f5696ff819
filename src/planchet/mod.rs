//! Planchet: sword, joust and melee under AD&D 2nd edition.

mod draft;
mod fight;
mod fighter;
mod joust;
mod melee;
mod melee_record;
mod melee_round;
mod sword;
#[cfg(test)]
mod tests;

pub use fighter::{Brawler, Fighter, Need};
pub use joust::Joust;
pub use melee::{Melee, MeleeEnd, Midway};
pub use melee_record::MeleeRecord;
pub use sword::Sword;

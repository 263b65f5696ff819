//! Planchet: sword, joust and melee under AD&D 2nd edition.

mod bracket;
mod draft;
mod fighter;
mod groups;
mod joust;
mod joust_event;
mod melee;
mod melee_record;
mod results;
mod sword;
mod sword_event;
#[cfg(test)]
mod tests;
mod tournament;

pub use bracket::{Bracket, Seeding};
pub use fighter::{Brawler, Fighter, Need};
pub use joust::Joust;
pub use joust_event::{JoustEvent, JoustRecord};
pub use melee::{Melee, MeleeEnd};
pub use melee_record::MeleeRecord;
pub use results::Results;
pub use sword::Sword;
pub use sword_event::SwordEvent;
pub use tournament::{Record, Tournament};

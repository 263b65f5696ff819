//! Vionhous: three days of jousts, duels and the melee under Chainmail, for honour and ransom.

mod arms;
mod bout;
mod challenges;
mod duel;
mod harm;
mod joust;
mod lists;
mod melee;
mod melee_round;
mod prisoners;
mod race;
mod record;
mod series;
mod tactics;
#[cfg(test)]
mod tests;
mod ties;
mod tournament;

pub use arms::{Arms, Duellist, EQUALLY_GOOD, Ring};
pub use challenges::{Challenges, Deed, KnownDay};
pub use duel::Duel;
pub use joust::Joust;
pub use lists::{Charge, Lists, Plan, Rider, Situation};
pub use melee::{KnownMelee, Melee, MeleeEnd, Midway};
pub use record::{Prisoner, Record};
pub use tactics::Strategy;
pub use tournament::Tournament;

use crate::game::Event;
use crate::knight::Knight;
use crate::{Error, Result};

/// A knight's Fighting Capacity in one event.
fn fc(knight: &Knight, event: Event) -> Result<i32> {
    let fc = knight.fields(event).fc.map(|fc| fc as i32);
    fc.ok_or_else(|| fault(knight, "fc", "Vionhous needs his Fighting Capacity; give 1 to 20"))
}

fn fault(knight: &Knight, field: &str, fault: impl std::fmt::Display) -> Error {
    Error::input(format!("{}, `{field}`: {fault}", knight.origin()))
}

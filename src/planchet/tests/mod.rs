//! Each ruling in a small case worked out by hand, and what must hold in any field.

mod brackets;
mod matches;
mod melee;

use crate::game::Game;
use crate::rules::Rulebook;
use crate::rules::planchet::Planchet;
use crate::sim::arbitrary;

fn rules(changes: &str) -> Planchet {
    let Rulebook::Planchet(rules) = arbitrary::rules(Game::Planchet, changes).0 else { unreachable!() };
    rules
}

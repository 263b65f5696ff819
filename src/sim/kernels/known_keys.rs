//! Keeps a melee kernel from playing a rule that it has never heard of.

use crate::game::Game;
use crate::rules::{Rulebook, Rules, planchet, vionhous};

/// Whether each key under `melee` or under no heading is one that the kernel `knows`, or has its standard value.
pub fn cover(rules: &Rulebook, knows: &[&str]) -> bool {
    let is_unknown = |key: &str| (key.starts_with("melee.") || !key.contains('.')) && !knows.contains(&key);
    let game = if matches!(rules, Rulebook::Planchet(_)) { Game::Planchet } else { Game::Vionhous };
    match (rules, &Rules::standard(game).0) {
        (Rulebook::Planchet(own), Rulebook::Planchet(standard)) => {
            planchet::KEYS.iter().all(|key| !is_unknown(key.name) || (key.get)(own) == (key.get)(standard))
        }
        (Rulebook::Vionhous(own), Rulebook::Vionhous(standard)) => {
            vionhous::KEYS.iter().all(|key| !is_unknown(key.name) || (key.get)(own) == (key.get)(standard))
        }
        _ => false,
    }
}

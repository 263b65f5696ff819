//! Each ruling in a small case worked out by hand, and what must hold in any field.

mod held_melee;
mod knights;
mod matches;
mod melee;
mod outcomes;
mod patterns;
mod reference;
mod telling;

use super::Fighter;
use crate::contest::Transcript;
use crate::dice::Scripted;
use crate::game::{Event, Game};
use crate::rules::Rulebook;
use crate::rules::planchet::Planchet;
use crate::sim::arbitrary;
use crate::tournament::{Record, Tournament};

fn tournament(roster: &crate::Roster, changes: &str, event: Event) -> crate::Result<Tournament> {
    Tournament::new(roster, &arbitrary::rules(Game::Planchet, changes), event)
}

fn rules(changes: &str) -> Planchet {
    let Rulebook::Planchet(rules) = arbitrary::rules(Game::Planchet, changes).0 else { unreachable!() };
    rules
}

fn needing(needs: [i32; 2]) -> [Fighter; 2] {
    needs.map(|thac0| Fighter { thac0, ac: 0 })
}

/// Knights who all need 11, and whom one hit fells.
fn equals(knights: usize, changes: &str, event: Event) -> Tournament {
    let roster = arbitrary::roster(&vec!["thac0=11,ac=0,hp=10,damage=10"; knights]);
    tournament(&roster, changes, event).unwrap()
}

/// It must use up the script.
fn play(tournament: &Tournament, mut dice: Scripted) -> (Record, Transcript) {
    let (mut record, mut transcript) = (tournament.record(), Transcript::default());
    tournament.play(&mut record, &mut dice, &mut transcript);
    assert!(dice.is_spent());
    (record, transcript)
}

//! Each ruling in a small case worked out by hand, and what must hold in any field.

mod brackets;
mod groups;
mod held_joust;
mod held_melee;
mod held_sword;
mod knights;
mod matches;
mod melee;
mod outcomes;
mod patterns;
mod reference;
mod telling;

use super::{Fighter, Record, Tournament};
use crate::contest::{Ending, Side, Transcript};
use crate::dice::Scripted;
use crate::game::{Event, Game};
use crate::rules::Rulebook;
use crate::rules::planchet::Planchet;
use crate::sim::arbitrary;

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
    Tournament::new(&roster, &rules(changes), event).unwrap()
}

/// It must use up the script.
fn play(tournament: &Tournament, mut dice: Scripted) -> (Record, Transcript) {
    let (mut record, mut transcript) = (Record::default(), Transcript::default());
    tournament.play(&mut record, &mut dice, &mut transcript);
    assert!(dice.is_spent());
    (record, transcript)
}

fn won(side: Side, score: [i16; 2]) -> Ending {
    Ending { winner: Some(side), score, ..Ending::default() }
}

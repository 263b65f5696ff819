//! Each ruling in a small case worked out by hand, and the quick solvers against the steps.

mod challenges;
mod duels;
mod held;
mod jousts;
mod knights;
mod melee;
mod outcomes;
mod reference;
mod solvers;
mod tactics;

use super::{Duellist, Lists, Record, Rider, Ring, Tournament};
use crate::contest::Transcript;
use crate::dice::Scripted;
use crate::game::{Event, Game};
use crate::rules::Rulebook;
use crate::rules::vionhous::Vionhous;
use crate::sim::arbitrary;

/// A challenger and his better, whose lances both break and unseat.
const BOLD: [&str; 2] =
    ["fc=1,honour=1,tactics=fess_pale/steady_seat", "fc=1,honour=9,tactics=fess_pale/steady_seat"];

fn rules(changes: &str) -> Vionhous {
    let Rulebook::Vionhous(rules) = arbitrary::rules(Game::Vionhous, changes).0 else { unreachable!() };
    rules
}

fn ring(knights: [impl AsRef<str>; 2], changes: &str) -> Ring {
    let (roster, rules) = (arbitrary::roster(&knights), rules(changes));
    Ring::new([0, 1].map(|at| Duellist::new(&roster.knights()[at], &rules).unwrap()), &rules)
}

fn lists(knights: [&str; 2], changes: &str) -> Lists {
    let (roster, rules) = (arbitrary::roster(&knights), rules(changes));
    Lists::new([0, 1].map(|at| Rider::new(&roster.knights()[at], &rules).unwrap()), &rules)
}

fn tournament(event: Event, knights: &[impl AsRef<str>], changes: &str) -> Tournament {
    Tournament::new(&arbitrary::roster(knights), &rules(changes), event).unwrap()
}

/// It must use up the script.
fn play(tournament: &Tournament, mut dice: Scripted) -> (Record, Transcript) {
    let (mut record, mut transcript) = (Record::default(), Transcript::default());
    tournament.play(&mut record, &mut dice, &mut transcript);
    assert!(dice.is_spent());
    (record, transcript)
}

fn day(event: Event, knights: &[impl AsRef<str>], changes: &str, dice: Scripted) -> (Record, Transcript) {
    play(&tournament(event, knights, changes), dice)
}

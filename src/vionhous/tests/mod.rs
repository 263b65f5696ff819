//! Each ruling in a small case worked out by hand, and the quick solvers against the steps.

mod duels;
mod jousts;
mod melee;

use super::{Record, Tournament};
use crate::contest::Minutes;
use crate::dice::Scripted;
use crate::game::{Event, Game};
use crate::rules::Rulebook;
use crate::rules::vionhous::Vionhous;
use crate::sim::arbitrary;

fn rules(changes: &str) -> Vionhous {
    let Rulebook::Vionhous(rules) = arbitrary::rules(Game::Vionhous, changes).0 else { unreachable!() };
    rules
}

/// One day, which must use up the script.
fn day(event: Event, knights: &[impl AsRef<str>], changes: &str, mut dice: Scripted) -> (Record, Minutes) {
    let (mut record, mut minutes) = (Record::default(), Minutes::default());
    Tournament::new(&arbitrary::roster(knights), &rules(changes), event).unwrap().play(
        &mut record,
        &mut dice,
        &mut minutes,
    );
    assert!(dice.is_spent());
    (record, minutes)
}

//! The Planchet melee, many at a time. [`small`] plays the usual field entirely in vectors, and [`large`] plays
//! the fields whose knights or numbers do not fit its bytes. The choice never depends on the processor.

mod large;
mod recorder;
mod runs;
mod small;

use recorder::{Marking, Recording};
pub use runs::Finalists;
use runs::Runs;

use crate::Result;
use crate::contest::NoObserver;
use crate::game::Event;
use crate::planchet::{Melee, MeleeRecord};
use crate::rules::Rulebook;
use crate::sim::block_results::EventResults;
use crate::sim::kernels::{Job, known_keys};

/// The keys that the kernels play, of those under `melee` or under no heading.
const KNOWN_KEYS: &[&str] = &[
    "die",
    "natural_rolls",
    "draw",
    "melee.captains",
    "melee.first_pick",
    "melee.picks",
    "melee.max_attackers",
    "melee.least_damage",
    "melee.felled_at",
    "melee.slain_at",
    "melee.yield_at",
    "melee.mercy",
    "melee.max_rounds",
];

/// Whether a kernel can play it.
pub fn suits(melee: &Melee) -> bool {
    // The kernels cannot tell a hit that does no damage from a miss.
    let yields_unhurt = melee.brawlers.iter().any(|brawler| brawler.yields(brawler.hp));
    melee.draft.rated.len() > 1
        && melee.known.end.is_none()
        && melee.known.midway.is_none()
        && (melee.rules.melee.least_damage > 0 || !yields_unhurt)
        && known_keys::cover(&Rulebook::Planchet(melee.rules.clone()), KNOWN_KEYS)
}

/// Plays a block, by a kernel if the melee [`suits`] and otherwise by the plain rules. `finalists` is by run, or
/// empty if there is no joust.
pub fn results(melee: &Melee, suits: bool, job: Job<'_>, finalists: &[Finalists]) -> Result<EventResults> {
    let mut marking = Marking::new(melee, job.block.runs as usize);
    if suits {
        fight(Runs::new(melee, job, finalists, &mut marking))?;
    } else {
        each_record(melee, suits, job, finalists, &mut |run, record| marking.enter(run, record))?;
    }
    Ok(marking.results())
}

/// Plays the same melees as [`results`], and shows each run's number and record to `visit`, in any order. `visit`
/// may swap the record for another.
pub fn each_record(
    melee: &Melee,
    suits: bool,
    job: Job<'_>,
    finalists: &[Finalists],
    visit: &mut dyn FnMut(usize, &mut MeleeRecord),
) -> Result<()> {
    if suits {
        return fight(Runs::new(melee, job, finalists, &mut Recording::new(melee, visit)));
    }
    let (mut record, dice) = (MeleeRecord::default(), &mut job.block.dice(Event::Melee.stream()));
    for run in 0..job.block.runs as usize {
        job.monitor.check()?;
        melee.play(&mut record, finalists.get(run).copied().unwrap_or_default(), dice, &mut NoObserver);
        visit(run, &mut record);
    }
    Ok(())
}

fn fight(runs: Runs<'_>) -> Result<()> {
    match small::Tables::new(runs.melee) {
        Some(tables) => small::fight(&tables, runs),
        None => large::fight(runs),
    }
}

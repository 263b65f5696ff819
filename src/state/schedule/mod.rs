//! The checker of results for any schedule. It turns the rows about one event into that event's position.

mod bracket;
mod groups;
mod meetings;
mod progress;
mod round;
mod score;
mod seeds;

pub use round::{lots, next_round, roll_match};

use super::Progress;
use super::entry::Entry;
use super::fact::{Fact, Fate, Lot};
use crate::Result;
use crate::tournament::ScheduledEvent;

/// Enters the draw and the results, and tells where the event stands.
pub(super) fn apply(event: &mut ScheduledEvent, entries: &[Entry]) -> Result<Progress> {
    let (mut doubts, has_groups) = (Vec::new(), !event.schedule.groups.is_empty());
    let (for_bracket, unscored, misfit) = if has_groups {
        let (rest, unscored) = groups::apply(event, entries)?;
        (rest, unscored, None)
    } else {
        let (fitting, misfit) = bracket::apply(event, entries)?;
        (entries[..fitting].to_vec(), groups::Unscored::default(), misfit)
    };
    for entry in &for_bracket {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(Lot::Pair, ..), _) if !has_groups => {}
            (Fact::Drawn(lot @ (Lot::Place | Lot::Seed), knight, number), _) if has_groups => {
                seeds::enter(event, entry, lot, knight, number)?;
            }
            (Fact::Befalls(Fate::Withdraws, knight), _) => event.position.withdrawn.push(knight),
            (Fact::Befalls(Fate::Bye, knight), _) => {
                doubts.extend(meetings::check_bye(event, entry, knight)?)
            }
            (_, Some((knights, ending))) => {
                if has_groups {
                    seeds::infer(event, entry, knights, |event| unscored.check(event, entries))?;
                }
                meetings::enter(event, entry, knights, ending)?;
            }
            _ if has_groups => {
                return Err(entry.misfit("a winner's name, draw, forfeit, withdraws, group, place or seed"));
            }
            _ => return Err(entry.misfit("a winner's name, forfeit, withdraws or pair")),
        }
    }
    if let Some((entry, fault)) = misfit {
        return Err(meetings::plainer_fault(event, &entry).unwrap_or(fault));
    }
    unscored.check(event, entries)?;
    groups::drop_idle_ties(event);
    Ok(Progress { doubts, ..progress::of(event) })
}

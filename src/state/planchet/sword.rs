//! Holding the sword to its draw and results.

use std::cmp::Reverse;

use super::knockout::{self, Course, SOMEBODY};
use crate::Result;
use crate::contest::Side;
use crate::dice::Stream;
use crate::game::{Event, KnightId};
use crate::planchet::SwordEvent;
use crate::state::fact::{Entry, Fact, Fate, Lot};
use crate::state::{Progress, sides};

pub fn apply(sword: &mut SwordEvent, entries: &[Entry]) -> Result<Progress> {
    draw(sword, entries)?;
    for entry in entries {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(Lot::Pair, ..), _) => {}
            (Fact::Befalls(Fate::Withdraws, knight), _) => sword.results.withdrawn.push(knight),
            (_, Some((knights, ending))) => {
                knockout::check_result(entry, knights, ending, &sword.results)?;
                if let Some(side) = Side::ahead(ending.score).filter(|&side| ending.winner != Some(side)) {
                    let name = entry.name(knights[side]);
                    return Err(entry
                        .fault(format!("{name} has more flags, yet loses; mend the score or the winner")));
                }
                match sword.places() {
                    Some(places) => {
                        Course::of(&places, &sword.results).check(entry, knights, &sword.results)?
                    }
                    None => join(sword, entry, knights)?,
                }
                sword.results.enter(knights, ending, None);
            }
            _ => return Err(entry.misfit("a winner's name, forfeit, withdraws or pair")),
        }
    }
    let unknown = || sword.seeding.places(&vec![SOMEBODY; sword.entrants.len()]).collect();
    let places = sword.places().or_else(|| only_bracket(sword)).unwrap_or_else(unknown);
    if sword.is_held() && !places.contains(&Some(SOMEBODY)) {
        sword.parts = vec![places.clone()];
    }
    let mut progress = Progress::new(Event::Sword, &sword.entrants);
    Course::of(&places, &sword.results).tell(&sword.results, &mut progress);
    if places.contains(&Some(SOMEBODY)) {
        // With no draw, one half may have been fought out while the other is still unknown.
        let halves = sword.parts.iter().filter(|part| 2 * part.len() == places.len());
        progress
            .finalists
            .extend(halves.filter_map(|half| Course::of(half, &sword.results).places?.first().copied()));
    }
    Ok(progress)
}

fn draw(sword: &mut SwordEvent, entries: &[Entry]) -> Result<()> {
    let size = sword.seeding.seeds.len();
    let Some((pairs, last)) = sides::dealt(entries, Lot::Pair, size.div_ceil(2), &sword.entrants)? else {
        return Ok(());
    };
    if let Some((number, pair)) = (1..).zip(&pairs).find(|(_, pair)| !(1..=2).contains(&pair.len())) {
        return Err(last.fault(format!(
            "pair {number} has {} knights; the sword needs {} pairs, each of two knights or of one with a bye",
            pair.len(),
            pairs.len()
        )));
    }
    let places = pairs.iter().flat_map(|pair| [pair.first().copied(), pair.get(1).copied()]);
    sword.parts = vec![places.take(size).collect()];
    Ok(())
}

/// With no draw, a result shows that its two knights' parts of the bracket lie side by side.
fn join(sword: &mut SwordEvent, entry: &Entry, knights: [KnightId; 2]) -> Result<()> {
    let first_round = sword.entrants.len() - sword.seeding.seeds.len() / 2;
    let pairs = sword.parts.iter().flat_map(|part| part.chunks(2));
    let first_round_is_over = pairs.filter(|pair| !pair.contains(&None)).count() == first_round;
    let mut parts =
        knights.map(|knight| match sword.parts.iter().position(|part| part.contains(&Some(knight))) {
            Some(at) => sword.parts.remove(at),
            None => vec![Some(knight)],
        });
    if first_round_is_over || parts.iter().any(|part| part.len() > 1) {
        // Whoever has yet to fight had a bye.
        parts.iter_mut().filter(|part| part.len() == 1).for_each(|part| part.push(None));
    }
    sword.parts.push(parts.concat());
    sword.parts.sort_by_key(|part| Reverse(part.len()));
    if parts[0].len() != parts[1].len() || any_bracket(sword).is_none() {
        let [a, b] = knights.map(|knight| entry.name(knight));
        return Err(entry.fault(format!(
            "no bracket of {} has {a} meet {b} after the results above; put earlier rounds first, walkovers too, or give --draw",
            sword.entrants.len()
        )));
    }
    Ok(())
}

/// The bracket, if only its two halves are left to join, which changes nobody's path.
fn only_bracket(sword: &SwordEvent) -> Option<Vec<Option<KnightId>>> {
    let loose = sword.entrants.len() - sword.parts.iter().flatten().flatten().count();
    (sword.parts.len() + loose <= 2).then(|| any_bracket(sword))?
}

fn any_bracket(sword: &SwordEvent) -> Option<Vec<Option<KnightId>>> {
    sword.seeding.around(&sword.parts, &sword.entrants, &mut Stream::new(0, &[]))
}

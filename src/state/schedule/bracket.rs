//! The first round of a bracket: as the draw gives it, or as far as the results show it.
//!
//! Without a draw, a result shows that the stretches of the bracket that its two knights came through lie side by
//! side. The known stretches are then put anywhere that they fit. After the round in which a stretch is played out,
//! lots are drawn among its winner and those of all other stretches of its shape, which gives every bracket that
//! fits the results its due chance.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::contest::Stage;
use crate::diagnostic::PlayProblem;
use crate::dice::{Dice, Stream};
use crate::formats::{Lots, Position, Slot, seed_order};
use crate::game::KnightId;
use crate::state::entry::Entry;
use crate::state::fact::{Fact, Fate, Lot};
use crate::state::sides;
use crate::tournament::ScheduledEvent;
use crate::words::Worded;
use crate::{Error, Result};

/// Some neighbouring places of a first round. None is a bye.
type Stretch = Vec<Option<KnightId>>;

/// Gives how many of the `entries` fit a bracket, and the first that does not with its fault.
pub fn apply<'a>(
    event: &mut ScheduledEvent,
    entries: &[Entry<'a>],
) -> Result<(usize, Option<(Entry<'a>, Error)>)> {
    if let Some(places) = drawn(event, entries)? {
        lay_out(event, &places);
    }
    let shows_a_stretch =
        |entry: &&Entry| entry.fact.result().is_some() || matches!(entry.fact, Fact::Befalls(Fate::Bye, _));
    let Some(first) = entries.iter().find(shows_a_stretch).filter(|_| !event.position.is_drawn) else {
        return Ok((entries.len(), None));
    };
    if !matches!(event.schedule.rounds.first().map(|round| round.stage), None | Some(Stage::Knockout { .. }))
    {
        return Err(first.fault(PlayProblem::BracketUnknown(event.event.word())));
    }
    let (mut stretches, mut misfit) = (Vec::new(), None);
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| shows_a_stretch(entry)) {
        match joined(&stretches, entry, &event.entrants) {
            Ok(more) => stretches = more,
            Err(fault) => {
                misfit = Some((at, *entry, fault));
                break;
            }
        }
    }
    leave_open(event, stretches);
    Ok(misfit.map_or((entries.len(), None), |(at, entry, fault)| (at, Some((entry, fault)))))
}

/// The first round that the `pair` rows give, if there are any.
fn drawn(event: &ScheduledEvent, entries: &[Entry]) -> Result<Option<Stretch>> {
    let size = event.entrants.len().next_power_of_two();
    let Some((pairs, last)) = sides::dealt(entries, Lot::Pair, size.div_ceil(2), &event.entrants)? else {
        return Ok(None);
    };
    if let Some((number, pair)) = (1..).zip(&pairs).find(|(_, pair)| !(1..=2).contains(&pair.len())) {
        return Err(last.fault(PlayProblem::PairSize {
            number,
            knights: pair.len(),
            event: event.event.word(),
            pairs: pairs.len(),
        }));
    }
    Ok(Some(pairs.iter().flat_map(|pair| [pair.first().copied(), pair.get(1).copied()]).take(size).collect()))
}

/// Builds the schedule again with this first round. Gives the slot of each place.
fn lay_out(event: &mut ScheduledEvent, places: &[Option<KnightId>]) -> Vec<Option<Slot>> {
    let slot = |place: &Option<KnightId>| event.entrants.binary_search(place.as_ref()?).ok();
    let slots: Vec<_> = places.iter().map(slot).collect();
    event.schedule = event.format.schedule(event.entrants.len(), Some(&slots));
    event.position = Position::new(&event.schedule, &event.entrants, false);
    slots
}

/// The known stretches after one more row, the widest first.
fn joined(known: &[Stretch], entry: &Entry, entrants: &[KnightId]) -> Result<Vec<Stretch>> {
    let (mut stretches, knights) = (known.to_vec(), entry.fact.knights());
    if known.iter().any(|stretch| knights.iter().all(|&knight| stretch.contains(&Some(knight)))) {
        return Ok(stretches);
    }
    let first_round = entrants.len() - entrants.len().next_power_of_two() / 2;
    let pairs = known.iter().flat_map(|stretch| stretch.chunks(2));
    let first_round_is_over = pairs.filter(|pair| !pair.contains(&None)).count() == first_round;
    let mut own = Vec::from_iter(knights.iter().map(|&knight| {
        let at = stretches.iter().position(|stretch| stretch.contains(&Some(knight)));
        at.map_or_else(|| vec![Some(knight)], |at| stretches.remove(at))
    }));
    if own.len() == 1 || first_round_is_over || own.iter().any(|stretch| stretch.len() > 1) {
        // Whoever has yet to fight had a bye.
        own.iter_mut().filter(|stretch| stretch.len() == 1).for_each(|stretch| stretch.push(None));
    }
    stretches.push(own.concat());
    stretches.sort_by_key(|stretch| Reverse(stretch.len()));
    let is_even = own.iter().all(|stretch| stretch.len() == own[0].len());
    if is_even && around(&stretches, entrants, &mut Stream::new(0, &[])).is_some() {
        return Ok(stretches);
    }
    let (name, foe) = (entry.name(knights[0]), knights.get(1).map(|&foe| entry.name(foe)));
    Err(entry.fault(PlayProblem::NoBracketFits { knights: entrants.len(), name, foe }))
}

/// Draws lots for a first round in which `stretches`, the widest first, are known. None if they do not fit.
pub fn around(stretches: &[Stretch], entrants: &[KnightId], dice: &mut impl Dice) -> Option<Stretch> {
    let mut open: Vec<bool> = seed_order(entrants.len()).iter().map(|&seed| seed < entrants.len()).collect();
    let (mut places, mut placed) = (vec![None; open.len()], vec![false; entrants.len()]);
    for stretch in stretches {
        // Byes are spread evenly, so stretches of one width with as many knights have one shape.
        let knights = stretch.iter().flatten().count();
        let fits = |places: &[bool]| places.iter().filter(|&&open| open).count() == knights;
        let fitting = open.chunks_exact(stretch.len()).enumerate().filter(|(_, places)| fits(places));
        let start = dice.any(fitting)?.0 * stretch.len();
        places[start..][..stretch.len()].copy_from_slice(stretch);
        open[start..][..stretch.len()].fill(false);
        stretch
            .iter()
            .flatten()
            .flat_map(|knight| entrants.binary_search(knight))
            .for_each(|at| placed[at] = true);
    }
    let mut rest: Vec<_> =
        entrants.iter().zip(placed).filter(|(_, placed)| !placed).map(|(&own, _)| own).collect();
    dice.shuffle(&mut rest);
    places.iter_mut().zip(open).filter(|&(_, open)| open).for_each(|(place, _)| *place = rest.pop());
    Some(places)
}

/// Lays out a bracket around the known `stretches`, with lots for all that they leave open.
fn leave_open(event: &mut ScheduledEvent, stretches: Vec<Stretch>) {
    let places = around(&stretches, &event.entrants, &mut Stream::new(0, &[])).expect("the stretches fit");
    let slots = lay_out(event, &places);
    // By slot: the width of the known stretch that it lies in.
    let mut known = vec![1; event.entrants.len()];
    for stretch in &stretches {
        let own = stretch.iter().flatten().flat_map(|knight| event.entrants.binary_search(knight));
        own.for_each(|slot| known[slot] = stretch.len());
    }
    let lots = |width: usize| {
        let mut by_shape = BTreeMap::<usize, Vec<Slot>>::new();
        for stretch in slots.chunks(width) {
            let winner = stretch.iter().flatten().next().filter(|&&slot| known[slot] <= width);
            by_shape.entry(stretch.iter().flatten().count()).or_default().extend(winner);
        }
        Lots::among(by_shape.into_values())
    };
    let position = &mut event.position;
    position.opening = lots(1);
    position.is_drawn = position.opening.is_empty();
    // It makes no difference which half of a bracket is on top.
    for width in
        stretches.iter().map(Vec::len).filter(|width| 2 * width < slots.len()).collect::<BTreeSet<_>>()
    {
        position.lots[width.ilog2() as usize] = lots(width);
        position.is_drawn &= position.lots[width.ilog2() as usize].is_empty();
    }
    position.stretches = stretches;
}

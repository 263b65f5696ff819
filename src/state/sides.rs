//! Knights who are dealt out to pairs, groups, teams or armies.

use super::entry::Entry;
use super::fact::{Fact, Lot};
use crate::Result;
use crate::diagnostic::PlayProblem;
use crate::game::KnightId;
use crate::words::Worded;

/// Who is in each of `parts`, in the order of the rows; None if no row gives this `lot`. Each of `knights` must
/// be in just one, and nobody else is kept.
pub(super) fn dealt<'a>(
    entries: &[Entry<'a>],
    lot: Lot,
    parts: usize,
    knights: &[KnightId],
) -> Result<Option<(Vec<Vec<KnightId>>, Entry<'a>)>> {
    let rows = entries.iter().filter_map(|entry| match entry.fact {
        Fact::Drawn(own, knight, part) if own == lot => Some((entry, knight, part)),
        _ => None,
    });
    let Some((last, ..)) = rows.clone().next_back() else { return Ok(None) };
    let (mut dealt, mut seen) = (vec![Vec::new(); parts], vec![None; last.roster.knights().len()]);
    for (entry, knight, part) in rows {
        if let Some(first) = seen[usize::from(knight)].replace(&entry.row.origin) {
            let name = entry.name(knight);
            return Err(entry.fault(PlayProblem::DrawnTwice {
                name,
                lot: lot.word(),
                first: Box::new(first.clone()),
            }));
        }
        let Some(own) = dealt.get_mut(part) else {
            let (label, knights) = (lot.label(part), knights.len());
            return Err(entry.fault(PlayProblem::NoSuchLot { lot: lot.word(), label, knights, parts }));
        };
        own.extend(knights.contains(&knight).then_some(knight));
    }
    let missing: Vec<_> =
        knights.iter().copied().filter(|&knight| seen[usize::from(knight)].is_none()).collect();
    if !missing.is_empty() {
        let (event, names) = (last.row.event, last.names(&missing));
        return Err(last.fault(PlayProblem::NotDrawn { event: event.word(), lot: lot.word(), names }));
    }
    Ok(Some((dealt, *last)))
}

/// The two teams or armies, each with somebody in it.
pub(super) fn two<'a>(
    entries: &[Entry<'a>],
    lot: Lot,
    knights: &[KnightId],
) -> Result<Option<([Vec<KnightId>; 2], Entry<'a>)>> {
    let dealt = dealt(entries, lot, 2, knights)?.filter(|_| knights.len() > 1);
    let Some((sides, last)) = dealt else { return Ok(None) };
    match sides.iter().position(Vec::is_empty) {
        Some(side) => Err(last.fault(PlayProblem::EmptySide { lot: lot.word(), label: lot.label(side) })),
        None => Ok(Some(([sides[0].clone(), sides[1].clone()], last))),
    }
}

/// The rows that say who is in each part.
pub(super) fn facts<P: IntoIterator<Item = KnightId>>(
    lot: Lot,
    parts: impl IntoIterator<Item = P>,
) -> Vec<Fact> {
    let part = |(number, knights): (usize, P)| {
        knights.into_iter().map(move |knight| Fact::Drawn(lot, knight, number))
    };
    parts.into_iter().enumerate().flat_map(part).collect()
}

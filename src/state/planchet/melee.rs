//! Holding the melee to its teams, and to how it ended.

use crate::Result;
use crate::game::{Event, KnightId};
use crate::planchet::{Melee, MeleeEnd};
use crate::state::fact::{Entry, Fact, Fate, Lot};
use crate::state::{Progress, sides};

/// The first three places.
const PLACES: [Fate; 3] = [Fate::Wins, Fate::Second, Fate::Third];

pub fn apply(melee: &mut Melee, entries: &[Entry]) -> Result<Progress> {
    let mut progress = Progress::new(Event::Melee, &field(melee));
    let mut fates = Vec::new();
    for entry in entries {
        match entry.fact {
            Fact::Drawn(Lot::Team, ..) => {}
            Fact::Befalls(Fate::Withdraws, knight) if fates.is_empty() => melee.withdraw(knight),
            Fact::Befalls(Fate::Withdraws, _) => {}
            Fact::Befalls(
                fate @ (Fate::Wins | Fate::Second | Fate::Third | Fate::Yielded | Fate::Felled | Fate::Slain),
                knight,
            ) => {
                fates.push((entry, fate, knight));
            }
            _ => return Err(entry.misfit("wins, second, third, yielded, felled, slain, withdraws or team")),
        }
    }
    let field = field(melee);
    melee.known.teams = sides::two(entries, Lot::Team, &field)?.map(|(teams, _)| teams);
    if let Some(&(last, ..)) = fates.last() {
        let end = end(&fates, &field)?;
        if melee.known.teams.is_none() && field.len() > 1 {
            return Err(
                last.fault("the melee's teams are not known; give --draw, or a `team` row for each knight")
            );
        }
        progress.places = std::iter::once(end.winner).chain(end.put_out.iter().rev().copied()).collect();
        melee.known.end = Some(end);
    } else if field.len() < 2 {
        progress.places.clone_from(&field);
    }
    progress.finished = melee.known.end.is_some() || field.len() < 2;
    let hopeful = if progress.finished { &progress.places[..progress.places.len().min(1)] } else { &field };
    progress.out.extend(progress.entrants.iter().filter(|knight| !hopeful.contains(knight)));
    Ok(progress)
}

/// Those who take part, in the roster's order.
pub fn field(melee: &Melee) -> Vec<KnightId> {
    let mut field: Vec<_> = melee.draft.rated.iter().map(|&(knight, _)| knight).collect();
    field.sort_unstable();
    field
}

fn end(fates: &[(&Entry, Fate, KnightId)], field: &[KnightId]) -> Result<MeleeEnd> {
    let (mut end, mut places) = (MeleeEnd::default(), [None; 3]);
    for &(entry, fate, knight) in fates {
        let name = entry.name(knight);
        if !field.contains(&knight) {
            return Err(
                entry.fault(format!("{name} has withdrawn from the melee; delete one of the two rows"))
            );
        } else if let Some(place) = PLACES.iter().position(|&own| own == fate) {
            let clashes = |(at, other): (usize, &Option<KnightId>)| {
                other.filter(|&other| (at == place) != (other == knight))
            };
            if let Some(other) = places.iter().enumerate().find_map(clashes) {
                return Err(entry.fault(format!(
                    "{} has a place already; give each place to one knight",
                    entry.name(other)
                )));
            }
            places[place] = Some(knight);
        } else {
            // One who yields and is not spared may have two rows.
            let add = |list: &mut Vec<KnightId>| list.extend((!list.contains(&knight)).then_some(knight));
            let lists = [&mut end.put_out, &mut end.felled, &mut end.slain];
            lists
                .into_iter()
                .take(1 + usize::from(fate != Fate::Yielded) + usize::from(fate == Fate::Slain))
                .for_each(add);
        }
        if let Some(winner) = places[0].filter(|winner| end.put_out.contains(winner)) {
            return Err(entry.fault(format!(
                "{} both wins and is put out; delete one of the two rows",
                entry.name(winner)
            )));
        }
    }
    let last = fates[fates.len() - 1].0;
    let (winner, placed) = match places {
        [None, ..] => {
            return Err(
                last.fault("the melee has no winner; add a `wins` row, since a melee is only entered whole")
            );
        }
        [_, None, Some(_)] => {
            return Err(last.fault("the melee has a third and no second; add a `second` row"));
        }
        [Some(winner), second, third] => (winner, third.into_iter().chain(second).collect::<Vec<_>>()),
    };
    end.put_out.retain(|knight| !placed.contains(knight));
    if end.put_out.len() + placed.len() + 1 < field.len() {
        // Those who have no row may have outlasted them.
        end.put_out.clear();
    }
    end.put_out.extend(placed);
    Ok(MeleeEnd { winner, ..end })
}

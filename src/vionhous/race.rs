//! A quick exact solution of a duel, for weighing thousands of choices of arms.
//!
//! The hits that one knight takes do not depend on those that the other takes, so a bout is a race between
//! two short lists of chances. Tests hold this to the steps of [`Bout`] and [`Duel`](super::Duel).

use super::bout::{Bout, Footing};
use super::duel::Series;
use super::harm;
use crate::contest::{Ending, Endings, Side};
use crate::dice::two_dice_chance;

/// A bout is followed until no more than this chance of it is left.
const NEGLIGIBLE: f64 = 1e-18;
const FOOTINGS: [Footing; 3] = [Footing::Out, Footing::GivesUp, Footing::Up];

/// Every way that the bout can end.
pub fn bout(bout: &Bout) -> Endings {
    if let Some(ending) = bout.stalemate() {
        return [(ending, 1.0)].into_iter().collect();
    }
    let by_footing = race(bout);
    let injury = bout.knockout_injury.map_or(0.0, harm::chance_of_injury);
    let fates = |footing: Footing| {
        let injury = if footing == Footing::Out { injury } else { 0.0 };
        [(footing, false, 1.0 - injury), (footing, true, injury)]
    };
    let fates = FOOTINGS.map(fates);
    let both = fates.as_flattened().iter().flat_map(|a| fates.as_flattened().iter().map(move |b| (a, b)));
    both.filter_map(|(a, b)| {
        let ending = Ending { injured: [a.1, b.1], ..Bout::verdict([a.0, b.0])? };
        Some((ending, by_footing[a.0 as usize][b.0 as usize] * a.2 * b.2))
    })
    .collect()
}

/// The chance that the bout ends with A and B on each footing.
fn race(bout: &Bout) -> [[f64; 3]; 3] {
    let hits = bout.needs.map(two_dice_chance);
    // The chance that each has taken 0, 1, 2… hits and fights on.
    let mut taken = bout.takes.map(|takes| (0..takes).map(|hits| f64::from(hits == 0)).collect::<Vec<_>>());
    let mut ends = [[0.0; 3]; 3];
    for round in 0.. {
        let mut footings = [[0.0; 3]; 2];
        for struck in 0..bout.blows[0] + bout.blows[1] {
            let side = bout.striker(round > 0, struck);
            let mut carried = 0.0;
            for chance in &mut taken[side.other()] {
                (*chance, carried) = (*chance * (1.0 - hits[side]) + carried, *chance * hits[side]);
            }
            if bout.leaders.is_some() {
                let [a, b] = Side::BOTH.map(|own| if own == side { Footing::Up } else { Footing::Out });
                ends[a as usize][b as usize] += carried * taken[side].iter().sum::<f64>();
            } else {
                footings[side.other()][Footing::Out as usize] += carried;
            }
        }
        for side in Side::BOTH {
            for (hits, chance) in (0..).zip(&mut taken[side]) {
                let footing = bout.footing(side, hits);
                footings[side][footing as usize] +=
                    if footing == Footing::Up { *chance } else { std::mem::take(chance) };
            }
        }
        for (row, a) in ends.iter_mut().zip(footings[0]) {
            row.iter_mut().zip(footings[1]).for_each(|(end, b)| *end += a * b);
        }
        if footings[0][Footing::Up as usize] * footings[1][Footing::Up as usize] < NEGLIGIBLE {
            break;
        }
    }
    ends
}

/// Every way that a series of such bouts can end.
pub fn duel(series: Series, bout: &Endings) -> Endings {
    let mut open: Endings = [(Ending::default(), 1.0)].into_iter().collect();
    let mut over = Vec::new();
    for fought in 1..=series.bouts {
        let tallies = open
            .iter()
            .flat_map(|(tally, a)| bout.iter().map(move |(end, b)| (Series::add(tally, end), a * b)));
        let (ended, still_open): (Vec<_>, Vec<_>) =
            tallies.partition(|&(tally, _)| series.is_over(tally, fought));
        for (ending, chance) in ended.into_iter().map(|(tally, chance)| (series.ties.settle(tally), chance)) {
            match ending.winner {
                Some(_) => over.push((ending, chance)),
                None => over.extend(Side::BOTH.map(|side| (ending.by_lots(side), chance / 2.0))),
            }
        }
        open = still_open.into_iter().collect();
    }
    over.into_iter().collect()
}

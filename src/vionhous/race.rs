//! A quick exact solution of a duel, for weighing thousands of choices of arms.
//!
//! The hits that one knight takes do not depend on those that the other takes, so a bout is a race between
//! two short lists of chances. Tests check this against the steps of [`Bout`] and [`Duel`](super::Duel).

use super::bout::{Bout, Footing};
use super::harm;
use super::series::Series;
use crate::contest::{Ending, Endings, Side};
use crate::dice::two_dice_chance;
use crate::solve::Memo;

/// A bout is followed until no more than this chance of it is left.
const NEGLIGIBLE: f64 = 1e-18;
const FOOTINGS: [Footing; 3] = [Footing::Out, Footing::GivesUp, Footing::Up];

/// Lists the `ways` that the bout can end. An ending may come more than once.
fn list_ways(bout: &Bout, ways: &mut Vec<(Ending, f64)>) {
    ways.clear();
    if let Some(ending) = bout.stalemate() {
        return ways.push((ending, 1.0));
    }
    let by_footing = footings(bout);
    let injury = bout.knockout_injury.map_or(0.0, harm::chance_of_injury);
    let fates = |footing: Footing| {
        let injury = if footing == Footing::Out { injury } else { 0.0 };
        [(footing, false, 1.0 - injury), (footing, true, injury)]
    };
    let fates = FOOTINGS.map(fates);
    let both = fates.as_flattened().iter().flat_map(|a| fates.as_flattened().iter().map(move |b| (a, b)));
    ways.extend(both.filter_map(|(a, b)| {
        let chance = by_footing[a.0 as usize][b.0 as usize] * a.2 * b.2;
        let verdict = (chance > 0.0).then(|| Bout::verdict([a.0, b.0]))??;
        Some((Ending { injured: [a.1, b.1], ..verdict }, chance))
    }));
}

/// The challenger's chance of taking a series of such bouts. It is that of [`duel`], without the other endings.
pub fn win_chance(series: Series, bout: &Bout) -> f64 {
    let (mut won, mut lost, mut drawn) = (0.0, 0.0, f64::from(bout.stalemate().is_some()));
    if bout.stalemate().is_none() {
        let [out, gives_up, up] = footings(bout);
        (won, lost, drawn) =
            (up[0] + up[1] + gives_up[0], out[1] + out[2] + gives_up[2], out[0] + gives_up[1]);
    }
    // By the bouts that each has won, which are at most 8: the chance that the series is still open.
    let (mut open, mut taken) = ([[0.0; 9]; 9], 0.0);
    open[0][0] = 1.0;
    for fought in 1..=series.bouts {
        let (before, most) = (std::mem::take(&mut open), usize::from((fought - 1).min(series.bouts / 2)));
        for (a, b) in (0..=most).flat_map(|a| (0..=most).map(move |b| (a, b))) {
            for (chance, [a_next, b_next]) in [(won, [a + 1, b]), (lost, [a, b + 1]), (drawn, [a, b])] {
                let (chance, score) = (before[a][b] * chance, [a_next as i16, b_next as i16]);
                if series.is_over(Ending { score, ..Ending::default() }, fought) {
                    taken += chance * series.ties.chance(score);
                } else {
                    open[a_next][b_next] += chance;
                }
            }
        }
    }
    taken.min(1.0)
}

/// The chance that the bout ends with A and B on each footing. Many duels and rules share a bout.
fn footings(bout: &Bout) -> [[f64; 3]; 3] {
    static SOLVED: Memo<Bout, [[f64; 3]; 3]> = Memo::new(1 << 16, |_| 1);
    *SOLVED.get(&Bout { knockout_injury: None, ..*bout }, || race(bout))
}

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

/// Every way that a duel can end, if it is a series of one of these `bouts`, each with its chance.
pub fn duel(series: Series, bouts: &[(Bout, f64)]) -> Endings {
    // A tally is numbered by each side's bouts and injury.
    let most = usize::from(series.bouts / 2) + 2;
    let number = |tally: Ending| {
        let own = |side: Side| 2 * tally.score[side] as usize + usize::from(tally.injured[side]);
        own(Side::A) * 2 * most + own(Side::B)
    };
    let blank = vec![(Ending::default(), 0.0); 4 * most * most];
    let (mut ways, mut open, mut next, mut over) = (Vec::new(), Vec::new(), blank.clone(), blank);
    for (bout, share) in bouts {
        list_ways(bout, &mut ways);
        open.push((Ending::default(), *share));
        for fought in 1..=series.bouts {
            for (tally, before) in open.drain(..) {
                for &(ending, chance) in &ways {
                    let tally = Series::add(tally, ending);
                    let sums = if series.is_over(tally, fought) { &mut over } else { &mut next };
                    let sum = &mut sums[number(tally)];
                    *sum = (tally, sum.1 + before * chance);
                }
            }
            open.extend(next.iter_mut().filter(|(_, chance)| *chance > 0.0).map(std::mem::take));
        }
    }
    let settled = over.into_iter().filter(|&(_, chance)| chance > 0.0).flat_map(|(tally, chance)| {
        let ending = series.ties.settle(tally);
        Side::BOTH
            .map(|side| (if ending.winner.is_some() { ending } else { ending.by_lots(side) }, chance / 2.0))
    });
    settled.collect()
}

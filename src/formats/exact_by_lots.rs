//! The exact chance of each outcome of a knockout whose draw has yet to be made.
//!
//! # Method
//! A part of the bracket is filled from a set of the entrants, and lots make every set of that size equally likely.
//! For each such set, a table gives each knight's chance of coming out of the part. A meeting's table is the mean,
//! over the ways to split the set between its two parts, of one knight coming out of each and beating the other.
//! Parts of the same shape share a table. Chances are right to about 1e-14.

use super::course::Step;
use super::position::Position;
use super::schedule::Schedule;
use super::series::Series;
use crate::game::KnightId;
use crate::solve::Numbering;

/// Sixteen knights take some milliseconds. Each further pair would take about ten times as long.
const MOST_KNIGHTS: usize = 16;

/// A chance for each entrant.
type Chances = [f64; MOST_KNIGHTS];

/// Where a slot's knight comes from. The numbers are those of earlier parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Lots,
    Meeting { of: [usize; 2], series: Series, is_winner: bool, size: usize },
}

/// As [`exact`](super::exact). None unless every slot is drawn by lots, and no two paths of the bracket meet twice.
pub fn exact_by_lots(
    schedule: &Schedule,
    position: &Position,
    steps: &[Step<'_>],
    knights: usize,
    each: impl Fn([KnightId; 2]) -> f64,
) -> Option<Vec<Vec<f64>>> {
    let entrants = &position.start;
    if entrants.len() > MOST_KNIGHTS || position.opening.pools.first()?.len() != entrants.len() {
        return None;
    }
    // Each slot has its part, and a bit for each starting slot that its knight may come from.
    let mut slots = Vec::from_iter((0..entrants.len()).map(|slot| (0, 1_u32 << slot)));
    let mut parts = Numbering::from_iter([Part::Lots]);
    for step in steps {
        let Step::Meet([a, b], series) = *step else { return None };
        let (of, origins) = ([slots[a].0, slots[b].0], slots[a].1 | slots[b].1);
        (slots[a].1 & slots[b].1 == 0).then_some(())?;
        for (slot, is_winner) in [(a, true), (b, false)] {
            let part = Part::Meeting { of, series, is_winner, size: origins.count_ones() as usize };
            slots[slot] = (parts.insert_full(part).0, origins);
        }
    }
    let (sets, mut tables, mut overall) = (Sets::of(entrants.len()), Vec::new(), Vec::<Chances>::new());
    for (number, &part) in parts.iter().enumerate() {
        let Part::Meeting { of, series, is_winner, size } = part else {
            tables.push(sets.alone());
            overall.push(mean(&tables[0].by_set));
            continue;
        };
        let plays_on =
            parts.iter().any(|later| matches!(later, Part::Meeting { of, .. } if of.contains(&number)));
        if is_winner || plays_on {
            let first_goes = |[a, b]: [usize; 2]| {
                let knights = [entrants[a], entrants[b]];
                let wins = position.chance(knights, series, each(knights));
                if is_winner { wins } else { 1.0 - wins }
            };
            tables.push(sets.meet(of.map(|part| &tables[part]), size, first_goes));
            overall.push(mean(&tables[number].by_set));
        } else {
            // The winner of the same meeting is the part just before.
            tables.push(Table::default());
            let lost =
                |at: usize| (overall[of[0]][at] + overall[of[1]][at] - overall[number - 1][at]).max(0.0);
            overall.push(std::array::from_fn(lost));
        }
    }
    let of_outcome = |(_, positions): &(_, std::ops::Range<usize>)| {
        let mut chances = vec![0.0; knights];
        for &slot in &schedule.finish[positions.clone()] {
            entrants
                .iter()
                .zip(overall[slots[slot].0])
                .for_each(|(&own, chance)| chances[usize::from(own)] += chance);
        }
        chances
    };
    Some(schedule.outcomes.iter().map(of_outcome).collect())
}

/// Who comes out of a part with `size` places, for each set of so many entrants.
#[derive(Default)]
struct Table {
    size: usize,
    by_set: Vec<Chances>,
}

/// Every set of the entrants, as bits.
struct Sets {
    entrants: usize,
    by_size: Vec<Vec<u16>>,
    /// By set: its place among those of its size.
    places: Vec<u16>,
}

impl Sets {
    fn of(entrants: usize) -> Self {
        let mut by_size = vec![Vec::new(); entrants + 1];
        let place = |set: u32| {
            let alike = &mut by_size[set.count_ones() as usize];
            alike.push(set as u16);
            alike.len() as u16 - 1
        };
        Self { entrants, places: (0..1 << entrants).map(place).collect(), by_size }
    }

    fn alone(&self) -> Table {
        Table {
            size: 1,
            by_set: (0..self.entrants).map(|own| std::array::from_fn(|at| f64::from(at == own))).collect(),
        }
    }

    /// `first_goes` is the chance that the first of two entrants, who is from the first part, is the one to go on.
    fn meet(&self, [a, b]: [&Table; 2], size: usize, first_goes: impl Fn([usize; 2]) -> f64) -> Table {
        let against = |goes: &dyn Fn([usize; 2]) -> f64| -> Vec<Chances> {
            let chance = |own: usize, foe: usize| {
                if own < self.entrants && own != foe { goes([own, foe]) } else { 0.0 }
            };
            (0..self.entrants).map(|foe| std::array::from_fn(|own| chance(own, foe))).collect()
        };
        let second_goes = |[own, foe]: [usize; 2]| 1.0 - first_goes([foe, own]);
        let mut by_set = vec![[0.0; MOST_KNIGHTS]; self.by_size[size].len()];
        if std::ptr::eq(a, b) {
            self.add(a, b, &against(&|pair| first_goes(pair) + second_goes(pair)), &mut by_set);
        } else {
            self.add(a, b, &against(&first_goes), &mut by_set);
            self.add(b, a, &against(&second_goes), &mut by_set);
        }
        Table { size, by_set }
    }

    /// Adds each knight's chance of coming out of `own` and going on. `goes` is his chance of that by foe.
    fn add(&self, own: &Table, foes: &Table, goes: &[Chances], by_set: &mut [Chances]) {
        let against_set = |foes: &Chances| {
            let mut sums = [0.0; MOST_KNIGHTS];
            for (&comes, goes) in foes.iter().zip(goes).filter(|(comes, _)| **comes > 0.0) {
                sums.iter_mut().zip(goes).for_each(|(sum, goes)| *sum += comes * goes);
            }
            sums
        };
        let (goes, size) = (Vec::from_iter(foes.by_set.iter().map(against_set)), own.size + foes.size);
        // These pick a set's own subsets out of the list of them all.
        let splits = Vec::from_iter(
            self.by_size[own.size].iter().map(|&set| usize::from(set)).filter(|&set| set < 1 << size),
        );
        let mut subsets = vec![0; 1 << size];
        for (&set, chances) in self.by_size[size].iter().zip(by_set) {
            for (nth, member) in (0..self.entrants).filter(|member| set >> member & 1 == 1).enumerate() {
                let (without, with) = subsets.split_at_mut(1 << nth);
                with.iter_mut().zip(&*without).for_each(|(with, without)| *with = without | 1 << member);
            }
            let mut sums = [0.0; MOST_KNIGHTS];
            for subset in splits.iter().map(|&split| subsets[split]) {
                let [here, there] =
                    [subset, set ^ subset].map(|set| usize::from(self.places[usize::from(set)]));
                let (comes, goes) = (&own.by_set[here], &goes[there]);
                (0..MOST_KNIGHTS).for_each(|at| sums[at] += comes[at] * goes[at]);
            }
            chances.iter_mut().zip(sums).for_each(|(chance, sum)| *chance += sum / splits.len() as f64);
        }
    }
}

fn mean(all: &[Chances]) -> Chances {
    let mut sums = [0.0; MOST_KNIGHTS];
    all.iter().for_each(|own| sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own));
    sums.map(|sum| sum / all.len() as f64)
}

#[cfg(test)]
mod tests {
    use crate::game::{Event, Game};
    use crate::sim::{Scenario, Simulator, arbitrary};

    fn exact(thac0s: &[usize], changes: &str) -> Option<Vec<Vec<f64>>> {
        let knights = Vec::from_iter(thac0s.iter().map(|thac0| format!("thac0={thac0},ac=0")));
        let rules = arbitrary::rules(Game::Planchet, changes);
        let scenario = Scenario::tournament(arbitrary::roster(&knights), rules, Some(Event::Sword));
        Simulator::new(&scenario).unwrap().tournament.scheduled[0].exact()
    }

    #[test]
    fn lots_give_the_mean_of_every_seeding() {
        for (count, changes) in [(3, ""), (5, "sword.final_best_of=3"), (6, "sword.third_place=true")] {
            let orders = (0..count).fold(vec![Vec::new()], |orders, next| {
                let with = |order: &Vec<usize>, at| [&order[..at], &[next], &order[at..]].concat();
                orders.iter().flat_map(|order| (0..=next).map(move |at| with(order, at))).collect()
            });
            let thac0s = |order: &[usize]| Vec::from_iter(order.iter().map(|knight| 8 + knight));
            let mut left = exact(&thac0s(&Vec::from_iter(0..count)), changes).unwrap();
            for order in &orders {
                let seeded = exact(&thac0s(order), &format!("{changes} draw=seeded")).unwrap();
                for (left, seeded) in left.iter_mut().zip(seeded) {
                    order
                        .iter()
                        .zip(seeded)
                        .for_each(|(&knight, own)| left[knight] -= own / orders.len() as f64);
                }
            }
            assert!(left.iter().flatten().all(|left| left.abs() < 1e-12), "{count}: {left:?}");
        }
    }

    #[test]
    fn equal_knights_share_each_outcome_up_to_sixteen() {
        for count in [11, 16] {
            for (chances, places) in exact(&vec![11; count], "").unwrap().iter().zip([1.0, 2.0, 4.0]) {
                assert!(chances.iter().all(|chance| (chance - places / count as f64).abs() < 1e-12));
            }
        }
        assert_eq!(exact(&[11; 17], ""), None);
        assert_eq!(exact(&[11; 8], "sword.format=double_elimination"), None);
    }
}

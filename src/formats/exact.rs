//! The exact chance of each outcome, for any schedule from a position that leaves little enough open.
//!
//! # Method
//! Slots whose knights depend on one another form a *cluster*, which lists each way to fill them with its chance.
//! A meeting joins the clusters of its two slots. A slot that no later step touches is summed out at once, so a
//! knockout never has more than one slot in a cluster. Chances are only added and multiplied, and are right to about
//! 1e-14. An unfinished group, or clusters that grow too large, give no answer.

use rustc_hash::FxHashMap;

use super::course::Step;
use super::exact_by_lots::exact_by_lots;
use super::lots::{Lots, Slot};
use super::position::Position;
use super::schedule::Schedule;
use crate::game::KnightId;

/// The most slots in a cluster.
const WIDEST: usize = 10;

type Filling = [KnightId; WIDEST];

#[derive(Clone, Default)]
struct Cluster {
    slots: Vec<Slot>,
    /// Each way to fill the slots. Entries beyond them are 0.
    ways: Vec<(Filling, f64)>,
}

/// By outcome of the schedule and then by knight of a roster of so many `knights`: the chance that it befalls him.
/// `each` is the chance that the first of two knights wins one match.
pub fn exact(
    schedule: &Schedule,
    position: &Position,
    steps: &[Step<'_>],
    knights: usize,
    each: impl Fn([KnightId; 2]) -> f64,
) -> Option<Vec<Vec<f64>>> {
    if let Some(chances) = exact_by_lots(schedule, position, steps, knights, &each) {
        return Some(chances);
    }
    let steps = [&[Step::Lots(&position.opening)], steps].concat();
    let mut solver = Solver {
        clusters: Vec::new(),
        cluster_of: Vec::from_iter(0..schedule.slots()),
        uses: vec![0; schedule.slots()],
        positions: vec![0; schedule.slots()],
        schedule,
        chances: vec![vec![0.0; knights]; schedule.outcomes.len()],
        work: 1 << 16,
    };
    schedule.finish.iter().enumerate().for_each(|(at, &slot)| solver.positions[slot] = at);
    for step in &steps {
        match *step {
            Step::Group(_) | Step::Lots(Lots { apart: Some(_), .. }) => return None,
            Step::Swap(slots) | Step::Meet(slots, _) => solver.expect(&slots),
            Step::Lots(lots) => {
                lots.swaps.iter().for_each(|slots| solver.expect(slots));
                lots.pools.iter().for_each(|pool| solver.expect(pool));
            }
        }
    }
    for (slot, &knight) in position.start.iter().enumerate() {
        let mut filling = [0; WIDEST];
        filling[0] = knight;
        solver.clusters.push(Cluster { slots: vec![slot], ways: vec![(filling, 1.0)] });
        solver.retire(slot);
    }
    for step in steps {
        match step {
            Step::Group(_) => {}
            Step::Swap(slots) => solver.swap(slots),
            Step::Meet(slots, series) => {
                solver.meet(slots, |pair| position.chance(pair, series, each(pair)))?
            }
            Step::Lots(lots) => {
                lots.swaps.iter().for_each(|&slots| solver.swap(slots));
                lots.pools.iter().try_for_each(|pool| solver.shuffle(pool))?;
            }
        }
    }
    Some(solver.chances)
}

struct Solver<'a> {
    clusters: Vec<Cluster>,
    /// By slot: its cluster, the steps that have yet to touch it, and its finishing position.
    cluster_of: Vec<usize>,
    uses: Vec<usize>,
    positions: Vec<usize>,
    schedule: &'a Schedule,
    chances: Vec<Vec<f64>>,
    /// How many more ways may be written out.
    work: usize,
}

impl Solver<'_> {
    fn expect(&mut self, slots: &[Slot]) {
        slots.iter().for_each(|&slot| self.uses[slot] += 1);
    }

    fn swap(&mut self, [a, b]: [Slot; 2]) {
        let [at_a, at_b] = [a, b].map(|slot| self.column(slot));
        self.clusters[self.cluster_of[a]].slots[at_a] = b;
        self.clusters[self.cluster_of[b]].slots[at_b] = a;
        self.cluster_of.swap(a, b);
        self.used(&[a, b]);
    }

    fn meet(&mut self, slots: [Slot; 2], chance: impl Fn([KnightId; 2]) -> f64) -> Option<()> {
        let clusters = slots.map(|slot| self.cluster_of[slot]);
        if self.uses[slots[1]] == 1 && clusters.iter().all(|&cluster| self.clusters[cluster].slots.len() == 1)
        {
            self.eliminate(clusters, chance);
            self.used(&slots);
            return Some(());
        }
        let cluster = self.join(&slots)?;
        let [a, b] = slots.map(|slot| self.column(slot));
        self.branch(cluster, 2, |(mut filling, before), ways| {
            let wins = chance([filling[a], filling[b]]);
            ways.push((filling, before * wins));
            filling.swap(a, b);
            ways.push((filling, before * (1.0 - wins)));
        })?;
        self.used(&slots);
        Some(())
    }

    /// A meeting of two lone slots whose loser is out. Nothing need be kept of who beat whom, so no ways multiply.
    fn eliminate(&mut self, clusters: [usize; 2], chance: impl Fn([KnightId; 2]) -> f64) {
        let [first, second] = clusters.map(|cluster| std::mem::take(&mut self.clusters[cluster].ways));
        let blank: Vec<_> = first.iter().chain(&second).map(|&(filling, _)| (filling, 0.0)).collect();
        let (mut winners, mut losers) = (blank.clone(), blank);
        for (a, (own, here)) in first.iter().enumerate() {
            for (b, (other, there)) in (first.len()..).zip(&second) {
                let wins = chance([own[0], other[0]]);
                for (winner, loser, chance) in [(a, b, wins), (b, a, 1.0 - wins)] {
                    winners[winner].1 += here * there * chance;
                    losers[loser].1 += here * there * chance;
                }
            }
        }
        (self.clusters[clusters[0]].ways, self.clusters[clusters[1]].ways) = (winners, losers);
    }

    /// Fisher and Yates's shuffle, with every choice followed.
    fn shuffle(&mut self, pool: &[Slot]) -> Option<()> {
        (pool.len() <= 6).then_some(())?;
        let cluster = self.join(pool)?;
        let columns: Vec<usize> = pool.iter().map(|&slot| self.column(slot)).collect();
        for choices in 2..=columns.len() {
            self.branch(cluster, choices, |(filling, before), ways| {
                for &other in &columns[..choices] {
                    let mut filling = filling;
                    filling.swap(columns[choices - 1], other);
                    ways.push((filling, before / choices as f64));
                }
            })?;
        }
        self.used(pool);
        Some(())
    }

    fn branch(
        &mut self,
        cluster: usize,
        branches: usize,
        branch: impl Fn((Filling, f64), &mut Vec<(Filling, f64)>),
    ) -> Option<()> {
        let before = std::mem::take(&mut self.clusters[cluster].ways);
        self.work = self.work.checked_sub(before.len() * branches)?;
        let ways = &mut self.clusters[cluster].ways;
        before.into_iter().for_each(|way| branch(way, ways));
        ways.retain(|&(_, chance)| chance > 0.0);
        Some(())
    }

    /// Makes one cluster of those that hold `slots`.
    fn join(&mut self, slots: &[Slot]) -> Option<usize> {
        let first = self.cluster_of[slots[0]];
        for &slot in slots {
            if self.cluster_of[slot] != first {
                let other = std::mem::take(&mut self.clusters[self.cluster_of[slot]]);
                let columns =
                    self.clusters[first].slots.len()..self.clusters[first].slots.len() + other.slots.len();
                (columns.end <= WIDEST).then_some(())?;
                self.branch(first, other.ways.len(), |(mut filling, before), ways| {
                    for (more, chance) in &other.ways {
                        filling[columns.clone()].copy_from_slice(&more[..columns.len()]);
                        ways.push((filling, before * chance));
                    }
                })?;
                other.slots.iter().for_each(|&own| self.cluster_of[own] = first);
                self.clusters[first].slots.extend(other.slots);
            }
        }
        Some(first)
    }

    fn column(&self, slot: Slot) -> usize {
        let slots = &self.clusters[self.cluster_of[slot]].slots;
        slots.iter().position(|&own| own == slot).expect("a slot is in its cluster")
    }

    fn used(&mut self, slots: &[Slot]) {
        for &slot in slots {
            self.uses[slot] -= 1;
            self.retire(slot);
        }
    }

    /// If no later step touches `slot`, credits its knights with its outcomes and sums it out.
    fn retire(&mut self, slot: Slot) {
        if self.uses[slot] > 0 {
            return;
        }
        let (column, position) = (self.column(slot), self.positions[slot]);
        let cluster = &mut self.clusters[self.cluster_of[slot]];
        for ((_, positions), chances) in self.schedule.outcomes.iter().zip(&mut self.chances) {
            for (filling, chance) in cluster.ways.iter().filter(|_| positions.contains(&position)) {
                chances[usize::from(filling[column])] += chance;
            }
        }
        cluster.slots.swap_remove(column);
        let mut rest = FxHashMap::<Filling, f64>::default();
        for (mut filling, chance) in cluster.ways.drain(..) {
            filling[column] = filling[cluster.slots.len()];
            filling[cluster.slots.len()] = 0;
            *rest.entry(filling).or_default() += chance;
        }
        cluster.ways.extend(rest);
        // The order of a map's entries may differ between machines, and the last digit of a sum with it.
        cluster.ways.sort_unstable_by_key(|&(filling, _)| filling);
    }
}

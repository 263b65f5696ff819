//! Plays any schedule from any position, many events at once.
//!
//! # Layout
//! Each lane is one run of the event. There is one [`LaneArray`] of knights for each slot of the schedule, so a step
//! of the schedule is the same few loops over the lanes whoever the knights are. A known result is no step at all,
//! or an exchange of two arrays. The result is a column of knights for each finishing position.
//!
//! # Invariants
//! In every lane the slots hold each entrant once. Every lane takes the same steps in the same order. A match is
//! drawn whole from its solved endings, with no rounding.

mod groups;
mod marking;
mod meetings;

use groups::Groups;
use meetings::Meetings;

use super::lane_rng::{LANES, LaneArray, LaneRng};
use super::{Job, Kernel};
use crate::Result;
use crate::contest::NoObserver;
use crate::formats::{Lots, Played, Step};
use crate::game::KnightId;
use crate::sim::block_results::{Column, EventResults, Ranking};
use crate::sim::marks::Marks;
use crate::tournament::ScheduledEvent;

pub struct ScheduleKernel<'a> {
    pub event: &'a ScheduledEvent,
    steps: Vec<Step<'a>>,
    meetings: Meetings<'a>,
    groups: Option<Groups<'a>>,
}

impl<'a> ScheduleKernel<'a> {
    pub fn new(event: &'a ScheduledEvent) -> Self {
        let steps = event.course().steps;
        let has_groups = steps.iter().any(|step| matches!(step, Step::Group(_)));
        let groups = has_groups.then(|| Groups::new(event)).flatten();
        Self { event, meetings: Meetings::new(event, &steps), steps, groups }
    }

    /// Whether it has vectors to play in. A group whose matches can end in too many ways is left to the plain rules.
    pub fn has_vectors(&self) -> bool {
        self.groups.is_some() || !self.steps.iter().any(|step| matches!(step, Step::Group(_)))
    }

    pub fn results(&self, job: Job<'_>) -> Result<EventResults> {
        let (outcomes, runs) = (&self.event.schedule.outcomes, job.block.runs as usize);
        let order =
            self.play(job, outcomes.iter().map(|(_, positions)| positions.end).fold(2, usize::max))?;
        let (mut marks, mut marked, mut columns) = (Marks::new(self.event.knights(), runs), 0..0, Vec::new());
        for (outcome, positions) in outcomes {
            // Most outcomes take in the one before, whose marks then stand.
            if positions.start != marked.start || positions.end < marked.end {
                (marks, marked) = (Marks::new(self.event.knights(), runs), positions.start..positions.start);
            }
            order[marked.end * runs..positions.end * runs]
                .chunks_exact(runs)
                .for_each(|own| marking::mark_each(&mut marks, self.event.knights(), own, job.width));
            marked = positions.clone();
            columns.push((*outcome, Column::Marks(marks.clone())));
        }
        Ok(EventResults { event: self.event.event, columns, ranking: Ranking::Order(order) })
    }

    /// Plays a block. Gives the knights in the first so many finishing `positions`, by position and then by run.
    pub fn play(&self, job: Job<'_>, positions: usize) -> Result<Vec<KnightId>> {
        let (event, runs) = (self.event, job.block.runs as usize);
        let mut order = vec![0; runs * positions.min(event.schedule.slots())];
        if self.has_vectors() {
            return job.width.run(Runs { kernel: self, job, order: &mut order }).map(|()| order);
        }
        let (mut played, mut dice) = (Played::default(), job.block.dice(event.event.stream()));
        for run in 0..runs {
            job.monitor.check()?;
            event.play(&mut played, &mut dice, &mut NoObserver);
            let kept = order.iter_mut().skip(run).step_by(runs);
            kept.zip(played.order(&event.schedule)).for_each(|(kept, knight)| *kept = knight);
        }
        Ok(order)
    }
}

struct Runs<'a> {
    kernel: &'a ScheduleKernel<'a>,
    job: Job<'a>,
    order: &'a mut [KnightId],
}

impl Kernel for Runs<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self) -> Result<()> {
        let Self { kernel, job, order } = self;
        let runs = job.block.runs as usize;
        let ScheduledEvent { event, schedule, position, .. } = kernel.event;
        let start: Vec<LaneArray> = position.start.iter().map(|&knight| [knight; LANES]).collect();
        let pools: Vec<Vec<KnightId>> = position
            .opening
            .pools
            .iter()
            .map(|pool| pool.iter().map(|&slot| position.start[slot]).collect())
            .collect();
        let (mut slots, mut dealt, mut ranks) = (start.clone(), start.clone(), Vec::new());
        let (rng, mut room) = (&mut job.rng(*event), groups::Room::default());
        for done in (0..runs).step_by(LANES) {
            job.monitor.check()?;
            if pools.first().is_some_and(|pool| pool.len() == slots.len()) {
                rng.deal(&pools[0], &mut slots, &mut ranks);
            } else {
                slots.copy_from_slice(&start);
                for (pool, knights) in position.opening.pools.iter().zip(&pools) {
                    rng.deal(knights, &mut dealt[..pool.len()], &mut ranks);
                    pool.iter().zip(&dealt).for_each(|(&slot, dealt)| slots[slot] = *dealt);
                }
            }
            let mut meetings = kernel.meetings.tables();
            for step in &kernel.steps {
                match (*step, &kernel.groups) {
                    (Step::Swap([a, b]), _) => slots.swap(a, b),
                    (Step::Lots(lots), _) => draw(lots, &mut slots, &mut dealt, rng),
                    (Step::Group(number), Some(groups)) => {
                        groups.play(&mut slots[schedule.groups[number].clone()], &mut room, rng);
                    }
                    (Step::Group(_), None) => unreachable!("such groups are left to the plain rules"),
                    (Step::Meet(pair, series), _) => {
                        let [a, b] = slots.get_disjoint_mut(pair).expect("no knight meets himself");
                        kernel.meetings.play(meetings.next().unwrap_or_default(), series, [a, b], rng);
                    }
                }
            }
            let lanes = LANES.min(runs - done);
            for (column, &slot) in order.chunks_exact_mut(runs).zip(&schedule.finish) {
                column[done..done + lanes].copy_from_slice(&slots[slot][..lanes]);
            }
        }
        Ok(())
    }
}

/// Draws `lots` in every lane. `spare` is only room to work in.
#[inline(always)]
fn draw(lots: &Lots, slots: &mut [LaneArray], spare: &mut [LaneArray], rng: &mut LaneRng) {
    /// Up to this size, trying every exchange in vectors is quicker than making each lane's own.
    const SMALL: usize = 16;
    if lots.apart.is_some() {
        // Such lots may have to be drawn again, each lane's as often as it takes.
        let mut knights = vec![0; slots.len()];
        for lane in 0..LANES {
            knights.iter_mut().zip(&*slots).for_each(|(knight, slot)| *knight = slot[lane]);
            lots.draw(&mut knights, &mut rng.spare);
            knights.iter().zip(&mut *slots).for_each(|(&knight, slot)| slot[lane] = knight);
        }
        return;
    }
    lots.swaps.iter().for_each(|&[a, b]| slots.swap(a, b));
    for pool in &lots.pools {
        if pool.len() > SMALL {
            pool.iter().zip(&mut *spare).for_each(|(&slot, spare)| *spare = slots[slot]);
            rng.shuffle(&mut spare[..pool.len()]);
            pool.iter().zip(&*spare).for_each(|(&slot, spare)| slots[slot] = *spare);
            continue;
        }
        for last in 1..pool.len() {
            let (drawn, mut own) = (rng.lots(last as u16 + 1), slots[pool[last]]);
            for (number, &slot) in (0..).zip(&pool[..last]) {
                let other = &mut slots[slot];
                for lane in 0..LANES {
                    let swap = (own[lane] ^ other[lane]) & u16::from(drawn[lane] == number).wrapping_neg();
                    (own[lane], other[lane]) = (own[lane] ^ swap, other[lane] ^ swap);
                }
            }
            slots[pool[last]] = own;
        }
    }
}

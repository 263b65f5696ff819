//! The three days of Vionhous, with one tournament in each lane.
//!
//! # Layout
//! A [`Batch`] has an array of lanes for each knight's honour, silver and fitness. The melee has an array for each
//! pick of each army instead, since most of a round is then the same work in every lane.
//!
//! # Invariants
//! - Honour fits 16 bits. It is shifted so that it is never negative during a day of challenges.
//! - A lane with no tournament has nobody fit, and adds nothing to any count.

mod batch;
mod by_knight;
mod challenges;
mod count;
mod melee;

use batch::Batch;
use challenges::Day;
use count::{Count, Write};
use melee::Melees;

use super::lane_rng::{LANES, LaneRng};
use super::{Job, Kernel};
use crate::Result;
use crate::dice::Stream;
use crate::game::Event;
use crate::rules::vionhous::Whom;
use crate::sim::block_results::EventResults;
use crate::sim::tally::Tally;
use crate::vionhous::{Record, Tournament};

/// A place in an army's line must fit a byte.
const MOST_KNIGHTS: usize = 508;

pub struct Vionhous<'a> {
    tournament: &'a Tournament,
    days: Vec<Day<'a>>,
    /// By knight: his honour at the start, shifted.
    start: Vec<i16>,
}

impl<'a> Vionhous<'a> {
    /// None if it is not a tournament that the kernel can play.
    pub fn new(tournament: &'a Tournament) -> Option<Self> {
        let Tournament { honour, jousts, duels, melee } = tournament;
        let days = jousts.iter().chain(duels);
        let is_by_lots = days.clone().all(|day| day.whom == Whom::Lots);
        if honour.len() > MOST_KNIGHTS || !is_by_lots || !melee.iter().all(melee::suits) {
            return None;
        }
        let reach: i32 = days.clone().map(|day| day.stake * day.entrants.len() as i32).sum();
        let lowest = honour.iter().min()? - reach;
        let at_stake = melee.as_ref().map_or(0, |melee| {
            let lost = melee.rules.melee.honour_lost;
            lost.general + lost.knight * melee.entrants.len() as i32 / 2
        });
        (honour.iter().max()? + reach + at_stake - lowest < i16::MAX.into()).then_some(Self {
            tournament,
            days: days.map(Day::new).collect::<Option<_>>()?,
            start: honour.iter().map(|own| (own - lowest) as i16).collect(),
        })
    }

    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        self.play(job, &mut |_, batch| job.width.run(Count { batch, tally }))
    }

    /// Fills the blank columns of `events`.
    pub fn write(&self, job: Job<'_>, events: &mut [EventResults]) -> Result<()> {
        self.play(job, &mut |first_run, batch| {
            job.width.run(Write { batch, first_run, events, width: job.width })
        })
    }

    /// Shows the number and the record of each run to `visit`, which may swap the record for another.
    pub fn each_record(&self, job: Job<'_>, visit: &mut dyn FnMut(usize, &mut Record)) -> Result<()> {
        let mut record = Record::default();
        self.play(job, &mut |first_run, batch| {
            for lane in 0..batch.lanes {
                batch.record(lane, self.tournament, &mut record);
                visit(first_run + lane, &mut record);
            }
        })
    }

    fn play(&self, job: Job<'_>, visit: &mut dyn FnMut(usize, &Batch)) -> Result<()> {
        job.width.run(Tournaments { kernel: self, job, visit })
    }
}

struct Tournaments<'a> {
    kernel: &'a Vionhous<'a>,
    job: Job<'a>,
    /// Is shown each batch when it has been played, with the number of its first run.
    visit: &'a mut dyn FnMut(usize, &Batch),
}

impl Kernel for Tournaments<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self) -> Result<()> {
        let Vionhous { tournament, days, start } = self.kernel;
        let (runs, mut seeds) = (self.job.block.runs as usize, self.job.block.dice(Event::All.stream()));
        // Each day of each batch has dice of its own, so that a change to one leaves the others in step.
        let mut fresh_dice = || LaneRng::new(Stream::new(seeds.word(), &[]), self.job.width);
        let mut melees = tournament.melee.as_ref().filter(|melee| melee.entrants.len() > 1).map(Melees::new);
        let withdrawn =
            tournament.melee.iter().flat_map(|melee| &melee.known).flat_map(|known| &known.withdrawn);
        let (mut batch, mut turns) = (Batch::new(start.len()), Vec::new());
        for played in (0..runs).step_by(LANES) {
            self.job.monitor.check()?;
            batch.begin(start, LANES.min(runs - played));
            for day in days {
                day.play(&mut batch, &mut turns, &mut fresh_dice());
            }
            withdrawn.clone().for_each(|&knight| batch.fit[knight] = [false; LANES]);
            if let Some(melees) = &mut melees {
                let rng = &mut fresh_dice();
                melees.fight(&mut batch, rng);
                melees.ransom(&mut batch, rng);
            }
            (self.visit)(played, &batch);
        }
        Ok(())
    }
}

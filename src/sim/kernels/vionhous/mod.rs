//! The three days of Vionhous, a row of tournaments at a time.

mod challenges;
mod company;
mod count;
mod ladders;
mod melee;

use challenges::Day;
use company::Company;
use count::Count;
use ladders::Ladders;
use melee::Field;

use super::lane_rng::ROW;
use super::{Job, Kernel};
use crate::Result;
use crate::game::Event;
use crate::rules::vionhous::Whom;
use crate::sim::tally::Tally;
use crate::vionhous::{Record, Tournament};

/// A place in an army's line must fit seven bits.
const MOST_KNIGHTS: usize = 252;
/// With honours further apart, keeping the ladders would cost more than it saves.
const MOST_RUNGS: i32 = 1 << 14;

pub struct Vionhous<'a> {
    tournament: &'a Tournament,
    days: Vec<Day<'a>>,
    /// By knight: his rung at the start, which is his honour plus a constant.
    start: Vec<i16>,
    /// All that challenges could take a knight to.
    rungs: usize,
}

impl<'a> Vionhous<'a> {
    /// None if it is not a tournament that the kernel can play.
    pub fn new(tournament: &'a Tournament) -> Option<Self> {
        let honour = (!tournament.is_under_way() && tournament.honour.len() <= MOST_KNIGHTS)
            .then_some(&tournament.honour)?;
        if tournament.jousts.iter().chain(&tournament.duels).any(|day| day.whom != Whom::Lots) {
            return None;
        }
        let days: Vec<_> =
            tournament.jousts.iter().chain(&tournament.duels).map(Day::new).collect::<Option<_>>()?;
        let reach: i32 = days.iter().map(|day| day.challenges.stake * day.entrants.len() as i32).sum();
        let lowest = honour.iter().min()? - reach;
        let rungs =
            Some(honour.iter().max()? + reach + 1 - lowest).filter(|&rungs| rungs <= MOST_RUNGS)? as usize;
        Some(Self {
            tournament,
            days,
            start: honour.iter().map(|own| (own - lowest) as i16).collect(),
            rungs,
        })
    }

    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        job.width.run(Tournaments {
            kernel: self,
            job,
            visit: &mut |company| job.width.run(Count { company, tally }),
        })
    }

    pub fn each_record(&self, job: Job<'_>, visit: &mut dyn FnMut(&mut Record)) -> Result<()> {
        let mut record = Record::default();
        let visit = &mut |company: &Company| {
            for lane in 0..company.lanes {
                company.record(lane, self.tournament, &mut record);
                visit(&mut record);
            }
        };
        job.width.run(Tournaments { kernel: self, job, visit })
    }
}

struct Tournaments<'a> {
    kernel: &'a Vionhous<'a>,
    job: Job<'a>,
    /// Is shown each row when it has been played.
    visit: &'a mut dyn FnMut(&Company),
}

impl Kernel for Tournaments<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self) -> Result<()> {
        let Vionhous { tournament, days, start, rungs } = self.kernel;
        let (runs, rng) = (self.job.block.runs as usize, &mut self.job.rng(Event::All));
        let mut field = tournament.melee.as_ref().filter(|melee| melee.entrants.len() > 1).map(Field::new);
        let (mut company, mut at_first) = (Company::new(start.len()), Ladders::new(start.len(), *rungs));
        company.arrive(start, ROW);
        company.change_entrants(&mut at_first, [&[], days.first().map_or(&[], |day| &day.entrants)]);
        let mut ladders = at_first.clone();
        for played in (0..runs).step_by(ROW) {
            self.job.monitor.check()?;
            company.arrive(start, ROW.min(runs - played));
            ladders.copy(&at_first);
            for (nth, day) in days.iter().enumerate() {
                if nth > 0 {
                    company.change_entrants(&mut ladders, [&days[nth - 1].entrants, &day.entrants]);
                }
                day.play(&mut company, ladders.climbing(), rng);
            }
            if let Some(field) = &mut field {
                field.fight(&mut company, rng);
                field.ransom(&mut company, rng);
            }
            (self.visit)(&company);
        }
        Ok(())
    }
}

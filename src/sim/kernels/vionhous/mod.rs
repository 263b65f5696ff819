//! The three days of Vionhous, a row of tournaments at a time.

mod challenges;
mod fortunes;
mod ladders;
mod melee;

use challenges::Day;
use fortunes::Fortunes;
use ladders::Ladders;
use melee::Field;

use super::cup::ROW;
use super::rows::Rows;
use super::{Job, Kernel};
use crate::Result;
use crate::game::{Event, Outcome};
use crate::sim::tally::Tally;
use crate::vionhous::Tournament;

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
        let honour = (tournament.honour.len() <= MOST_KNIGHTS).then_some(&tournament.honour)?;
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

    pub fn play(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let fortunes = job.width.run(Tournaments { kernel: self, job })?;
        for (&measure, sum) in tally.measures.iter().zip(&mut tally.sums) {
            *sum += fortunes.sum(measure);
        }
        Ok(())
    }
}

/// By knight, how he stands in each tournament of a row.
struct Company {
    /// As his rung.
    honour: Box<Rows<i16>>,
    silver: Box<Rows<i32>>,
    fit: Box<Rows<bool>>,
    /// On this day.
    injured: Box<Rows<bool>>,
}

impl Company {
    /// Only the first `lanes` are played: in the rest, nobody is fit.
    #[inline(always)]
    fn arrive(&mut self, start: &[i16], lanes: usize) {
        let mut fit = [false; ROW];
        fit[..lanes].fill(true);
        for (knight, &honour) in (0..=u8::MAX).zip(start) {
            (self.honour[knight], self.silver[knight], self.fit[knight]) = ([honour; ROW], [0; ROW], fit);
        }
    }

    /// Changes the knights on the ladders from one day's entrants to the next's.
    fn change_entrants(&self, ladders: &mut Ladders, [before, next]: [&[u8]; 2]) {
        let mut ladders = ladders.climbing();
        let fit = |knight: u8| (0..ROW).filter(move |&lane| self.fit[knight][lane]);
        for &knight in before.iter().filter(|knight| next.binary_search(knight).is_err()) {
            fit(knight).for_each(|lane| ladders.leave(lane, knight));
        }
        for &knight in next.iter().filter(|knight| before.binary_search(knight).is_err()) {
            fit(knight).for_each(|lane| ladders.join(lane, knight, self.honour[knight][lane]));
        }
    }
}

struct Tournaments<'a> {
    kernel: &'a Vionhous<'a>,
    job: Job<'a>,
}

impl Kernel for Tournaments<'_> {
    type Output = Result<Fortunes>;

    #[inline(always)]
    fn run(self) -> Result<Fortunes> {
        let Vionhous { tournament, days, start, .. } = self.kernel;
        let (knights, runs, cup) = (start.len(), self.job.block.runs as usize, &mut self.job.cup(Event::All));
        let mut field = tournament.melee.as_ref().filter(|melee| melee.entrants.len() > 1).map(Field::new);
        let mut company = Company {
            honour: Rows::of(0),
            silver: Rows::of(0),
            fit: Rows::of(false),
            injured: Rows::of(false),
        };
        let mut at_first = Ladders::new(knights, self.kernel.rungs);
        company.arrive(start, ROW);
        company.change_entrants(&mut at_first, [&[], days.first().map_or(&[], |day| &day.entrants)]);
        let mut ladders = at_first.clone();
        let (mut fortunes, mut morning, mut ever_injured) =
            (Fortunes::new(knights), Rows::of(0), vec![[false; ROW]; knights]);
        for played in (0..runs).step_by(ROW) {
            self.job.watch.go_on()?;
            let lanes = ROW.min(runs - played);
            company.arrive(start, lanes);
            ever_injured.fill([false; ROW]);
            for number in 0..days.len() + usize::from(field.is_some()) {
                morning.first_mut(knights).copy_from_slice(company.honour.first(knights));
                company.injured.first_mut(knights).fill([false; ROW]);
                let event = days.get(number).map_or(Event::Melee, |day| day.challenges.event);
                if let Some(day) = days.get(number) {
                    match number.checked_sub(1) {
                        None => ladders.copy(&at_first),
                        Some(before) => {
                            company.change_entrants(&mut ladders, [&days[before].entrants, &day.entrants])
                        }
                    }
                    day.play(&mut company, ladders.climbing(), cup);
                } else if let Some(field) = &mut field {
                    field.fight(&company, cup);
                    field.ransom(&mut company, &mut fortunes, cup);
                }
                fortunes.add_injuries(event, company.injured.first(knights));
                fortunes.add_amounts(
                    event,
                    Outcome::Honour,
                    #[inline(always)]
                    |knight, lane| (company.honour[knight][lane] - morning[knight][lane]).into(),
                );
                for (ever, today) in ever_injured
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(company.injured.first(knights).as_flattened())
                {
                    *ever |= today;
                }
            }
            fortunes.add_injuries(Event::All, &ever_injured);
            fortunes.add_amounts(
                Event::All,
                Outcome::Honour,
                #[inline(always)]
                |knight, lane| (company.honour[knight][lane] - start[usize::from(knight)]).into(),
            );
            fortunes.add_amounts(
                Event::All,
                Outcome::Silver,
                #[inline(always)]
                |knight, lane| company.silver[knight][lane],
            );
            fortunes.add_champions(company.honour.first(knights), lanes);
        }
        Ok(fortunes)
    }
}

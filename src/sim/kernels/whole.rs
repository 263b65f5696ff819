//! A whole tournament, from the kernels of its events. An event that has none is played by the plain rules.

use super::Job;
use super::planchet::melee::{self, Finalists};
use super::schedule::{Columns, ScheduleKernel};
use super::vionhous::Vionhous;
use crate::Result;
use crate::contest::NoObserver;
use crate::game::{Event, Outcome};
use crate::sim::tally::{Measure, Tally};
use crate::tournament::{Record, Tournament};

pub struct Kernels<'a> {
    tournament: &'a Tournament,
    scheduled: Vec<ScheduleKernel<'a>>,
    days: Option<Vionhous<'a>>,
}

impl<'a> Kernels<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let scheduled = tournament.scheduled.iter().map(ScheduleKernel::new).collect();
        Self { tournament, scheduled, days: tournament.days.as_ref().and_then(Vionhous::new) }
    }

    /// Whether the melee and the days, if they are played, have their kernels.
    pub fn cover_all(&self) -> bool {
        self.tournament.melee.iter().all(melee::suits)
            && self.days.is_some() == self.tournament.days.is_some()
    }

    /// Adds a block to `tally`.
    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        if !self.cover_all() {
            return self.each_record(job, &mut |record| tally.add(1, |measure| record.measure(measure)));
        }
        let (mut counts, mut columns) = (Vec::new(), Vec::new());
        for kernel in &self.scheduled {
            let outcomes = &kernel.event.schedule.outcomes;
            let own =
                kernel.play(job, outcomes.iter().map(|(_, positions)| positions.end).fold(2, usize::max))?;
            let by_outcome =
                own.count(outcomes.iter().map(|(_, positions)| positions.clone()), kernel.event.knights());
            counts.extend(
                outcomes.iter().zip(by_outcome).map(|(&(outcome, _), by)| (kernel.event.event, outcome, by)),
            );
            columns.push(own);
        }
        if let Some(event) = &self.tournament.melee {
            let own = melee::count(event, job, &self.finalists(&columns))?;
            let by_outcome = |nth: usize| own.by_knight.iter().map(|counts| counts[nth]).collect();
            counts.extend(
                (0..).zip(melee::OUTCOMES).map(|(nth, outcome)| (Event::Melee, outcome, by_outcome(nth))),
            );
            let winners: Vec<_> = columns.iter().map(|own| own.column(0)).chain([&own.winners[..]]).collect();
            let [mut any, mut all] = [(); 2].map(|()| vec![0; own.by_knight.len()]);
            for (run, &first) in own.winners.iter().enumerate() {
                for (nth, knight) in
                    winners.iter().enumerate().filter_map(|(nth, own)| Some((nth, own.get(run)?)))
                {
                    any[usize::from(*knight)] +=
                        u32::from(winners[..nth].iter().all(|own| own.get(run) != Some(knight)));
                }
                all[usize::from(first)] += u32::from(winners.iter().all(|own| own.get(run) == Some(&first)));
            }
            counts.extend([(Event::All, Outcome::WinAny, any), (Event::All, Outcome::WinAll, all)]);
        }
        let mut of_days = Vec::new();
        for (at, &Measure { event, knight, outcome }) in tally.measures.iter().enumerate() {
            match counts.iter().find(|own| (own.0, own.1) == (event, outcome)) {
                Some((.., by_knight)) => tally.sums[at].befell(by_knight[usize::from(knight)].into()),
                None => of_days.push(at),
            }
        }
        let Some(days) = &self.days else { return Ok(()) };
        let measures: Vec<Measure> = of_days.iter().map(|&at| tally.measures[at]).collect();
        let mut own = Tally::new(&measures);
        days.count(job, &mut own)?;
        of_days.into_iter().zip(own.sums).for_each(|(at, sum)| tally.sums[at] += sum);
        Ok(())
    }

    /// Shows each of a block's records to `visit`.
    pub fn each_record(&self, job: Job<'_>, visit: &mut dyn FnMut(&Record)) -> Result<()> {
        let columns =
            self.scheduled.iter().map(|kernel| kernel.play(job, usize::MAX)).collect::<Result<Vec<_>>>()?;
        let (mut record, finalists) = (self.tournament.record(), self.finalists(&columns));
        let mut show = |run: usize, record: &mut Record| {
            record
                .placings
                .iter_mut()
                .zip(&columns)
                .for_each(|((_, placings), own)| placings.fill(own.order(run)));
            visit(record);
        };
        if let Some(event) = self.tournament.melee.as_ref().filter(|event| melee::suits(event)) {
            return melee::each_record(event, job, &finalists, &mut |run, melee| {
                record.melee.clone_from(melee);
                show(run, &mut record);
            });
        }
        if let Some(days) = &self.days {
            let mut runs = 0..;
            return days.each_record(job, &mut |days| {
                record.days.iter_mut().for_each(|own| std::mem::swap(own, days));
                show(runs.next().unwrap_or_default(), &mut record);
                record.days.iter_mut().for_each(|own| std::mem::swap(own, days));
            });
        }
        let dice = &mut job.block.dice(Event::Melee.stream());
        for run in 0..job.block.runs as usize {
            job.monitor.check()?;
            if let Some(melee) = &self.tournament.melee {
                melee.play(
                    &mut record.melee,
                    finalists.get(run).copied().unwrap_or_default(),
                    dice,
                    &mut NoObserver,
                );
            }
            if let (Some(days), Some(record)) = (&self.tournament.days, &mut record.days) {
                days.play(record, dice, &mut NoObserver);
            }
            show(run, &mut record);
        }
        Ok(())
    }

    /// By run: the joust's winner and runner-up. It is empty if no melee needs them.
    fn finalists(&self, columns: &[Columns]) -> Vec<Finalists> {
        let joust = self.scheduled.iter().zip(columns).find(|(kernel, _)| kernel.event.event == Event::Joust);
        let Some((_, joust)) = joust.filter(|_| self.tournament.melee.is_some()) else { return Vec::new() };
        let of_run = |run: usize| [0, 1].map(|position| joust.column(position).get(run).copied());
        (0..joust.column(0).len()).map(of_run).collect()
    }
}

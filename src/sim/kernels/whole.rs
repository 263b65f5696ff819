//! A whole tournament, from the kernels of its events. An event that has none is played by the plain rules.

use std::rc::Rc;

use super::Job;
use super::planchet::melee::{self, Finalists};
use super::schedule::ScheduleKernel;
use super::vionhous::Vionhous;
use crate::Result;
use crate::contest::NoObserver;
use crate::game::{Event, KnightId, Outcome};
use crate::sim::block_results::{BlockResults, Column, EventResults, Ranking};
use crate::sim::tally::{Measure, Tally};
use crate::tournament::{Record, Tournament};

pub struct Kernels<'a> {
    tournament: &'a Tournament,
    knights: usize,
    /// The outcomes that the results must have, by event.
    wanted: Vec<(Event, Vec<Outcome>)>,
    scheduled: Vec<ScheduleKernel<'a>>,
    has_melee: bool,
    days: Option<Vionhous<'a>>,
    /// The events that are played just as in the tournament that this one is set against.
    unchanged: Vec<Event>,
}

impl<'a> Kernels<'a> {
    /// `measures` are those of a [`Simulator`](crate::sim::Simulator): by event, knight and outcome.
    pub fn new(tournament: &'a Tournament, measures: &[Measure]) -> Self {
        let of_event = |all: &[Measure]| {
            (all[0].event, all.iter().take_while(|own| own.knight == 0).map(|own| own.outcome).collect())
        };
        Self {
            tournament,
            knights: measures.last().map_or(0, |last| usize::from(last.knight) + 1),
            wanted: measures.chunk_by(|a, b| a.event == b.event).map(of_event).collect(),
            scheduled: tournament.scheduled.iter().map(ScheduleKernel::new).collect(),
            has_melee: tournament.melee.as_ref().is_some_and(melee::suits),
            days: tournament.days.as_ref().and_then(Vionhous::new),
            unchanged: Vec::new(),
        }
    }

    /// Kernels for [`Kernels::play_against`] the results of `base`.
    pub fn against(self, base: &Tournament) -> Self {
        Self { unchanged: super::unchanged::events(self.tournament, base), ..self }
    }

    /// Whether the melee and the days, if they are played, have their kernels.
    #[cfg(test)]
    pub fn cover_all(&self) -> bool {
        self.has_melee == self.tournament.melee.is_some()
            && self.days.is_some() == self.tournament.days.is_some()
    }

    /// Adds a block to `tally`.
    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let are_all_of_days =
            self.wanted.iter().all(|(event, all)| all.iter().all(|&own| is_of_days(*event, own)));
        match &self.days {
            Some(days) if are_all_of_days => days.count(job, tally),
            _ => self.play(job).map(|results| tally.add_block(&results)),
        }
    }

    pub fn play(&self, job: Job<'_>) -> Result<BlockResults> {
        self.play_against(job, &BlockResults { first_run: 0, runs: 0, events: Vec::new() })
    }

    /// Plays the same block as `base` did, and takes from it each event that is unchanged.
    pub fn play_against(&self, job: Job<'_>, base: &BlockResults) -> Result<BlockResults> {
        let mut results = BlockResults {
            first_run: job.block.first_run,
            runs: job.block.runs as usize,
            events: Vec::new(),
        };
        let unless_unchanged = |event: Event, play: &dyn Fn() -> Result<EventResults>| {
            let kept = base.events.iter().find(|own| own.event == event && self.unchanged.contains(&event));
            kept.map_or_else(|| play().map(Rc::new), |kept| Ok(Rc::clone(kept)))
        };
        for kernel in &self.scheduled {
            results.events.push(unless_unchanged(kernel.event.event, &|| kernel.results(job))?);
        }
        if let Some(event) = &self.tournament.melee {
            let finalists = finalists(|position| results.finishers(Event::Joust, position));
            let own =
                unless_unchanged(Event::Melee, &|| melee::results(event, self.has_melee, job, &finalists))?;
            results.events.push(own);
            results.events.push(Rc::new(any_and_all(&results)));
        }
        if let Some(days) = &self.days {
            let mut events = self.blank(results.runs, is_of_days);
            days.write(job, &mut events)?;
            results.events.extend(events.into_iter().map(Rc::new));
        }
        let mut rest = self.blank(results.runs, |event, outcome| results.column(event, outcome).is_none());
        if !rest.is_empty() {
            let has_champion = self.tournament.rewards.has_champion();
            let mut points = vec![0; if has_champion { self.knights * results.runs } else { 0 }];
            self.each_record(job, &mut |run, record| {
                self.enter(&mut rest, run, record);
                let merits = points.iter_mut().skip(run).step_by(results.runs);
                merits.zip(&record.points).for_each(|(merit, &own)| *merit = own as i32);
            })?;
            let ranking = Ranking::Merits(points);
            rest.extend(has_champion.then(|| EventResults {
                event: Event::All,
                columns: Vec::new(),
                ranking,
            }));
            results.events.extend(rest.into_iter().map(Rc::new));
        }
        self.rank_by_honour(&mut results);
        Ok(results)
    }

    /// Empty columns for the wanted outcomes that are `chosen`.
    fn blank(&self, runs: usize, chosen: impl Fn(Event, Outcome) -> bool) -> Vec<EventResults> {
        let of_event = |&(event, ref outcomes): &(Event, Vec<Outcome>)| {
            let outcomes = outcomes.iter().filter(|&&outcome| chosen(event, outcome));
            let columns =
                outcomes.map(|&outcome| (outcome, Column::blank(outcome, self.knights, runs))).collect();
            EventResults { event, columns, ranking: Ranking::None }
        };
        self.wanted.iter().map(of_event).filter(|own| !own.columns.is_empty()).collect()
    }

    fn enter(&self, events: &mut [EventResults], run: usize, record: &Record) {
        for EventResults { event, columns, .. } in events {
            for (outcome, column) in columns {
                for knight in 0..self.knights as KnightId {
                    column.enter(knight, run, record.amount(*event, *outcome, knight));
                }
            }
        }
    }

    /// In Vionhous, places in the whole tournament go by the honour that each knight ends with.
    fn rank_by_honour(&self, results: &mut BlockResults) {
        let (Some(days), Some(gains)) = (&self.tournament.days, results.column(Event::All, Outcome::Honour))
        else {
            return;
        };
        let mut merits = Vec::with_capacity(self.knights * results.runs);
        for (knight, start) in (0..).zip(&days.honour) {
            merits.extend(gains.amounts(knight).iter().map(|&gain| start + gain as i32));
        }
        let ranking = Ranking::Merits(merits);
        results.events.push(Rc::new(EventResults { event: Event::All, columns: Vec::new(), ranking }));
    }

    /// Shows the number and the record of each run to `visit`. They are the runs of [`Kernels::play`].
    pub fn each_record(&self, job: Job<'_>, visit: &mut dyn FnMut(usize, &Record)) -> Result<()> {
        let orders =
            self.scheduled.iter().map(|kernel| kernel.play(job, usize::MAX)).collect::<Result<Vec<_>>>()?;
        let (runs, mut record) = (job.block.runs as usize, self.tournament.record());
        let joust = self.scheduled.iter().position(|kernel| kernel.event.event == Event::Joust);
        let finalists = finalists(|position| orders[joust?].chunks_exact(runs).nth(position));
        let mut show = |run: usize, record: &mut Record| {
            for ((_, placings), order) in record.placings.iter_mut().zip(&orders) {
                placings.fill(order.iter().skip(run).step_by(runs).copied());
            }
            self.tournament.reward(record);
            visit(run, record);
        };
        if let Some(event) = &self.tournament.melee {
            return melee::each_record(event, self.has_melee, job, &finalists, &mut |run, melee| {
                std::mem::swap(&mut record.melee, melee);
                show(run, &mut record);
                std::mem::swap(&mut record.melee, melee);
            });
        }
        if let Some(days) = &self.days {
            return days.each_record(job, &mut |run, days| {
                record.days.iter_mut().for_each(|own| std::mem::swap(own, days));
                show(run, &mut record);
                record.days.iter_mut().for_each(|own| std::mem::swap(own, days));
            });
        }
        let dice = &mut job.block.dice(Event::All.stream());
        for run in 0..runs {
            job.monitor.check()?;
            if let (Some(days), Some(record)) = (&self.tournament.days, &mut record.days) {
                days.play(record, dice, &mut NoObserver);
            }
            show(run, &mut record);
        }
        Ok(())
    }
}

fn is_of_days(event: Event, outcome: Outcome) -> bool {
    crate::vionhous::Tournament::outcomes(event).contains(&outcome)
}

/// By run: the joust's winner and runner-up, from its `finishers` in a position. It is empty if there is no joust.
fn finalists<'a>(finishers: impl Fn(usize) -> Option<&'a [KnightId]>) -> Vec<Finalists> {
    let [first, second] = [0, 1].map(|position| finishers(position).unwrap_or_default());
    first.iter().enumerate().map(|(run, &first)| [Some(first), second.get(run).copied()]).collect()
}

/// Who has won any of the events so far, and who has won all that have a winner. The melee must be among them.
fn any_and_all(results: &BlockResults) -> EventResults {
    let wins = results.events.iter().filter_map(|own| results.marks(own.event, Outcome::Win));
    let mut wins = wins.filter(|won| !won.is_empty());
    let mut any =
        wins.next().or(results.marks(Event::Melee, Outcome::Win)).expect("the melee is played").clone();
    let mut all = any.clone();
    for won in wins {
        any.join(won, |any, won| any | won);
        all.join(won, |all, won| all & won);
    }
    let columns = vec![(Outcome::WinAny, Column::Marks(any)), (Outcome::WinAll, Column::Marks(all))];
    EventResults { event: Event::All, columns, ranking: Ranking::None }
}

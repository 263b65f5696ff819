//! A whole tournament of either game, played many times.

use super::blocks::{self, Count};
use super::kernels::{Job, Kernels, Width};
use super::table::ResultRow;
use super::tally::{Measure, Tally};
use super::{Options, Scenario};
use crate::contest::{NoObserver, Observer};
use crate::dice::Dice;
use crate::game::{Event, Outcome};
use crate::rules::Rulebook;
use crate::state::{self, Progress};
use crate::{Error, Result, planchet, vionhous};

/// A tournament that is ready to be played: its knights checked and its matches solved.
#[derive(Debug)]
pub struct Simulator {
    pub tournament: Tournament,
    /// The rows of its result, in order.
    pub measures: Vec<Measure>,
    /// Where each event that is played stands, and then `all` if they all are.
    pub progress: Vec<Progress>,
    knights: usize,
}

#[derive(Debug)]
pub enum Tournament {
    Planchet(Box<planchet::Tournament>),
    Vionhous(Box<vionhous::Tournament>),
}

/// One tournament, as it went.
#[derive(Clone, Debug)]
pub enum Record {
    Planchet(Box<planchet::Record>),
    Vionhous(Box<vionhous::Record>),
}

impl Record {
    /// A mean's own amount, or the knight's part of [`SHARE`](crate::contest::SHARE) in any other outcome.
    #[inline]
    pub fn measure(&self, Measure { event, knight, outcome }: Measure) -> i64 {
        match self {
            Self::Planchet(record) => record.measure(event, outcome, knight),
            Self::Vionhous(record) => record.measure(event, outcome, knight),
        }
    }
}

impl Simulator {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let Scenario { rules, roster, event, state, .. } = scenario;
        let (game, knights, played) = (rules.game(), roster.knights().len(), event.unwrap_or(Event::All));
        if played != Event::All && !game.events().contains(&played) {
            let [first, second, third] = game.events();
            return Err(Error::input(format!(
                "{} has no {played}; use {first}, {second} or {third}",
                game.title()
            )));
        }
        if knights < 2 {
            return Err(Error::input("a tournament needs at least two knights; add to the roster"));
        }
        let played = state.played(game, played);
        roster.check_for(game, played)?;
        let (tournament, progress, outcomes): (_, _, fn(Event) -> &'static [Outcome]) = match &rules.0 {
            Rulebook::Planchet(rules) => {
                let mut own = planchet::Tournament::new(roster, rules, played)?;
                let progress = state::planchet::apply(&mut own, state, roster)?;
                (Tournament::Planchet(own.into()), progress, planchet::Tournament::outcomes)
            }
            Rulebook::Vionhous(rules) => {
                let mut own = vionhous::Tournament::new(roster, rules, played)?;
                let progress = state::vionhous::apply(&mut own, state, roster, rules.ties)?;
                (Tournament::Vionhous(own.into()), progress, vionhous::Tournament::outcomes)
            }
        };
        let mut measures = Vec::new();
        for shown in game
            .events()
            .into_iter()
            .chain([Event::All])
            .filter(|&own| event.is_none_or(|event| event == own))
        {
            for knight in roster.ids() {
                measures.extend(outcomes(shown).iter().map(|&outcome| Measure {
                    event: shown,
                    knight,
                    outcome,
                }));
            }
        }
        Ok(Self { tournament, measures, progress, knights })
    }

    /// A blank record to play into.
    pub fn record(&self) -> Record {
        match self.tournament {
            Tournament::Planchet(_) => Record::Planchet(Box::default()),
            Tournament::Vionhous(_) => Record::Vionhous(Box::default()),
        }
    }

    /// Plays it once, by the plain statement of the rules, into a record from [`Simulator::record`].
    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        match (&self.tournament, record) {
            (Tournament::Planchet(tournament), Record::Planchet(record)) => {
                tournament.play(record, dice, observer)
            }
            (Tournament::Vionhous(tournament), Record::Vionhous(record)) => {
                tournament.play(record, dice, observer)
            }
            _ => unreachable!("the record is of another game"),
        }
    }

    /// The runs in a block: some milliseconds' work.
    pub fn block(&self) -> u64 {
        if self.knights < 256 { 4096 } else { 128 }
    }

    /// Plays it many times on all threads, and shows each record to `count`. Gives the runs too.
    pub fn fold<C: Count>(
        &self,
        options: &Options,
        blank: &C,
        count: impl Fn(&mut C, &Record) + Sync,
    ) -> Result<(C, u64)> {
        options.monitor.expect(options.effort.most_runs());
        let kernels = Kernels::new(&self.tournament, self.knights);
        blocks::play(options, 0, self.block(), blank, |sum, block| {
            let job = Job { block, width: Width::widest(), monitor: &options.monitor };
            self.each_record(&kernels, job, &mut |record| count(sum, record))
        })
    }

    fn each_record(&self, kernels: &Kernels<'_>, job: Job<'_>, visit: &mut dyn FnMut(&Record)) -> Result<()> {
        kernels.each_record(job, visit).unwrap_or_else(|| self.each_plain_record(job, visit))
    }

    pub(super) fn each_plain_record(&self, job: Job<'_>, visit: &mut dyn FnMut(&Record)) -> Result<()> {
        let (mut record, mut dice) = (self.record(), job.block.dice(0));
        for _ in 0..job.block.runs {
            job.monitor.check()?;
            self.play(&mut record, &mut dice, &mut NoObserver);
            visit(&record);
        }
        Ok(())
    }

    pub(super) fn rows(&self, options: &Options, cell: u64, width: Width) -> Result<Vec<ResultRow>> {
        let (kernels, blank) = (Kernels::new(&self.tournament, self.knights), Tally::new(&self.measures));
        let (tally, runs) = blocks::play(options, cell, self.block(), &blank, |tally, block| {
            let job = Job { block, width, monitor: &options.monitor };
            kernels.count(job, tally).unwrap_or_else(|| {
                self.each_record(&kernels, job, &mut |record| tally.add(1, |measure| record.measure(measure)))
            })
        })?;
        let exact = self.exact();
        Ok(tally.rows(cell, runs, |Measure { event, knight, outcome }| {
            let (_, chances) = exact.iter().find(|(own, _)| (event, outcome) == (Event::Sword, *own))?;
            Some(chances[usize::from(knight)])
        }))
    }

    /// The sword's outcomes by knight, where its bracket is known.
    fn exact(&self) -> Vec<(Outcome, Vec<f64>)> {
        let Tournament::Planchet(tournament) = &self.tournament else { return Vec::new() };
        let outcomes = planchet::Tournament::outcomes(Event::Sword).iter();
        outcomes.filter_map(|&outcome| Some((outcome, tournament.sword.as_ref()?.exact(outcome)?))).collect()
    }
}

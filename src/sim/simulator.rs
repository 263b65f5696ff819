//! A whole tournament of either game, played many times.

use super::blocks::{self, Count};
use super::kernels::{Job, Kernels, Width};
use super::table::ResultRow;
use super::tally::{Measure, Tally};
use super::{Options, Scenario};
use crate::contest::Observer;
use crate::dice::Dice;
use crate::game::Event;
use crate::state::Progress;
use crate::tournament::{Record, Tournament};
use crate::words::{Worded, suggest};
use crate::{Error, Result};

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

impl Record {
    /// A mean's own amount, or the knight's part of [`SHARE`](crate::contest::SHARE) in any other outcome.
    #[inline]
    pub fn measure(&self, Measure { event, knight, outcome }: Measure) -> i64 {
        self.amount(event, outcome, knight)
    }
}

impl Simulator {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let Scenario { rules, roster, event, state, .. } = scenario;
        let (game, knights, played) = (rules.game(), roster.knights().len(), event.unwrap_or(Event::All));
        let events = rules.events();
        if played != Event::All && !events.contains(&played) {
            let fix = suggest(played.word(), events.iter().map(|own| own.word()));
            return Err(Error::input(format!("{} has no {played}; {fix}", game.title())));
        }
        if knights < 2 {
            return Err(Error::input("a tournament needs at least two knights; add to the roster"));
        }
        let played = state.played(game, played);
        roster.check_for(game, played)?;
        let mut tournament = Tournament::new(roster, rules, played)?;
        let progress = state.apply(&mut tournament, roster, rules)?;
        let mut measures = Vec::new();
        for shown in
            events.into_iter().chain([Event::All]).filter(|&own| event.is_none_or(|event| event == own))
        {
            let outcomes = tournament.outcomes(shown);
            for knight in roster.ids() {
                measures.extend(outcomes.iter().map(|&outcome| Measure { event: shown, knight, outcome }));
            }
        }
        Ok(Self { tournament, measures, progress, knights })
    }

    /// A blank record to play into.
    pub fn record(&self) -> Record {
        self.tournament.record()
    }

    /// Plays it once, by the plain statement of the rules, into a record from [`Simulator::record`].
    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        self.tournament.play(record, dice, observer);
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
        let kernels = Kernels::new(&self.tournament);
        blocks::play(options, 0, self.block(), blank, |sum, block| {
            let job = Job { block, width: Width::widest(), monitor: &options.monitor };
            kernels.each_record(job, &mut |record| count(sum, record))
        })
    }

    pub(super) fn rows(&self, options: &Options, cell: u64, width: Width) -> Result<Vec<ResultRow>> {
        let (kernels, blank) = (Kernels::new(&self.tournament), Tally::new(&self.measures));
        let (tally, runs) = blocks::play(options, cell, self.block(), &blank, |tally, block| {
            kernels.count(Job { block, width, monitor: &options.monitor }, tally)
        })?;
        let exact: Vec<_> =
            self.tournament.scheduled.iter().filter_map(|own| Some((own, own.exact()?))).collect();
        Ok(tally.rows(cell, runs, |Measure { event, knight, outcome }| {
            let (own, chances) = exact.iter().find(|(own, _)| own.event == event)?;
            let nth = own.schedule.outcomes.iter().position(|&(own, _)| own == outcome)?;
            Some(chances[nth][usize::from(knight)].min(1.0))
        }))
    }
}

//! A whole tournament of either game, played many times.

use super::block_results::BlockResults;
use super::blocks::{self, Count};
use super::kernels::{Job, Kernels, Width};
use super::table::ResultRow;
use super::tally::{Measure, Tally};
use super::{Options, Scenario};
use crate::contest::Observer;
use crate::dice::Dice;
use crate::game::{Event, Outcome};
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
        // An event that the rules file states makes its own checks.
        let restated = game.events().into_iter().any(|own| rules.is_stated(own)) || rules.is_stated(played);
        if !restated {
            roster.check_for(game, played)?;
        }
        let mut tournament = Tournament::new(roster, rules, played)?;
        let progress = state.apply(&mut tournament, roster, rules)?;
        let mut measures = Vec::new();
        for shown in events
            .into_iter()
            .chain([Event::All])
            .filter(|&own| event.map_or(scenario.shows(own), |event| event == own))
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
        let kernels = self.kernels();
        blocks::play(options, 0, self.block(), blank, |sum, block| {
            kernels.each_record(Job::new(block, options), &mut |_, record| count(sum, record))
        })
    }

    /// Plays the runs of [`Scenario::play`], and shows each block's results to `count`. This is far quicker than
    /// [`Simulator::fold`]. Each of `variants` is played with the same dice, and its results come too.
    pub fn fold_blocks<C: Count>(
        &self,
        variants: &[Self],
        options: &Options,
        blank: &C,
        count: impl Fn(&mut C, &BlockResults, &[BlockResults]) + Sync,
    ) -> Result<(C, u64)> {
        options.monitor.expect(options.effort.most_runs());
        let (kernels, variants) =
            (self.kernels(), variants.iter().map(|own| own.kernels().against(&self.tournament)));
        let variants = Vec::from_iter(variants);
        blocks::play(options, 0, self.block(), blank, |sum, block| {
            let job = Job::new(block, options);
            let results = kernels.play(job)?;
            let others =
                variants.iter().map(|own| own.play_against(job, &results)).collect::<Result<Vec<_>>>()?;
            count(sum, &results, &others);
            Ok(())
        })
    }

    /// The rows of its result with nothing solved, which spares some milliseconds.
    pub fn estimates(&self, options: &Options) -> Result<Vec<ResultRow>> {
        options.monitor.expect(options.effort.most_runs());
        self.tally(options, 0, Width::widest()).map(|(tally, runs)| tally.rows(0, runs, |_| None))
    }

    pub(super) fn kernels(&self) -> Kernels<'_> {
        Kernels::new(&self.tournament, &self.measures)
    }

    pub(super) fn tally(&self, options: &Options, cell: u64, width: Width) -> Result<(Tally<'_>, u64)> {
        let kernels = self.kernels();
        blocks::play(options, cell, self.block(), &Tally::new(&self.measures), |tally, block| {
            kernels.count(Job { block, width, monitor: &options.monitor }, tally)
        })
    }

    /// The rows of a `tally` of its measures, with all that can be solved or that the results have settled.
    pub fn rows(&self, tally: &Tally<'_>, cell: u64, runs: u64) -> Vec<ResultRow> {
        let exact: Vec<_> =
            self.tournament.scheduled.iter().filter_map(|own| Some((own, own.exact()?))).collect();
        let mut rows = tally.rows(cell, runs, |Measure { event, knight, outcome }| {
            let (own, chances) = exact.iter().find(|(own, _)| own.event == event)?;
            let nth = own.schedule.outcomes.iter().position(|&(own, _)| own == outcome)?;
            Some(chances[nth][usize::from(knight)].min(1.0))
        });
        self.mark_settled(&mut rows);
        rows
    }

    /// Gives an exact value to each row that no dice can change.
    fn mark_settled(&self, rows: &mut [ResultRow]) {
        for progress in &self.progress {
            let mut enters = vec![false; self.knights];
            progress.entrants.iter().for_each(|&knight| enters[usize::from(knight)] = true);
            for row in rows.iter_mut().filter(|row| row.event == progress.event) {
                let is_win = matches!(row.outcome, Outcome::Win | Outcome::WinAny);
                let is_out = is_win && progress.out.contains(&row.knight);
                if progress.finished || is_out || !enters[usize::from(row.knight)] {
                    row.exact = Some(row.estimate);
                }
            }
        }
    }
}

//! How every run of a block ended, in columns. Odds, markets, bets and comparisons are all counted from these, many
//! runs at a time.

use std::rc::Rc;

use super::marks::Marks;
use crate::contest::SHARE;
use crate::game::{Event, KnightId, Outcome};

pub struct BlockResults {
    /// The runs in all the blocks before it.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "only the report uses it"))]
    pub first_run: u64,
    pub runs: usize,
    /// An event that a change cannot touch is shared with the results from before the change.
    pub(super) events: Vec<Rc<EventResults>>,
}

pub struct EventResults {
    pub event: Event,
    pub columns: Vec<(Outcome, Column)>,
    pub ranking: Ranking,
}

/// One outcome, for every knight and run.
pub enum Column {
    Marks(Marks),
    /// By knight, and then by run.
    Amounts {
        amounts: Vec<i64>,
        runs: usize,
    },
}

/// What decides who is placed.
pub enum Ranking {
    None,
    /// By finishing position and then by run: the knight. It has the positions that any outcome needs.
    Order(Vec<KnightId>),
    /// By knight and then by run: the higher, the better he finished.
    Merits(Vec<i32>),
    /// The same by run and then by knight, which is quicker to write one run at a time.
    MeritsByRun(Vec<i32>),
}

impl BlockResults {
    /// None for an outcome that the event does not have.
    pub fn column(&self, event: Event, outcome: Outcome) -> Option<&Column> {
        let columns = self.events.iter().filter(|own| own.event == event).flat_map(|own| &own.columns);
        columns.into_iter().find(|(own, _)| *own == outcome).map(|(_, column)| column)
    }

    pub fn marks(&self, event: Event, outcome: Outcome) -> Option<&Marks> {
        if let Column::Marks(marks) = self.column(event, outcome)? { Some(marks) } else { None }
    }

    /// By run: the knight in a finishing `position` of a scheduled event.
    pub fn finishers(&self, event: Event, position: usize) -> Option<&[KnightId]> {
        let Ranking::Order(order) = self.ranking(event)? else { return None };
        order.chunks_exact(self.runs).nth(position)
    }

    /// Those of the `entrants`, in a roster of so many `knights`, who finish in the first `places`.
    pub fn placed(&self, event: Event, entrants: &[KnightId], knights: usize, places: usize) -> Marks {
        match self.ranking(event) {
            Some(Ranking::Merits(merits)) => return Marks::best(merits, self.runs, entrants, places),
            Some(Ranking::MeritsByRun(by_run)) => {
                let mut merits = Vec::with_capacity(by_run.len());
                (0..knights)
                    .for_each(|knight| merits.extend(by_run.chunks_exact(knights).map(|run| run[knight])));
                return Marks::best(&merits, self.runs, entrants, places);
            }
            _ => {}
        }
        let mut marks = Marks::new(knights, self.runs);
        (0..places)
            .filter_map(|position| self.finishers(event, position))
            .for_each(|own| marks.set_each(own));
        marks
    }

    fn ranking(&self, event: Event) -> Option<&Ranking> {
        let rankings = self.events.iter().filter(|own| own.event == event).map(|own| &own.ranking);
        rankings.into_iter().find(|ranking| !matches!(ranking, Ranking::None))
    }
}

impl Column {
    pub fn blank(outcome: Outcome, knights: usize, runs: usize) -> Self {
        if outcome.is_mean() {
            Self::Amounts { amounts: vec![0; knights * runs], runs }
        } else {
            Self::Marks(Marks::new(knights, runs))
        }
    }

    /// Enters a mean's own amount, or a knight's part of [`SHARE`], which is all of it or one among so many.
    #[inline]
    pub fn enter(&mut self, knight: KnightId, run: usize, value: i64) {
        match self {
            Self::Amounts { amounts, runs } => amounts[usize::from(knight) * *runs + run] = value,
            Self::Marks(marks) if value % SHARE == 0 => marks.set(knight, run, value != 0),
            Self::Marks(marks) => marks.share(knight, run, 1, (SHARE / value) as u16),
        }
    }

    /// By run. It is empty for an outcome that is not a mean.
    pub fn amounts(&self, knight: KnightId) -> &[i64] {
        match self {
            Self::Amounts { amounts, runs } => &amounts[usize::from(knight) * runs..][..*runs],
            Self::Marks(_) => &[],
        }
    }

    /// The sum of a knight's values over the runs.
    pub fn total(&self, knight: KnightId) -> i128 {
        match self {
            Self::Marks(marks) => marks.total(knight),
            Self::Amounts { .. } => self.amounts(knight).iter().sum::<i64>().into(),
        }
    }

    /// The sum over the runs of a knight's value here times his value in `other`, which is of the same outcome.
    pub fn product(&self, other: &Self, knight: KnightId) -> i128 {
        if let (Self::Marks(own), Self::Marks(other)) = (self, other) {
            return own.product(other, knight);
        }
        let pairs = self.amounts(knight).iter().zip(other.amounts(knight));
        pairs.map(|(&own, &other)| i128::from(own) * i128::from(other)).sum()
    }
}

//! One match of either game, played many times and solved.

use std::sync::Arc;

use super::kernels::{Width, match_batch};
use super::table::ResultRow;
use super::tally::{Measure, Tally};
use super::{Options, blocks};
use crate::contest::{Detail, Ending, Endings, Observer, SHARE, Side};
use crate::dice::Dice;
use crate::game::{Event, EventKind, KnightId, Outcome};
use crate::knight::Knight;
use crate::rules::{Rulebook, Rules};
use crate::solve::{Chain, Memo, Steps};
use crate::tournament::{Match, MatchRules};
use crate::vionhous::{self, Duellist, Lists, Rider, Ring};
use crate::words::{Worded, suggest};
use crate::{Error, Result};

/// A block's states cost the same however many matches go through them, so blocks are large.
const BLOCK: u64 = 1 << 24;

/// All that a match depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pairing {
    Scheduled(Event, Match),
    VionhousJoust(Lists),
    Duel(Ring),
}

/// A match written out and solved.
#[derive(Debug)]
pub struct Solution {
    chain: Chain,
    /// By ending of the chain.
    chances: Vec<f64>,
    measures: Vec<Measure>,
    /// A stated event's marks, in the order of their bits in an ending.
    marks: Vec<Outcome>,
    /// By measure.
    exact: Vec<f64>,
}

impl Pairing {
    pub fn new(event: Event, [a, b]: [&Knight; 2], rules: &Rules) -> Result<Self> {
        fn both<T>(a: Result<T>, b: Result<T>) -> Result<[T; 2]> {
            Ok([a?, b?])
        }
        if let Some(own) = MatchRules::of(rules, event) {
            let [a, b] = both(own.contestant(a), own.contestant(b))?;
            return Ok(Self::Scheduled(event, own.between([&a, &b], true, Detail::Score)));
        }
        Ok(match (&rules.0, event) {
            (Rulebook::Vionhous(rules), Event::Joust) => {
                Self::VionhousJoust(Lists::new(both(Rider::new(a, rules), Rider::new(b, rules))?, rules))
            }
            (Rulebook::Vionhous(rules), Event::Duel) => {
                Self::Duel(Ring::new(both(Duellist::new(a, rules), Duellist::new(b, rules))?, rules))
            }
            _ => {
                let mut events = rules.events();
                events.retain(|&own| rules.game().kind(own) != Some(EventKind::Melee));
                let (game, events) = (rules.game().title(), events.iter().map(|own| own.word()));
                return Err(Error::input(format!(
                    "{game} has no `{event}` match; {}",
                    suggest(event.word(), events)
                )));
            }
        })
    }

    fn measures(&self) -> Vec<Measure> {
        use Outcome::*;
        let (event, more) = match self {
            Self::Scheduled(event, own) => (*event, own.outcomes()),
            Self::VionhousJoust(_) => (Event::Joust, vec![Unhorsed, Injured]),
            Self::Duel(_) => (Event::Duel, vec![Injured]),
        };
        let outcomes = [Win, WinOutright, Draw, Score].iter().chain(&more);
        let of = |knight: KnightId| outcomes.clone().map(move |&outcome| Measure { event, knight, outcome });
        (0..2).flat_map(of).collect()
    }

    pub fn solve(&self) -> Result<Arc<Solution>> {
        static SOLVED: Memo<Pairing, Solution> = Memo::new(1 << 21, |solution| solution.chain.weight() + 64);
        let solve = || {
            let chain = match self {
                Self::Scheduled(_, own) => own.chain()?,
                Self::VionhousJoust(lists) => vionhous::Joust::new(lists.clone(), Detail::Score)?.chain(),
                Self::Duel(ring) => vionhous::Duel::new(ring.clone()).chain(),
            };
            let marks =
                if let Self::Scheduled(_, Match::Stated(own)) = self { own.marks() } else { Vec::new() };
            let mut solution = Solution {
                chances: chain.chances(),
                chain,
                measures: self.measures(),
                marks,
                exact: Vec::new(),
            };
            solution.exact = solution.means();
            Ok(solution)
        };
        match self {
            Self::Scheduled(event, own @ (Match::Sword(_) | Match::Joust(_))) => {
                SOLVED.try_get(&Self::Scheduled(*event, own.plainest()), solve)
            }
            _ => SOLVED.try_get(self, solve),
        }
    }

    /// The first knight's chance of winning, tie-breaks included. Only the detail that this needs is solved.
    pub fn win_chance(&self) -> Result<f64> {
        Ok(match self {
            Self::Scheduled(..) => Endings::mean(self.solve()?.endings(), Outcome::Win, Side::A),
            Self::VionhousJoust(lists) => {
                static SOLVED: Memo<Lists, f64> = Memo::new(1 << 12, |_| 1);
                let solve = || Ok(vionhous::Joust::new(lists.clone(), Detail::Lead)?.chain().solve().win());
                *SOLVED.try_get::<Error>(lists, solve)?
            }
            Self::Duel(ring) => vionhous::Duel::new(ring.clone()).endings().win(),
        })
    }

    /// Plays it once, die by die.
    pub fn play(&self, dice: &mut impl Dice, observer: &mut impl Observer) -> Result<Ending> {
        Ok(match self {
            Self::Scheduled(_, own @ Match::Stated(_)) => own.solved().map(|_| own.play(dice, observer))?,
            Self::Scheduled(_, own) => own.play(dice, observer),
            Self::VionhousJoust(lists) => {
                vionhous::Joust::new(lists.clone(), Detail::Score)?.play(dice, observer)
            }
            Self::Duel(ring) => vionhous::Duel::new(ring.clone()).play(dice, observer),
        })
    }
}

impl Solution {
    /// Every way that the match can end, with its chance.
    pub fn endings(&self) -> impl Iterator<Item = (Ending, f64)> + Clone {
        self.chain.layout.endings.iter().copied().zip(self.chances.iter().copied())
    }

    pub(super) fn rows(&self, options: &Options, cell: u64, width: Width) -> Result<Vec<ResultRow>> {
        let (tally, runs) =
            blocks::play(options, cell, BLOCK, &Tally::new(&self.measures), |tally, block| {
                let counts = match_batch::play(&self.chain, block.runs, block.dice(0), width);
                for (ending, count) in
                    self.chain.layout.endings.iter().zip(counts).filter(|&(_, count)| count > 0)
                {
                    tally.add(count, |measure| {
                        let unit = if measure.outcome.is_mean() { 1 } else { SHARE };
                        unit * i64::from(self.amount(ending, measure))
                    });
                }
                Ok(())
            })?;
        let mut rows = tally.rows(cell, runs, |_| None);
        rows.iter_mut().zip(&self.exact).for_each(|(row, &exact)| row.exact = Some(exact));
        Ok(rows)
    }

    /// The exact value of each measure. A sweep asks this of every cell, so one pass sums all the usual outcomes.
    fn means(&self) -> Vec<f64> {
        use Outcome::*;
        const USUAL: [Outcome; 6] = [Win, WinOutright, Draw, Score, Unhorsed, Injured];
        let (mut sums, mut total) = ([[0.0; USUAL.len()]; 2], 0.0);
        for (ending, chance) in self.endings() {
            for (sums, side) in sums.iter_mut().zip(Side::BOTH) {
                for (sum, outcome) in sums.iter_mut().zip(USUAL) {
                    *sum += f64::from(ending.measure(outcome, side)) * chance;
                }
            }
            total += chance;
        }
        let mean = |&measure: &Measure| match USUAL.iter().position(|&own| own == measure.outcome) {
            Some(at) if !self.marks.contains(&measure.outcome) => {
                sums[usize::from(measure.knight)][at] / total
            }
            _ => Endings::mean_of(self.endings(), |own| self.amount(own, measure)),
        };
        self.measures.iter().map(mean).collect()
    }

    /// What `ending` adds to `measure`.
    #[inline]
    fn amount(&self, ending: &Ending, Measure { knight, outcome, .. }: Measure) -> i16 {
        let side = Side::BOTH[usize::from(knight)];
        match self.marks.iter().position(|&mark| mark == outcome) {
            Some(bit) => (ending.marks[side] >> bit & 1).into(),
            None => ending.measure(outcome, side),
        }
    }
}

//! What has befallen the knights in a block's tournaments.

use rustc_hash::FxHashMap;

use crate::contest::SHARE;
use crate::game::{Event, Outcome};
use crate::sim::kernels::cup::{ROW, Row};
use crate::sim::tally::{Measure, Sum};

pub struct Fortunes {
    knights: usize,
    sums: FxHashMap<(Event, Outcome), Vec<Sum>>,
    halves: FxHashMap<(Event, Outcome), [u32; 256]>,
}

impl Fortunes {
    pub fn new(knights: usize) -> Self {
        Self { knights, sums: FxHashMap::default(), halves: FxHashMap::default() }
    }

    /// By knight: how often it has befallen him, in halves.
    pub fn counts(&mut self, event: Event, outcome: Outcome) -> &mut [u32; 256] {
        self.halves.entry((event, outcome)).or_insert([0; 256])
    }

    fn sums(&mut self, event: Event, outcome: Outcome) -> &mut [Sum] {
        self.sums.entry((event, outcome)).or_insert_with(|| vec![Sum::default(); self.knights])
    }

    #[inline(always)]
    pub fn add_injuries(&mut self, event: Event, injured: &[Row<bool>]) {
        for (halves, row) in self.counts(event, Outcome::Injured).iter_mut().zip(injured) {
            *halves += 2 * u32::from(row.iter().map(|&injured| u8::from(injured)).sum::<u8>());
        }
    }

    /// Adds each knight's `amount` in each lane.
    #[inline(always)]
    pub fn add_amounts(&mut self, event: Event, outcome: Outcome, amount: impl Fn(u8, usize) -> i32) {
        for (knight, sum) in (0..=u8::MAX).zip(self.sums(event, outcome)) {
            let (mut total, mut squares) = (0, 0);
            for lane in 0..ROW {
                let amount = i64::from(amount(knight, lane));
                (total, squares) = (total + amount, squares + amount * amount);
            }
            *sum += Sum { total: total.into(), squares: squares.into() };
        }
    }

    /// Shares each of the first `lanes` among those with the most `honour`.
    #[inline(always)]
    pub fn add_champions(&mut self, honour: &[Row<i16>], lanes: usize) {
        let (mut most, mut champions, mut shares) = ([i16::MIN; ROW], [0_u16; ROW], [0; ROW]);
        for own in honour {
            for lane in 0..ROW {
                champions[lane] = if own[lane] > most[lane] { 0 } else { champions[lane] };
                most[lane] = most[lane].max(own[lane]);
                champions[lane] += u16::from(own[lane] == most[lane]);
            }
        }
        shares[..lanes]
            .iter_mut()
            .zip(champions)
            .for_each(|(share, among)| *share = SHARE / i64::from(among));
        for (sum, own) in self.sums(Event::All, Outcome::Win).iter_mut().zip(honour) {
            let mut total = 0;
            for lane in 0..ROW {
                total += shares[lane] & -i64::from(own[lane] == most[lane]);
            }
            sum.total += i128::from(total);
        }
    }

    pub fn sum(&self, Measure { event, knight, outcome }: Measure) -> Sum {
        // Silver changes hands only in the melee.
        let event = if outcome == Outcome::Silver { Event::All } else { event };
        let (key, knight) = ((event, outcome), usize::from(knight));
        let halves = self.halves.get(&key).map_or(0, |halves| halves[knight]);
        let counted = Sum { total: i128::from(halves) * i128::from(SHARE / 2), squares: 0 };
        self.sums.get(&key).map_or(counted, |sums| sums[knight])
    }
}

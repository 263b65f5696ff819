//! What a batch of tournaments has brought each knight, as sums or as columns.

use super::batch::Batch;
use crate::contest::SHARE;
use crate::game::{Event, KnightId, Outcome};
use crate::sim::block_results::{Column, EventResults};
use crate::sim::kernels::lane_rng::{LANES, LaneArray};
use crate::sim::kernels::{Kernel, Width};
use crate::sim::tally::{Measure, Sum, Tally};
use crate::vionhous::Record;

/// Adds a batch to a tally.
pub struct Count<'a, 'b> {
    pub batch: &'a Batch,
    pub tally: &'a mut Tally<'b>,
}

impl Kernel for Count<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self { batch, tally } = self;
        let (most, champions) = championship(batch);
        let mut shares = [0; LANES];
        shares[..batch.lanes]
            .iter_mut()
            .zip(champions)
            .for_each(|(share, among)| *share = SHARE / i64::from(among));
        for (&Measure { event, knight, outcome }, sum) in tally.measures.iter().zip(&mut tally.sums) {
            if outcome.is_mean() {
                let amounts = amounts(batch, event, outcome, knight);
                let amounts = amounts[..batch.lanes].iter().map(|&amount| i64::from(amount));
                let squares: i64 = amounts.clone().map(|amount| amount * amount).sum();
                *sum += Sum { total: amounts.sum::<i64>().into(), squares: squares.into() };
            } else if outcome == Outcome::Win {
                let is_champion = |lane: usize| i64::from(batch.honour[knight][lane] == most[lane]);
                sum.total +=
                    i128::from((0..LANES).map(|lane| shares[lane] & -is_champion(lane)).sum::<i64>());
            } else {
                let halves =
                    halves(batch, event, outcome, knight).iter().map(|&own| u16::from(own)).sum::<u16>();
                sum.total += i128::from(SHARE / 2 * i64::from(halves));
            }
        }
    }
}

/// Writes a batch, which begins at `first_run`, into the columns of `events`.
pub struct Write<'a> {
    pub batch: &'a Batch,
    pub first_run: usize,
    pub events: &'a mut [EventResults],
    pub width: Width,
}

impl Kernel for Write<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self { batch, first_run, events, width } = self;
        let (most, champions) = championship(batch);
        for EventResults { event, columns, .. } in events {
            for (outcome, column) in columns {
                for knight in 0..batch.knights as KnightId {
                    let marks = match column {
                        Column::Marks(marks) => marks,
                        Column::Amounts { amounts: all, runs } => {
                            let own = &mut all[usize::from(knight) * *runs + first_run..][..batch.lanes];
                            let amounts = amounts(batch, *event, *outcome, knight);
                            own.iter_mut().zip(&amounts).for_each(|(own, &amount)| *own = amount.into());
                            continue;
                        }
                    };
                    let (mut own, mut among) = (halves(batch, *event, *outcome, knight), &[2; LANES]);
                    if *outcome == Outcome::Win {
                        among = &champions;
                        for lane in 0..batch.lanes {
                            own[lane] = u8::from(batch.honour[knight][lane] == most[lane])
                                << u8::from(among[lane] == 1);
                        }
                    }
                    let whole = width.lanes_where(|lane| own[lane] == 2).0;
                    let words = &mut marks.bits_mut(knight)[first_run / 64..][..2];
                    words.copy_from_slice(&[whole as u64, (whole >> 64) as u64]);
                    for lane in width.lanes_where(|lane| own[lane] == 1) {
                        marks.share(knight, first_run + lane, 1, among[lane]);
                    }
                }
            }
        }
    }
}

/// A knight's honour or silver from `event`.
#[inline(always)]
fn amounts(batch: &Batch, event: Event, outcome: Outcome, knight: KnightId) -> LaneArray<i32> {
    if outcome == Outcome::Silver {
        return batch.silver[knight];
    }
    let mut amounts = [0; LANES];
    for day in &batch.days[Record::span(event)] {
        amounts.iter_mut().zip(&day.honour[knight]).for_each(|(sum, &change)| *sum += i32::from(change));
    }
    amounts
}

/// How much of an outcome a knight has had, in halves. The championship is not among these.
#[inline(always)]
fn halves(batch: &Batch, event: Event, outcome: Outcome, knight: KnightId) -> LaneArray<u8> {
    let mut halves = [0; LANES];
    match outcome {
        Outcome::Injured => {
            for day in &batch.days[Record::span(event)] {
                mark(&mut halves, |lane| 2 * u8::from(day.injured[knight][lane]));
            }
        }
        Outcome::Captured => mark(&mut halves, |lane| 2 * u8::from(batch.captured[knight][lane])),
        Outcome::General => {
            for general in &batch.generals {
                mark(&mut halves, |lane| 2 * u8::from(batch.has_melee[lane] & (general[lane] == knight)));
            }
        }
        Outcome::TeamWin => {
            let [a, b] = &batch.gained;
            for (army, [own, other]) in batch.armies.iter().zip([[a, b], [b, a]]) {
                let won =
                    |lane: usize| u8::from(own[lane] >= other[lane]) + u8::from(own[lane] > other[lane]);
                mark(&mut halves, |lane| won(lane) & u8::from(army[knight][lane]).wrapping_neg());
            }
        }
        _ => {}
    }
    halves
}

#[inline(always)]
fn mark(halves: &mut LaneArray<u8>, own: impl Fn(usize) -> u8) {
    for (lane, halves) in halves.iter_mut().enumerate() {
        *halves |= own(lane);
    }
}

/// The most honour in each lane, and how many knights have it.
#[inline(always)]
fn championship(batch: &Batch) -> (LaneArray<i16>, LaneArray) {
    let (mut most, mut champions) = ([i16::MIN; LANES], [0_u16; LANES]);
    for own in batch.honour.iter() {
        for lane in 0..LANES {
            champions[lane] &= u16::from(own[lane] <= most[lane]).wrapping_neg();
            most[lane] = most[lane].max(own[lane]);
            champions[lane] += u16::from(own[lane] == most[lane]);
        }
    }
    (most, champions)
}

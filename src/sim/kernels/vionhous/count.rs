//! Adding a row of tournaments to the tally.

use super::company::Company;
use crate::contest::SHARE;
use crate::game::Outcome;
use crate::sim::kernels::Kernel;
use crate::sim::kernels::lane_rng::{LaneArray, ROW};
use crate::sim::tally::{Measure, Sum, Tally};
use crate::vionhous::Record;

pub struct Count<'a, 'b> {
    pub company: &'a Company,
    pub tally: &'a mut Tally<'b>,
}

impl Kernel for Count<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self { company, tally } = self;
        let (most, shares) = championship(company);
        for (&Measure { event, knight, outcome }, sum) in tally.measures.iter().zip(&mut tally.sums) {
            let (days, knight) = (&company.days[Record::span(event)], knight as u8);
            // In each lane: a mean's own amount, or how much of the outcome he has had, in halves.
            let (mut amounts, mut halves) = ([0; ROW], [0; ROW]);
            match outcome {
                Outcome::Honour => {
                    for day in days {
                        let changes = &day.honour[usize::from(knight)];
                        amounts
                            .iter_mut()
                            .zip(changes)
                            .for_each(|(amount, &change)| *amount += i32::from(change));
                    }
                }
                Outcome::Silver => amounts = company.silver[knight],
                Outcome::Injured => {
                    for day in days {
                        mark(&mut halves, |lane| 2 * u8::from(day.injured[knight][lane]));
                    }
                }
                Outcome::Captured => mark(&mut halves, |lane| 2 * u8::from(company.captured[knight][lane])),
                Outcome::General => {
                    for general in &company.generals {
                        mark(&mut halves, |lane| {
                            2 * u8::from(company.has_melee[lane] & (general[lane] == knight))
                        });
                    }
                }
                Outcome::TeamWin => {
                    let [a, b] = &company.gained;
                    for (army, [own, other]) in company.armies.iter().zip([[a, b], [b, a]]) {
                        let won = |lane: usize| {
                            u8::from(own[lane] >= other[lane]) + u8::from(own[lane] > other[lane])
                        };
                        mark(&mut halves, |lane| won(lane) & u8::from(army[knight][lane]).wrapping_neg());
                    }
                }
                _ => {
                    let is_champion = |lane: usize| i64::from(company.honour[knight][lane] == most[lane]);
                    sum.total +=
                        i128::from((0..ROW).map(|lane| shares[lane] & -is_champion(lane)).sum::<i64>());
                }
            }
            if outcome.is_mean() {
                let total: i64 = amounts.iter().map(|&amount| i64::from(amount)).sum();
                let squares: i64 = amounts.iter().map(|&amount| i64::from(amount) * i64::from(amount)).sum();
                *sum += Sum { total: total.into(), squares: squares.into() };
            } else {
                sum.total += i128::from(
                    SHARE / 2 * i64::from(halves.iter().map(|&half| u16::from(half)).sum::<u16>()),
                );
            }
        }
    }
}

#[inline(always)]
fn mark(halves: &mut LaneArray<u8>, own: impl Fn(usize) -> u8) {
    for (lane, halves) in halves.iter_mut().enumerate() {
        *halves |= own(lane);
    }
}

/// The most honour in each lane, and the share of each knight who has it.
#[inline(always)]
fn championship(company: &Company) -> (LaneArray<i16>, LaneArray<i64>) {
    let (mut most, mut champions, mut shares) = ([i16::MIN; ROW], [0_u16; ROW], [0; ROW]);
    for own in company.honour.first(company.knights) {
        for lane in 0..ROW {
            champions[lane] &= u16::from(own[lane] <= most[lane]).wrapping_neg();
            most[lane] = most[lane].max(own[lane]);
            champions[lane] += u16::from(own[lane] == most[lane]);
        }
    }
    shares[..company.lanes]
        .iter_mut()
        .zip(champions)
        .for_each(|(share, among)| *share = SHARE / i64::from(among));
    (most, shares)
}

//! A jouster's best mix as tables for one twenty-sided die.

use std::ops::RangeInclusive;

use super::joust::{JoustAdvice, Moment};
use crate::contest::Side;
use crate::vionhous::Charge;

const FACES: u32 = 20;

/// What to roll for before one tilt, over a range of scores that all have the same table.
#[derive(Clone, Debug, PartialEq)]
pub struct D20Table {
    /// From 1.
    pub tilt: u32,
    /// Whether he is forced to one defence, and whether his opponent is.
    pub forced: [bool; 2],
    /// The points by which he leads. They are negative when he is behind.
    pub leads: RangeInclusive<i32>,
    pub choices: Vec<(RangeInclusive<u32>, Charge)>,
}

/// The faces of the die for each choice of a mix. The faces left over by rounding down go to the largest remainders,
/// and a choice that gets no face is left out.
pub fn faces(mix: &[(Charge, f64)]) -> Vec<(RangeInclusive<u32>, Charge)> {
    let shares: Vec<f64> = mix.iter().map(|(_, share)| share * f64::from(FACES)).collect();
    let mut counts: Vec<u32> = shares.iter().map(|share| *share as u32).collect();
    let mut by_remainder: Vec<usize> = (0..mix.len()).collect();
    by_remainder.sort_by(|&a, &b| shares[b].fract().total_cmp(&shares[a].fract()));
    let spare = FACES.saturating_sub(counts.iter().sum());
    by_remainder.into_iter().take(spare as usize).for_each(|at| counts[at] += 1);
    let mut last = 0;
    let deal = |(&(charge, _), count): (&(Charge, f64), u32)| {
        last += count;
        (last + 1 - count..=last, charge)
    };
    mix.iter().zip(counts).filter(|&(_, count)| count > 0).map(deal).collect()
}

impl JoustAdvice {
    /// A table for every situation that any choices can lead to, but for those in which nothing can win for him.
    pub fn d20_tables(&self, side: Side) -> Vec<D20Table> {
        let table = |moment: &Moment| {
            let (situation, sign) = (moment.situation, if side == Side::A { 1 } else { -1 });
            D20Table {
                tilt: u32::from(situation.ridden) + 1,
                forced: [situation.held[side], situation.held[side.other()]],
                leads: sign * situation.lead..=sign * situation.lead,
                choices: faces(&moment.mixes[side]),
            }
        };
        let mut all: Vec<D20Table> =
            self.moments.iter().filter(|own| !own.is_lost(side)).map(table).collect();
        all.sort_by_key(|own| (own.tilt, own.forced, *own.leads.start()));
        all.dedup_by(|next, kept| {
            let is_same = (next.tilt, next.forced, &next.choices) == (kept.tilt, kept.forced, &kept.choices);
            if is_same {
                kept.leads = *kept.leads.start()..=*next.leads.end();
            }
            is_same
        });
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_is_dealt_and_the_spare_ones_go_to_the_largest_remainders() {
        let charge = |aim| Charge { aim, defence: 0 };
        // In twentieths these are 9.4, 6.7, 3.6 and 0.3.
        let mix: Vec<_> =
            (0..).zip([0.47, 0.335, 0.18, 0.015]).map(|(aim, share)| (charge(aim), share)).collect();
        assert_eq!(faces(&mix), [(1..=9, charge(0)), (10..=16, charge(1)), (17..=20, charge(2))]);
        assert_eq!(faces(&[(charge(3), 1.0 - 1e-15)]), [(1..=20, charge(3))]);
    }
}

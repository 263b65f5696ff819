//! Drawing a whole match with one look-up, by Walker's alias method.

use std::collections::BTreeMap;

use super::lane_rng::{LANES, LaneArray, LaneRng};
use crate::dice::Dice;

/// For each of several matches, slots of equal chance that are each shared between two results.
///
/// Of 16 random bits, the highest pick the slot and the lowest are compared with its cut.
pub struct Alias {
    /// Two results, and above them the cut that parts them.
    slots: Vec<u32>,
    /// By slot: the first result's chance when the bits are just the cut.
    remainders: Vec<f64>,
    /// A match has 2 to this power slots.
    slot_bits: u32,
    result_bits: u32,
    cut_bits: u32,
}

impl Alias {
    /// Each match is its endings as small numbers, which may repeat, with their chances. None if the results are
    /// too many or too large.
    pub fn new(matches: impl Iterator<Item = Vec<(u32, f64)>>) -> Option<Self> {
        const FEWEST_CUT_BITS: u32 = 3;
        let results = |endings: Vec<(u32, f64)>| {
            let mut results = BTreeMap::<u32, f64>::new();
            endings.into_iter().for_each(|(result, chance)| *results.entry(result).or_default() += chance);
            Vec::from_iter(results)
        };
        let matches: Vec<_> = matches.map(results).collect();
        let slot_bits = matches.iter().map(Vec::len).max()?.next_power_of_two().ilog2();
        let result_bits = matches.iter().flatten().map(|&(result, _)| result).max()?.max(1).ilog2() + 1;
        let cut_bits = 16_u32.checked_sub(slot_bits)?.min(32_u32.checked_sub(2 * result_bits)?);
        let mut alias = Self { slots: Vec::new(), remainders: Vec::new(), slot_bits, result_bits, cut_bits };
        (cut_bits >= FEWEST_CUT_BITS).then(|| {
            matches.into_iter().for_each(|results| alias.add(results));
            alias
        })
    }

    fn add(&mut self, mut results: Vec<(u32, f64)>) {
        let slots = 1 << self.slot_bits;
        results.resize(slots, (0, 0.0));
        results.iter_mut().for_each(|(_, chance)| *chance *= slots as f64);
        let (mut short, mut long): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|&(_, share)| share < 1.0);
        while let Some((first, share)) = short.pop().or_else(|| long.pop()) {
            // With nothing to fill it up, a slot is short only by rounding.
            let (second, share) =
                long.last().filter(|_| share < 1.0).map_or((first, 1.0), |other| (other.0, share));
            if let Some((_, left)) = long.last_mut() {
                *left -= 1.0 - share;
                if *left < 1.0 {
                    short.extend(long.pop());
                }
            }
            let (cut, remainder) = cut(share, self.cut_bits);
            self.slots.push(first | (second | u32::from(cut) << self.result_bits) << self.result_bits);
            self.remainders.push(remainder);
        }
    }

    /// What [`Alias::draw_each`] knows match `number` by.
    pub fn first_slot(&self, number: u32) -> u32 {
        number << self.slot_bits
    }

    /// The result of each lane's match, given its `first_slot`. Only the look-up is not in vectors.
    #[inline(always)]
    pub fn draw_each(&self, first_slot: impl Fn(usize) -> u32, rng: &mut LaneRng) -> LaneArray<u32> {
        let Self { slot_bits, result_bits, cut_bits, .. } = *self;
        let (bits, table) = (rng.bits(), self.slots.as_slice());
        let (mut leading, mut slots, mut results, mut nearest) =
            ([0; LANES], [0; LANES], [0; LANES], u32::MAX);
        for lane in 0..LANES {
            leading[lane] = u32::from(bits[lane]) >> (16 - slot_bits);
        }
        let place = |lane: usize| (first_slot(lane) + leading[lane]) as usize;
        for four in 0..LANES / 4 {
            for lane in (0..4).map(|nth| 4 * four + nth) {
                slots[lane] = table[place(lane)];
            }
        }
        let result = |slot: u32, is_first: bool| {
            (if is_first { slot } else { slot >> result_bits }) & ((1 << result_bits) - 1)
        };
        let past_cut = |lane: usize| {
            (u32::from(bits[lane]) & ((1 << cut_bits) - 1)).wrapping_sub(slots[lane] >> (2 * result_bits))
        };
        for lane in 0..LANES {
            results[lane] = result(slots[lane], (past_cut(lane) as i32) < 0);
            nearest = nearest.min(past_cut(lane));
        }
        if nearest == 0 {
            for lane in rng.width.lanes_where(|lane| past_cut(lane) == 0) {
                results[lane] = result(slots[lane], rng.spare.happens(self.remainders[place(lane)]));
            }
        }
        results
    }
}

/// A chance as so many bits and a remainder. Random bits below the cut have it come about, and bits equal to
/// the cut do so with the remainder's chance, so nothing is rounded.
pub fn cut(chance: f64, bits: u32) -> (u16, f64) {
    let parts = f64::from(1 << bits);
    let cut = (chance * parts).min(parts - 1.0) as u16;
    (cut, chance * parts - f64::from(cut))
}

//! Drawing a whole match with one look-up, by Walker's alias method.

use super::cup::{Cup, ROW, Row};
use crate::contest::Ending;
use crate::dice::{Dice, Stream};
use crate::solve::Solved;

const RESULT: u32 = 0xff_ffff;

/// For each of several matches, slots of equal chance that are each shared between two results.
pub struct Alias {
    /// Two results in 24 bits each. Their top bytes together are the 16 bits that part them.
    slots: Vec<[u32; 2]>,
    /// By slot: the first result's chance when the bits are just those.
    remainders: Vec<f64>,
    /// A match has 2 to this power slots.
    depth: u32,
}

impl Alias {
    /// `result` packs what matters of an ending into 24 bits. None if a match has too many to be worth it.
    pub fn new<'a>(
        matches: impl Iterator<Item = &'a Solved>,
        result: impl Fn(Ending) -> u32,
    ) -> Option<Self> {
        const DEEPEST: u32 = 13;
        let results = |solved: &Solved| {
            let mut results = std::collections::BTreeMap::<u32, f64>::new();
            solved
                .endings
                .iter()
                .for_each(|(ending, chance)| *results.entry(result(ending)).or_default() += chance);
            Vec::from_iter(results)
        };
        let matches: Vec<_> = matches.map(results).collect();
        let depth = matches.iter().map(Vec::len).max()?.next_power_of_two().ilog2();
        let mut alias =
            (depth <= DEEPEST).then_some(Self { slots: Vec::new(), remainders: Vec::new(), depth })?;
        matches.into_iter().for_each(|results| alias.add(results));
        Some(alias)
    }

    fn add(&mut self, mut results: Vec<(u32, f64)>) {
        let slots = 1 << self.depth;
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
            let (cut, remainder) = cut(share, 16 - self.depth);
            let [high, low] = (((self.slots.len() % slots) << (16 - self.depth)) as u16 | cut).to_be_bytes();
            self.slots.push([first | u32::from(high) << 24, second | u32::from(low) << 24]);
            self.remainders.push(remainder);
        }
    }

    /// The leading bits pick the slot.
    #[inline(always)]
    fn place(depth: u32, number: u32, bits: u16) -> u32 {
        number << depth | u32::from(bits) >> (16 - depth)
    }

    /// The result if the bits decide it, and how far they are from not doing so.
    #[inline(always)]
    fn read([first, second]: [u32; 2], bits: u16) -> (u32, u32) {
        let cut = first >> 24 << 8 | second >> 24;
        let below = u32::from(u32::from(bits) < cut).wrapping_neg();
        ((first & below | second & !below) & RESULT, u32::from(bits) ^ cut)
    }

    #[cold]
    fn toss(&self, place: u32, spare: &mut Stream) -> u32 {
        self.slots[place as usize][usize::from(!spare.happens(self.remainders[place as usize]))] & RESULT
    }

    /// The result of match `number` for 16 random bits.
    #[inline(always)]
    pub fn draw(&self, number: u32, bits: u16, spare: &mut Stream) -> u32 {
        let place = Self::place(self.depth, number, bits);
        match Self::read(self.slots[place as usize], bits) {
            (_, 0) => self.toss(place, spare),
            (result, _) => result,
        }
    }

    /// The results of a row of matches. Only the look-up is not in vectors.
    #[inline(always)]
    pub fn draw_row(&self, numbers: &Row<u32>, cup: &mut Cup) -> Row<u32> {
        let (bits, table, depth) = (cup.bits(), self.slots.as_slice(), self.depth);
        let (mut places, mut slots, mut results, mut nearest) = ([0; ROW], [[0; 2]; ROW], [0; ROW], u32::MAX);
        for lane in 0..ROW {
            places[lane] = Self::place(depth, numbers[lane], bits[lane]);
        }
        for lane in 0..ROW {
            slots[lane] = table[places[lane] as usize];
        }
        for lane in 0..ROW {
            let (result, distance) = Self::read(slots[lane], bits[lane]);
            (results[lane], nearest) = (result, nearest.min(distance));
        }
        if nearest == 0 {
            for lane in (0..ROW).filter(|&lane| Self::read(slots[lane], bits[lane]).1 == 0) {
                results[lane] = self.toss(places[lane], &mut cup.spare);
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

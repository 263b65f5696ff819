//! Drawing a whole match with one look-up, by Walker's alias method.

use crate::contest::Ending;
use crate::dice::{Dice, Stream};
use crate::solve::Solved;

/// For each of several matches, slots of equal chance that are each shared between two results.
pub struct Alias {
    /// 16 bits of the first result's share, and then both results in 24 bits each.
    slots: Vec<u64>,
    /// What the 16 bits leave over of each share.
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
            let (cut, remainder) = cut(share);
            self.slots.push(u64::from(cut) | u64::from(first) << 16 | u64::from(second) << 40);
            self.remainders.push(remainder);
        }
    }

    /// The result of match `number` for two lots of 16 random bits.
    #[inline(always)]
    pub fn draw(&self, number: u32, [which, share]: [u16; 2], spare: &mut Stream) -> u32 {
        let at = (((u64::from(number) << 16 | u64::from(which)) << self.depth) >> 16) as usize;
        let slot = self.slots[at];
        let mut first = share < slot as u16;
        if share == slot as u16 {
            std::hint::cold_path();
            first = spare.happens(self.remainders[at]);
        }
        std::hint::select_unpredictable(first, (slot >> 16) as u32 & 0xff_ffff, (slot >> 40) as u32)
    }
}

/// A chance as 16 bits and a remainder. Random bits below the cut have it come about, and bits equal to the
/// cut do so with the remainder's chance, so nothing is rounded.
pub fn cut(chance: f64) -> (u16, f64) {
    let scaled = chance * 65_536.0;
    (scaled as u16, scaled - f64::from(scaled as u16))
}

//! Whom one outcome befell in each run of a block.

use crate::contest::SHARE;
use crate::game::KnightId;

/// A bit for each knight and run, and a list of the runs in which he had only a part of the outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The words that each knight has. It is even, so that a batch of 128 runs always fits.
    words: usize,
    bits: Vec<u64>,
    /// By knight, in the order of the runs. His bit is not set in these.
    dead_heats: Vec<Vec<DeadHeat>>,
}

/// So many `places` are shared `among` more knights than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeadHeat {
    pub run: u32,
    pub places: u16,
    pub among: u16,
}

impl DeadHeat {
    fn parts(self) -> i128 {
        (SHARE * i64::from(self.places) / i64::from(self.among)).into()
    }
}

impl Marks {
    /// It has befallen nobody.
    pub fn new(knights: usize, runs: usize) -> Self {
        let words = 2 * runs.div_ceil(128);
        Self { words, bits: vec![0; knights * words], dead_heats: vec![Vec::new(); knights] }
    }

    /// The first `places` of the `entrants`, by their `merits`, which are by knight and then by run.
    pub fn best(merits: &[i32], runs: usize, entrants: &[KnightId], places: usize) -> Self {
        let of = |knight: KnightId| &merits[usize::from(knight) * runs..][..runs];
        let (mut top, mut rest) = (vec![i32::MIN; places * runs], vec![0; runs]);
        for &knight in entrants {
            rest.copy_from_slice(of(knight));
            for place in top.chunks_exact_mut(runs) {
                for (best, own) in place.iter_mut().zip(&mut rest) {
                    (*best, *own) = ((*best).max(*own), (*best).min(*own));
                }
            }
        }
        let (last_placed, mut ahead, mut level) = (&top[(places - 1) * runs..], vec![0; runs], vec![0; runs]);
        for &knight in entrants {
            for (((own, cut), ahead), level) in
                of(knight).iter().zip(last_placed).zip(&mut ahead).zip(&mut level)
            {
                *ahead += i32::from(own > cut);
                *level += i32::from(own == cut);
            }
        }
        // A knight has a whole place if his merit is above this.
        let bar = (0..runs)
            .map(|run| last_placed[run].saturating_sub((ahead[run] + level[run] <= places as i32).into()));
        let (bar, mut marks) = (Vec::from_iter(bar), Self::new(merits.len() / runs, runs));
        for &knight in entrants {
            for (word, (own, bar)) in of(knight).chunks(64).zip(bar.chunks(64)).enumerate() {
                let (mut whole, mut tied) = ([0; 64], [0; 64]);
                for (((own, bar), whole), tied) in own.iter().zip(bar).zip(&mut whole).zip(&mut tied) {
                    (*whole, *tied) = (u8::from(own > bar), u8::from(own == bar));
                }
                marks.bits_mut(knight)[word] = pack(&whole);
                for run in each_run(&[pack(&tied)]).map(|bit| 64 * word + bit) {
                    if ahead[run] + level[run] > places as i32 {
                        marks.share(knight, run, places as u16 - ahead[run] as u16, level[run] as u16);
                    }
                }
            }
        }
        marks
    }

    /// Whether it has befallen nobody in any run.
    pub fn is_empty(&self) -> bool {
        self.bits.iter().all(|&word| word == 0) && self.dead_heats.iter().all(Vec::is_empty)
    }

    /// Marks the run, if the outcome `befell` him in it.
    #[inline(always)]
    pub fn set(&mut self, knight: KnightId, run: usize, befell: bool) {
        self.bits[usize::from(knight) * self.words + run / 64] |= u64::from(befell) << (run % 64);
    }

    /// Marks one knight in each run.
    pub fn set_each(&mut self, by_run: &[KnightId]) {
        for (word, knights) in by_run.chunks(64).enumerate() {
            let (bits, mut bit) = (&mut self.bits[word..], 1_u64);
            for &knight in knights {
                bits[usize::from(knight) * self.words] |= bit;
                bit <<= 1;
            }
        }
    }

    /// He shares so many `places` `among` more knights.
    pub fn share(&mut self, knight: KnightId, run: usize, places: u16, among: u16) {
        let heats = &mut self.dead_heats[usize::from(knight)];
        let at = heats.iter().rposition(|heat| (heat.run as usize) < run).map_or(0, |before| before + 1);
        heats.insert(at, DeadHeat { run: run as u32, places, among });
    }

    /// Joins the bits of `other` to these, by `operation`. Neither may have dead heats.
    pub fn join(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        self.bits.iter_mut().zip(&other.bits).for_each(|(own, &other)| *own = operation(*own, other));
    }

    pub fn bits(&self, knight: KnightId) -> &[u64] {
        &self.bits[usize::from(knight) * self.words..][..self.words]
    }

    pub fn bits_mut(&mut self, knight: KnightId) -> &mut [u64] {
        &mut self.bits[usize::from(knight) * self.words..][..self.words]
    }

    pub fn dead_heats(&self, knight: KnightId) -> &[DeadHeat] {
        &self.dead_heats[usize::from(knight)]
    }

    /// All that he has had, in parts of [`SHARE`].
    pub fn total(&self, knight: KnightId) -> i128 {
        let shared: i128 = self.dead_heats(knight).iter().map(|heat| heat.parts()).sum();
        i128::from(SHARE) * i128::from(count(self.bits(knight))) + shared
    }

    /// The sum over the runs of his parts here times his parts in `other`.
    pub fn product(&self, other: &Self, knight: KnightId) -> i128 {
        let (whole, [own_bits, other_bits]) =
            (i128::from(SHARE), [self, other].map(|marks| marks.bits(knight)));
        let both: u32 = own_bits.iter().zip(other_bits).map(|(own, other)| (own & other).count_ones()).sum();
        let mut sum = whole * whole * i128::from(both);
        for (marks, bits) in [(self, other_bits), (other, own_bits)] {
            let met = |heat: &DeadHeat| {
                i128::from(bits[heat.run as usize / 64] >> (heat.run % 64) & 1) * heat.parts()
            };
            sum += whole * marks.dead_heats(knight).iter().map(met).sum::<i128>();
        }
        let mut others = other.dead_heats(knight).iter().peekable();
        for own in self.dead_heats(knight) {
            while others.next_if(|other| other.run < own.run).is_some() {}
            sum +=
                others.next_if(|other| other.run == own.run).map_or(0, |other| own.parts() * other.parts());
        }
        sum
    }
}

/// The runs whose bits are set.
pub fn count(bits: &[u64]) -> u64 {
    bits.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// Each run whose bit is set, in order.
#[inline(always)]
pub fn each_run(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(word, &bits)| {
        let left = std::iter::successors(Some(bits), |left| Some(left & left.wrapping_sub(1)));
        left.take_while(|&left| left != 0).map(move |left| 64 * word + left.trailing_zeros() as usize)
    })
}

/// A bit for each byte, which is 0 or 1.
fn pack(bytes: &[u8; 64]) -> u64 {
    // The product has the low bit of every byte in its top byte.
    let eight = |bytes: [u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |bits, &bytes| bits << 8 | eight(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Stream};

    const RUNS: usize = 200;

    /// A knight's parts of the first `places` in each run, by counting who is ahead of him and level with him.
    fn counted(merits: &[i32], knight: usize, places: usize) -> Vec<i128> {
        let of_run = |run: usize| {
            let (own, all) = (merits[knight * RUNS + run], merits[run..].iter().step_by(RUNS));
            let [ahead, level] =
                [i32::gt, i32::eq].map(|is| all.clone().filter(|other| is(other, &own)).count());
            (SHARE * places.saturating_sub(ahead).min(level) as i64 / level as i64).into()
        };
        (0..RUNS).map(of_run).collect()
    }

    #[test]
    fn places_and_their_products_are_those_of_counting_run_by_run() {
        let dice = &mut Stream::new(1, &[]);
        let merits = [(); 2].map(|()| Vec::from_iter((0..5 * RUNS).map(|_| dice.lots(4) as i32 - 2)));
        for places in 1..=6 {
            let [one, other] =
                merits.each_ref().map(|merits| Marks::best(merits, RUNS, &[0, 1, 2, 3, 4], places));
            for knight in 0..5 {
                let [own, others] = merits.each_ref().map(|merits| counted(merits, knight.into(), places));
                assert_eq!(one.total(knight), own.iter().sum::<i128>());
                assert_eq!(
                    one.product(&other, knight),
                    own.iter().zip(&others).map(|(a, b)| a * b).sum::<i128>()
                );
            }
        }
    }
}

//! Unbiased dice for every lane at once. A lane is one of the tournaments that a kernel plays side by side.

use super::bytes::Stored;
pub use super::lanes::LANES;
use super::streams::Streams;
use super::width::Width;
use crate::dice::Stream;

pub type LaneArray<T = u16> = [T; LANES];

pub struct LaneRng {
    lanes: Streams,
    /// For whatever is too rare to be worth rolling in every lane.
    pub spare: Stream,
    pub width: Width,
}

impl LaneRng {
    pub fn new(mut dice: Stream, width: Width) -> Self {
        Self { lanes: Streams::new(&mut dice), spare: dice, width }
    }

    /// Sixteen random bits each.
    #[inline(always)]
    pub fn bits(&mut self) -> LaneArray {
        let mut words = self.lanes.next();
        words.iter_mut().for_each(|word| *word = word.to_le());
        let mut bits: LaneArray = pulp::cast(words);
        bits.iter_mut().for_each(|bits| *bits = u16::from_le(*bits));
        bits
    }

    /// Fills a multiple of eight vectors with random bytes.
    #[inline(always)]
    pub fn fill(&mut self, vectors: &mut [Stored]) {
        for eight in vectors.as_chunks_mut::<8>().0 {
            for (vector, words) in eight.iter_mut().zip(self.lanes.next().as_chunks::<4>().0) {
                for (bytes, word) in vector.0.as_chunks_mut().0.iter_mut().zip(words) {
                    *bytes = word.to_le_bytes();
                }
            }
        }
    }

    /// Lots among `count` each.
    #[inline(always)]
    pub fn lots(&mut self, count: u16) -> LaneArray {
        let mut lots = self.fair_bits_for(count);
        lots.iter_mut().for_each(|bits| *bits = peel(bits, count));
        lots
    }

    /// Lots among as many as each lane's count. A count of 0 gives 0.
    #[inline(always)]
    pub fn lots_among(&mut self, counts: &LaneArray) -> LaneArray {
        let mut lots = self.fair_bits(counts);
        for lane in 0..LANES {
            lots[lane] = peel(&mut lots[lane], counts[lane]);
        }
        lots
    }

    /// Bits from which to [`peel`] lots whose counts multiply to `all`. Any that would tilt them are replaced
    /// (Lemire's method), which is rare while `all` is small beside 2¹⁶.
    #[inline(always)]
    pub fn fair_bits(&mut self, all: &LaneArray) -> LaneArray {
        let (mut bits, mut doubt) = (self.bits(), 0);
        for lane in 0..LANES {
            doubt |= all[lane].saturating_sub(bits[lane].wrapping_mul(all[lane]));
        }
        if doubt > 0 {
            let doubtful = self.width.lanes_where(|lane| bits[lane].wrapping_mul(all[lane]) < all[lane]);
            for lane in doubtful {
                while bits[lane].wrapping_mul(all[lane]) < all[lane].wrapping_neg() % all[lane] {
                    bits[lane] = self.spare.word() as u16;
                }
            }
        }
        bits
    }

    /// As [`LaneRng::fair_bits`], where every lane has the same count, which is not 0.
    #[inline(always)]
    pub fn fair_bits_for(&mut self, all: u16) -> LaneArray {
        let (mut bits, unfair, mut lowest) = (self.bits(), all.wrapping_neg() % all, u16::MAX);
        for bits in &bits {
            lowest = lowest.min(bits.wrapping_mul(all));
        }
        if lowest < unfair {
            for lane in self.width.lanes_where(|lane| bits[lane].wrapping_mul(all) < unfair) {
                while bits[lane].wrapping_mul(all) < unfair {
                    bits[lane] = self.spare.word() as u16;
                }
            }
        }
        bits
    }

    /// Fills each lane of at most 256 `arrays` with the numbers from 0 up, in an order drawn by lots.
    ///
    /// Each newcomer takes a rank by lots, and those from there on move up one. That is quadratic, but unlike
    /// swapping it is all vectors.
    #[inline(always)]
    pub fn rank(&mut self, arrays: &mut [LaneArray<u8>]) {
        for (count, array) in (1..).zip(arrays.iter_mut()) {
            array.iter_mut().zip(&self.lots(count)).for_each(|(rank, &lot)| *rank = lot as u8);
        }
        for early in 0..arrays.len() {
            let mut ranks = arrays[early];
            for newcomer in &arrays[early + 1..] {
                for lane in 0..LANES {
                    ranks[lane] = ranks[lane].wrapping_add(u8::from(ranks[lane] >= newcomer[lane]));
                }
            }
            arrays[early] = ranks;
        }
    }

    /// Fills each lane of `arrays` with `knights`, in an order drawn by lots. `ranks` is only room to work in.
    #[inline(always)]
    pub fn deal(&mut self, knights: &[u16], arrays: &mut [LaneArray], ranks: &mut Vec<LaneArray<u8>>) {
        if knights.len() > 256 {
            arrays.iter_mut().zip(knights).for_each(|(array, &knight)| array.fill(knight));
            return self.shuffle(arrays);
        }
        ranks.resize(knights.len(), [0; LANES]);
        self.rank(ranks);
        let all_enter = (0..).zip(knights).all(|(rank, &knight)| rank == knight);
        for (array, ranks) in arrays.iter_mut().zip(&*ranks) {
            for lane in 0..LANES {
                array[lane] = ranks[lane].into();
            }
            if !all_enter {
                array.iter_mut().for_each(|rank| *rank = knights[usize::from(*rank)]);
            }
        }
    }

    /// Shuffles each lane of `arrays` on its own.
    #[inline(always)]
    pub fn shuffle(&mut self, arrays: &mut [LaneArray]) {
        for last in 1..arrays.len() {
            let (lots, own, mut taken) = (self.lots(last as u16 + 1), arrays[last], [0; LANES]);
            for lane in 0..LANES {
                taken[lane] = std::mem::replace(&mut arrays[usize::from(lots[lane])][lane], own[lane]);
            }
            arrays[last] = taken;
        }
    }
}

/// Takes a lot among `count` off some fair bits.
#[inline(always)]
pub fn peel(bits: &mut u16, count: u16) -> u16 {
    let lot = (u32::from(*bits) * u32::from(count)) >> 16;
    *bits = bits.wrapping_mul(count);
    lot as u16
}

/// Where each lane's pair stands in a table by knight and knight.
#[inline(always)]
pub fn pairs(a: &LaneArray, b: &LaneArray, knights: usize) -> LaneArray<u32> {
    let mut pairs = [0; LANES];
    for lane in 0..LANES {
        pairs[lane] = u32::from(a[lane]) * u32::from(knights as u16) + u32::from(b[lane]);
    }
    pairs
}

/// Each lane's entry of a `table` whose length is a power of two, so that an index needs a mask and no check.
#[inline(always)]
pub fn look_up<T: Copy + Default>(table: &[T], indices: &LaneArray<u32>) -> LaneArray<T> {
    assert!(table.len().is_power_of_two());
    let (mask, mut entries) = (table.len() - 1, [T::default(); LANES]);
    let table = &table[..=mask];
    for (entries, indices) in entries.as_chunks_mut::<4>().0.iter_mut().zip(indices.as_chunks::<4>().0) {
        for at in 0..4 {
            entries[at] = table[indices[at] as usize & mask];
        }
    }
    entries
}

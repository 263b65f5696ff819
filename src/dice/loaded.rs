//! A die whose faces are not equally likely.

/// The ways of all a die's faces together. Doubling any part of it still fits a `u64`.
const WAYS: u64 = 1 << 62;
const GUIDE_BITS: u32 = 6;

/// A die with a chance for each face.
///
/// A higher word never gives an earlier face, so that two similar dice rolled with the same word mostly
/// agree. That is what makes a comparison with common random numbers sharp.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The ways of each face and all before it.
    upto: Vec<u64>,
    /// The first face that a word with these leading bits can show.
    guide: [u32; 1 << GUIDE_BITS],
}

impl Loaded {
    /// `chances` need only be in proportion, and not all zero.
    pub fn new(chances: impl Iterator<Item = f64> + Clone) -> Self {
        let total: f64 = chances.clone().sum();
        let mut ways: Vec<u64> = chances.map(|chance| (chance / total * WAYS as f64) as u64).collect();
        // The likeliest face takes up the rounding, so that an impossible one stays impossible.
        let spare = WAYS.wrapping_sub(ways.iter().sum());
        let likeliest = ways.iter_mut().max().expect("a die has faces");
        *likeliest = likeliest.wrapping_add(spare);
        let mut sum = 0;
        for face in &mut ways {
            sum += *face;
            *face = sum;
        }
        let guide = std::array::from_fn(|leading| {
            ways.partition_point(|&upto| upto <= leading as u64 * (WAYS >> GUIDE_BITS)) as u32
        });
        Self { upto: ways, guide }
    }

    /// Each face that can come up, with its ways.
    pub fn faces(&self) -> impl Iterator<Item = (usize, u64)> {
        let before = std::iter::once(&0).chain(&self.upto);
        self.upto.iter().zip(before).map(|(upto, before)| upto - before).enumerate().filter(|face| face.1 > 0)
    }

    /// The face that a uniform `word` shows.
    #[inline(always)]
    pub fn face(&self, word: u64) -> usize {
        let mut face = self.guide[(word >> (64 - GUIDE_BITS)) as usize] as usize;
        while self.upto[face] <= word >> 2 {
            face += 1;
        }
        face
    }
}

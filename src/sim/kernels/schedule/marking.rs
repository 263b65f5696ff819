//! Marks the knight who finished in one position in each run.

use crate::game::KnightId;
use crate::sim::kernels::Width;
use crate::sim::kernels::bytes::{BYTES, ByteKernel, Bytes, Stored};
use crate::sim::marks::Marks;

/// Does as [`Marks::set_each`] for a roster of so many `knights`.
pub fn mark_each(marks: &mut Marks, knights: usize, by_run: &[KnightId], width: Width) {
    /// Up to this many, comparing every run with each knight is quicker than marking the runs one by one.
    const FEW: usize = 40;
    if knights <= FEW && by_run.len().is_multiple_of(64) {
        width.run_bytes(ByComparing { marks, knights: knights as u8, by_run });
    } else {
        marks.set_each(by_run);
    }
}

struct ByComparing<'a> {
    marks: &'a mut Marks,
    knights: u8,
    by_run: &'a [KnightId],
}

impl ByteKernel for ByComparing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bytes>(self, zero: B) {
        let mut bytes = vec![0; self.by_run.len()];
        for (byte, &knight) in bytes.iter_mut().zip(self.by_run) {
            *byte = knight as u8;
        }
        let words = bytes.as_chunks::<BYTES>().0.as_chunks::<2>().0;
        for knight in 0..self.knights {
            let own = zero.splat(knight);
            for (word, &[low, high]) in self.marks.bits_mut(knight.into()).iter_mut().zip(words) {
                let (low, high) = (zero.load(&Stored(low)).equals(own), zero.load(&Stored(high)).equals(own));
                *word |= u64::from(low.top_bits()) | u64::from(high.top_bits()) << BYTES;
            }
        }
    }
}

//! Rows of d6, three from each row of bits.

use crate::sim::kernels::Kernel;
use crate::sim::kernels::cup::{Cup, ROW, Row, peel};

#[repr(align(64))]
pub struct Sixes {
    rows: [Row<u8>; 3],
    left: usize,
}

impl Sixes {
    pub fn new() -> Self {
        Self { rows: [[0; ROW]; 3], left: 0 }
    }

    /// From 1 to 6 each.
    #[inline(always)]
    pub fn roll(&mut self, cup: &mut Cup) -> &Row<u8> {
        if self.left == 0 {
            self.refill(cup);
        }
        self.left -= 1;
        &self.rows[self.left]
    }

    #[inline(never)]
    fn refill(&mut self, cup: &mut Cup) {
        cup.width.run(Refill(self, cup));
    }
}

struct Refill<'a>(&'a mut Sixes, &'a mut Cup);

impl Kernel for Refill<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self(sixes, cup) = self;
        let mut bits = cup.fair_bits(&[6 * 6 * 6; ROW]);
        for row in &mut sixes.rows {
            for lane in 0..ROW {
                row[lane] = peel(&mut bits[lane], 6) as u8 + 1;
            }
        }
        sixes.left = sixes.rows.len();
    }
}

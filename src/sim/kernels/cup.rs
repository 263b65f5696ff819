//! Dice by the row: one for each of many tournaments, or a supply for one.

use super::lanes::{LANES, Lanes};
use super::{Kernel, Width};
use crate::dice::Stream;

/// The tournaments that are played at once.
pub const ROW: usize = 4 * LANES;
pub type Row<T = u16> = [T; ROW];

pub struct Cup {
    lanes: Lanes,
    /// For whatever is too rare to be worth a row.
    pub spare: Stream,
    pub width: Width,
}

impl Cup {
    pub fn new(mut dice: Stream, width: Width) -> Self {
        Self { lanes: Lanes::new(&mut dice), spare: dice, width }
    }

    /// Sixteen random bits each.
    #[inline(always)]
    pub fn bits(&mut self) -> Row {
        let mut bytes = [0; 2 * ROW];
        for (bytes, word) in bytes.chunks_exact_mut(8).zip(&self.lanes.next()) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        let mut bits = [0; ROW];
        for (bits, bytes) in bits.iter_mut().zip(bytes.chunks_exact(2)) {
            *bits = u16::from_le_bytes([bytes[0], bytes[1]]);
        }
        bits
    }

    /// Lots among `count` each.
    #[inline(always)]
    pub fn lots(&mut self, count: u16) -> Row {
        let [lots] = self.several([count]);
        lots
    }

    /// Lots among each of `counts`, all from one row of bits. Bits that would tilt them are replaced
    /// (Lemire's method), which is rare while the counts' product is small beside 2¹⁶.
    #[inline(always)]
    pub fn several<const DICE: usize>(&mut self, counts: [u16; DICE]) -> [Row; DICE] {
        let all: u16 = counts.iter().product();
        let (mut bits, unfair) = (self.bits(), all.wrapping_neg() % all);
        if bits.iter().fold(u16::MAX, |lowest, bits| lowest.min(bits.wrapping_mul(all))) < unfair {
            for bits in &mut bits {
                while bits.wrapping_mul(all) < unfair {
                    *bits = self.spare.word() as u16;
                }
            }
        }
        let mut lots = [[0; ROW]; DICE];
        for (lots, count) in lots.iter_mut().zip(counts) {
            for lane in 0..ROW {
                lots[lane] = ((u32::from(bits[lane]) * u32::from(count)) >> 16) as u16;
                bits[lane] = bits[lane].wrapping_mul(count);
            }
        }
        lots
    }

    /// Fills each lane of at most 256 `rows` with the rows' numbers, in an order drawn by lots.
    ///
    /// Each newcomer takes a rank by lots, and those from there on move up one. That is quadratic, but unlike
    /// swapping it is all vectors.
    #[inline(always)]
    fn rank(&mut self, rows: &mut [Row<u8>]) {
        for (count, row) in (1..).zip(rows.iter_mut()) {
            row.iter_mut().zip(&self.lots(count)).for_each(|(rank, &lot)| *rank = lot as u8);
        }
        for early in 0..rows.len() {
            let mut ranks = rows[early];
            for newcomer in &rows[early + 1..] {
                for lane in 0..ROW {
                    ranks[lane] = ranks[lane].wrapping_add(u8::from(ranks[lane] >= newcomer[lane]));
                }
            }
            rows[early] = ranks;
        }
    }

    /// Fills each lane of `rows` with `knights`, in an order drawn by lots. `ranks` is only room to work in.
    #[inline(always)]
    pub fn deal(&mut self, knights: &[u16], rows: &mut [Row], ranks: &mut Vec<Row<u8>>) {
        if knights.len() > 256 {
            rows.iter_mut().zip(knights).for_each(|(row, &knight)| row.fill(knight));
            return self.shuffle(rows);
        }
        ranks.resize(knights.len(), [0; ROW]);
        self.rank(ranks);
        let all_enter = (0..).zip(knights).all(|(rank, &knight)| rank == knight);
        for (row, ranks) in rows.iter_mut().zip(&*ranks) {
            for lane in 0..ROW {
                row[lane] = ranks[lane].into();
            }
            if !all_enter {
                row.iter_mut().for_each(|rank| *rank = knights[usize::from(*rank)]);
            }
        }
    }

    /// Shuffles each lane of `rows` on its own.
    #[inline(always)]
    pub fn shuffle(&mut self, rows: &mut [Row]) {
        for last in 1..rows.len() {
            let (lots, own, mut taken) = (self.lots(last as u16 + 1), rows[last], [0; ROW]);
            for lane in 0..ROW {
                taken[lane] = std::mem::replace(&mut rows[usize::from(lots[lane])][lane], own[lane]);
            }
            rows[last] = taken;
        }
    }
}

/// Something that can be rolled a row at a time.
pub trait Rolls {
    type Roll: Copy + Default;

    fn roll(&self, cup: &mut Cup) -> Row<Self::Roll>;
}

/// Rolls that were made beforehand, to be used one by one.
#[derive(Clone)]
pub struct Supply<R: Rolls> {
    rolls: Row<R::Roll>,
    next: usize,
    kind: R,
}

impl<R: Rolls> Supply<R> {
    pub fn new(kind: R) -> Self {
        Self { rolls: [R::Roll::default(); ROW], next: ROW, kind }
    }

    #[inline(always)]
    pub fn take(&mut self, cup: &mut Cup) -> R::Roll {
        let mut next = self.next;
        if next >= ROW {
            self.refill(cup);
            next = 0;
        }
        self.next = next + 1;
        self.rolls[next]
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self, cup: &mut Cup) {
        struct Refill<'a, R: Rolls>(&'a mut Supply<R>, &'a mut Cup);
        impl<R: Rolls> Kernel for Refill<'_, R> {
            type Output = ();

            #[inline(always)]
            fn run(self) {
                self.0.rolls = self.0.kind.roll(self.1);
            }
        }
        cup.width.run(Refill(self, cup));
    }
}

/// Orders drawn by lots beforehand, for each number of things up to 256.
pub struct Orders(Vec<(Vec<Row<u8>>, usize)>);

impl Orders {
    pub fn new(most: usize) -> Self {
        Self(vec![(Vec::new(), ROW); most + 1])
    }

    /// The numbers below `count`, in an order drawn by lots.
    #[inline(always)]
    pub fn take<'a>(&'a mut self, count: usize, cup: &mut Cup) -> impl Iterator<Item = u8> + use<'a> {
        let (rows, next) = &mut self.0[count];
        if *next >= ROW {
            rows.resize(count, [0; ROW]);
            Self::refill(rows, cup);
            *next = 0;
        }
        let lane = *next % ROW;
        *next += 1;
        rows.iter().map(move |row| row[lane])
    }

    #[cold]
    #[inline(never)]
    fn refill(rows: &mut [Row<u8>], cup: &mut Cup) {
        struct Refill<'a>(&'a mut [Row<u8>], &'a mut Cup);
        impl Kernel for Refill<'_> {
            type Output = ();

            #[inline(always)]
            fn run(self) {
                self.1.rank(self.0);
            }
        }
        cup.width.run(Refill(rows, cup));
    }
}

//! A row of knockouts at once, one to a lane.

use crate::dice::Dice;
use crate::game::{KnightId, Outcome};
use crate::planchet::{Bracket, Seeding};
use crate::sim::kernels::alias::cut;
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};
use crate::solve::{Pairs, Solved};

/// The outcomes that are counted, each of which brings all the later ones with it.
pub const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::Final, Outcome::Semifinal, Outcome::Advance];

/// Byes fall on the same seeds in every lane, so all lanes share one order of play.
pub struct Knockout<'a> {
    matches: &'a Pairs<Solved>,
    /// By pair of knights: the first one's chance, in 16 bits.
    cuts: Vec<u16>,
    /// The rows that meet.
    order: Vec<[usize; 2]>,
    /// The rows that are counted at the end, each with the first of [`OUTCOMES`] that its knights have had.
    counted: Vec<(usize, usize)>,
}

impl<'a> Knockout<'a> {
    /// `rows` says, for each of two or more seeds, which row will hold him.
    pub fn new(
        matches: &'a Pairs<Solved>,
        seeding: &Seeding,
        rows: &[KnightId],
        outcomes: &[Outcome],
    ) -> Self {
        let (numbers, distinct) = matches.numbered();
        let cuts: Vec<u16> = distinct.iter().map(|solved| cut(solved.endings.win(), 16).0).collect();
        let mut places: Vec<Option<usize>> = seeding.places(rows).map(|row| row.map(usize::from)).collect();
        let (mut order, mut counted) = (Vec::new(), Vec::new());
        while !places.is_empty() {
            let reached = |outcome: &Outcome| {
                outcomes.contains(outcome) && places.len() <= Bracket::places_for(*outcome).into()
            };
            let pairs: Vec<_> =
                places.chunks_exact(2).filter_map(|pair| Some([pair[0]?, pair[1]?])).collect();
            let going_no_further =
                pairs.iter().map(|[_, loser]| *loser).chain(places[0].filter(|_| places.len() == 1));
            counted
                .extend(going_no_further.filter_map(|row| Some((row, OUTCOMES.iter().position(reached)?))));
            order.extend(pairs);
            places = places.chunks_exact(2).map(|pair| pair[0].or(pair[1])).collect();
        }
        Self { matches, cuts: numbers.iter().map(|&number| cuts[number as usize]).collect(), order, counted }
    }

    /// Plays them, and counts the first `lanes`. Gives the rows of the winners and the beaten finalists.
    #[inline(always)]
    pub fn play(
        &self,
        rows: &mut [LaneArray],
        lanes: usize,
        reached: &mut [[u32; 4]],
        rng: &mut LaneRng,
    ) -> [usize; 2] {
        for &pair in &self.order {
            let [a, b] = rows.get_disjoint_mut(pair).expect("no knight meets himself");
            self.meet(a, b, rng);
        }
        for &(row, furthest) in &self.counted {
            for &knight in &rows[row][..lanes] {
                reached[usize::from(knight)][furthest % OUTCOMES.len()] += 1;
            }
        }
        self.order[self.order.len() - 1]
    }

    /// Leaves each lane's winner in `a` and the loser in `b`.
    #[inline(always)]
    fn meet(&self, a: &mut LaneArray, b: &mut LaneArray, rng: &mut LaneRng) {
        let (pairs, table, mut cuts) = (pairs(a, b, self.matches.knights()), self.cuts.as_slice(), [0; ROW]);
        for lane in 0..ROW {
            cuts[lane] = table[pairs[lane] as usize];
        }
        let (bits, mut nearest) = (rng.bits(), u16::MAX);
        for lane in 0..ROW {
            let swap = (a[lane] ^ b[lane]) & u16::from(bits[lane] > cuts[lane]).wrapping_neg();
            (a[lane], b[lane]) = (a[lane] ^ swap, b[lane] ^ swap);
            nearest = nearest.min(bits[lane] ^ cuts[lane]);
        }
        if nearest == 0 {
            for lane in (0..ROW).filter(|&lane| bits[lane] == cuts[lane]) {
                if !rng.spare.happens(cut(self.matches.get([a[lane], b[lane]]).endings.win(), 16).1) {
                    std::mem::swap(&mut a[lane], &mut b[lane]);
                }
            }
        }
    }
}

/// Where each lane's pair stands in a table by knight and knight.
#[inline(always)]
pub fn pairs(a: &LaneArray, b: &LaneArray, knights: usize) -> LaneArray<u32> {
    let mut pairs = [0; ROW];
    for lane in 0..ROW {
        pairs[lane] = u32::from(a[lane]) * u32::from(knights as u16) + u32::from(b[lane]);
    }
    pairs
}

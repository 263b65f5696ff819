//! A row of knockouts at once, one to a lane.

use crate::dice::Dice;
use crate::game::{KnightId, Outcome};
use crate::planchet::{Bracket, Seeding};
use crate::sim::kernels::alias::cut;
use crate::sim::kernels::cup::{Cup, ROW, Row};
use crate::solve::{Pairs, Solved};

/// The outcomes that are counted, in the order of [`Reached`].
pub const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::Final, Outcome::Semifinal, Outcome::Advance];

/// By knight, how often he has had each of [`OUTCOMES`].
pub type Reached = Vec<[u32; 4]>;

pub struct Knockout<'a> {
    matches: &'a Pairs<Solved>,
    knights: usize,
    /// By pair of knights: the first one's chance, in 16 bits.
    cuts: Vec<u16>,
    rounds: Vec<Round>,
}

/// Byes fall on the same seeds in every lane, so all lanes share one order of play.
struct Round {
    /// The rows that are in it, and the outcomes that reaching it is the first sign of.
    present: Vec<usize>,
    outcomes: Vec<usize>,
    /// Each winner goes to the first of his two rows.
    pairs: Vec<[usize; 2]>,
}

impl<'a> Knockout<'a> {
    /// `rows` says, for each seed, which row will hold him.
    pub fn new(
        matches: &'a Pairs<Solved>,
        seeding: &Seeding,
        rows: &[KnightId],
        outcomes: &[Outcome],
    ) -> Self {
        let (numbers, distinct) = matches.numbered();
        let cuts: Vec<u16> = distinct.iter().map(|solved| cut(solved.endings.win()).0).collect();
        let mut places: Vec<Option<usize>> = seeding.places(rows).map(|row| row.map(usize::from)).collect();
        let (mut rounds, mut uncounted) = (Vec::new(), outcomes.to_vec());
        while !places.is_empty() {
            let reached =
                uncounted.extract_if(.., |outcome| places.len() <= Bracket::places_for(*outcome).into());
            rounds.push(Round {
                present: places.iter().flatten().copied().collect(),
                outcomes: reached
                    .filter_map(|outcome| OUTCOMES.iter().position(|&own| own == outcome))
                    .collect(),
                pairs: places.chunks_exact(2).filter_map(|pair| Some([pair[0]?, pair[1]?])).collect(),
            });
            places = places.chunks_exact(2).map(|pair| pair[0].or(pair[1])).collect();
        }
        let cuts = numbers.iter().map(|&number| cuts[number as usize]).collect();
        Self { matches, knights: matches.knights(), cuts, rounds }
    }

    /// Plays them, and counts the first `lanes`. Gives the winners and the beaten finalists.
    #[inline(always)]
    pub fn play(&self, rows: &mut [Row], lanes: usize, reached: &mut Reached, cup: &mut Cup) -> [Row; 2] {
        let mut finalists = [rows[0]; 2];
        for round in &self.rounds {
            for &outcome in &round.outcomes {
                for &row in &round.present {
                    for &knight in &rows[row][..lanes] {
                        reached[usize::from(knight)][outcome % OUTCOMES.len()] += 1;
                    }
                }
            }
            for &[a, b] in &round.pairs {
                let winners = self.winners(&rows[a], &rows[b], cup);
                if round.present.len() == 2 {
                    finalists =
                        [winners, std::array::from_fn(|lane| rows[a][lane] ^ rows[b][lane] ^ winners[lane])];
                }
                rows[a] = winners;
            }
        }
        finalists
    }

    #[inline(always)]
    fn winners(&self, a: &Row, b: &Row, cup: &mut Cup) -> Row {
        let (pairs, mut cuts) = (pairs(a, b, self.knights), [0; ROW]);
        for lane in 0..ROW {
            cuts[lane] = self.cuts[pairs[lane] as usize];
        }
        let (bits, mut winners, mut nearest) = (cup.bits(), [0; ROW], u16::MAX);
        for lane in 0..ROW {
            winners[lane] = if bits[lane] < cuts[lane] { a[lane] } else { b[lane] };
            nearest = nearest.min(bits[lane] ^ cuts[lane]);
        }
        if nearest == 0 {
            for lane in (0..ROW).filter(|&lane| bits[lane] == cuts[lane]) {
                if cup.spare.happens(cut(self.matches.get([a[lane], b[lane]]).endings.win()).1) {
                    winners[lane] = a[lane];
                }
            }
        }
        winners
    }
}

/// Where each lane's pair stands in a table by knight and knight.
#[inline(always)]
pub fn pairs(a: &Row, b: &Row, knights: usize) -> Row<u32> {
    let mut pairs = [0; ROW];
    for lane in 0..ROW {
        pairs[lane] = u32::from(a[lane]) * u32::from(knights as u16) + u32::from(b[lane]);
    }
    pairs
}

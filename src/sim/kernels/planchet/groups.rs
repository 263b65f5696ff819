//! A row of the joust's group stages at once, one to a lane.

use std::ops::Range;

use super::knockout::pairs;
use crate::contest::{Ending, Side, Standing};
use crate::game::KnightId;
use crate::planchet::{JoustEvent, Seeding};
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};

/// A merit's lowest bits hold the knight's seat: the bound on `joust.group_size`, with room to spare.
const SEATS: i32 = 32;

pub struct Groups<'a> {
    event: &'a JoustEvent,
    /// By pair of knights: where their match is in `results`.
    first_slots: Vec<u32>,
    /// A result is each side's flags in `flag_bits`, and then a bit for each side's win.
    results: Alias,
    flag_bits: u32,
    /// The worth of a point and of a flag's difference, so that one number ranks as [`Standing::merit`] does.
    weights: [i32; 2],
    /// By group and then rank: the knockout's row for the knight who comes there.
    rows: Vec<Vec<usize>>,
    /// The knockout's rows that take their seeds by lots among themselves.
    by_lots: Vec<Range<usize>>,
    /// By seed: his row in the knockout.
    pub seeds: Vec<KnightId>,
}

impl<'a> Groups<'a> {
    /// None if the rules let merits grow too large for one number.
    pub fn new(event: &'a JoustEvent) -> Option<Self> {
        let (numbers, distinct) = event.group_matches.numbered();
        let scores =
            distinct.iter().flat_map(|solved| solved.endings.iter()).flat_map(|(ending, _)| ending.score);
        let (rides, points) = (event.groups[0].len() as i32 - 1, event.rules.joust.points);
        let most = u8::try_from(scores.max()?).ok()?;
        let (flags, flag_bits) = (rides * i32::from(most), u8::BITS - most.leading_zeros());
        let difference = SEATS * (flags + 1);
        let point = difference.checked_mul(2 * flags + 1)?;
        point
            .checked_mul(2 * (rides * points.win.abs().max(points.draw.abs()).max(points.loss.abs()) + 1))?;
        let pack = |ending: Ending| {
            (ending.score[0] as u32)
                | (ending.score[1] as u32) << flag_bits
                | ending.winner.map_or(0, |side| 1 << (2 * flag_bits + side as u32))
        };
        let results =
            Alias::new(distinct.iter().map(|solved| {
                solved.endings.iter().map(|(ending, chance)| (pack(ending), chance)).collect()
            }))?;
        let rows = vec![Vec::new(); event.groups.len()];
        let mut groups = Self {
            event,
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            flag_bits,
            results,
            weights: [point, difference],
            rows,
            by_lots: Vec::new(),
            seeds: Vec::new(),
        };
        groups.lay_out();
        (rides < SEATS).then_some(groups)
    }

    /// Gives rows side by side to those who draw lots for the same seeds.
    fn lay_out(&mut self) {
        for rank in 0..self.event.rules.joust.advance as usize {
            let first = self.seeds.len();
            let groups: Vec<usize> =
                (0..self.rows.len()).filter(|&group| rank < self.event.groups[group].len()).collect();
            self.seeds.resize(first + groups.len(), 0);
            let mut row = first;
            let halves: &[_] = if rank == 1 { &[Some(Side::A), Some(Side::B)] } else { &[None] };
            for half in halves {
                let seeds = (first..first + groups.len())
                    .filter(|&seed| half.is_none_or(|half| Seeding::half(seed) == half));
                let takers =
                    groups.iter().filter(|&&group| half.is_none_or(|half| Seeding::half(group) != half));
                let from = row;
                for (seed, &group) in seeds.zip(takers) {
                    self.seeds[seed] = row as KnightId;
                    self.rows[group].push(row);
                    row += 1;
                }
                self.by_lots.extend((rank > 0).then_some(from..row));
            }
        }
    }

    /// Plays the groups in `seats`, and fills the rows of the `knockout`.
    #[inline(always)]
    pub fn play(
        &self,
        seats: &mut [LaneArray],
        knockout: &mut [LaneArray],
        merits: &mut Vec<LaneArray<i32>>,
        rng: &mut LaneRng,
    ) {
        for (group, rows) in self.event.groups.iter().zip(&self.rows) {
            let seats = &mut seats[group.clone()];
            // Seats are by lots, so settling a tie by the seat is settling it by lots.
            if !self.event.by_lots() {
                rng.shuffle(seats);
            }
            merits.clear();
            merits.extend((0..seats.len() as i32).map(|seat| [seat; ROW]));
            for a in 0..seats.len() {
                for b in a + 1..seats.len() {
                    let results = self.ride(&seats[a], &seats[b], rng);
                    self.enter(&mut merits[a], &results, Side::A);
                    self.enter(&mut merits[b], &results, Side::B);
                }
            }
            for (rank, &row) in rows.iter().enumerate() {
                let (best, rest) = merits[rank..].split_first_mut().expect("there is a knight of this rank");
                for other in rest {
                    for lane in 0..ROW {
                        (best[lane], other[lane]) =
                            (best[lane].max(other[lane]), best[lane].min(other[lane]));
                    }
                }
                let (mut places, mut knights) = ([0; ROW], [0; ROW]);
                for lane in 0..ROW {
                    places[lane] = (best[lane] & (SEATS - 1)) as u16;
                }
                for (seat, seated) in (0..).zip(&*seats) {
                    for lane in 0..ROW {
                        knights[lane] |= seated[lane] & u16::from(places[lane] == seat).wrapping_neg();
                    }
                }
                knockout[row] = knights;
            }
        }
        for rows in &self.by_lots {
            rng.shuffle(&mut knockout[rows.clone()]);
        }
    }

    #[inline(always)]
    fn ride(&self, a: &LaneArray, b: &LaneArray, rng: &mut LaneRng) -> LaneArray<u32> {
        let (pairs, first_slots) =
            (pairs(a, b, self.event.group_matches.knights()), self.first_slots.as_slice());
        self.results.draw_row(|lane| first_slots[pairs[lane] as usize], rng)
    }

    #[inline(always)]
    fn enter(&self, merits: &mut LaneArray<i32>, results: &LaneArray<u32>, side: Side) {
        let [point, difference] = self.weights;
        let [won, lost, drawn] = [Some(side), Some(side.other()), None].map(|winner| {
            let mut standing = Standing::default();
            standing.enter(Ending { winner, ..Ending::default() }, side, self.event.rules.joust.points);
            standing.points * point
        });
        let (own, other, bits) = (side as u32, side.other() as u32, self.flag_bits);
        for lane in 0..ROW {
            let result = results[lane] as i32;
            let [flags, against] = [own, other].map(|side| result >> (bits * side) & ((1 << bits) - 1));
            let [has_won, has_lost] = [own, other].map(|side| result << (31 - 2 * bits - side) >> 31);
            let points = drawn + (has_won & (won - drawn)) + (has_lost & (lost - drawn));
            merits[lane] += points + (flags - against) * difference + flags * SEATS;
        }
    }
}

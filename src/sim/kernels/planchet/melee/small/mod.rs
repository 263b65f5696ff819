//! Melees of up to 64 knights, one to each byte of a vector.
//!
//! # Layout
//! A [`Batch`] holds 32 melees. Each knight has a vector of endurance and a vector of foes, and sets of knights are
//! planes of bits. So every look-up is a pass of compares and selects, with no gather and no branch on a lane.
//!
//! # Invariants
//! - A die is one random byte. Where that byte would be unfair, the lane's state stays as it is and the next step
//!   rolls again. The actor keeps his turn meanwhile, so the dice of one knight cannot tilt the order of acting.
//! - Most turns are a wound or a miss. A lane with any other turn pauses, and all lanes regroup after every few
//!   swings. So a lane never has both a victim to remove and a foe to find.
//! - Mercy changes nothing but the victim's record, so it is rolled outside the vectors. So are the teams.

mod batch;
mod tables;

use batch::Batch;
pub use tables::Tables;

use super::runs::{Runs, winning_team};
use crate::Result;
use crate::contest::Side;
use crate::dice::{Dice, Stream};
use crate::game::Event;
use crate::sim::kernels::byte_sets::NOBODY;
use crate::sim::kernels::bytes::{BYTES, ByteKernel, Bytes, Stored};
use crate::sim::kernels::lane_rng::LANES;
use crate::sim::kernels::lanes::Lanes;

/// The steps of one batch depend on each other, so several take turns.
const BATCHES: usize = LANES / BYTES;
/// More swings between regroupings leave more lanes paused, and fewer spend longer regrouping.
const SWINGS: usize = 4;

pub fn fight(tables: &Tables, runs: Runs<'_>) -> Result<()> {
    let width = runs.job.width;
    match tables.endurance.len() {
        ..=16 => width.run_bytes(Melees::<2>::new(tables, runs)),
        17..=32 => width.run_bytes(Melees::<4>::new(tables, runs)),
        33..=48 => width.run_bytes(Melees::<6>::new(tables, runs)),
        _ => width.run_bytes(Melees::<8>::new(tables, runs)),
    }
}

/// The knights' sets have `P` planes.
struct Melees<'a, 'b, const P: usize> {
    tables: &'b Tables,
    runs: Runs<'a>,
    batches: [Batch<P>; BATCHES],
    /// A bit for each lane that has a melee.
    busy: u128,
    /// By lane: the rounds that do not fit the batch's byte, and in the free-for-all the team that has won.
    later_rounds: [i32; LANES],
    victors: [Side; LANES],
}

impl<const P: usize> ByteKernel for Melees<'_, '_, P> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<B: Bytes>(mut self, zero: B) -> Result<()> {
        let (tables, rng) = (self.tables, &mut self.runs.job.rng(Event::Melee));
        let per_turn = tables.bytes_per_turn();
        let mut random = vec![Stored::default(); (BATCHES * (SWINGS * per_turn + 1)).next_multiple_of(8)];
        for lane in 0..LANES {
            self.line_up(lane, &mut rng.spare);
        }
        while self.busy != 0 {
            self.runs.job.monitor.check()?;
            rng.fill(&mut random);
            let (to_regroup, to_swing) = random.split_at(BATCHES);
            for random in to_swing.chunks_exact(BATCHES * per_turn).take(SWINGS) {
                let (to_call, to_roll) = random.split_at(BATCHES);
                for (batch, random) in self.batches.iter_mut().zip(to_call) {
                    batch.call_next(zero, tables, random);
                }
                for (batch, random) in self.batches.iter_mut().zip(to_roll.chunks_exact(per_turn - 1)) {
                    batch.swing(zero, tables, random);
                }
            }
            let (mut put_out, mut stopped) = (0, 0);
            for batch in self.batches.iter().rev() {
                put_out = put_out << BYTES | u128::from(zero.load(&batch.has_put_out).top_bits());
            }
            for lane in Lanes(put_out) {
                let (batch, at) = (&self.batches[lane / BYTES], lane % BYTES);
                let knights = [batch.actor.0[at].into(), batch.victim.0[at].into()];
                self.runs.put_out(lane, knights, batch.overkill.0[at].into(), &mut rng.spare);
            }
            for (batch, random) in self.batches.iter_mut().zip(to_regroup).rev() {
                stopped = stopped << BYTES | u128::from(batch.regroup(zero, tables, random));
            }
            for lane in Lanes(stopped & self.busy) {
                self.carry_on(lane, &mut rng.spare);
            }
        }
        Ok(())
    }
}

impl<'a, 'b, const P: usize> Melees<'a, 'b, P> {
    fn new(tables: &'b Tables, runs: Runs<'a>) -> Self {
        let batches = std::array::from_fn(|_| Batch::idle());
        Self { tables, runs, batches, busy: 0, later_rounds: [0; _], victors: [Side::A; _] }
    }

    /// Starts the next run in `lane`, if there is one.
    #[inline(always)]
    fn line_up(&mut self, lane: usize, dice: &mut Stream) {
        let (nth, at) = (lane / BYTES % BATCHES, lane % BYTES);
        if !self.runs.begin(lane, dice) {
            self.busy &= !(1 << lane);
            self.begin_phase(lane, 0, 0, 0);
            return self.batches[nth].rounds_left.0[at] = 0;
        }
        self.busy |= 1 << lane;
        let set = |team: &[u16]| team.iter().fold(0, |set, knight| set | 1 << knight);
        let [a, b] = &self.runs.teams;
        let (first, second, pairs) = (set(a), set(b), a.len().min(b.len()));
        // The odd men out of the line-up wait through the first round.
        let paired = (first | second) & !(set(&a[pairs..]) | set(&b[pairs..]));
        self.begin_phase(lane, first | second, first, paired);
        let (batch, [a, b]) = (&mut self.batches[nth], &self.runs.teams);
        for (vector, &endurance) in batch.endurance.as_flattened_mut().iter_mut().zip(&self.tables.endurance)
        {
            vector.0[at] = endurance;
        }
        let foes = batch.foes.as_flattened_mut();
        for (&a, &b) in a.iter().zip(b) {
            (foes[usize::from(a) % (8 * P)].0[at], foes[usize::from(b) % (8 * P)].0[at]) = (b as u8, a as u8);
        }
        write(&mut batch.attackers[0], at, paired);
    }

    /// Begins the first round of a phase, in which nobody has a foe yet. The sets have a bit for each knight.
    #[inline(always)]
    fn begin_phase(&mut self, lane: usize, standing: u64, first_team: u64, waiting: u64) {
        let (batch, at) = (&mut self.batches[lane / BYTES % BATCHES], lane % BYTES);
        batch.foes.as_flattened_mut().iter_mut().for_each(|vector| vector.0[at] = NOBODY);
        batch.attackers.iter_mut().for_each(|counts| write(counts, at, 0));
        write(&mut batch.standing, at, standing);
        write(&mut batch.first_team, at, first_team);
        write(&mut batch.waiting, at, waiting);
        batch.standing_count.0[at] = standing.count_ones() as u8;
        batch.waiting_count.0[at] = waiting.count_ones() as u8;
        batch.is_free_for_all.0[at] = u8::from(first_team == 0).wrapping_neg();
        self.later_rounds[lane] = self.runs.melee.rules.melee.max_rounds - 1;
        self.allow_rounds(lane);
    }

    #[inline(always)]
    fn allow_rounds(&mut self, lane: usize) {
        let rounds = self.later_rounds[lane].min(u8::MAX.into());
        self.later_rounds[lane] -= rounds;
        self.batches[lane / BYTES % BATCHES].rounds_left.0[lane % BYTES] = rounds as u8;
    }

    /// Sees to a lane that has stopped: it gets more rounds, the next phase or the next run.
    #[inline(always)]
    fn carry_on(&mut self, lane: usize, dice: &mut Stream) {
        let (batch, at) = (&self.batches[lane / BYTES % BATCHES], lane % BYTES);
        let (mut standing, first_team) = (read(&batch.standing, at), read(&batch.first_team, at));
        let teams = [standing & first_team, standing & !first_team];
        let is_decided = if first_team == 0 { standing.is_power_of_two() } else { teams.contains(&0) };
        if !is_decided && self.later_rounds[lane] > 0 {
            return self.allow_rounds(lane);
        }
        let endurance = batch.endurance.as_flattened();
        let hp = |knight: usize| i32::from(endurance[knight].0[at]) + self.runs.out_at[knight];
        if first_team != 0 {
            let team =
                winning_team(teams.map(|team| team != 0), |side| members(teams[side]).map(hp).sum(), dice);
            (standing, self.victors[lane]) = (teams[team], team);
            if !standing.is_power_of_two() {
                return self.begin_phase(lane, standing, 0, standing);
            }
        }
        let winner = match standing.is_power_of_two() {
            true => standing.trailing_zeros() as usize,
            false => dice.best(members(standing), hp).expect("somebody stands"),
        };
        self.runs.recorder.end(lane, self.victors[lane], winner as u16);
        self.line_up(lane, dice);
    }
}

fn members(set: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[inline(always)]
fn read<const P: usize>(planes: &[Stored; P], at: usize) -> u64 {
    planes.iter().rev().fold(0, |set, plane| set << 8 | u64::from(plane.0[at]))
}

#[inline(always)]
fn write<const P: usize>(planes: &mut [Stored; P], at: usize, set: u64) {
    planes.iter_mut().zip(set.to_le_bytes()).for_each(|(plane, byte)| plane.0[at] = byte);
}

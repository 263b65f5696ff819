//! A row of swings, each with its own knight's dice.

use std::ops::Range;

use crate::dice::Expression;
use crate::planchet::Melee;
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW, peel};

/// A knight and his damage dice, a byte each: he, their number, their sides and their lowest total.
#[derive(Clone, Copy, Default)]
pub struct Armed(u32);

impl Armed {
    pub fn new(knight: u8, Expression { count, sides, plus, .. }: Expression) -> Self {
        Self(u32::from_le_bytes([knight, count as u8, sides as u8, (count as i32 + plus) as u8]))
    }

    #[inline(always)]
    pub fn knight(self) -> u8 {
        self.0 as u8
    }
}

#[repr(align(64))]
pub struct Swings {
    /// The damage dice that are rolled from each row of bits. The die to hit goes with the first.
    handfuls: Vec<Range<u16>>,
    die: u16,
    least: i16,
    /// By lane, counted from 0: it hits if it is below the ways to hit.
    rolls: LaneArray<i16>,
    damage: LaneArray<i16>,
}

impl Swings {
    pub fn new(melee: &Melee) -> Self {
        /// With more ways for a handful to fall, too many bits would have to be replaced.
        const MOST_WAYS: u32 = 512;
        let (damage, die) = (|| melee.brawlers.iter().map(|own| own.damage), melee.rules.die as u16);
        let ways = |dice: Range<u16>| {
            let rolled =
                |own: Expression| dice.clone().filter(|&die| u32::from(die) < own.count).count() as u32;
            let most = damage().map(|own| own.sides.saturating_pow(rolled(own))).max().unwrap_or(1);
            most.saturating_mul(die.into())
        };
        let mut handfuls = vec![Range::default()];
        for next in 0..damage().map(|own| own.count as u16).max().unwrap_or(0) {
            match handfuls.last_mut() {
                Some(last) if ways(last.start..next + 1) <= MOST_WAYS => last.end += 1,
                _ => handfuls.push(next..next + 1),
            }
        }
        Self {
            handfuls,
            die,
            least: melee.rules.melee.least_damage as i16,
            rolls: [0; ROW],
            damage: [0; ROW],
        }
    }

    /// Rolls to hit and for damage, whatever the foe.
    #[inline(always)]
    pub fn roll(&mut self, armed: &LaneArray<Armed>, rng: &mut LaneRng) {
        let (mut dice, mut totals) = ([0; ROW], [0; ROW]);
        for lane in 0..ROW {
            (dice[lane], totals[lane]) = ((armed[lane].0 >> 8) as u16, (armed[lane].0 as i32 >> 24) as i16);
        }
        let sides = |die: u16, lane: usize| {
            if (die as i16) < (dice[lane] & 0xff) as i16 { dice[lane] >> 8 } else { 1 }
        };
        for (number, handful) in self.handfuls.iter().enumerate() {
            let mut all = [if number == 0 { self.die } else { 1 }; ROW];
            for die in handful.clone() {
                for (lane, all) in all.iter_mut().enumerate() {
                    *all *= sides(die, lane);
                }
            }
            let mut bits = rng.fair_bits(&all);
            if number == 0 {
                for (lane, bits) in bits.iter_mut().enumerate() {
                    self.rolls[lane] = peel(bits, self.die) as i16;
                }
            }
            for die in handful.clone() {
                for lane in 0..ROW {
                    totals[lane] += peel(&mut bits[lane], sides(die, lane)) as i16;
                }
            }
        }
        for (lane, total) in totals.iter().enumerate() {
            self.damage[lane] = self.least.max(*total);
        }
    }

    /// The damage if it hits, and otherwise 0. A comparison here would be compiled to a branch.
    #[inline(always)]
    pub fn wound(&self, lane: usize, ways: i16) -> i16 {
        self.damage[lane] & (self.rolls[lane].wrapping_sub(ways) >> 15)
    }
}

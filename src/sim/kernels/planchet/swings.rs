//! A knight's swings in the melee, rolled a row at a time.

use crate::dice::Expression;
use crate::sim::kernels::cup::{Cup, ROW, Rolls, Row};

#[derive(Clone)]
pub struct Swings {
    pub die: u16,
    pub damage: Expression,
    pub least: i16,
}

#[derive(Clone, Copy, Default)]
pub struct Swing {
    /// Counted from 0, so that it hits if it is below the ways to hit.
    roll: u16,
    pub damage: i16,
}

impl Swing {
    #[inline(always)]
    pub fn hits(self, ways: i32) -> bool {
        i32::from(self.roll) < ways
    }

    /// The damage if it hits, and otherwise 0. A comparison here is compiled to a branch that no processor can
    /// foresee, and the melee then takes half as long again.
    #[inline(always)]
    pub fn wound(self, ways: i32) -> i32 {
        (i32::from(self.roll).wrapping_sub(ways) >> 31) & i32::from(self.damage)
    }
}

impl Rolls for Swings {
    type Roll = Swing;

    #[inline(always)]
    fn roll(&self, cup: &mut Cup) -> Row<Swing> {
        let Expression { count, sides, plus } = self.damage;
        let [rolls, mut totals] = cup.several([self.die, if count == 0 { 1 } else { sides as u16 }]);
        for _ in 1..count {
            totals.iter_mut().zip(&cup.lots(sides as u16)).for_each(|(total, lot)| *total += lot);
        }
        let lowest = count as i16 + plus as i16;
        let mut swings = [Swing::default(); ROW];
        for lane in 0..ROW {
            swings[lane] =
                Swing { roll: rolls[lane], damage: (totals[lane] as i16 + lowest).max(self.least) };
        }
        swings
    }
}

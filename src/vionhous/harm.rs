//! Falls and injuries, which are alike on all three days.

use crate::dice::two_dice_chance;
use crate::rules::vionhous::Vionhous;

/// The 2d6 that keeps a knight in the saddle.
pub fn saddle_need(fc: i32, rules: &Vionhous) -> i32 {
    (rules.saddle_target - fc).clamp(2, 13)
}

#[inline]
pub fn falls(roll: i32, saddle_need: i32) -> bool {
    roll < saddle_need
}

pub fn chance_to_stay_up(saddle_need: i32) -> f64 {
    two_dice_chance(saddle_need)
}

/// Whether the d6 after a fall or a knockout injures him.
#[inline]
pub fn injures(roll: i32, up_to: i32) -> bool {
    roll <= up_to
}

pub fn chance_of_injury(up_to: i32) -> f64 {
    f64::from(up_to) / 6.0
}

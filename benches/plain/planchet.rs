//! Planchet's two matches, between knights who need the given numbers on a d20.

use crate::{Counts, Dice};

const SWINGS: u32 = 10;
const PASSES: u32 = 3;
const UNHORSING: u32 = 3;

pub fn sword(needs: [u32; 2], runs: u64) -> Counts {
    let mut dice = Dice::new();
    let [a_needs, b_needs] = needs.map(|need| need.clamp(2, 20));
    let mut swing = || i32::from(dice.roll(20) >= a_needs) - i32::from(dice.roll(20) >= b_needs);
    let (mut wins, mut draws) = (0, 0);
    for _ in 0..runs {
        let mut lead: i32 = (0..SWINGS).map(|_| swing()).sum();
        draws += u64::from(lead == 0);
        while lead == 0 {
            lead = swing();
        }
        wins += u64::from(lead > 0);
    }
    vec![("win", wins), ("draw", draws)]
}

/// The flags for each roll of the d20.
fn flags_by_roll(need: u32) -> [u32; 21] {
    let mut flags = [0; 21];
    for roll in 2..=20 {
        flags[roll as usize] = [need, need + 5, need + 10].map(|at| u32::from(roll >= at)).iter().sum();
    }
    flags[20] = flags[20].max(1);
    flags
}

pub fn joust(needs: [u32; 2], runs: u64) -> Counts {
    let mut dice = Dice::new();
    let [a_flags, b_flags] = needs.map(flags_by_roll);
    let mut pass = || (a_flags[dice.roll(20) as usize], b_flags[dice.roll(20) as usize]);
    let (mut wins, mut draws, mut falls) = (0, 0, 0);
    for _ in 0..runs {
        let (mut a, mut b) = (0, 0);
        for _ in 0..PASSES {
            let (a_scores, b_scores) = pass();
            if a_scores == UNHORSING || b_scores == UNHORSING {
                // A fall settles it, whatever the flags were.
                (a, b) = (a_scores, b_scores);
                falls += u64::from(b_scores == UNHORSING);
                break;
            }
            a += a_scores;
            b += b_scores;
        }
        draws += u64::from(a == b);
        while a == b {
            (a, b) = pass();
        }
        wins += u64::from(a > b);
    }
    vec![("win", wins), ("draw", draws), ("unhorsed", falls)]
}

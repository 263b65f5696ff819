//! Vionhous's two matches. The first knight is the challenger, so a tie is his.

use crate::{Counts, Dice};

const TILTS: u32 = 3;
const BOUTS: u32 = 3;
const STEADY_SEAT: usize = 3;
const SADDLE_TARGET: u32 = 10;
const SWORD_AGAINST_CHAIN: u32 = 8;

#[derive(Clone, Copy)]
struct Lance {
    breaks: bool,
    unhorses: bool,
    takes_helm: bool,
}

struct Aim {
    against: Vec<Lance>,
    defences: Vec<usize>,
}

fn matrix() -> Vec<Aim> {
    let lance = |cell: &&str| Lance {
        breaks: cell.contains('B'),
        unhorses: cell.contains('U'),
        takes_helm: cell.contains('H'),
    };
    let aim = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        Aim {
            against: cells[1..7].iter().map(lance).collect(),
            defences: cells[7].split(' ').map(|column| column.parse::<usize>().unwrap() - 1).collect(),
        }
    };
    include_str!("../../data/joust_matrix.csv").lines().skip(1).map(aim).collect()
}

#[inline(always)]
fn by_lots<'a, T>(dice: &mut Dice, choices: &'a [T]) -> &'a T {
    &choices[dice.roll(choices.len() as u32) as usize - 1]
}

/// Both knights choose their tactics at random.
pub fn joust(fc: [u32; 2], runs: u64) -> Counts {
    let mut dice = Dice::new();
    let matrix = matrix();
    let (mut wins, mut draws, mut falls, mut injuries) = (0, 0, 0, 0);
    for _ in 0..runs {
        let mut points = [0; 2];
        let (mut held, mut fell, mut injured) = ([false; 2], [false; 2], [false; 2]);
        for _ in 0..TILTS {
            let aims = [by_lots(&mut dice, &matrix), by_lots(&mut dice, &matrix)];
            let mut defences = [STEADY_SEAT; 2];
            for rider in 0..2 {
                if !held[rider] {
                    defences[rider] = *by_lots(&mut dice, &aims[rider].defences);
                }
            }
            held = [false; 2];
            for (rider, other) in [(0, 1), (1, 0)] {
                let lance = aims[rider].against[defences[other]];
                points[rider] += u32::from(lance.breaks);
                held[rider] |= lance.breaks;
                held[other] |= lance.takes_helm;
                if lance.unhorses && dice.roll(6) + dice.roll(6) + fc[other] < SADDLE_TARGET {
                    points[rider] += 3;
                    fell[other] = true;
                    injured[other] |= dice.roll(6) == 1;
                }
            }
        }
        wins += u64::from(points[0] >= points[1]);
        draws += u64::from(points[0] == points[1]);
        falls += u64::from(fell[0]);
        injuries += u64::from(injured[0]);
    }
    vec![("win", wins), ("draw", draws), ("unhorsed", falls), ("injured", injuries)]
}

/// Two knights of the same Fighting Capacity, with swords, in chain, to a knockout.
pub fn duel(fc: u32, runs: u64) -> Counts {
    let mut dice = Dice::new();
    let (mut wins, mut draws, mut injuries) = (0, 0, 0);
    for _ in 0..runs {
        let mut won = [0; 2];
        let mut injured = false;
        for _ in 0..BOUTS {
            let mut taken = [0; 2];
            while taken[0] < fc && taken[1] < fc {
                for hits in &mut taken {
                    for _ in 0..fc {
                        *hits += u32::from(dice.roll(6) + dice.roll(6) >= SWORD_AGAINST_CHAIN);
                    }
                }
            }
            won[0] += u32::from(taken[0] < fc);
            won[1] += u32::from(taken[1] < fc);
            injured |= taken[0] >= fc && dice.roll(6) <= 2;
            if won.contains(&2) {
                break;
            }
        }
        wins += u64::from(won[0] >= won[1]);
        draws += u64::from(won[0] == won[1]);
        injuries += u64::from(injured);
    }
    vec![("win", wins), ("draw", draws), ("injured", injuries)]
}

//! The loops that a Rust programmer would write instead of using Tiltyard: one die at a time.
//!
//! `plain WORK RUNS` prints the first knight's results as JSON, for `benches/compare.py`. With no
//! arguments it prints the rate of each loop.

mod bits;
mod planchet;
mod vionhous;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

/// How many times each outcome befell the first knight.
type Counts = Vec<(&'static str, u64)>;
type Play = fn(u64) -> Counts;

const WORKS: [(&str, Play); 6] = [
    ("sword", |runs| planchet::sword([11, 13], runs)),
    ("joust", |runs| planchet::joust([11, 13], runs)),
    ("unhorsing", |runs| planchet::joust([9, 5], runs)),
    ("tilts", |runs| vionhous::joust([4, 4], runs)),
    ("duel", |runs| vionhous::duel(4, runs)),
    ("bits", bits::for_sword_matches),
];

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        self.0.random_range(1..=sides)
    }
}

fn main() -> ExitCode {
    // Cargo passes flags of its own, such as `--bench`.
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let [work, runs] = &args[..] else {
        for (name, play) in WORKS {
            let start = Instant::now();
            black_box(play(2_000_000));
            println!("{name:10} {:8.1} million matches a second", 2.0 / start.elapsed().as_secs_f64());
        }
        return ExitCode::SUCCESS;
    };
    let (Some(&(_, play)), Ok(runs)) = (WORKS.iter().find(|(name, _)| name == work), runs.parse()) else {
        eprintln!("usage: plain [{} RUNS]", WORKS.map(|(name, _)| name).join("|"));
        return ExitCode::from(2);
    };
    println!("{}", json!(play(runs)));
    ExitCode::SUCCESS
}

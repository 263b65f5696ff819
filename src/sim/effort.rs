//! How long to play, and from what seed.

use std::sync::Arc;

use super::Monitor;
use super::table::Effort;
use crate::sheet::number;
use crate::words::thousands;

pub const DEFAULT_RUNS: u64 = 1_000_000;
/// The year of the tournament at Le Hem.
pub const DEFAULT_SEED: u64 = 1278;
const MOST_RUNS: u64 = 1_000_000_000_000;
/// What [`MOST_RUNS`] can deliver.
const FINEST_PRECISION: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    pub effort: Effort,
    pub monitor: Arc<Monitor>,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: DEFAULT_SEED, effort: Effort::Runs(DEFAULT_RUNS), monitor: Arc::default() }
    }
}

/// The usual runs of a tournament of so many `knights`. Beyond 64 they are fewer, so as to take no longer.
pub fn default_runs(knights: usize) -> u64 {
    let round = [1_000_000, 500_000, 200_000, 100_000, 50_000, 20_000];
    round.into_iter().find(|runs| runs * knights as u64 <= 64 * DEFAULT_RUNS).unwrap_or(10_000)
}

impl Options {
    /// The same seed and monitor, for a fixed number of runs.
    pub fn with_runs(&self, runs: u64) -> Self {
        Self { effort: Effort::Runs(runs), ..self.clone() }
    }
}

impl Effort {
    /// The most runs that it can take. Neither side of Wilson's interval is wider than z / 2√n.
    pub fn most_runs(self) -> u64 {
        match self {
            Self::Runs(runs) => runs,
            Self::Precision(width) => (Z_95 / 2.0 / width * (Z_95 / 2.0 / width)).ceil() as u64,
        }
    }

    pub fn check(self) -> Result<Self, String> {
        match self {
            Self::Runs(1..=MOST_RUNS) => Ok(self),
            Self::Runs(_) => Err(format!("the runs must be from 1 to {}", thousands(MOST_RUNS))),
            Self::Precision(width) if (FINEST_PRECISION..=0.5).contains(&width) => Ok(self),
            Self::Precision(_) => {
                Err("the precision must be from 0.0001% to 50%, as `0.1%` or `0.001`".into())
            }
        }
    }
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `500k`, `2.5M` or `2B`.
pub fn parse_runs(text: &str) -> Result<u64, String> {
    let typed = text.trim().to_ascii_lowercase();
    let (digits, power) = match typed.char_indices().last() {
        Some((at, 'k')) => (&typed[..at], "e3"),
        Some((at, 'm')) => (&typed[..at], "e6"),
        Some((at, 'b' | 'g')) => (&typed[..at], "e9"),
        Some((at, 't')) => (&typed[..at], "e12"),
        _ => (&typed[..], ""),
    };
    // `2,5M` is not 25 million.
    let grouped = digits.split(',').skip(1).all(|group| group.len() == 3)
        && (power.is_empty() || !digits.contains(','));
    let runs = format!("{}{power}", digits.replace(['_', ',', ' '], "")).parse::<f64>().ok();
    let runs = runs.filter(|runs| grouped && runs.fract() == 0.0);
    let runs = runs.ok_or_else(|| format!("`{text}` is no whole count; write it as 1000000, 1e6 or 1M"))?;
    Effort::Runs(runs as u64).check().map(Effort::most_runs)
}

/// Reads `0.1%` or `0.001`.
pub fn parse_precision(text: &str) -> Result<f64, String> {
    let width = number::chance(text)?;
    Effort::Precision(width).check().map(|_| width)
}

/// The standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

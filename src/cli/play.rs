//! The arguments that say how long to play, from what seed and on how many threads.

use rand::TryRng;

use crate::evening::Settings;
use crate::output::{shell, terminal};
use crate::sim::table::Effort;
use crate::sim::{DEFAULT_RUNS, DEFAULT_SEED, Options, Scenario, default_runs, parse_precision, parse_runs};
use crate::words::thousands;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct PlayArgs {
    /// How many to play, for each match, event or cell: 1000000, 1e6, 10M
    #[arg(long, value_name = "N", value_parser = parse_runs)]
    pub runs: Option<u64>,
    /// Instead of --runs, play until every chance is known to within this, as 0.1%
    #[arg(long, value_name = "WIDTH", value_parser = parse_precision, conflicts_with = "runs")]
    pub precision: Option<f64>,
    /// A whole number, or `random`; the same seed gives the same result [default: 1278]
    #[arg(long, value_name = "S")]
    pub seed: Option<Seed>,
    /// The threads to use, which never changes a result [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl PlayArgs {
    /// Plays as many runs as an evening's board does, unless the flags say otherwise.
    pub fn adopt(&mut self, settings: &Settings) {
        self.runs = self.runs.or(Some(settings.runs));
    }

    /// Starts the threads. The default is a million runs.
    pub fn options(&self) -> Result<Options> {
        self.options_with(DEFAULT_RUNS)
    }

    /// The same for a `scenario`. A huge field has fewer runs by default, and the user is told so.
    pub fn options_for(&self, scenario: &Scenario) -> Result<Options> {
        let knights = scenario.roster.knights().len();
        self.tell_if_fewer(knights, default_runs(knights));
        self.options_with(default_runs(knights))
    }

    /// Says that the default is only so many `runs`, if the field is huge and the default is used.
    pub fn tell_if_fewer(&self, knights: usize, runs: u64) {
        if default_runs(knights) < DEFAULT_RUNS && self.runs.is_none() && self.precision.is_none() {
            let [knights, runs] = [knights as u64, runs].map(thousands);
            terminal::tell(&format!(
                "With {knights} knights the default is {runs} runs. For more, use --runs."
            ));
        }
    }

    pub fn options_with(&self, usual: u64) -> Result<Options> {
        // The main thread is one of them, so that one thread means one core. Only the first call counts.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        if rayon::current_thread_index().is_none() {
            let started = pool.use_current_thread().build_global();
            started.map_err(|error| {
                Error::failure(format!("cannot start the threads: {error}; try fewer --threads"))
            })?;
        }
        let effort = self.precision.map_or(Effort::Runs(self.runs.unwrap_or(usual)), Effort::Precision);
        Ok(Options { seed: self.seed.map_or(DEFAULT_SEED, |seed| seed.0), effort, ..Options::default() })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    /// Short enough to read out and type again.
    pub fn random() -> Self {
        let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        Self(rand::rngs::SysRng.try_next_u64().unwrap_or_else(|_| clock()) % 1_000_000_000)
    }
}

impl std::str::FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("random") {
            return Ok(Self::random());
        }
        text.trim().parse().map(Self).map_err(|_| "use a whole number from 0 up, or `random`")
    }
}

/// The command that repeats this result, with its seed.
pub fn command(seed: u64) -> String {
    format!("{} --seed {seed}", typed())
}

/// The record of a scenario that is played just once.
pub fn once(scenario: &Scenario, seed: u64) -> serde_json::Value {
    serde_json::json!(scenario.run(
        &Options { seed, ..Options::default() }.with_runs(1),
        &command(seed),
        Vec::new()
    ))
}

/// The command as typed, less the seed and the flags that change no row.
pub fn typed() -> String {
    const WITH_VALUE: [&str; 5] = ["--threads", "--out", "--chart", "--format", "--seed"];
    let mut typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["tiltyard".to_owned()];
    while let Some(word) = typed.next() {
        if WITH_VALUE.contains(&word.as_str()) {
            typed.next();
        } else if word != "--resume" && !WITH_VALUE.contains(&word.split('=').next().unwrap_or_default()) {
            words.push(shell::quoted(&word));
        }
    }
    words.join(" ")
}

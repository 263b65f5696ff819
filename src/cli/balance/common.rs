//! The flags that the questions of `balance` share.

use crate::Result;
use crate::cli::destination::OutputArgs;
use crate::cli::play::{self, PlayArgs};
use crate::sim::table::Run;
use crate::sim::{Options, Scenario};

#[derive(Debug, clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl Common {
    pub fn start(&self, scenario: &Scenario, runs: u64) -> Result<(Options, Run)> {
        start(&self.play, scenario, runs)
    }
}

/// `runs` is the default for up to 16 knights. A larger field gets fewer, so as to take no longer.
pub fn start(play: &PlayArgs, scenario: &Scenario, runs: u64) -> Result<(Options, Run)> {
    let divisor = scenario.roster.knights().len().div_ceil(16).next_power_of_two() as u64;
    let runs = (runs / divisor / 1000).max(1) * 1000;
    play.tell_if_fewer(scenario.roster.knights().len(), runs);
    let options = play.options_with(runs)?;
    let run = scenario.run(&options, &play::command(options.seed), Vec::new());
    Ok((options, run))
}

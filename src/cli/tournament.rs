//! `tiltyard tournament`.

use super::destination::OutputArgs;
use super::play::{self, PlayArgs};
use super::progress;
use super::scenario::TournamentArgs;
use super::state::StateArgs;
use crate::Result;

/// Play a whole tournament many times, and give each knight's odds
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard tournament --event joust --runs 2M
  tiltyard tournament --rules vionhous --without \"Sir Amaury\" --precision 0.2%")]
pub struct Args {
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    state: StateArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let scenario = self.state.apply(&self.scenario.field, self.scenario.scenario(&[])?)?;
        let inputs = [self.scenario.inputs(), self.state.inputs()].concat();
        let (destination, options) = (self.output.open(&inputs)?, self.play.options_for(&scenario)?);
        destination
            .table(&progress::showing(&options, || scenario.play(&options, &play::command(options.seed)))?)
    }
}

//! `tiltyard match`.

use super::destination::OutputArgs;
use super::play::{self, PlayArgs};
use super::progress;
use super::scenario::MatchArgs;
use crate::Result;

/// Play one match many times, with the exact odds beside each estimate
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard match joust thac0=11,ac=1,attacks=3/2,birth=king thac0=8,ac=-2
  tiltyard match duel fc=3 fc=5
  tiltyard match sword \"Sir Odo\" \"Sir Piers\" --set sword.swings=5")]
pub struct Args {
    #[command(flatten)]
    scenario: MatchArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let scenario = self.scenario.scenario(&[])?;
        let (destination, options) = (self.output.open(&self.scenario.inputs())?, self.play.options()?);
        destination
            .table(&progress::showing(&options, || scenario.play(&options, &play::command(options.seed)))?)
    }
}

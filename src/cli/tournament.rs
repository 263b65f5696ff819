//! `tiltyard tournament`.

use super::contest::TournamentArgs;
use super::destination::OutputArgs;
use super::evening::EveningArgs;
use super::play::{self, PlayArgs};
use super::progress;
use crate::Result;

/// Play a whole tournament many times, and give each knight's odds
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard tournament --event joust --runs 2M
  tiltyard tournament --rules vionhous --without \"Sir Amaury\" --precision 0.2%")]
pub struct Args {
    #[command(flatten)]
    contest: TournamentArgs,
    #[command(flatten)]
    evening: EveningArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let contest = self.evening.hold(self.contest.contest(&[])?)?;
        let inputs = [self.contest.inputs(), self.evening.inputs()].concat();
        let (destination, options) = (self.output.open(&inputs)?, self.play.options()?);
        destination
            .table(&progress::showing(&options, || contest.play(&options, &play::command(options.seed)))?)
    }
}

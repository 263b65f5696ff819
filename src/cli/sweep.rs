//! `tiltyard sweep`.

use super::contest::{MatchArgs, TournamentArgs};
use super::destination::OutputArgs;
use super::play::{self, PlayArgs};
use super::progress;
use crate::Result;
use crate::sim::{Sweep, Target};

/// Play a match or a tournament for every value of some fields or rules
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tiltyard sweep match joust --vary a.thac0=1..20 --vary b.ac=-10..10")]
pub struct Args {
    #[command(subcommand)]
    contest: Swept,
}

#[derive(Debug, clap::Subcommand)]
enum Swept {
    /// Sweep one match
    #[command(after_help = "Example:\n  tiltyard sweep match joust --vary a.fc=1..10 --vary b.fc=1..10")]
    Match {
        #[command(flatten)]
        contest: MatchArgs,
        #[command(flatten)]
        grid: GridArgs,
    },
    /// Sweep a whole tournament
    #[command(after_help = "Example:\n  tiltyard sweep tournament --event sword --vary \"Sir Odo.ac=-2..4\"")]
    Tournament {
        #[command(flatten)]
        contest: TournamentArgs,
        #[command(flatten)]
        grid: GridArgs,
    },
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sweep")]
struct GridArgs {
    /// An axis (a.FIELD, b.FIELD, NAME.FIELD or rules.KEY) and its values (1..20, 0..1:0.25 or a list)
    #[arg(long, value_name = "AXIS=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (Swept::Match { grid, .. } | Swept::Tournament { grid, .. }) = &self.contest;
        let hints: Vec<_> = grid.vary.iter().filter_map(|axis| Target::game(axis)).collect();
        let (contest, inputs) = match &self.contest {
            Swept::Match { contest, .. } => (contest.contest(&hints)?, contest.inputs()),
            Swept::Tournament { contest, .. } => (contest.contest(&hints)?, contest.inputs()),
        };
        let sweep = Sweep::new(contest, &grid.vary)?;
        let (destination, options) = (grid.output.open(&inputs)?, grid.play.options()?);
        destination
            .table(&progress::stoppable(&options, || sweep.table(&options, &play::command(options.seed)))?)
    }
}

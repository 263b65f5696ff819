//! `tiltyard draw`.

use super::contest::TournamentArgs;
use super::destination::OutputArgs;
use super::play::{self, Seed};
use crate::Result;
use crate::output::export::Format;
use crate::output::{evening, terminal};

/// Draw the lots once: brackets, groups, teams and turns, for --draw to hold every run to
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard draw --out draw.csv
  tiltyard draw --rules vionhous --seed 7")]
pub struct Args {
    /// A whole number; the same seed draws the same lots [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    #[command(flatten)]
    contest: TournamentArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let contest = self.contest.contest(&[])?;
        let destination = self.output.open_without_chart("a draw", &self.contest.inputs())?;
        let Seed(seed) = self.seed.unwrap_or_else(Seed::random);
        let draw = contest.draw(seed)?;
        if destination.printed == Some(Format::Csv) {
            terminal::tell(&format!("Seed {seed}."));
        }
        let frame = evening::draw_frame(&draw, &contest.roster).with_run(play::once(&contest, seed));
        let page = evening::draw_page(&draw, &contest.roster, seed);
        destination.keeping_old(|destination| destination.show(&frame, &page, None))
    }
}

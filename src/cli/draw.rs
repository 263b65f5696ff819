//! `tiltyard draw`.

use super::destination::OutputArgs;
use super::play::{self, Seed};
use super::scenario::TournamentArgs;
use crate::Result;
use crate::output::export::Format;
use crate::output::{state, terminal};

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
    scenario: TournamentArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let scenario = self.scenario.scenario(&[])?;
        let destination = self.output.open_without_chart("a draw", &self.scenario.inputs())?;
        let Seed(seed) = self.seed.unwrap_or_else(Seed::random);
        let draw = scenario.draw(seed)?;
        if destination.printed == Some(Format::Csv) {
            terminal::tell(&format!("Seed {seed}."));
        }
        let frame = state::draw_frame(&draw, &scenario.roster).with_run(play::once(&scenario, seed));
        let page = state::draw_page(&draw, &scenario.roster, seed);
        destination.keeping_old().show(&frame, &page, None)
    }
}

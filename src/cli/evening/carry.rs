//! `tiltyard carry`.

use crate::Result;
use crate::cli::destination::OutputArgs;
use crate::cli::folder;
use crate::output::{roster, terminal};

/// After the last event, make the next tournament's roster, with honour and purses carried over
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start yule --rules vionhous
  tiltyard -C yule roll --to-the-end
  tiltyard -C yule carry --out next.csv")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let evening = folder::open()?;
        let (next, slain) = evening.next_roster()?;
        let destination = self.output.open_without_chart("a roster", &[])?;
        for knight in slain {
            terminal::tell(&format!("{} was slain, and is left out.", evening.roster().name(knight)));
        }
        destination.keeping_old().show(&roster::frame(&next), &roster::clean_page(&next), None)
    }
}

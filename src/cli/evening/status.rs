//! `tiltyard status`.

use crate::Result;
use crate::cli::folder;
use crate::game::Event;
use crate::output::board::Reader;
use crate::output::{evening, terminal};

/// Show where the evening stands: the next matches, brackets, tables and honour
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  tiltyard start midsummer
  tiltyard -C midsummer status --event joust")]
pub struct Args {
    /// Show only this event
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,

    /// Leave out the true odds, the rolls needed and the hit points, as Markdown always does
    #[arg(long)]
    players: bool,

    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Printed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Printed {
    #[default]
    Table,
    Json,
    #[value(alias = "md")]
    Markdown,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let now = folder::open()?;
        self.event.into_iter().try_for_each(|event| now.check_held(event))?;
        let reader = if self.players { Reader::Players } else { Reader::GameMaster };
        terminal::print(&match self.format {
            Printed::Table => evening::page(&now, self.event, reader)?.terminal(),
            Printed::Markdown => evening::page(&now, self.event, Reader::Players)?.markdown(),
            Printed::Json => format!("{:#}\n", evening::json(&now, self.event, reader)?),
        })
    }
}

//! `tiltyard balance handicap`.

use std::path::PathBuf;

use super::common::Common;
use crate::analysis::balance::handicap::{self, Request};
use crate::cli::progress;
use crate::cli::scenario::{TournamentArgs, knights_named};
use crate::output::balance::handicap::View;
use crate::output::export::Format;
use crate::output::file::Target;
use crate::output::roster;
use crate::sheet::number;
use crate::{Error, Result};

/// Find each knight's bonus or penalty that makes an event even, or gives one knight a chosen chance
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard balance handicap --event sword --save-roster even.csv
  tiltyard balance handicap --event joust --knight \"Squire Colm\" --target 10%")]
pub struct Args {
    /// Handicap only this knight
    #[arg(long, value_name = "NAME")]
    knight: Option<String>,
    /// The chance to give him, as 25%, or on a day of challenges his mean gain in honour [default: an even share]
    #[arg(long, requires = "knight", allow_hyphen_values = true)]
    target: Option<String>,
    /// The field to move [default: to_hit; in Vionhous honour, or fc for one event; a stated event's own field]
    #[arg(long)]
    field: Option<String>,
    /// Also write the roster with the handicaps in it, as .csv or .json
    #[arg(long, value_name = "FILE")]
    save_roster: Option<PathBuf>,
    #[command(flatten)]
    scenario: TournamentArgs,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let scenario = self.scenario.scenario(&[])?;
        let knight = knights_named(&scenario.roster, self.knight.as_slice(), "--knight")?.pop();
        let is_mean =
            handicap::events(&scenario).iter().all(|&event| scenario.rules.headline(event).is_mean());
        let target =
            self.target.as_deref().map(if is_mean { number::real } else { number::chance }).transpose();
        let target = target.map_err(|fault| Error::input(format!("--target: {fault}")))?;
        let inputs = self.scenario.inputs();
        let saved = self.save_roster.as_deref().map(|path| match Format::of(path) {
            Ok(format @ (Format::Csv | Format::Json)) => Ok((format, Target::check(path, &inputs)?)),
            _ => {
                Err(Error::input(format!("--save-roster {}: end its name in .csv or .json", path.display())))
            }
        });
        let saved = saved.transpose()?;
        let destination =
            self.common.output.open(&inputs.into_iter().chain(self.save_roster).collect::<Vec<_>>())?;
        let (options, run) = self.common.start(&scenario, 200_000)?;
        let request = Request { field: self.field, knight, target };
        let (events, handicapped) =
            progress::showing(&options, || handicap::handicap(&scenario, &request, &options))?;
        let shown = destination.answer(&View { run: &run, events: &events });
        let save = |(format, file): (Format, Target)| {
            file.write_with(|out| roster::frame(&handicapped).write(format, out)).map(|()| file.announce())
        };
        saved.map_or(Ok(()), save).and(shown)
    }
}

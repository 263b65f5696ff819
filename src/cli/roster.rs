//! `tiltyard roster`.

use std::path::PathBuf;

use super::destination::{OutputArgs, Printed};
use super::scenario::RosterArgs;
use crate::game::Event;
use crate::output::export::{Format, Out};
use crate::output::roster;
use crate::output::terminal;
use crate::{Error, Result};

/// Show the knights as they were understood, and save a clean copy
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard roster
  tiltyard roster --rules vionhous --out clean.csv")]
pub struct Args {
    /// What to print. Only the table shows what the rules fill in; the others print the clean copy
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Printed,
    /// Also save a clean copy, as .csv, .json or .md. Its blanks stay blank
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    field: RosterArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self
            .out
            .as_ref()
            .and_then(|out| out.extension())
            .is_some_and(|end| end.eq_ignore_ascii_case("parquet"))
        {
            return Err(Error::input("no command reads a roster from Parquet; use .csv, .json or .md"));
        }
        let (knights, rules) = self.field.read(None, &[])?;
        let destination =
            OutputArgs { format: self.format, out: self.out, chart: None }.open(&self.field.inputs())?;
        if let Err(blanks) = knights.check_for(rules.game(), Event::All) {
            terminal::warn(blanks.to_string().lines().map(str::to_owned));
        }
        let view = roster::Understood::new(&knights, &rules);
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&roster::clean_page(&knights).markdown()),
            _ => view.frame().write(format, out),
        };
        destination.keeping_old().deliver(write, || view.page().terminal(), None)
    }
}

//! `tiltyard chart`.

use std::path::PathBuf;

use crate::Result;
use crate::game::{Event, Outcome};
use crate::output::chart::{self, Focus, ImageKind};
use crate::output::file::Target;
use crate::output::saved;

/// Draw a saved result again, without playing it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard tournament --runs 100k --out odds.parquet
  tiltyard chart odds.parquet --chart odds.svg
  tiltyard chart odds.parquet --event melee --outcome slain --chart slain.png")]
pub struct Args {
    /// A result saved with --out as .parquet, .json or .csv, or all the parts of a sharded sweep
    #[arg(value_name = "RESULT", required = true)]
    results: Vec<PathBuf>,
    /// The picture to draw, as .png, .svg or .pdf [default: the result's name, as .png]
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Draw only this event
    #[arg(long, value_parser = Event::named)]
    event: Option<Event>,
    /// Draw only this knight
    #[arg(long, value_name = "NAME")]
    knight: Option<String>,
    /// Draw this outcome, such as final, slain or honour [default: who wins]
    #[arg(long, value_parser = Outcome::read)]
    outcome: Option<Outcome>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let path = self.chart.unwrap_or_else(|| self.results[0].with_extension("png"));
        let kind = ImageKind::of(&path)?;
        let table = saved::read(&self.results)?;
        let file = Target::check(&path, &self.results)?;
        let focus = Focus { event: self.event, knight: self.knight, outcome: self.outcome };
        chart::pick(&table, &focus)?.save(kind, &file)
    }
}

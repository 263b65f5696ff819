//! The arguments that say where an answer goes.

use std::path::PathBuf;

use crate::output::Destination;
use crate::output::chart::ImageKind;
use crate::output::export::Format;
use crate::output::file::Target;
use crate::{Error, Result};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Printed,
    /// Also save the table, as .parquet, .csv, .json or .md
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Also draw a chart, as .png, .svg or .pdf
    #[arg(long, value_name = "FILE")]
    pub chart: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Printed {
    #[default]
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
}

impl OutputArgs {
    /// [`Self::open`] for an answer that has no chart: a draw, a replay.
    pub fn open_without_chart(&self, answer: &str, inputs: &[PathBuf]) -> Result<Destination> {
        match self.chart {
            Some(_) => Err(Error::input(format!("{answer} has no chart; leave out --chart"))),
            None => self.open(inputs),
        }
    }

    /// Makes every check that can be made before the work starts. No output may replace one of `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> Result<Destination> {
        let inputs = &[inputs, &super::folder::files()].concat();
        let printed = match self.format {
            Printed::Table => None,
            Printed::Json => Some(Format::Json),
            Printed::Csv => Some(Format::Csv),
            Printed::Markdown => Some(Format::Markdown),
        };
        let file = self.out.as_deref().map(|path| Ok((Format::of(path)?, Target::check(path, inputs)?)));
        let chart =
            self.chart.as_deref().map(|path| Ok((ImageKind::of(path)?, Target::check(path, inputs)?)));
        let (file, chart) = (file.transpose()?, chart.transpose()?);
        if let (Some((_, file)), Some((_, chart))) = (&file, &chart)
            && file.is(chart.path())
        {
            let (file, chart) = (file.path().display(), chart.path().display());
            return Err(Error::input(format!(
                "{file} and {chart} are one file; give --out and --chart one each"
            )));
        }
        Ok(Destination { printed, file, chart })
    }
}

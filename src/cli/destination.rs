//! Where an answer goes: standard output, a file and a chart.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::output::chart::{self, Chart, Focus, ImageKind};
use crate::output::export::{Format, Out};
use crate::output::file::Target;
use crate::output::{Frame, Page, label, summary, terminal, tidy};
use crate::sim::table::Table;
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
    /// Also draw a chart, as .png or .svg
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
    /// Makes every check that can be made before the work starts. No output may replace one of `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> Result<Destination> {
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

/// Outputs that have been checked, and wait for an answer.
pub struct Destination {
    /// None for the view for people.
    pub(super) printed: Option<Format>,
    pub(super) file: Option<(Format, Target)>,
    pub(super) chart: Option<(ImageKind, Target)>,
}

impl Destination {
    /// Gives out the result of a simulation.
    pub fn table(self, table: &Table) -> Result<()> {
        self.tell_seed(table);
        self.deliver(
            |format, out| tidy::write(table, format, out),
            || summary::page(table).terminal(),
            || chart::pick(table, &Focus::default()),
        )
    }

    /// Gives out any other answer: `page` on the terminal and as Markdown, `frame` in the other
    /// formats, and `chart` if one was asked for.
    pub fn answer(self, frame: &Frame, page: &Page, chart: impl FnOnce() -> Result<Chart>) -> Result<()> {
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&page.markdown()),
            _ => frame.write(format, out),
        };
        self.deliver(write, || page.terminal(), chart)
    }

    /// CSV has no room for it.
    pub(super) fn tell_seed(&self, table: &Table) {
        if self.printed == Some(Format::Csv) {
            terminal::tell(&format!("{}.", label::played(&table.run, &table.rows)));
        }
    }

    pub(super) fn draw(&self, chart: impl FnOnce() -> Result<Chart>) -> Result<()> {
        let Some((kind, file)) = &self.chart else { return Ok(()) };
        let chart = chart()?;
        super::warn(chart.lacking(*kind));
        file.write(&chart.render(*kind)?).map(|()| announce(file))
    }

    /// For a draw or a roster, which is edited by hand and may never come up again: if `give` puts something
    /// else in the file, what was there is kept beside it.
    pub fn keeping_old(self, give: impl FnOnce(Self) -> Result<()>) -> Result<()> {
        let Some(file) = self.file.as_ref().map(|(_, file)| file.clone()) else { return give(self) };
        let Some(old) = fs::read(file.path()).ok().filter(|old| !old.is_empty()) else { return give(self) };
        let copy = Target::check(&spare_name(file.path()), &[])?;
        copy.write(&old)?;
        let given = give(self);
        if fs::read(file.path()).is_ok_and(|now| now == old) {
            // A copy that cannot be removed does no harm.
            let _ = fs::remove_file(copy.path());
        } else {
            terminal::tell(&format!(
                "The old {} is kept as {}",
                file.path().display(),
                copy.path().display()
            ));
        }
        given
    }

    /// Each output is tried whatever befalls the others: a closed pipe costs no file, nor a full disk the answer.
    pub(super) fn deliver(
        self,
        write: impl Fn(Format, Out) -> io::Result<()>,
        for_people: impl FnOnce() -> String,
        chart: impl FnOnce() -> Result<Chart>,
    ) -> Result<()> {
        let printed = match self.printed {
            Some(format) => write(format, terminal::stdout()).map_err(terminal::failure),
            None => terminal::print(&for_people()),
        };
        let saved = self.file.as_ref().map_or(Ok(()), |(format, file)| {
            file.write_with(|out| write(*format, out)).map(|()| announce(file))
        });
        let drawn = self.draw(chart);
        saved.and(drawn).and(printed)
    }
}

/// `draw.old.csv`, or if that is taken `draw.old-2.csv`, and so on.
fn spare_name(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let marks = std::iter::once("old".to_owned()).chain((2_u64..).map(|number| format!("old-{number}")));
    let mut names = marks.map(|mark| path.with_extension(format!("{mark}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}

pub(super) fn announce(file: &Target) {
    terminal::tell(&format!("Wrote {}", file.path().display()));
}

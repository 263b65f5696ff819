//! Where an answer goes: standard output, a file and a chart.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::chart::{self, Chart, Focus, ImageKind};
use super::export::{Format, Out};
use super::file::Target;
use super::{Frame, Page, label, summary, terminal, tidy};
use crate::Result;
use crate::sim::table::Table;

/// An answer that is not a result table, for people, for programs and as a picture.
pub trait Answer {
    fn page(&self) -> Page;
    fn frame(&self) -> Frame<'_>;
    fn chart(&self) -> Chart;
}

/// Makes the chart if one is asked for. None for an answer that has no chart.
type Drawing<'a> = Option<&'a dyn Fn() -> Result<Chart>>;

/// Outputs that have been checked, and wait for an answer.
pub struct Destination {
    /// None for the view for people.
    pub printed: Option<Format>,
    pub file: Option<(Format, Target)>,
    pub chart: Option<(ImageKind, Target)>,
}

impl Destination {
    /// Gives out the result of a simulation.
    pub fn table(self, table: &Table) -> Result<()> {
        self.tell_seed(table);
        self.deliver(
            |format, out| tidy::write(table, format, out),
            || summary::page(table).terminal(),
            Some(&|| chart::pick(table, &Focus::default())),
        )
    }

    pub fn answer(self, answer: &impl Answer) -> Result<()> {
        self.show(&answer.frame(), &answer.page(), Some(&|| Ok(answer.chart())))
    }

    /// Gives out `page` on the terminal and as Markdown, and `frame` in the other formats.
    pub fn show(self, frame: &Frame, page: &Page, chart: Drawing) -> Result<()> {
        let write = |format, out: Out| match format {
            Format::Markdown => out.text(&page.markdown()),
            _ => frame.write(format, out),
        };
        self.deliver(write, || page.terminal(), chart)
    }

    /// CSV has no room for it.
    pub fn tell_seed(&self, table: &Table) {
        if self.printed == Some(Format::Csv) {
            terminal::tell(&format!("{}.", label::played(&table.run, &table.rows)));
        }
    }

    pub fn draw(&self, chart: impl FnOnce() -> Result<Chart>) -> Result<()> {
        let Some((kind, file)) = &self.chart else { return Ok(()) };
        chart()?.save(*kind, file)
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
    pub fn deliver(
        self,
        write: impl Fn(Format, Out) -> io::Result<()>,
        for_people: impl FnOnce() -> String,
        chart: Drawing,
    ) -> Result<()> {
        let printed = match self.printed {
            Some(format) => write(format, terminal::stdout()).map_err(terminal::failure),
            None => terminal::print(&for_people()),
        };
        let saved = self.file.as_ref().map_or(Ok(()), |(format, file)| {
            file.write_with(|out| write(*format, out)).map(|()| file.announce())
        });
        let drawn = chart.map_or(Ok(()), |chart| self.draw(chart));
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

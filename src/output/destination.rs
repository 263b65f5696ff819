//! Where an answer goes: standard output, a file and a chart.

use std::io;

use super::chart::{self, Chart, Focus, ImageKind};
use super::export::{Format, Out};
use super::file::{Keeping, Target};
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

    /// For a draw or a roster, which is edited by hand: the file that it replaces is kept, even if we wrote it.
    pub fn keeping_old(self) -> Self {
        Self { file: self.file.map(|(format, file)| (format, file.keeping(Keeping::Always))), ..self }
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

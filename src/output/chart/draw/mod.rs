//! Laying a chart out. Every text is measured first, and the picture grows to hold it.

mod bars;
mod board;
mod export;
mod figures;
mod heat;
#[cfg(feature = "pdf")]
mod histogram;
mod lines;
mod palette;
mod panels;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod scale;
mod tables;
#[cfg(test)]
mod tests;
mod text;

use super::{Body, Chart, Ruler};
pub use figures::minus;
use palette::PAPER;
use panels::LONGEST_LABEL;
use picture::Anchor;
pub use picture::Picture;
use text::{SMALL, SUBTITLE, TITLE};

impl Chart {
    /// The whole chart, with its title and notes.
    pub fn picture(&self) -> Picture {
        if let Body::Board(sections) = &self.body {
            return board::board(self, sections);
        }
        let plots = self.plots_with(LONGEST_LABEL);
        let mut page = Picture::new(plots.width, 0.0);
        page.paragraph(&self.title, TITLE, Anchor::Start, 0.0);
        page.paragraph(&self.subtitle, SUBTITLE, Anchor::Start, 2.0);
        page.append(plots, 16.0);
        for (index, note) in self.notes.iter().enumerate() {
            page.paragraph(note, SMALL, Anchor::Start, if index == 0 { 14.0 } else { 2.0 });
        }
        page.mounted(24.0, PAPER)
    }

    /// The plots alone, for a page that sets the title and notes in its own type. A page cannot grow, so
    /// long names are cut shorter.
    #[cfg(feature = "pdf")]
    pub fn plots(&self) -> Picture {
        self.plots_with(0.7 * LONGEST_LABEL)
    }

    fn plots_with(&self, longest_label: f64) -> Picture {
        match &self.body {
            Body::Bars(panels) => bars::bars(panels, longest_label),
            Body::Lines { x, target, panels } => lines::lines(x, *target, panels),
            Body::Heat { x, y, panels } => heat::heat(x, y, panels),
            Body::Tornado { down, up, panels } => bars::tornado(down, up, panels),
            #[cfg(feature = "pdf")]
            Body::Histograms { x, panels } => histogram::histograms(x, panels),
            Body::Board(sections) => board::board(self, sections),
            Body::Tables(tables) => tables::tables(tables),
        }
    }
}

impl Ruler {
    fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| minus(&value.to_string()))
    }
}

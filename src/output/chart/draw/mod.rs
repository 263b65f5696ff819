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
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod scale;
mod tables;
#[cfg(test)]
mod tests;
mod text;

use super::{Body, Chart, Panel, Ruler};
pub use figures::minus;
use palette::PAPER;
pub use picture::Picture;
use picture::{Anchor, Point};
use text::{HEADING, LABEL, SMALL, SUBTITLE, TITLE};

/// The least width of a chart. Across a printed page, its labels then come to about 8 points.
const WIDTH: f64 = 700.0;
/// A longer name loses its middle.
const LONGEST_LABEL: f64 = 240.0;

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

/// Sets panels in rows of `columns`, each under its title and at least `least` wide.
fn tile<T>(
    panels: &[Panel<T>],
    columns: usize,
    least: f64,
    plot: impl Fn(&Panel<T>, f64) -> Picture,
) -> Picture {
    const GUTTER: f64 = 26.0;
    let columns = columns.min(panels.len()).max(1);
    let width = ((WIDTH + GUTTER) / columns as f64 - GUTTER).max(least);
    let mut picture = Picture::new(WIDTH, 0.0);
    for row in panels.chunks(columns) {
        let mut titles = Picture::new(WIDTH, 0.0);
        let mut plots = titles.clone();
        for (column, panel) in row.iter().enumerate() {
            let at = ((width + GUTTER) * column as f64, 0.0);
            let mut title = Picture::new(width, 0.0);
            title.paragraph(&panel.title, HEADING, Anchor::Start, 0.0);
            titles.place(title, at);
            plots.place(plot(panel, width), at);
        }
        titles.append(plots, 4.0);
        picture.append(titles, 14.0);
    }
    picture
}

/// `labels` in rows, each after the key that `draw_key` draws about a point for its number.
fn legend(labels: &[&str], width: f64, draw_key: impl Fn(&mut Picture, usize, Point)) -> Picture {
    const KEY: f64 = 24.0;
    const ROW: f64 = 19.0;
    let mut picture = Picture::new(width, ROW);
    let mut x = 0.0;
    for (index, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
        let label = LABEL.shorten(label, LONGEST_LABEL);
        let reach = KEY + LABEL.width(&label);
        if x + reach > width {
            x = 0.0;
            picture.height += ROW;
        }
        let y = picture.height - ROW / 2.0;
        draw_key(&mut picture, index, (x + 9.0, y));
        picture.text(&label, (x + KEY, y), LABEL, Anchor::Start);
        x += reach + 18.0;
    }
    picture
}

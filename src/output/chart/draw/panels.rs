//! Setting panels side by side, and their legend.

use super::picture::{Anchor, Picture, Point};
use super::text::{HEADING, LABEL};
use crate::output::chart::Panel;

/// The least width of a chart. Across a printed page, its labels then come to about 8 points.
pub const WIDTH: f64 = 700.0;

/// A longer name loses its middle.
pub const LONGEST_LABEL: f64 = 240.0;

/// Sets panels in rows of `columns`, each under its title and at least `least` wide.
pub fn tile<T>(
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
pub fn legend(labels: &[&str], width: f64, draw_key: impl Fn(&mut Picture, usize, Point)) -> Picture {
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

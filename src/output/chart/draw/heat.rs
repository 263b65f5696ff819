//! Heat maps with a figure in every cell. A large one makes a large picture, never small print.

use super::figures::Figures;
use super::palette::{GRID, heat as shade};
use super::panels::{LONGEST_LABEL, tile};
use super::picture::{Anchor, Picture};
use super::scale::{Span, peers};
use super::text::{LABEL, SMALL};
use crate::output::chart::{Estimate, Panel, Ruler};

type Cells = Panel<Option<Estimate>>;

const WIDEST_CELL: f64 = 90.0;
/// The room for the upright title at the left.
const SPINE: f64 = 22.0;

pub fn heat(x: &Ruler, y: &Ruler, panels: &[Cells]) -> Picture {
    let texts = |ruler: &Ruler| -> Vec<String> {
        ruler.texts().map(|text| LABEL.shorten(&text, LONGEST_LABEL * 0.7)).collect()
    };
    let (across, down) = (texts(x), texts(y));
    let figures = |panel: &Cells| Figures::new(panel.unit, peers(panels, panel).flatten().copied(), 2);
    let widest = |panel: &Cells| {
        let figures = figures(panel);
        SMALL.widest(panel.items.iter().flatten().map(|cell| figures.brief(*cell)))
    };
    let narrowest = panels.iter().map(widest).fold(LABEL.widest(&across).clamp(14.0, 24.0), f64::max) + 4.0;
    let left = LABEL.widest(&down) + 6.0 + if y.title.is_empty() { 0.0 } else { SPINE };
    let columns = across.len().max(1);
    let least = (left + narrowest * columns as f64).max(200.0);
    let side_by_side = if panels.len() > 4 || (panels.len() == 3 && least < 400.0) { 3 } else { 2 };

    tile(panels, side_by_side, least, |panel, width| {
        let mut span = Span::of(peers(panels, panel).flatten().flat_map(|cell| [cell.low, cell.high]));
        // Values that are all much alike must not look worlds apart.
        span.low = span.low.min(0.4 * span.high);
        let figures = figures(panel);
        let wide = ((width - left) / columns as f64).min(WIDEST_CELL);
        let tall = (wide * 0.62).clamp(19.0, if down.len() > 12 { 24.0 } else { 30.0 });
        let (breadth, depth) = (wide * columns as f64, tall * down.len() as f64);

        let mut heads = Picture::new(breadth, 0.0);
        heads.paragraph(&x.title, LABEL, Anchor::Middle, 0.0);
        let widest = LABEL.widest(&across);
        let upright = widest + 2.0 > wide;
        heads.height += 4.0 + if upright { widest + 4.0 } else { LABEL.leading() };
        for (column, text) in across.iter().enumerate() {
            let middle = wide * (column as f64 + 0.5);
            match upright {
                true => heads.upright(text, (middle, heads.height - 5.0), LABEL, Anchor::Start),
                false => heads.text(text, (middle, heads.height - 9.0), LABEL, Anchor::Middle),
            }
        }

        let top = heads.height;
        let spine = LABEL.shorten(&y.title, depth.max(LONGEST_LABEL));
        let reach = LABEL.width(&spine);
        let mut picture = Picture::new(width, (top + depth).max(reach));
        picture.place(heads, (left, 0.0));
        let middle = (top + depth / 2.0).min(picture.height - reach / 2.0);
        picture.upright(&spine, (8.0, middle), LABEL, Anchor::Middle);
        for (row, (text, cells)) in down.iter().zip(panel.items.chunks(columns)).enumerate() {
            let y = top + tall * row as f64;
            picture.text(text, (left - 6.0, y + tall / 2.0), LABEL, Anchor::End);
            for (column, cell) in cells.iter().enumerate() {
                let x = left + wide * column as f64;
                let middle = (x + wide / 2.0, y + tall / 2.0);
                let Some(cell) = cell else {
                    picture.line([(middle.0 - 4.0, middle.1), (middle.0 + 4.0, middle.1)], GRID, 1.5);
                    continue;
                };
                let (fill, ink) = shade(span.share(cell.value));
                picture.block((x + 0.4, y + 0.4), (x + wide - 0.4, y + tall - 0.4), fill);
                picture.text(&figures.brief(*cell), middle, SMALL.coloured(ink), Anchor::Middle);
            }
        }
        picture
    })
}

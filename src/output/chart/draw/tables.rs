//! Tables of figures to look things up in. One that is too wide comes in blocks, one under another.

use super::figures::minus;
use super::palette::{INK, PARCHMENT};
use super::panels::{LONGEST_LABEL, WIDTH};
use super::picture::{Anchor, Picture};
use super::text::{Face, HEADING, LABEL, Pen, SMALL};
use crate::output::chart::Figures;

const ROW: f64 = 17.0;
const HEAD: Pen = Pen { face: Face::Bold, ..LABEL };

pub fn tables(tables: &[Figures]) -> Picture {
    let mut picture = Picture::new(WIDTH, 0.0);
    for figures in tables {
        let mut title = Picture::new(WIDTH, 0.0);
        title.paragraph(&figures.title, HEADING, Anchor::Start, 0.0);
        if !figures.down_title.is_empty() {
            let axes = format!("Down: {}. Across: {}.", figures.down_title, figures.across_title);
            title.paragraph(&axes, SMALL, Anchor::Start, 2.0);
        }
        picture.append(title, 24.0);
        let left = HEAD.widest(&figures.down).min(LONGEST_LABEL) + 10.0;
        let cells = LABEL.widest(figures.rows.iter().flatten()).max(HEAD.widest(&figures.across));
        let wide = cells.min(LONGEST_LABEL) + 6.0;
        for block in figures.blocks((((WIDTH - left) / wide) as usize).max(1)) {
            let wide = ((WIDTH - left) / block.across.len() as f64).min(wide.max(60.0));
            picture.append(block_of(&block, left, wide), 8.0);
        }
    }
    picture
}

fn block_of(block: &Figures, left: f64, wide: f64) -> Picture {
    let right = left + wide * block.across.len() as f64;
    let mut picture = Picture::new(WIDTH, ROW * (block.rows.len() + 1) as f64);
    let line = |picture: &mut Picture, texts: &[String], y: f64, pen: Pen| {
        for (column, text) in (1..).zip(texts) {
            let at = (left + wide * f64::from(column) - 3.0, y + ROW / 2.0);
            picture.text(&pen.shorten(&minus(text), wide - 3.0), at, pen, Anchor::End);
        }
    };
    line(&mut picture, &block.across, 0.0, HEAD);
    for (number, (head, row)) in (1..).zip(block.down.iter().zip(&block.rows)) {
        let y = ROW * f64::from(number);
        if number % 2 == 0 {
            picture.block((0.0, y), (right, y + ROW), PARCHMENT);
        }
        picture.text(&HEAD.shorten(&minus(head), left - 8.0), (left - 6.0, y + ROW / 2.0), HEAD, Anchor::End);
        line(&mut picture, row, y, LABEL);
    }
    picture.line([(0.0, ROW), (right, ROW)], INK, 1.0);
    picture
}

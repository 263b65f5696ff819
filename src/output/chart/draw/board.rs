//! A bookmaker's board, to hand to the players.

use super::palette::{CRIMSON, INK, MUTED, PARCHMENT, blend};
use super::panels::WIDTH;
use super::picture::{Anchor, Picture};
use super::text::{Face, Pen, SMALL, SUBTITLE, TITLE};
use crate::output::chart::{Chart, Section};

const MARKET: Pen = Pen { face: Face::Display, size: 17.0, colour: CRIMSON };
const SELECTION: Pen = Pen { face: Face::Plain, size: 15.0, colour: INK };
const PRICE: Pen = Pen { face: Face::Bold, ..SELECTION };
const ROW: f64 = 24.0;
const GUTTER: f64 = 40.0;

pub fn board(chart: &Chart, sections: &[Section]) -> Picture {
    let mut page = Picture::new(WIDTH, 0.0);
    page.paragraph(&chart.title, Pen { size: 30.0, ..TITLE }, Anchor::Middle, 0.0);
    page.paragraph(&chart.subtitle, SUBTITLE, Anchor::Middle, 2.0);
    for section in sections {
        page.paragraph(&section.title, MARKET, Anchor::Start, 22.0);
        page.paragraph(&section.terms, SUBTITLE, Anchor::Start, 0.0);
        page.append(prices(section), 4.0);
    }
    for (index, note) in chart.notes.iter().enumerate() {
        page.paragraph(note, SMALL, Anchor::Middle, if index == 0 { 22.0 } else { 2.0 });
    }
    let mut board = page.mounted(48.0, PARCHMENT);
    for (inset, width) in [(14.0, 2.5), (19.0, 0.8)] {
        let (far, foot) = (board.width - inset, board.height - inset);
        let corners = [(inset, inset), (far, inset), (far, foot), (inset, foot)];
        board.line([&corners[..], &corners[..2]].concat(), CRIMSON, width);
    }
    board
}

/// The selections, down as many columns as their names leave room for.
fn prices(section: &Section) -> Picture {
    let price = PRICE.widest(section.prices.iter().map(|(_, price)| price)).min(WIDTH / 3.0);
    let longest = SELECTION.widest(section.prices.iter().map(|(selection, _)| selection));
    let abreast = |name: f64| ((WIDTH + GUTTER) / (name + price + 16.0 + GUTTER)).floor();
    // A few very long names lose their middles, rather than double the length of the board.
    let overlong = section.prices.iter().filter(|(selection, _)| abreast(SELECTION.width(selection)) < 2.0);
    let least = if 5 * overlong.count() <= section.prices.len() { 2.0 } else { 1.0 };
    let most = if section.prices.len() > 24 { 3.0 } else { 2.0 };
    let columns = abreast(longest).clamp(least, most);
    let width = (WIDTH + GUTTER) / columns - GUTTER;
    let rows = section.prices.len().div_ceil(columns as usize);

    let mut picture = Picture::new(WIDTH, 4.0 + ROW * rows as f64);
    picture.line([(0.0, 0.0), (WIDTH, 0.0)], CRIMSON, 1.0);
    for (index, (selection, offered)) in section.prices.iter().enumerate() {
        let left = (width + GUTTER) * (index / rows) as f64;
        let y = 4.0 + ROW * ((index % rows) as f64 + 0.5);
        let selection = SELECTION.shorten(selection, width - price - 12.0);
        let offered = PRICE.shorten(offered, price);
        picture.text(&selection, (left, y), SELECTION, Anchor::Start);
        picture.text(&offered, (left + width, y), PRICE, Anchor::End);
        let leader = [left + SELECTION.width(&selection) + 5.0, left + width - PRICE.width(&offered) - 5.0];
        picture.line(leader.map(|x| (x, y + 5.0)), blend(MUTED, PARCHMENT, 0.65), 0.7);
    }
    picture
}

//! Tables of match prices: the bookmaker's pocket tables, and a sweep that has been priced.

mod grids;

pub use grids::{grids, how_to_read};

use super::board::{Reader, words};
use super::chart::{Body, Chart, Figures};
use super::frame::{Datum, Kind};
use super::number::exact_chance;
use super::page::Grid;
use super::{Answer, Frame, Page, label};
use crate::analysis::book::Bookmaker;
use crate::analysis::pocket::{Cell, PriceTable};
use crate::sim::table::{Run, axis_values};
use crate::words::{Worded, thousands};

/// The most cells that a page lists one to a line.
const MOST_LINES: usize = 100;
/// The width of the terminal's page, less the column at the left.
const ROOM: usize = 92;

pub struct View<'a> {
    /// It names the two knights.
    pub run: &'a Run,
    /// There is at least one, and all have axes of the same names.
    pub tables: &'a [PriceTable],
    pub bookmaker: Bookmaker,
    pub reader: Reader,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        for table in self.tables {
            page.heading(self.title(table));
            let grids = grids(self.run, table, self.reader);
            if grids.is_empty() {
                self.list(&mut page, table);
                continue;
            }
            page.say(how_to_read(self.run, table));
            for figures in grids {
                page.say(format!("{}:", figures.title));
                for block in figures.blocks(ROOM / (figures.widest() + 1)) {
                    let mut grid = Grid::new([String::new()].into_iter().chain(block.across)).words([]);
                    for (head, row) in block.down.into_iter().zip(block.rows) {
                        grid.row([head].into_iter().chain(row));
                    }
                    page.grid(grid);
                }
            }
        }
        page.say(self.terms());
        page
    }

    fn frame(&self) -> Frame<'_> {
        self.rows()
    }

    fn chart(&self) -> Chart {
        let of_table = |table: &PriceTable| {
            let mut grids = grids(self.run, table, self.reader);
            if grids.is_empty() {
                let (across, rows) = self.lines(table);
                let down = vec![String::new(); rows.len()];
                grids.push(Figures { title: "Prices".into(), across, down, rows, ..Figures::default() });
            }
            for figures in &mut grids {
                figures.title = format!("{}. {}", label::event(table.event), figures.title);
            }
            grids
        };
        let first = &self.tables[0];
        let (title, subtitle) = match first.index {
            Some(_) => ("The bookmaker's pocket tables".to_owned(), how_to_read(self.run, first)),
            None => (self.title(first), String::new()),
        };
        let body = Body::Tables(self.tables.iter().flat_map(of_table).collect());
        Chart { title, subtitle, body, notes: vec![self.terms()] }
    }
}

impl View<'_> {
    /// It borrows nothing, so it may outlive the view.
    pub fn rows(&self) -> Frame<'static> {
        let is_shown = |name: &str| {
            self.reader == Reader::GameMaster || !["probability", "fair", "price", "edge"].contains(&name)
        };
        let texts = ["event", "market", "selection"].map(|name| (name, Kind::Text));
        let truth = ["probability", "fair", "price"].map(|name| (name, Kind::Real));
        let called = [
            ("fractional", Kind::Text),
            ("decimal", Kind::Real),
            ("american", Kind::Real),
            ("edge", Kind::Real),
        ];
        let columns = [&texts[..], &truth, &called].concat();
        let axes = self.tables[0].axes.iter().map(|axis| (axis.name.as_str(), Kind::of(&axis.values.get(0))));
        let mut frame = Frame::new(axes.chain(columns.iter().copied().filter(|(name, _)| is_shown(name))));
        for (table, cell) in
            self.tables.iter().flat_map(|table| table.cells.iter().map(move |cell| (table, cell)))
        {
            for (knight, (chance, offer)) in (0..).zip(cell.chances.into_iter().zip(cell.offers)) {
                let row: [Datum; 10] = [
                    table.event.word().into(),
                    "win".into(),
                    self.run.name(knight).to_owned().into(),
                    chance.into(),
                    chance.recip().into(),
                    offer.map(|offer| offer.price).into(),
                    offer.map(|offer| offer.chalked.to_string()).into(),
                    offer.map(|offer| offer.chalked.decimal()).into(),
                    offer.map(|offer| offer.chalked.american()).into(),
                    offer.map(|offer| offer.edge).into(),
                ];
                let shown =
                    row.into_iter().zip(&columns).filter(|(_, (name, _))| is_shown(name)).map(|own| own.0);
                frame.push(axis_values(&table.axes, cell.number).into_iter().map(Datum::from).chain(shown));
            }
        }
        let run = match self.reader {
            Reader::GameMaster => serde_json::json!(self.run),
            Reader::Players => serde_json::json!({ "format": self.run.format }),
        };
        frame.with_run(run)
    }

    fn title(&self, table: &PriceTable) -> String {
        let event = label::event(table.event);
        match table.index {
            Some(_) => format!("{event}: any two knights"),
            None => format!("{event}: {} against {}", self.run.name(0), self.run.name(1)),
        }
    }

    /// The header and the first cells of a table that makes no grid, one cell to a line.
    fn lines(&self, table: &PriceTable) -> (Vec<String>, Vec<Vec<String>>) {
        let has_truth = self.reader == Reader::GameMaster;
        let axes = table.axes.iter().map(|axis| label::axis(self.run, axis));
        let heads = |knight| {
            [self.run.name(knight).to_owned()].into_iter().chain(has_truth.then(|| "chance".to_owned()))
        };
        let line = |cell: &Cell| {
            let values = axis_values(&table.axes, cell.number).into_iter().map(|value| value.to_string());
            let figures = |side: usize| {
                [grids::price(cell, side)]
                    .into_iter()
                    .chain(has_truth.then(|| exact_chance(cell.chances[side])))
            };
            values.chain(figures(0)).chain(figures(1)).collect()
        };
        (
            axes.chain(heads(0)).chain(heads(1)).collect(),
            table.cells.iter().take(MOST_LINES).map(line).collect(),
        )
    }

    fn list(&self, page: &mut Page, table: &PriceTable) {
        let (header, lines) = self.lines(table);
        let mut grid = Grid::new(header).words([]);
        lines.into_iter().for_each(|line| grid.row(line));
        page.grid(grid);
        if table.cells.len() > MOST_LINES {
            let all = thousands(table.cells.len() as u64);
            page.say(format!("These are the first {MOST_LINES} of {all} cells. --out FILE gives them all."));
        }
    }

    fn terms(&self) -> String {
        terms(self.bookmaker, self.reader)
    }
}

/// What the prices mean.
pub fn terms(bookmaker: Bookmaker, reader: Reader) -> String {
    let margin = match reader {
        Reader::GameMaster => {
            format!(" They include a margin of {}.", words::percent(bookmaker.margin.overround))
        }
        Reader::Players => String::new(),
    };
    format!(
        "Prices are to win one match, tie-breaks included.{margin} A dash marks a match too one-sided to bet on: \
         the favourite would be shorter than 1/100."
    )
}

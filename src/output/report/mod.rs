//! The printed report: a PDF, a picture of each page and of each chart, and the tables behind them.

mod data;
mod document;
mod folder;
mod pages;
mod style;
mod typeset;

use rayon::prelude::*;

pub use super::typeset::Fonts;
use crate::Result;
use crate::analysis::book::Board;
use crate::analysis::pocket::PriceTable;
use crate::analysis::programme::{Programme, Standings};
use crate::sim::{Scenario, Simulator};
use document::Document;
pub use folder::Folder;
use folder::{File, PDF};
pub use pages::favourites;
pub use style::Style;
pub use typeset::Paper;

/// The game master's report as a PDF, without the pictures and tables that go beside it.
#[cfg(feature = "web")]
pub fn game_masters_pdf(programme: &Programme, board: &Board, style: &Style) -> Result<Vec<u8>> {
    let pocket = PriceTable::pocket(&programme.scenario.rules, None, board.bookmaker)?;
    typeset::set(&pages::programme(programme, board, &pocket, style), style.paper, &style.fonts)?.pdf()
}

/// The same of the players' handout.
#[cfg(feature = "web")]
pub fn players_pdf(scenario: &Scenario, board: &Board, style: &Style) -> Result<Vec<u8>> {
    typeset::set(&handout(scenario, board, style)?, style.paper, &style.fonts)?.pdf()
}

fn handout(scenario: &Scenario, board: &Board, style: &Style) -> Result<Document> {
    Ok(pages::handout(scenario, &Standings::of(scenario, &Simulator::new(scenario)?), board, style))
}

/// A report's files, made and not yet written.
pub struct Report<'a> {
    pub files: Vec<(String, File<'a>)>,
    pub pages: usize,
}

impl<'a> Report<'a> {
    pub fn for_game_master(programme: &'a Programme, board: &'a Board, style: &Style) -> Result<Self> {
        let pocket = PriceTable::pocket(&programme.scenario.rules, None, board.bookmaker)?;
        let mut report = Self::print(pages::programme(programme, board, &pocket, style), style)?;
        report.files.extend(data::files(programme, board, &pocket));
        Ok(report)
    }

    pub fn for_players(scenario: &Scenario, board: &Board, style: &Style) -> Result<Self> {
        Self::print(handout(scenario, board, style)?, style)
    }

    fn print(document: Document, style: &Style) -> Result<Self> {
        let pages = typeset::set(&document, style.paper, &style.fonts)?;
        let digits = pages.count().to_string().len().max(2);
        let page = |page: usize| Ok((format!("page-{:0digits$}.png", page + 1), pages.png(page)?));
        let charts = document.charts.par_iter();
        let files: Result<Vec<_>> =
            rayon::iter::once(())
                .map(|()| Ok((PDF.to_owned(), pages.pdf()?)))
                .chain((0..pages.count()).into_par_iter().map(page))
                .chain(charts.map(|(name, chart)| {
                    Ok((format!("{name}.png"), chart.picture().png(&style.fonts.added)?))
                }))
                .collect();
        let files = files?.into_iter().map(|(name, bytes)| (name, File::Bytes(bytes))).collect();
        Ok(Self { files, pages: pages.count() })
    }
}

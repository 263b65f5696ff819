//! The bookmaker's board and his ledger, for the game master or for the players.

mod bets;
mod handout;
mod prices;
mod reader;
mod rows;
pub mod words;

pub use handout::handout;
#[cfg(feature = "pdf")]
pub use handout::sections;
pub use reader::Reader;
pub use rows::frame;

use super::Page;
use crate::analysis::book::{Board, Ledger};

/// The board and then any bets, as text.
pub fn page(board: &Board, ledger: Option<&Ledger>, reader: Reader) -> Page {
    let mut page = Page::default();
    match reader {
        Reader::GameMaster => prices::write(&mut page, board, reader),
        Reader::Players => prices::write(&mut page, &board.for_players(), reader),
    }
    if let Some(ledger) = ledger {
        bets::write(&mut page, board, ledger, reader);
    }
    page
}

/// The bets alone, and the settling of them.
pub fn bets_page(board: &Board, ledger: &Ledger, reader: Reader) -> Page {
    let mut page = Page::default();
    bets::write(&mut page, board, ledger, reader);
    page
}

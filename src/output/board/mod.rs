//! The bookmaker's board and his ledger, for the game master or for the players.

mod bets;
mod handout;
mod prices;
mod rows;
pub mod words;

pub use handout::handout;
#[cfg(feature = "pdf")]
pub use handout::sections;
pub use rows::frame;

use super::Page;
use crate::analysis::book::{Board, Ledger};

/// Who is looking. The players see prices, stakes and winnings, but no true odds and no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    GameMaster,
    Players,
}

/// The board and then any bets, as text.
pub fn page(board: &Board, ledger: Option<&Ledger>, reader: Reader) -> Page {
    let mut page = Page::default();
    prices::write(&mut page, board, reader);
    if let Some(ledger) = ledger {
        bets::write(&mut page, board, ledger, reader);
    }
    page
}

//! The bookmaker's board.

use crate::analysis::book::{Board, Listing, Offer};
use crate::output::board::{self, words};
use crate::output::chart::Section;
use crate::output::label;
use crate::output::number::Digits;
use crate::output::report::document::{Cell, Document, Part};

const TITLE: &str = "The bookmaker’s board";
/// The most bets that are listed as worth taking.
const MOST_BARGAINS: usize = 12;

/// The prices alone, which the players may see.
pub fn add(document: &mut Document, board: &Board, fresh: bool) {
    let handout = board::handout(board);
    document.section(TITLE, fresh).lead(handout.notes.join(" "));
    for Section { title, terms, prices } in board::sections(board) {
        document.add(Part::Market { title, terms, prices });
    }
    for why in &board.unpriced {
        document.note(format!(
            "Left off the board: he {}.",
            why.split(':').next().unwrap_or(why).replace('`', "")
        ));
    }
    document.charts.push(("board".to_owned(), handout));
}

/// What only the game master may know of the board.
pub fn add_secrets(document: &mut Document, board: &Board) {
    if board.listings.is_empty() {
        return;
    }
    let margin = board.bookmaker.margin;
    let mut text = format!(
        "His margin is {}, spread by the {} method.",
        words::percent(margin.overround),
        margin.method
    );
    let holds = || board.listings.iter().filter_map(Listing::takings).map(|[_, chalked]| chalked.apply);
    if let Some((least, most)) = holds().reduce(f64::min).zip(holds().reduce(f64::max)) {
        let [least, most] = [least, most].map(words::percent);
        let share = if least == most { most } else { format!("{least} to {most}") };
        text += &format!(
            " With the prices rounded in his favour, he expects to keep {share} of a market’s stakes."
        );
    }
    let offers =
        board.listings.iter().flat_map(|listing| listing.offered().map(move |offer| (listing, offer)));
    let mut bargains: Vec<_> = offers.filter(|(_, offer)| offer.is_flagged()).collect();
    bargains.sort_by(|a, b| b.1.edge.total_cmp(&a.1.edge));
    text += &match bargains.len() {
        0 => " No bet on the board favours the player.".to_owned(),
        1..=MOST_BARGAINS => {
            " These bets favour the player; the edge is what a stake gains on average.".to_owned()
        }
        count => format!(
            " Of the {count} bets that favour the player these are the best; the edge is what a stake gains on average."
        ),
    };
    document.heading("Behind the board").lead(text);
    if !bargains.is_empty() {
        let line = |(listing, offer): &(&Listing, &Offer)| {
            let market = words::market(&board.card, listing.event, listing.market).to_lowercase();
            let (name, market) =
                (board.card.name(offer.selection), format!("{}: {market}", label::event(listing.event)));
            let figures = [
                offer.chalked.to_string(),
                words::chance(board, offer.probability),
                format!("{}%", Digits(0).change(100.0 * offer.edge)),
            ];
            [name, market].into_iter().chain(figures).map(Cell::from).collect()
        };
        let header = ["Bet", "Market", "Price", "True chance", "Edge"].map(Into::into).into();
        document.add(Part::Table {
            header,
            words: vec![1.0; 2],
            rows: bargains.iter().take(MOST_BARGAINS).map(line).collect(),
        });
        document.note("Each way, the true chance is that of the win. The edge on a long shot is only rough.");
    }
}

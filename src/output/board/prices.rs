//! The board as text: a table for each event, with a column for each market.

use std::collections::BTreeMap;

use super::{Reader, words};
use crate::analysis::book::{Board, Listing, Market, Offer, Selection};
use crate::output::number::Digits;
use crate::output::page::Grid;
use crate::output::{Page, label};

pub fn write(page: &mut Page, board: &Board, reader: Reader) {
    if board.listings.is_empty() {
        page.say("The book is closed: nothing is left to bet on.");
    }
    for event in board.listings.chunk_by(|one, next| one.event == next.event) {
        page.heading(words::event(&board.card, event[0].event));
        for listings in event.chunk_by(|one, next| one.market.is_on_knights() && next.market.is_on_knights())
        {
            Table { board, listings, reader }.write(page);
        }
    }
    if reader == Reader::GameMaster && board.listings.iter().any(|listing| listing.takings().is_some()) {
        takings(page, board);
    }
}

/// Markets that share their selections. The first is shown in full.
struct Table<'a> {
    board: &'a Board,
    listings: &'a [Listing],
    reader: Reader,
}

/// A column's heading, the market that it is about, and its cell for an offer.
type Column<'a> = (&'static str, usize, Box<dyn Fn(&Offer) -> String + 'a>);

impl<'a> Table<'a> {
    fn write(&self, page: &mut Page) {
        let (card, first) = (&self.board.card, &self.listings[0]);
        let (shown, rest) = words::shown(self.board, first, usize::MAX);
        let offers: Vec<BTreeMap<Selection, &Offer>> = self
            .listings
            .iter()
            .map(|listing| listing.offers.iter().map(|offer| (offer.selection, offer)).collect())
            .collect();
        let mut selections: Vec<Selection> = shown.iter().map(|offer| offer.selection).collect();
        for (place, listing) in self.listings.iter().enumerate().skip(1) {
            let is_new = |selection: &Selection| {
                offers[..place].iter().all(|earlier| !earlier.contains_key(selection))
            };
            selections.extend(listing.offers.iter().map(|offer| offer.selection).filter(is_new));
        }

        let columns = self.columns();
        let corner = if first.market.is_on_knights() { "Knight" } else { self.title(first) };
        let mut grid = Grid::new([corner].into_iter().chain(columns.iter().map(|column| column.0)));
        for selection in selections {
            let cells = columns.iter().map(|(_, market, cell)| {
                offers[*market].get(&selection).map_or_else(|| "–".to_owned(), |offer| cell(offer))
            });
            grid.row([card.name(selection)].into_iter().chain(cells));
        }
        let rest = rest.map(|rest| match self.reader {
            Reader::GameMaster => format!("{rest} `--market {}` lists them all.", first.market),
            Reader::Players => rest,
        });
        page.grid(grid).list(self.listings.iter().flat_map(|listing| self.notes(listing)).chain(rest));
    }

    fn title(&self, listing: &Listing) -> &'static str {
        words::market(&self.board.card, listing.event, listing.market)
    }

    fn columns(&self) -> Vec<Column<'a>> {
        let (board, is_master) = (self.board, self.reader == Reader::GameMaster);
        let mut columns: Vec<Column> = Vec::new();
        if is_master {
            columns.push(("Chance", 0, Box::new(|offer| words::chance(board, offer.probability))));
        }
        if is_master && board.misled {
            columns.push(("He thinks", 0, Box::new(|offer| words::chance(board, offer.believed))));
        }
        for (place, listing) in self.listings.iter().enumerate() {
            let heading = match listing.market {
                Market::Final => "Final",
                Market::Semifinal => "Semifinal",
                Market::Second => "Second",
                Market::Third => "Third",
                Market::Advance => "Out of group",
                Market::Place => "Place",
                Market::TeamWin => "Side wins",
                Market::Captured => "Captured",
                Market::Injured => "Injured",
                market if market.is_on_knights() => self.title(listing),
                _ => "Price",
            };
            let marks = is_master && !board.misled && listing.offered().any(Offer::is_flagged);
            let called = move |offer: &Offer| {
                let mark = if marks && offer.is_flagged() { "! " } else { "" };
                match listing.market {
                    _ if !offer.offered => "not offered".to_owned(),
                    Market::EachWay => {
                        format!("{mark}{}, {}", offer.chalked, listing.terms.place_price(offer.chalked))
                    }
                    _ => format!("{mark}{}", offer.chalked),
                }
            };
            columns.push((heading, place, Box::new(called)));
            // With an edge beside every price, there is no room for the other forms.
            if place == 0 && !(is_master && board.misled && self.listings.len() > 1) {
                columns.push(("Decimal", 0, Box::new(|offer| offer.chalked.decimal_text())));
                columns.push(("American", 0, Box::new(|offer| offer.chalked.american_text())));
            }
            if is_master && board.misled {
                let mark = |offer: &Offer| if offer.offered && offer.is_flagged() { "! " } else { "" };
                columns.push((
                    "Edge",
                    place,
                    Box::new(move |offer| format!("{}{}", mark(offer), words::edge(offer.edge))),
                ));
            }
        }
        columns
    }

    fn notes(&self, listing: &Listing) -> Vec<String> {
        let card = &self.board.card;
        let mut notes = Vec::from_iter(words::terms(card, listing));
        if listing.market == Market::EachWay {
            notes
                .iter_mut()
                .for_each(|terms| terms.push_str(" Half the stake goes at each of the two prices."));
        }
        if self.reader == Reader::Players {
            return notes;
        }
        let title = self.title(listing);
        if !listing.certain.is_empty() {
            notes.push(format!("{title}: too sure to offer on {}.", words::names(card, &listing.certain)));
        }
        let unseen =
            listing.offers.iter().filter(|offer| offer.probability == 0.0).map(|offer| offer.selection);
        let unseen: Vec<Selection> = unseen.collect();
        if listing.market == Market::Win && self.board.runs.is_some() && !unseen.is_empty() {
            let names = words::names(card, &unseen);
            notes.push(format!("{title}: {names} never won in the runs, and may have no chance at all."));
        }
        if listing.offers.iter().any(|offer| !offer.offered) {
            notes.push(format!(
                "{title}: he does not offer a bet that he believes to favour the player. `--each-way` sets other \
                 terms, and `--each-way all` offers every bet."
            ));
        }
        let flagged = listing.offered().filter(|offer| offer.is_flagged());
        if let Some(best) = flagged.max_by(|one, other| one.edge.total_cmp(&other.edge)) {
            let (name, edge) = (card.name(best.selection), words::edge(best.edge));
            notes.push(format!(
                "{title}: a bet marked ! favours the player, most of all on {name} ({edge} of the stake)."
            ));
        }
        notes
    }
}

fn takings(page: &mut Page, board: &Board) {
    let header = ["Event", "Market", "Winners", "Overround", "Hold", "Chalked overround", "Chalked hold"];
    let mut grid = Grid::new(header).words([0, 1]);
    for listing in &board.listings {
        let Some(takings) = listing.takings() else { continue };
        let winners = Digits(2).mean(listing.winners()).trim_end_matches(".00").to_owned();
        let about = [label::event(listing.event).to_owned(), listing.market.to_string(), winners];
        grid.row(
            about
                .into_iter()
                .chain(takings.iter().flat_map(|at| [at.overround, at.apply]).map(words::percent)),
        );
    }
    let margin = board.bookmaker.margin;
    page.heading("The bookmaker's share").grid(grid).say(format!(
        "A margin of {} by the {} method. The hold is the part of the stakes that he expects to keep, if \
         they come in proportion to the chances that his prices imply. Rounding to the ladder adds to it.",
        words::percent(margin.overround),
        margin.method,
    ));
}

//! The board as the players see it on the wall: prices, and no true odds.

use super::words;
use crate::analysis::book::{Board, Listing, Market};
use crate::output::chart::{Body, Chart, Section};
use crate::output::label;
use crate::sim::table::ScenarioKind;

pub fn handout(board: &Board) -> Chart {
    let card = &board.card;
    let subtitle = match (card.scenario, card.fixtures.first()) {
        (ScenarioKind::Match, Some(fixture)) => words::event(card, fixture.event),
        _ => String::new(),
    };
    let note = match board.listings.is_empty() {
        true => "The book is closed.",
        false => "6/4 wins 6 for every 4 staked, and the stake comes back. A dead heat divides the stake.",
    };
    Chart {
        title: "The Odds".to_owned(),
        subtitle,
        body: Body::Board(sections(board)),
        notes: vec![note.to_owned()],
    }
}

/// A section for each market. Each-way terms go under the win prices, which they share.
pub fn sections(board: &Board) -> Vec<Section> {
    const ROOM: usize = 120;
    let board = &board.for_players();
    let card = &board.card;
    let beside = |listing: &Listing, market| {
        board.listings.iter().find(|other| other.event == listing.event && other.market == market)
    };
    let section = |listing: &Listing| {
        let market = words::market(card, listing.event, listing.market);
        let title = match card.scenario {
            ScenarioKind::Match => market.to_owned(),
            ScenarioKind::Tournament => format!("{}: {}", label::event(listing.event), market.to_lowercase()),
        };
        let (offers, rest) = words::shown(board, listing, ROOM);
        let mut terms = Vec::from_iter(words::terms(card, listing));
        if let Some(each_way) = beside(listing, Market::EachWay).filter(|_| listing.market == Market::Win) {
            terms.extend(words::terms(card, each_way));
            let offered: Vec<_> = each_way.offers.iter().map(|offer| offer.selection).collect();
            if offered.len() < each_way.certain.len() {
                terms.push(format!("Only on {}.", words::all_names(card, &offered)));
            } else if !each_way.certain.is_empty() {
                terms.push(format!("Not on {}.", words::all_names(card, &each_way.certain)));
            }
        }
        terms.extend(rest);
        let prices =
            offers.iter().map(|offer| (card.name(offer.selection), offer.chalked.to_string())).collect();
        Section { title, terms: terms.join(" "), prices }
    };
    let has_own =
        |listing: &&Listing| listing.market != Market::EachWay || beside(listing, Market::Win).is_none();
    board.listings.iter().filter(has_own).map(section).collect()
}

//! The board's words.

use crate::analysis::book::{Board, Card, Listing, Market, Offer, Selection};
use crate::game::{Event, Game};
use crate::output::label;
use crate::output::number::{Digits, exact_chance};
use crate::sim::table::ScenarioKind;
use crate::sim::tally::{Z_95, wilson};
use crate::words::{list, thousands};

/// `Joust`, or for a match `Joust: Sir Odo against Sir Piers`.
pub fn event(card: &Card, event: Event) -> String {
    let knight = |id| card.name(Selection::Knight(id));
    match card.scenario {
        ScenarioKind::Match => format!("{}: {} against {}", label::event(event), knight(0), knight(1)),
        ScenarioKind::Tournament => label::event(event).to_owned(),
    }
}

/// `To reach the final`.
pub fn market(card: &Card, event: Event, market: Market) -> &'static str {
    market_in(card.game, event, market)
}

/// The same, where there is no card.
pub fn market_in(game: Option<Game>, event: Event, market: Market) -> &'static str {
    match market {
        Market::Win if event == Event::All => "Champion",
        Market::Win => "To win",
        Market::EachWay => "Each way",
        Market::Place => "To place",
        Market::Final => "To reach the final",
        Market::Semifinal => "To reach the semifinal",
        Market::Second => "To come second",
        Market::Third => "To come third",
        Market::Advance => "To leave the group",
        Market::TeamWin if game == Some(Game::Vionhous) => "His army to win",
        Market::TeamWin => "His team to win",
        Market::Captured => "To be captured",
        Market::Injured => "To be injured",
        Market::Finalists => "Named finalists",
        Market::Result => "Before tie-breaks",
        Market::Score => "Correct score",
        Market::Unhorsing => "An unhorsing",
        Market::Match => "One match",
    }
}

/// What a punter must know of a market besides its prices.
pub fn terms(card: &Card, listing: &Listing) -> Option<String> {
    match listing.market {
        Market::EachWay => Some(format!("Each way: {}.", listing.terms)),
        Market::Place => Some(format!("A place is one of the first {}.", listing.terms.places)),
        Market::Score => Some(format!(
            "The score is taken before tie-breaks, {}'s first.",
            card.name(Selection::Knight(0))
        )),
        _ => None,
    }
}

/// The offers to show, and a word on the rest. Pairs and scores run to hundreds, and would bury any
/// other market.
pub fn shown<'a>(board: &Board, listing: &'a Listing, room: usize) -> (&'a [Offer], Option<String>) {
    const AMONG_OTHERS: usize = 12;
    let is_alone = board.listings.iter().all(|other| other.market == listing.market);
    let room = if is_alone || listing.market.is_on_knights() { room } else { AMONG_OTHERS };
    let (shown, rest) = listing.offers.split_at(room.min(listing.offers.len()));
    let more = |next: &Offer| format!("{} more at {} or longer.", thousands(rest.len() as u64), next.chalked);
    (shown, rest.first().map(more))
}

/// `Sir Odo, Sir Piers and 3 others`.
pub fn names(card: &Card, selections: &[Selection]) -> String {
    const NAMED: usize = 8;
    let mut names: Vec<String> = selections.iter().map(|&selection| card.name(selection)).collect();
    if names.len() > NAMED + 1 {
        names.truncate(NAMED);
        names.push(format!("{} others", thousands((selections.len() - NAMED) as u64)));
    }
    list(&names, "and")
}

/// The same in full, where a player must know each one.
pub fn all_names(card: &Card, selections: &[Selection]) -> String {
    list(&selections.iter().map(|&selection| card.name(selection)).collect::<Vec<_>>(), "and")
}

/// A chance, with the digits that the board's runs can bear.
pub fn chance(board: &Board, chance: f64) -> String {
    let Some(runs) = board.runs else {
        return exact_chance(chance);
    };
    // The widest 95% interval, and the furthest that the truth may lie from a count of none or all.
    let (width, unseen) = (Z_95 / (runs as f64).sqrt(), wilson(0.0, runs)[1]);
    Digits::for_chance(0.0, width).chance(chance, chance.min(1.0 - unseen), chance.max(unseen))
}

/// `+12%`, or `+0.4%` where a whole number would hide the sign.
pub fn edge(edge: f64) -> String {
    format!("{}%", Digits(usize::from(edge.abs() < 0.01)).change(100.0 * edge))
}

/// `9.1%`.
pub fn percent(share: f64) -> String {
    format!("{}%", Digits(1).mean(100.0 * share))
}

//! A card for each match that is next to be played.

use super::figures::the;
use crate::analysis::programme::{NextMatch, Programme};
use crate::contest::Side;
use crate::output::number::whole_percent;
use crate::output::report::document::{CardSide, Document, MatchCard, Part};
use crate::output::{label, match_card};

pub fn add(document: &mut Document, programme: &Programme, fresh: bool) {
    if !programme.next.is_empty() {
        document.section("Match cards", fresh).lead(
            "Each card says what the two knights must roll, and the exact chance that each wins the match. The boxes \
             are for the score.",
        );
    }
    for matches in programme.next.chunk_by(|a, b| a.card.event == b.card.event) {
        let card = |NextMatch { card, stage, knights }: &NextMatch| {
            let side = |side: Side| CardSide {
                name: card.names[side].clone(),
                player: programme.knight(knights[side]).player().unwrap_or_default().to_owned(),
                needs: match_card::needs(card, side),
                chance: whole_percent(card.win[side]),
            };
            let title = stage.map_or_else(|| "A challenge".to_owned(), label::stage);
            let draw = (card.draw > 0.0).then(|| format!("A draw: {}.", whole_percent(card.draw)));
            let notes = match_card::notes(card).into_iter().filter(|_| draw.is_none()).collect::<Vec<_>>();
            MatchCard { title, sides: Side::BOTH.map(side), note: draw.unwrap_or_else(|| notes.join(" ")) }
        };
        let title = label::capital(&the(&programme.scenario.rules, matches[0].card.event));
        document.heading(title).add(Part::Cards { cards: matches.iter().map(card).collect() });
    }
}

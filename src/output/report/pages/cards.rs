//! A card for each match that is next to be played.

use super::figures::the;
use crate::analysis::programme::{NextMatch, NextMatches, Programme};
use crate::contest::Side;
use crate::output::number::whole_percent;
use crate::output::report::document::{CardSide, Cell, Document, MatchCard, Part};
use crate::output::{label, match_card};
use crate::words::counted;

/// A card has room for the scores of this many matches.
const MOST_BOXES: u8 = 3;

pub fn add(document: &mut Document, programme: &Programme) {
    if !programme.next.is_empty() {
        document
            .section("Match cards", false)
            .lead("Each card has the exact chance that each knight wins one match, and boxes for the score.");
    }
    for NextMatches { event, matches, left_out } in &programme.next {
        let cards = matches.iter().map(|next| card(programme, next)).collect();
        document.heading(label::capital(&the(&programme.scenario.rules, *event))).add(Part::Cards { cards });
        if *left_out > 0 {
            let more = counted(*left_out as i64, "more pairing");
            document
                .note(format!("This round has {more}. “tiltyard card” gives the card for any two knights."));
        }
    }
}

fn card(programme: &Programme, NextMatch { card, due, knights }: &NextMatch) -> MatchCard {
    let side = |side: Side| CardSide {
        name: Cell::knight(programme.knight(knights[side])),
        needs: match_card::needs(card, side),
        chance: whole_percent(card.win[side]),
    };
    let series = due.filter(|due| due.best_of > 1);
    let note = match series.map(|due| (due.best_of, due.won)) {
        Some((best_of, [0, 0])) => format!("Best of {best_of}."),
        Some((best_of, [a, b])) => format!("Best of {best_of}, now {a}–{b}."),
        None if card.draw > 0.0 => format!("A draw: {}.", whole_percent(card.draw)),
        None => match_card::notes(card).join(" "),
    };
    let to_play = series.map_or(1, |due| due.best_of.saturating_sub(due.won[0] + due.won[1]));
    MatchCard {
        title: due.map_or_else(|| "A challenge".to_owned(), |due| label::stage(due.stage)),
        sides: Side::BOTH.map(side),
        boxes: to_play.clamp(1, MOST_BOXES),
        note,
    }
}

//! What comes next.

use crate::Result;
use crate::analysis::book::{Offer, Selection};
use crate::contest::Side;
use crate::evening::{Coming, Evening, EventStatus, MatchPrices, Status};
use crate::game::{Event, KnightId};
use crate::output::board::Reader;
use crate::output::number::exact_chance;
use crate::output::page::Grid;
use crate::output::{Page, label, match_card};
use crate::words::{list, list_some};

/// The most matches or knights that one sentence lists.
const LISTED: usize = 8;
/// The most matches that are shown with their cards.
const CARDS: usize = 32;

/// `Dame Isaut (Mike)`, for a player's knight.
pub(super) fn knight(status: &Status, knight: KnightId) -> String {
    let own = &status.knights[usize::from(knight)];
    own.player.as_ref().map_or_else(|| own.name.clone(), |player| format!("{} ({player})", own.name))
}

pub(super) fn names(status: &Status, knights: &[KnightId], conjunction: &str) -> String {
    list_some(knights.iter().map(|&own| status.name(own).to_owned()), 2 * LISTED, conjunction)
}

/// What the evening waits for, in a sentence.
pub fn next_up(evening: &Evening) -> String {
    let status = evening.status();
    let Some(now) = status.events.iter().find(|own| Some(own.event) == status.current) else {
        return match &status.champions[..] {
            [] => "Everything has been played.".to_owned(),
            [champion] => format!("Everything has been played. {} is the champion.", status.name(*champion)),
            shared => format!(
                "Everything has been played. {} share the championship.",
                names(&status, shared, "and")
            ),
        };
    };
    format!("Next in the {}: {}.", now.event, waits_for(evening, &status, now))
}

fn waits_for(evening: &Evening, status: &Status, now: &EventStatus) -> String {
    let rolls = evening.rolls_wanted();
    if !status.next.is_empty() {
        let pair =
            |own: &Coming| format!("{} v {}", knight(status, own.knights[0]), knight(status, own.knights[1]));
        list_some(status.next.iter().map(pair), LISTED / 2, "and")
    } else if let Some(turn) = now.turn().filter(|turn| !status.has_player(turn.challenger)) {
        format!("{}'s turn to challenge", status.name(turn.challenger))
    } else if let Some(turn) = now.turn() {
        format!(
            "{} may challenge {}",
            knight(status, turn.challenger),
            names(status, &turn.may_challenge, "or")
        )
    } else if now.field.is_empty() {
        if now.event == Event::Melee { "the sides are to be picked" } else { "lots are to be drawn" }
            .to_owned()
    } else if rolls.is_empty() {
        format!("round {}", now.rounds + 1)
    } else {
        let rolls: Vec<String> =
            rolls.iter().map(|(own, dice)| format!("{} rolls {dice}", knight(status, *own))).collect();
        format!("round {}, for which {}", now.rounds + 1, list(&rolls, "and"))
    }
}

/// The coming matches with their cards and prices, or else what the evening waits for.
pub(super) fn write(
    page: &mut Page,
    evening: &Evening,
    status: &Status,
    only: Option<Event>,
    reader: Reader,
) -> Result<()> {
    let coming = evening.next_in(only);
    let Some(first) = coming.first() else {
        page.say(next_up(evening));
        return Ok(());
    };
    let is_master = reader == Reader::GameMaster;
    let has_rolls = is_master && match_card::has_rolls(&evening.match_card(first.event, first.knights)?);
    let header = ["Match", "Knight"].into_iter().chain(has_rolls.then_some("Rolls"));
    let header = header.chain(is_master.then_some("Wins")).chain(["Price"]);
    let (mut grid, mut notes) = (Grid::new(header).words(0..2 + usize::from(has_rolls)), Vec::new());
    for MatchPrices { coming, offers } in evening.match_prices(&coming[..coming.len().min(CARDS)])? {
        let card = evening.match_card(coming.event, coming.knights)?;
        let price = |wins: Option<KnightId>| {
            let is_it = |offer: &&Offer| matches!(offer.selection, Selection::Match { knights, drawn, .. } if wins == (!drawn).then_some(knights[0]));
            offers.iter().find(is_it).map_or_else(|| "–".to_owned(), |offer| offer.chalked.to_string())
        };
        let mut line = |title: String, name: String, needs: String, chance: f64, wins| {
            let secrets =
                has_rolls.then_some(needs).into_iter().chain(is_master.then(|| exact_chance(chance)));
            grid.row([title, name].into_iter().chain(secrets).chain([price(wins)]));
        };
        for side in Side::BOTH {
            let title = match (side, coming.series) {
                (Side::A, _) => coming.stage.map_or_else(|| "Challenge".to_owned(), label::stage),
                (Side::B, Some((best_of, [a, b]))) => format!("{a}-{b}, best of {best_of}"),
                (Side::B, None) => String::new(),
            };
            let own = coming.knights[side];
            line(title, knight(status, own), match_card::needs(&card, side), card.win[side], Some(own));
        }
        if !coming.must_have_winner {
            line(String::new(), "A draw".to_owned(), String::new(), card.draw, None);
        } else if is_master {
            notes.extend(match_card::notes(&card));
        }
    }
    notes.extend((coming.len() > CARDS).then(|| format!("{} more can be played now.", coming.len() - CARDS)));
    page.say(format!("Next in the {}:", first.event)).grid(grid).list(notes);
    Ok(())
}

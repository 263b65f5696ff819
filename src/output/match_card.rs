//! A match card in words.

use super::frame::{Datum, Frame, Kind};
use super::number::{dashed, exact_chance};
use super::page::Grid;
use super::{Page, label};
use crate::analysis::match_card::{MatchCard, Need};
use crate::contest::Side;
use crate::knight::Terms;
use crate::words::{Worded, counted};

/// `needs 7, head on 12, unhorses on 17`.
pub fn needs(card: &MatchCard, side: Side) -> String {
    let told = |need: &Need| match need {
        Need::Hit(Some(roll)) => format!("needs {roll}"),
        Need::Hit(None) => "cannot hit".to_owned(),
        Need::Head(roll) => format!("head on {roll}"),
        Need::Unhorse(roll) => format!("unhorses on {roll}"),
        Need::Number(name, value) => format!("{} {value}", name.replace('_', " ")),
        Need::Faces { totals, say, score, wins, loses } => {
            let deed = match say {
                Some(say) => say.clone(),
                None if *wins => "wins".to_owned(),
                None if *loses => "loses".to_owned(),
                None => format!("scores {score}"),
            };
            let (least, most) = (*totals.start(), *totals.end());
            format!("{deed} on {}", if least == most { least.to_string() } else { dashed(least, most) })
        }
        Need::Saddle(..=2) => "cannot be unhorsed".to_owned(),
        Need::Saddle(13..) => "falls whenever he is rocked".to_owned(),
        Need::Saddle(roll) => format!("keeps his saddle on {roll} with 2d6"),
        Need::Blows { weapon, roll, blows, takes } => {
            let out = if *takes > 1 { format!(", out at {takes} hits") } else { String::new() };
            format!(
                "{}: needs {roll} with 2d6, {} a round{out}",
                weapon.replace('_', " "),
                counted(*blows, "blow")
            )
        }
    };
    card.needs[side].iter().map(told).collect::<Vec<_>>().join(", ")
}

/// Whether the card says what to roll. It does not where the knights have no numbers, or lots choose their arms.
pub fn has_rolls(card: &MatchCard) -> bool {
    card.needs.iter().any(|needs| !needs.is_empty())
}

/// What is true of the match as a whole, in a sentence each.
pub fn notes(card: &MatchCard) -> Vec<String> {
    let arms = card.arms.as_ref().map(|(terms, armour)| {
        let terms = if *terms == Terms::Knockout { "a knockout" } else { "first blood" };
        format!("They fight to {terms}, with {}.", label::armour(armour))
    });
    arms.into_iter()
        .chain((card.draw > 0.0).then(|| format!("A draw: {}.", exact_chance(card.draw))))
        .collect()
}

pub fn write(page: &mut Page, card: &MatchCard) {
    let has_rolls = has_rolls(card);
    let header = ["Knight"].into_iter().chain(has_rolls.then_some("Rolls")).chain(["Wins"]);
    let mut grid = Grid::new(header.chain(card.injured.map(|_| "Injured"))).words(0..=usize::from(has_rolls));
    for side in Side::BOTH {
        let words = [card.names[side].clone()].into_iter().chain(has_rolls.then(|| needs(card, side)));
        let chances = [card.win[side]].into_iter().chain(card.injured.map(|injured| injured[side]));
        grid.row(words.chain(chances.map(exact_chance)));
    }
    page.grid(grid).list(notes(card));
}

pub fn page(cards: &[MatchCard]) -> Page {
    let mut page = Page::default();
    for card in cards {
        write(
            page.heading(format!(
                "{}: {} against {}",
                label::event(card.event),
                card.names[0],
                card.names[1]
            )),
            card,
        );
    }
    page
}

/// A row for each knight of each card.
pub fn frame(cards: &[MatchCard]) -> Frame<'_> {
    let words = ["event", "knight", "opponent", "needs"].map(|column| (column, Kind::Text));
    let mut frame =
        Frame::new(words.into_iter().chain(["win", "draw", "injured"].map(|column| (column, Kind::Real))));
    for (card, side) in cards.iter().flat_map(|card| Side::BOTH.map(|side| (card, side))) {
        frame.push([
            Datum::from(card.event.word()),
            card.names[side].as_str().into(),
            card.names[side.other()].as_str().into(),
            needs(card, side).into(),
            card.win[side].into(),
            card.draw.into(),
            card.injured.map(|injured| injured[side]).into(),
        ]);
    }
    frame
}

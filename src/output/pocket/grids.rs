//! A table of match prices with two axes, as grids of text.

use crate::analysis::pocket::{Cell, Index, PriceTable};
use crate::output::board::Reader;
use crate::output::chart::Figures;
use crate::output::label;
use crate::output::number::whole_percent;
use crate::sim::table::{Axis, Run};

/// The most values of an axis that a grid shows. A longer axis is thinned evenly.
const MOST_VALUES: usize = 41;

/// The chances, unless the players are reading, and then the prices. There are none unless there are two axes.
pub fn grids(run: &Run, table: &PriceTable, reader: Reader) -> Vec<Figures> {
    let [down, across] = &table.axes[..] else { return Vec::new() };
    let (titles, [first, second]) = match table.index {
        Some(Index::Need) => (["He needs", "His opponent needs"].map(Into::into), ["he", "his opponent"]),
        Some(Index::FightingCapacity) => {
            (["The challenger", "His opponent"].map(Into::into), ["the challenger", "his opponent"])
        }
        None => ([down, across].map(|axis| label::axis(run, axis)), [run.name(0), run.name(1)]),
    };
    let grid = |title: String, figure: &dyn Fn(&Cell) -> String| {
        let cell = |y: usize, x: usize| {
            let found =
                table.cells.binary_search_by_key(&((y * across.values.len() + x) as u64), |cell| cell.number);
            found.map(|at| figure(&table.cells[at])).unwrap_or_default()
        };
        let [down_title, across_title]: [String; 2] = titles.clone();
        Figures {
            title,
            down_title,
            across_title,
            down: heads(table, down),
            across: heads(table, across),
            rows: shown(down).map(|y| shown(across).map(|x| cell(y, x)).collect()).collect(),
        }
    };
    let chance = |cell: &Cell| whole_percent(cell.chances[0].clamp(1e-9, 1.0 - 1e-9)).replace('%', "");
    let on = |who: &str| format!("The price on {}", if who == "he" { "him" } else { who });
    let chances =
        (reader == Reader::GameMaster).then(|| grid(format!("The chance in 100 that {first} wins"), &chance));
    // By the roll needed, it makes no difference who is named first.
    let others = (table.index != Some(Index::Need)).then(|| grid(on(second), &|cell| brief(cell, 1)));
    chances.into_iter().chain([grid(on(first), &|cell| brief(cell, 0))]).chain(others).collect()
}

/// Which way the axes run, and what the table takes for granted.
pub fn how_to_read(run: &Run, table: &PriceTable) -> String {
    let text = match (table.index, &table.axes[..]) {
        (Some(Index::Need), _) => "Find the roll that a knight needs down the side, and the roll that his opponent needs \
             along the top. He needs his THAC0, less his opponent's AC, less his bonuses for attacks, Strength and magic, \
             and in the joust for birth. For the price on his opponent, swap the two."
            .to_owned(),
        (Some(Index::FightingCapacity), _) => "Find the challenger's Fighting Capacity down the side, and his \
             opponent's along the top. Neither knight has tactics, a weapon, armour or terms of his own."
            .to_owned(),
        (None, [down, across]) => format!("Down: {}. Across: {}.", label::axis(run, down), label::axis(run, across)),
        (None, _) => String::new(),
    };
    let is_thinned = table.axes.iter().any(|axis| axis.values.len() > MOST_VALUES);
    text + if is_thinned {
        " Only some of the values are shown here; a saved table has them all."
    } else {
        ""
    }
}

/// A price for a grid, which has no room for the very shortest, nor any for a match that is a certainty.
fn brief(cell: &Cell, side: usize) -> String {
    let is_worth_a_bet = cell.offers[side].is_some_and(|offer| offer.chalked.decimal() > 1.01 - 1e-9);
    if is_worth_a_bet && cell.offers[1 - side].is_some() { price(cell, side) } else { "–".to_owned() }
}

pub fn price(cell: &Cell, side: usize) -> String {
    cell.offers[side].map_or_else(|| "–".to_owned(), |offer| offer.chalked.to_string())
}

fn shown(axis: &Axis) -> impl Iterator<Item = usize> + use<> {
    (0..axis.values.len()).step_by(axis.values.len().div_ceil(MOST_VALUES))
}

/// The ends of a pocket table stand for all that lies beyond them.
fn heads(table: &PriceTable, axis: &Axis) -> Vec<String> {
    let last = axis.values.len() - 1;
    let head = |at: usize| {
        let value = axis.values.get(at).to_string();
        match (table.index, value.as_str()) {
            (None, _) | (Some(Index::FightingCapacity), "1" | "20") => value,
            _ if at == 0 => format!("≤{}", value.replace('-', "−")),
            _ if at == last => format!("{value}+"),
            _ => value,
        }
    };
    shown(axis).map(head).collect()
}

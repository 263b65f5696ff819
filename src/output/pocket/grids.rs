//! A table of match prices with two axes, as grids of text.

use crate::analysis::pocket::{Cell, Index, PriceTable, STRONGEST};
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
        let figures = Figures {
            title,
            down_title,
            across_title,
            down: heads(down),
            across: heads(across),
            rows: shown(down).map(|y| shown(across).map(|x| cell(y, x)).collect()).collect(),
        };
        match table.index {
            Some(index) => with_ends(figures, index),
            None => figures,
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

/// A price for a grid. Where the favourite is shorter than 1/100, there is no bet on either knight.
fn brief(cell: &Cell, side: usize) -> String {
    let is_open =
        cell.offers.iter().all(|offer| offer.is_some_and(|offer| offer.chalked.decimal() > 1.01 - 1e-9));
    if is_open { price(cell, side) } else { "–".to_owned() }
}

pub fn price(cell: &Cell, side: usize) -> String {
    cell.offers[side].map_or_else(|| "–".to_owned(), |offer| offer.chalked.to_string())
}

fn shown(axis: &Axis) -> impl Iterator<Item = usize> + use<> {
    (0..axis.values.len()).step_by(axis.values.len().div_ceil(MOST_VALUES))
}

fn heads(axis: &Axis) -> Vec<String> {
    shown(axis).map(|at| axis.values.get(at).to_string()).collect()
}

/// A pocket table in which the last rows that read alike are one, and so too the last columns. Its end rows and columns
/// say what they stand for.
fn with_ends(mut figures: Figures, index: Index) -> Figures {
    let Figures { rows, down, across, .. } = &mut figures;
    let depth = (1..rows.len()).rfind(|&y| rows[y] != rows[y - 1]).unwrap_or(0) + 1;
    let width = (1..across.len()).rfind(|&x| rows.iter().any(|row| row[x] != row[x - 1])).unwrap_or(0) + 1;
    rows.truncate(depth);
    rows.iter_mut().for_each(|row| row.truncate(width));
    for (heads, kept) in [(down, depth), (across, width)] {
        // Beyond the strongest knight who was solved for, nothing is known.
        let is_bounded = index == Index::FightingCapacity && heads.last() == Some(&STRONGEST.to_string());
        let is_merged = kept < heads.len();
        heads.truncate(kept);
        heads[kept - 1] += &match (is_bounded, is_merged) {
            (false, _) => "+".to_owned(),
            (true, true) => format!("–{STRONGEST}"),
            (true, false) => String::new(),
        };
        if kept > 1 && (index == Index::Need || heads[0] != "1") {
            heads[0] = format!("≤{}", heads[0].replace('-', "−"));
        }
    }
    figures
}

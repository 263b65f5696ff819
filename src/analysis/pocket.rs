//! Tables of prices for single matches: the bookmaker's pocket tables, and a saved sweep of a match.

use rayon::prelude::*;

use super::book::{Bookmaker, Offer, Selection};
use crate::game::{Event, EventKind, Outcome};
use crate::knight::Knight;
use crate::rules::{Rulebook, Rules};
use crate::sim::Pairing;
use crate::sim::table::{Axis, Table};
use crate::value::Values;
use crate::words::{list, worded};
use crate::{Error, Result};

/// The highest Fighting Capacity in a pocket table.
pub const STRONGEST: i32 = 20;

worded! {
    /// The one number that decides how a knight does in a match.
    pub enum Index {
        /// The roll that he needs to hit his opponent, after all his bonuses.
        Need = "need",
        FightingCapacity = "fc",
    }
}

/// The odds on a match for every value of some axes.
#[derive(Clone, Debug)]
pub struct PriceTable {
    pub event: Event,
    /// For a pocket table, what its two axes give for the first knight and the second.
    pub index: Option<Index>,
    pub axes: Vec<Axis>,
    /// In the order of a sweep's cells. A cell that was not played is left out.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub number: u64,
    /// Each knight's chance of winning, tie-breaks included.
    pub chances: [f64; 2],
    /// There is no offer on a certainty, nor where the bookmaker's method cannot price the match.
    pub offers: [Option<Offer>; 2],
}

impl Cell {
    fn new(number: u64, first: f64, bookmaker: Bookmaker) -> Self {
        // A sum of chances may stray a hair outside its bounds.
        let first = first.clamp(0.0, 1.0);
        let (chances, knights) = ([first, 1.0 - first], [0, 1].map(Selection::Knight));
        let truth = |selection| chances[usize::from(selection == knights[1])];
        let (offers, _) = bookmaker.offers(knights.into_iter().zip(chances), truth).unwrap_or_default();
        Self {
            number,
            chances,
            offers: knights.map(|own| offers.iter().find(|offer| offer.selection == own).copied()),
        }
    }
}

impl PriceTable {
    /// Prices every cell of a sweep of one match, from its exact chances where it has them.
    pub fn of_sweep(table: &Table, bookmaker: Bookmaker) -> Option<Self> {
        let wins = || table.rows.iter().filter(|row| (row.knight, row.outcome) == (0, Outcome::Win));
        let cells =
            wins().map(|row| Cell::new(row.cell, row.exact.unwrap_or(row.estimate), bookmaker)).collect();
        Some(Self { event: wins().next()?.event, index: None, axes: table.run.axes.clone(), cells })
    }

    /// The pocket table of `only` one event, or of each event that can have one.
    pub fn pocket(rules: &Rules, only: Option<Event>, bookmaker: Bookmaker) -> Result<Vec<Self>> {
        let all: Vec<_> =
            rules.events().into_iter().filter_map(|event| Some((event, scale(rules, event)?))).collect();
        let only = only.unwrap_or(Event::All);
        if only != Event::All && all.iter().all(|(event, _)| *event != only) {
            let events: Vec<String> = all.iter().map(|(event, _)| event.to_string()).collect();
            let why = match rules.events().contains(&only) {
                true => {
                    format!("the {only} has no pocket table, since no one number for each knight decides it")
                }
                false => format!("these rules have no {only}"),
            };
            let fix =
                if events.is_empty() { String::new() } else { format!("; use {}", list(&events, "or")) };
            return Err(Error::input(why + &fix));
        }
        let wanted = all.into_iter().filter(|(event, _)| only.includes(*event));
        wanted.map(|(event, (index, range))| Self::solved(rules, event, index, range, bookmaker)).collect()
    }

    fn solved(
        rules: &Rules,
        event: Event,
        index: Index,
        [least, most]: [i32; 2],
        bookmaker: Bookmaker,
    ) -> Result<Self> {
        // A need is split between THAC0 and AC, so that both stay within the range of a roster.
        let middle = least.midpoint(most).min(50);
        let knight = |number: i32| match index {
            Index::Need => {
                Knight::parse(&format!("level=1,attacks=1,thac0={},ac={}", number - middle, -middle), "A")
            }
            Index::FightingCapacity => Knight::parse(&format!("fc={number}"), "A"),
        };
        let knights: Vec<Knight> = (least..=most).map(knight).collect::<Result<_>>()?;
        let row = |a: &Knight| {
            knights
                .par_iter()
                .map(|b| Pairing::new(event, [a, b], rules)?.win_chance())
                .collect::<Result<Vec<f64>>>()
        };
        let rows: Vec<Vec<f64>> = knights.iter().map(row).collect::<Result<_>>()?;
        // At each end, the numbers that give the same odds as their neighbour are left to it.
        let is_alike = |a: usize, b: usize| {
            (0..rows.len()).all(|other| {
                (rows[a][other] - rows[b][other]).abs().max((rows[other][a] - rows[other][b]).abs()) < 1e-12
            })
        };
        let first = (0..rows.len() - 1).find(|&at| !is_alike(at, at + 1)).unwrap_or(0);
        let last = (first + 1..rows.len()).rfind(|&at| !is_alike(at, at - 1)).unwrap_or(first);
        let values =
            Values::WholeRange { from: i64::from(least) + first as i64, step: 1, count: last - first + 1 };
        let axis = |(knight, letter): (u16, &str)| Axis {
            name: format!("{letter}.{index}"),
            knight: Some(knight),
            key: index.to_string(),
            values: values.clone(),
        };
        let chances = rows[first..=last].iter().flat_map(|row| &row[first..=last]);
        let cells =
            (0..).zip(chances).map(|(number, &chance)| Cell::new(number, chance, bookmaker)).collect();
        Ok(Self { event, index: Some(index), axes: [(0, "a"), (1, "b")].map(axis).into(), cells })
    }
}

/// The number that decides a match of `event`, if one does.
#[cfg(feature = "pdf")]
pub fn index(rules: &Rules, event: Event) -> Option<Index> {
    scale(rules, event).map(|(index, _)| index)
}

/// What an event's pocket table goes by, and the range beyond which that number makes no more difference.
fn scale(rules: &Rules, event: Event) -> Option<(Index, [i32; 2])> {
    match (rules.game().kind(event)?, &rules.0) {
        (EventKind::Challenges, _) => Some((Index::FightingCapacity, [1, STRONGEST])),
        (EventKind::Scheduled, Rulebook::Planchet(own)) if !rules.is_stated(event) => {
            // No roll gains anything by passing the need by more than this.
            let margin = own.joust.head_margin.max(own.joust.unhorse_margin);
            Some((Index::Need, [(1 - margin).max(own.die - 99), own.die + 1]))
        }
        _ => None,
    }
}

//! Turning a file's fields back into rows, and checking that they are the cells its `run` promises.

use rustc_hash::FxHashMap;

use super::reading::damaged;
use crate::Result;
use crate::game::{Event, KnightId, Outcome};
use crate::output::frame::Datum;
use crate::output::tidy::COLUMNS;
use crate::sim::table::{ResultRow, Run, Sink, axis_values};
use crate::words::{Worded, thousands};

/// The row that the fields after the axes make, or the name of the column at fault.
pub fn parse(
    fields: &[Datum],
    knight: impl FnOnce(&str) -> Option<KnightId>,
) -> Result<ResultRow, &'static str> {
    fn word<T: Worded>(field: &Datum, read: fn(&str) -> Result<T, String>) -> Option<T> {
        read(field.text()?).ok().filter(|own| Some(own.word()) == field.text())
    }
    let name = |column: usize| COLUMNS[column].0;
    let outcome = word(&fields[2], Outcome::read).ok_or(name(2))?;
    // A sum of chances may stray past 0 or 1 in its last digits.
    let possible =
        |number: &f64| number.is_finite() && (outcome.is_mean() || (number - 0.5).abs() < 0.5 + 1e-9);
    let number = |column: usize| fields[column].number().filter(possible).ok_or(name(column));
    Ok(ResultRow {
        cell: 0,
        event: word(&fields[0], Event::read).ok_or(name(0))?,
        knight: fields[1].text().and_then(knight).ok_or(name(1))?,
        outcome,
        estimate: number(3)?,
        low: number(4)?,
        high: number(5)?,
        exact: if fields[6] == Datum::Null { None } else { Some(number(6)?) },
        runs: fields[7].number().filter(|runs| *runs >= 0.0).ok_or(name(7))? as u64,
    })
}

pub fn fault(row: u64, column: &str) -> crate::Error {
    damaged(format!("the `{column}` of row {} is missing or cannot be right", thousands(row)))
}

/// Gathers rows into cells for a sink.
pub struct Cells<'a> {
    run: &'a Run,
    sink: &'a mut dyn Sink,
    knights: FxHashMap<&'a str, KnightId>,
    to_come: Box<dyn Iterator<Item = u64>>,
    /// The cell in hand: its axes' values and its rows so far.
    place: Vec<Datum<'static>>,
    rows: Vec<ResultRow>,
    rows_read: u64,
    cells_read: u64,
}

impl<'a> Cells<'a> {
    pub fn new(run: &'a Run, sink: &'a mut dyn Sink) -> Self {
        let knights = (0..run.knights.len() as KnightId).map(|knight| (run.name(knight), knight)).collect();
        let to_come = Box::new(run.part().cells(run.cells()));
        Self { run, sink, knights, to_come, place: Vec::new(), rows: Vec::new(), rows_read: 0, cells_read: 0 }
    }

    pub fn push(&mut self, fields: &[Datum]) -> Result<()> {
        self.rows_read += 1;
        let (place, rest) = fields.split_at(self.run.axes.len());
        let row = parse(rest, |name| self.knights.get(name).copied())
            .map_err(|column| fault(self.rows_read, column))?;
        let key = |row: &ResultRow| (row.event, row.knight, row.outcome);
        let cell = match self.rows.first() {
            // An axis may list one value twice, so a cell also ends where its first row comes again.
            Some(first) if self.is_at(place) && key(first) != key(&row) => first.cell,
            _ => self.next_cell(place)?,
        };
        self.rows.push(ResultRow { cell, ..row });
        Ok(())
    }

    fn is_at(&self, place: &[Datum]) -> bool {
        let same = |(one, other): (&Datum, &Datum)| {
            one == other || one.number().is_some_and(|n| Some(n) == other.number())
        };
        self.place.iter().zip(place).all(same)
    }

    fn next_cell(&mut self, place: &[Datum]) -> Result<u64> {
        self.hand_over()?;
        let cell = self.to_come.next();
        if let Some(cell) = cell {
            self.place = axis_values(&self.run.axes, cell).into_iter().map(Datum::from).collect();
        }
        cell.filter(|_| self.is_at(place)).ok_or_else(|| {
            damaged(format!(
                "row {} is out of place; were rows sorted, added or taken out?",
                thousands(self.rows_read)
            ))
        })
    }

    fn hand_over(&mut self) -> Result<()> {
        if !self.rows.is_empty() {
            self.sink.take(&self.rows)?;
            self.rows.clear();
            self.cells_read += 1;
        }
        Ok(())
    }

    /// How many cells there were.
    pub fn finish(mut self) -> Result<u64> {
        self.hand_over()?;
        if self.run.partial || self.to_come.next().is_none() {
            Ok(self.cells_read)
        } else {
            Err(damaged("its last rows are missing"))
        }
    }
}

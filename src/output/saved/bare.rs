//! Files that hold only rows, from which the knights and the axes are worked out.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::reading::{Each, damaged, spelt, within};
use super::{csv, rows};
use crate::game::{Event, Game, KnightId, Outcome};
#[cfg(feature = "parquet")]
use crate::output::export::Format;
use crate::output::frame::{Column, Kind};
use crate::output::tidy::COLUMNS;
use crate::sim::table::{Axis, Effort, FORMAT, ResultRow, Run, ScenarioKind, Table};
use crate::value::Values;
use crate::words::{Worded, fold};
use crate::{Error, Result};

/// Texts, numbered in the order in which they were first seen.
type Seen = IndexSet<String>;

fn number(seen: &mut Seen, text: &str) -> usize {
    seen.get_index_of(text).unwrap_or_else(|| seen.insert_full(text.to_owned()).0)
}

/// An axis's values with their natural type, and the place of each text among them. Numbers are sorted, since
/// shards meet them out of order.
fn values(seen: &Seen) -> (Values, Vec<usize>) {
    fn all<T: std::str::FromStr>(texts: &Seen) -> Option<Vec<T>> {
        texts.iter().map(|text| text.parse().ok()).collect()
    }
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let (mut texts, numeric) = (seen.clone(), seen.iter().all(|text| number(text).is_some()));
    if numeric {
        texts.sort_by(|one, other| number(one).unwrap_or(0.0).total_cmp(&number(other).unwrap_or(0.0)));
    }
    let places = seen.iter().filter_map(|text| texts.get_index_of(text)).collect();
    let values = (all(&texts).map(Values::Wholes))
        .or_else(|| all(&texts).filter(|_| numeric).map(Values::Reals))
        .or_else(|| all(&texts).map(Values::Flags));
    (values.unwrap_or_else(|| Values::Texts(texts.into_iter().collect())), places)
}

fn header_of(path: &Path) -> Result<Vec<String>> {
    #[cfg(feature = "parquet")]
    if Format::of(path) == Ok(Format::Parquet) {
        return super::parquet::header(path);
    }
    csv::header(path)
}

fn rows_of(path: &Path, columns: &[Column], each: Each) -> Result<()> {
    #[cfg(feature = "parquet")]
    if Format::of(path) == Ok(Format::Parquet) {
        return super::parquet::rows(path, columns, each);
    }
    csv::rows(path, columns, each)
}

pub fn read(paths: &[PathBuf]) -> Result<Table> {
    let first = paths.first().ok_or_else(|| Error::input("name a saved result"))?;
    let header = header_of(first).map_err(|error| within(first, error))?;
    let names: Vec<&String> = header.iter().take_while(|name| *name != COLUMNS[0].0).collect();
    let axes = names.iter().map(|name| (name.as_str(), Kind::Text));
    let columns: Vec<Column> = axes.chain(COLUMNS).map(|(name, kind)| (name.to_owned(), kind)).collect();

    let (mut knights, mut seen) = (Seen::default(), vec![Seen::default(); names.len()]);
    let (mut rows, mut places) = (Vec::new(), Vec::new());
    for path in paths {
        if header_of(path).map_err(|error| within(path, error))? != header {
            let (path, first) = (path.display(), first.display());
            return Err(Error::input(format!(
                "{path} is not of the same sweep as {first}: it has other columns"
            )));
        }
        let before = rows.len();
        let read = rows_of(path, &columns, &mut |fields| {
            let (place, rest) = fields.split_at(names.len());
            let row = rows::parse(rest, |name| number(&mut knights, name).try_into().ok());
            rows.push(row.map_err(|column| rows::fault((rows.len() - before + 1) as u64, column))?);
            places.extend(seen.iter_mut().zip(place).map(|(seen, value)| number(seen, &spelt(value))));
            Ok(())
        });
        read.map_err(|error| within(path, error))?;
    }
    if rows.is_empty() {
        return Err(within(first, damaged("it has no rows")));
    }

    let mut run = inferred_run(&rows, &knights);
    let mut cells = 1u64;
    for (index, (name, seen)) in names.iter().zip(seen).enumerate() {
        let (values, sorted) = values(&seen);
        cells = cells
            .checked_mul(values.len() as u64)
            .ok_or_else(|| within(first, damaged("its axes make no grid")))?;
        for (row, place) in rows.iter_mut().zip(places.chunks(names.len())) {
            row.cell = row.cell * values.len() as u64 + sorted[place[index]] as u64;
        }
        run.axes.push(axis(&run, name, values));
    }
    let key = |row: &ResultRow| (row.cell, row.event, row.knight, row.outcome);
    rows.sort_by_key(key);
    if rows.windows(2).any(|pair| key(&pair[0]) == key(&pair[1])) {
        return Err(within(first, Error::input("a row comes twice; give each part of one sweep once")));
    }
    run.partial = (rows.chunk_by(|one, next| one.cell == next.cell).count() as u64) < cells;
    Ok(Table { run, rows })
}

/// As much of a `run` as can be told from the rows.
fn inferred_run(rows: &[ResultRow], knights: &Seen) -> Run {
    let is_match = knights.len() == 2 && rows.iter().any(|row| row.outcome == Outcome::Score);
    let vionhous = rows.iter().any(|row| row.event == Event::Duel || row.outcome == Outcome::Injured);
    let game = if vionhous { Game::Vionhous } else { Game::Planchet };
    Run {
        format: FORMAT,
        version: String::new(),
        command: String::new(),
        seed: 0,
        scenario: if is_match { ScenarioKind::Match } else { ScenarioKind::Tournament },
        event: None,
        rules: serde_json::json!({ "base": game.word() }),
        knights: knights
            .iter()
            .map(|name| [("name".to_owned(), name.as_str().into())].into_iter().collect())
            .collect(),
        held_to: serde_json::Value::Null,
        effort: Effort::Runs(rows[0].runs),
        axes: Vec::new(),
        shard: None,
        partial: false,
    }
}

/// The axis that was typed as `name`. A knight's own name may have full stops in it.
fn axis(run: &Run, name: &str, values: Values) -> Axis {
    let owner = |owner: &str| match fold(owner).as_str() {
        "a" if run.scenario == ScenarioKind::Match => Some(0),
        "b" if run.scenario == ScenarioKind::Match => Some(1),
        owner => (0..run.knights.len())
            .map(|knight| knight as KnightId)
            .find(|&knight| fold(run.name(knight)) == owner),
    };
    let his =
        name.rmatch_indices('.').find_map(|(dot, _)| Some((Some(owner(&name[..dot])?), &name[dot + 1..])));
    let (knight, key) = name.strip_prefix("rules.").map(|key| (None, key)).or(his).unwrap_or((None, name));
    Axis { name: name.to_owned(), knight, key: key.to_owned(), values }
}

//! The book on a result that was saved earlier, or typed in by hand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Card, Fixture, Forecast, Market, Selection, Terms};
use crate::game::{Event, Game, KnightId, Outcome};
use crate::knight::{Knight, Roster};
use crate::sheet::{self, Layout, number};
use crate::sim::table::{ScenarioKind, Table};
use crate::words::Worded;
use crate::{Error, Result};

#[rustfmt::skip]
const ESTIMATES: Layout = Layout::new("rows", &[
    &["knight", "name", "selection"], &["estimate", "probability", "chance"],
    &["event"], &["outcome"], &["runs"], &["exact"], &["low"], &["high"],
]).requiring(&["knight", "estimate"]);

/// Chances that were rounded by hand may miss 1 by this much.
const ROUNDING: f64 = 0.05;
/// A sum of chances may be out by this much only for being in binary.
const HAIR: f64 = 1e-9;

/// The rows of a result that are chances.
pub struct Estimates {
    place: String,
    game: Option<Game>,
    runs: Option<u64>,
    rows: Vec<Estimate>,
}

struct Estimate {
    event: Option<Event>,
    knight: String,
    outcome: Outcome,
    chance: f64,
    /// He cannot do it, which is more than never having done it in the runs.
    is_out: bool,
}

impl Estimates {
    pub fn of(table: &Table, path: &Path) -> Self {
        let run = &table.run;
        let enters = |knight: KnightId, event: Event| {
            let events = run.knights[usize::from(knight)].get("events").and_then(|events| events.as_str());
            let entered = events.and_then(|events| {
                let mut knight = Knight::parse("", "he").ok()?;
                knight.set("events", events).ok().map(|()| knight.enters(event))
            });
            event == Event::All || entered.unwrap_or(true)
        };
        // The table does not say who is out. Once an event has results, that is the likelier reason for a 0.
        let so_far = run.held_to["so_far"].as_array().map_or(&[][..], Vec::as_slice);
        let begun: BTreeSet<&str> = so_far.iter().filter_map(|result| result["event"].as_str()).collect();
        let has_begun = |event: Event| {
            begun.contains(event.word()) || run.game() == Some(Game::Vionhous) && !begun.is_empty()
        };
        let rows =
            table.rows.iter().filter(|row| !row.outcome.is_mean() && enters(row.knight, row.event)).map(
                |row| Estimate {
                    event: Some(row.event),
                    knight: run.name(row.knight).to_owned(),
                    outcome: row.outcome,
                    chance: row.estimate,
                    is_out: row.exact == Some(0.0) || row.estimate == 0.0 && has_begun(row.event),
                },
            );
        let runs = table.rows.iter().map(|row| row.runs).min();
        Self { place: path.display().to_string(), game: run.game(), runs, rows: rows.collect() }
    }

    /// Reads any table with `knight` and `estimate`. With no `outcome`, they are chances of a win.
    pub fn parse(name: &str, bytes: &[u8], warnings: &mut Vec<String>) -> Result<Self> {
        let (sheet, mut runs) = (sheet::parse(name, bytes, None, &ESTIMATES, warnings)?, None);
        let rows = sheet.each(warnings, |row| {
            let (event, outcome) =
                (row.optional("event", Event::read), row.optional("outcome", Outcome::read));
            if outcome.is_some_and(Outcome::is_mean) {
                return None;
            }
            runs =
                row.optional("runs", number::whole).filter(|&runs| runs > 0).map(i64::unsigned_abs).or(runs);
            let knight = row.required("knight", |name| Ok(name.to_owned()));
            let (chance, exact) =
                (row.required("estimate", number::chance), row.optional("exact", number::real));
            let outcome = outcome.unwrap_or(Outcome::Win);
            Some(Estimate { event, knight: knight?, outcome, chance: chance?, is_out: exact == Some(0.0) })
        })?;
        let game = rows.iter().any(|row| row.outcome == Outcome::Injured).then_some(Game::Vionhous);
        Ok(Self { place: sheet.place().to_string(), game, runs, rows })
    }

    /// The markets that the rows answer, for every event or `only` one, which is also that of a row with none.
    pub fn book(&self, only: Option<Event>, warnings: &mut Vec<String>) -> Result<(Card, Forecast)> {
        let refuse = |fault: String| Error::input(format!("{}: {fault}", self.place));
        let (roster, ids) = self.roster().map_err(|fault| refuse(fault.to_string()))?;
        let mut events: BTreeMap<Event, Chances> = BTreeMap::new();
        for row in &self.rows {
            let event = row.event.or(only).unwrap_or(Event::All);
            let chances = events.entry(event).or_default().entry(row.outcome).or_default();
            if chances.insert(ids[row.knight.as_str()], row).is_some() {
                return Err(refuse(format!(
                    "{} has two rows for `{}`; price one result at a time, and not a sweep",
                    row.knight, row.outcome
                )));
            }
        }
        let is_match =
            roster.knights().len() == 2 && self.rows.iter().any(|row| row.outcome == Outcome::WinOutright);
        let (mut fixtures, mut forecast) = (Vec::new(), Forecast::default());
        for (&event, chances) in events.iter().filter(|&(&event, _)| only.is_none_or(|only| only == event)) {
            fixtures.extend(fixture(event, chances, is_match, &mut forecast));
            let Some(wins) = forecast.markets.get_mut(&(event, Market::Win)) else { continue };
            let total: f64 = wins.values().sum();
            if (total - 1.0).abs() > ROUNDING + HAIR {
                let fix =
                    if total < 1.0 { "add a row for the rest of the field" } else { "only one can win" };
                return Err(refuse(format!(
                    "the chances of a win add up to {total:.3}, and not to 1; {fix}"
                )));
            } else if (total - 1.0).abs() > HAIR {
                wins.values_mut().for_each(|chance| *chance /= total);
                warnings.push(format!(
                    "{}: the chances of a win add up to {total:.6}, so they were scaled to 1",
                    self.place
                ));
            }
        }
        if fixtures.is_empty() {
            let event = only.map(|event| format!(" for `{event}`")).unwrap_or_default();
            return Err(refuse(format!("it has nothing to bet on{event}; give a saved match or tournament")));
        }
        let scenario = if is_match { ScenarioKind::Match } else { ScenarioKind::Tournament };
        let mut contests = Vec::from_iter(
            self.game.iter().flat_map(|game| game.events().into_iter().chain(game.championship())),
        );
        contests
            .extend(fixtures.iter().map(|own| own.event).filter(|event| matches!(event, Event::Stated(_))));
        Ok((
            Card { game: self.game, contests, scenario, roster, fixtures, history: Default::default() },
            Forecast { runs: self.runs, ..forecast },
        ))
    }

    /// The knights in the order in which they first come, and the place of each name.
    fn roster(&self) -> Result<(Roster, BTreeMap<&str, KnightId>)> {
        let (mut knights, mut ids) = (Vec::new(), BTreeMap::new());
        for row in &self.rows {
            if !ids.contains_key(row.knight.as_str()) {
                ids.insert(row.knight.as_str(), knights.len() as KnightId);
                knights.push(Knight::parse("", &row.knight)?);
            }
        }
        Ok((Roster::new(knights)?, ids))
    }
}

/// One event's rows.
type Chances<'a> = BTreeMap<Outcome, BTreeMap<KnightId, &'a Estimate>>;

/// Adds one event's markets to `forecast`, if it has any.
fn fixture(event: Event, chances: &Chances, is_match: bool, forecast: &mut Forecast) -> Option<Fixture> {
    let of = |outcome: Outcome| -> Option<BTreeMap<Selection, f64>> {
        let running = chances.get(&outcome)?.iter().filter(|(_, row)| !row.is_out);
        Some(running.map(|(&knight, row)| (Selection::Knight(knight), row.chance)).collect())
    };
    let answered = Market::ALL.iter().filter(|&&market| !is_match || market == Market::Win);
    let mut markets: BTreeMap<_, _> =
        answered.filter_map(|&market| Some((market, of(market.outcome()?)?))).collect();
    if let (Some(mut result), Some(level)) = (of(Outcome::WinOutright), of(Outcome::Draw)) {
        result.extend(level.values().next().map(|&chance| (Selection::Draw, chance)));
        markets.insert(Market::Result, result);
    }
    let entrants: BTreeSet<KnightId> = chances.values().flat_map(BTreeMap::keys).copied().collect();
    // Only a knockout's places can be told from a result table.
    let finalists = markets.get(&Market::Final).filter(|_| markets.contains_key(&Market::Win)).cloned();
    let terms = if finalists.is_some() { Terms::for_knockout(entrants.len()) } else { Terms::WIN_ONLY };
    let listed: Vec<Market> = markets.keys().copied().collect();
    markets.extend(finalists.map(|finalists| (Market::Place, finalists)));
    forecast.markets.extend(markets.into_iter().map(|(market, chances)| ((event, market), chances)));
    (!listed.is_empty()).then(|| Fixture::new(event, &listed, terms, entrants.into_iter().collect()))
}

//! The part of a result that a chart shows, and its bars.

use super::fixed;
use crate::game::{Event, KnightId, Outcome};
use crate::output::chart::{Bar, Body, Chart, Panel};
use crate::output::{billing, label};
use crate::sim::table::{ResultRow, Run, ScenarioKind, Table};
use crate::words::{Worded, fold, suggest};
use crate::{Error, Result};

/// The most bars in a panel.
const MOST_BARS: usize = 32;

/// The part of a result to draw. Whatever is left open is chosen to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    pub event: Option<Event>,
    pub knight: Option<String>,
    pub outcome: Option<Outcome>,
}

/// The rows in focus. There is at least one.
pub struct View<'a> {
    pub run: &'a Run,
    pub rows: Vec<&'a ResultRow>,
    pub knight: Option<KnightId>,
}

impl<'a> View<'a> {
    pub fn new(Table { run, rows }: &'a Table, focus: &Focus) -> Result<Self> {
        if rows.is_empty() {
            return Err(Error::input("the result has no rows to draw"));
        }
        let mut rows: Vec<&ResultRow> = rows.iter().collect();
        narrow(&mut rows, "--event", focus.event, |row| row.event)?;
        narrow(&mut rows, "--outcome", focus.outcome, |row| row.outcome)?;
        let knight = focus.knight.as_deref().map(|name| find(run, name)).transpose()?;
        rows.retain(|row| knight.is_none_or(|knight| row.knight == knight));
        if rows.is_empty() {
            return Err(Error::input("--knight: he has no rows in this part of the result; choose another"));
        }
        Ok(Self { run, rows, knight })
    }

    pub fn is_match(&self) -> bool {
        self.run.scenario == ScenarioKind::Match
    }

    /// Each event, with the outcome that says best who does well in it.
    pub fn measures(&self) -> Vec<(Event, Outcome)> {
        let lead = |event: Event| {
            Some((event, billing::headline(self.rows.iter().copied().filter(|row| row.event == event))?))
        };
        distinct(self.rows.iter().map(|row| row.event)).into_iter().filter_map(lead).collect()
    }

    pub fn measuring(&self, measure: (Event, Outcome)) -> impl Iterator<Item = &'a ResultRow> {
        self.rows.iter().copied().filter(move |row| (row.event, row.outcome) == measure)
    }

    pub fn heading(&self, (event, outcome): (Event, Outcome)) -> String {
        label::measure(self.run, event, outcome)
    }

    /// `Planchet, Sir Odo (THAC0 11) against Sir Piers (THAC0 14)`, or `Planchet, 16 knights`.
    pub fn cast(&self) -> String {
        let game = self.run.game().map(|game| format!("{}, ", game.title())).unwrap_or_default();
        match self.run.knights.len() {
            2 if self.is_match() => {
                format!("{game}{} against {}", fixed::knight(self.run, 0), fixed::knight(self.run, 1))
            }
            count => format!("{game}{count} knights"),
        }
    }

    pub fn bars(&self) -> Chart {
        let measures = self.measures();
        let mut notes = Vec::new();
        let (title, panels) = match (self.knight, &measures[..]) {
            (Some(knight), _) => (format!("How {} fares", self.run.name(knight)), self.own_panels()),
            (None, [(event, _)]) if self.is_match() => {
                let outcomes = distinct(self.rows.iter().map(|row| row.outcome));
                let panel = |outcome| {
                    self.field_panel(label::outcome(self.run, *event, outcome).to_owned(), (*event, outcome))
                };
                (format!("How the {} goes", scenario(*event)), outcomes.into_iter().map(panel).collect())
            }
            (None, _) => {
                let mut panels: Vec<_> =
                    measures.iter().map(|&m| self.field_panel(self.heading(m), m)).collect();
                let mut field = 0;
                for bars in panels.iter_mut().map(|panel| &mut panel.items) {
                    bars.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
                    field = field.max(bars.len());
                    bars.truncate(MOST_BARS);
                }
                if field > MOST_BARS {
                    notes.push(format!("Only the first {MOST_BARS} of {field} knights are shown."));
                }
                if let [only] = &mut panels[..] {
                    only.title.clear();
                }
                (self.field_title(&measures), panels)
            }
        };
        notes.push("The whisker on each bar is its 95% interval.".to_owned());
        Chart { title, subtitle: self.cast(), body: Body::Bars(panels), notes }
    }

    pub fn field_title(&self, measures: &[(Event, Outcome)]) -> String {
        match *measures {
            [(event, outcome)] if outcome.is_mean() => self.heading((event, outcome)),
            [(event, outcome)] => format!("Who {}", deed(self.run, event, outcome)),
            _ => "How the knights fare".to_owned(),
        }
    }

    /// A bar for each knight.
    pub fn field_panel(&self, title: String, measure: (Event, Outcome)) -> Panel<Bar> {
        let items = self.measuring(measure).map(|row| bar(self.run.name(row.knight), row)).collect();
        Panel { title, unit: measure.1.into(), items }
    }

    /// One knight's chances in each event, and each of his means on a scale of its own.
    pub fn own_panels(&self) -> Vec<Panel<Bar>> {
        let kind = |row: &ResultRow| row.outcome.is_mean().then_some(row.outcome);
        let panel = |mean: Option<Outcome>| {
            let rows: Vec<&ResultRow> = self.rows.iter().copied().filter(|row| kind(row) == mean).collect();
            let label = |row: &ResultRow| match mean {
                Some(_) => label::event(row.event).to_owned(),
                None => self.heading((row.event, row.outcome)),
            };
            let title = mean.map_or("Chances", |mean| label::outcome(self.run, rows[0].event, mean));
            let items = rows.iter().map(|row| bar(&label(row), row)).collect();
            Panel { title: title.to_owned(), unit: rows[0].outcome.into(), items }
        };
        distinct(self.rows.iter().map(|row| kind(row))).into_iter().map(panel).collect()
    }
}

fn bar(label: &str, row: &ResultRow) -> Bar {
    Bar { label: label.to_owned(), estimate: row.into(), faint: false }
}

fn scenario(event: Event) -> &'static str {
    match event {
        Event::Sword => "sword match",
        _ => event.word(),
    }
}

/// `wins the joust`, `is slain in the melee`.
pub fn deed(run: &Run, event: Event, outcome: Outcome) -> String {
    let deed = label::outcome(run, event, outcome).to_lowercase();
    let place = if run.scenario == ScenarioKind::Match { scenario(event) } else { event.word() };
    match (event, outcome) {
        (Event::All, _) => deed,
        (_, Outcome::Win) => format!("{deed} the {place}"),
        (_, Outcome::Draw) => format!("is {deed} in the {place}"),
        _ => format!("{deed} in the {place}"),
    }
}

pub fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

fn narrow<T: Worded + Ord>(
    rows: &mut Vec<&ResultRow>,
    flag: &str,
    wanted: Option<T>,
    of: fn(&ResultRow) -> T,
) -> Result<()> {
    let Some(wanted) = wanted else { return Ok(()) };
    let held: Vec<&str> = distinct(rows.iter().map(|row| of(row))).into_iter().map(Worded::word).collect();
    rows.retain(|row| of(row) == wanted);
    if rows.is_empty() {
        let choices = crate::words::list(&held, "or");
        return Err(Error::input(format!("{flag}: the result has no `{}`; use {choices}", wanted.word())));
    }
    Ok(())
}

fn find(run: &Run, typed: &str) -> Result<KnightId> {
    let names = || (0..run.knights.len()).map(|knight| run.name(knight as KnightId));
    let found =
        names().position(|name| name == typed).or_else(|| names().position(|name| fold(name) == fold(typed)));
    found.map(|knight| knight as KnightId).ok_or_else(|| {
        Error::input(format!("--knight: `{typed}` is not in the result; {}", suggest(typed, names())))
    })
}

//! The knights' chances, with no more digits than the runs can bear.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{Event, KnightId, Outcome};
use crate::output::label;
use crate::output::number::{Digits, widest_doubt};
use crate::sim::Scenario;
use crate::sim::table::{ResultRow, Table};

/// One outcome of one event, for every knight.
#[derive(Serialize)]
pub struct Column {
    pub event: String,
    pub title: &'static str,
    /// `Wins`.
    pub outcome: &'static str,
    /// By knight. None for one who does not enter.
    pub figures: Vec<Option<Figure>>,
    /// Those who enter, from the highest figure down.
    pub ranking: Vec<KnightId>,
}

#[derive(Clone, Serialize)]
pub struct Figure {
    pub text: String,
    /// How long its bar is, from 0 to 1.
    pub share: f64,
    /// The same knight's figure in the odds that these are compared with.
    pub before: Option<Before>,
    #[serde(skip)]
    row: ResultRow,
}

#[derive(Clone, Serialize)]
pub struct Before {
    pub text: String,
    pub share: f64,
    /// `+1.5`, unless the change is within noise.
    pub change: Option<String>,
}

impl Column {
    /// What it is to do well in `event`.
    pub fn headline(scenario: &Scenario, odds: &Table, event: Event) -> Self {
        Self::new(scenario, odds, event, scenario.rules.headline(event))
    }

    pub fn new(scenario: &Scenario, odds: &Table, event: Event, outcome: Outcome) -> Self {
        let enters =
            |row: &&ResultRow| event == Event::All || scenario.roster.knight(row.knight).enters(event);
        let mut rows: Vec<ResultRow> = rows(odds, event, outcome).filter(enters).map(best).collect();
        rows.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
        let (digits, scale) = (digits(&rows), scale(&rows));
        let mut figures = vec![None; scenario.roster.knights().len()];
        for &row in &rows {
            let figure = Figure { text: text(digits, &row), share: scale(row.estimate), before: None, row };
            figures[usize::from(row.knight)] = Some(figure);
        }
        Self {
            event: event.to_string(),
            title: if event == Event::All {
                label::column(&odds.run, event, outcome)
            } else {
                label::event(event)
            },
            outcome: label::column(&odds.run, event, outcome),
            figures,
            ranking: rows.iter().map(|row| row.knight).collect(),
        }
    }

    /// Sets beside each figure the one in `before`. `was` tells who a knight was there.
    pub fn compared(mut self, before: &Table, was: impl Fn(KnightId) -> Option<KnightId>) -> Self {
        let mut all: Vec<ResultRow> = self.figures.iter().flatten().map(|figure| figure.row).collect();
        let Some(&ResultRow { event, outcome, .. }) = all.first() else { return self };
        let earlier: BTreeMap<_, _> =
            rows(before, event, outcome).map(|row| (row.knight, best(row))).collect();
        all.extend(earlier.values());
        let (digits, scale) = (digits(&all), scale(&all));
        for figure in self.figures.iter_mut().flatten() {
            let now = figure.row;
            (figure.text, figure.share) = (text(digits, &now), scale(now.estimate));
            figure.before = was(now.knight).and_then(|knight| earlier.get(&knight)).map(|then| Before {
                text: text(digits, then),
                share: scale(then.estimate),
                change: change(then, &now, digits),
            });
        }
        self
    }
}

/// `From 25,000 tournaments, right to within 0.6 points.`
pub fn precision(odds: &Table) -> String {
    let played = label::runs(odds.run.scenario, odds.run.effort.most_runs());
    match widest_doubt(odds.rows.iter().filter(|row| row.exact.is_none())) {
        Some(doubt) => format!("From {played}. Each chance is good to ±{doubt}%."),
        None => "Nothing is left to chance.".to_owned(),
    }
}

fn rows(odds: &Table, event: Event, outcome: Outcome) -> impl Iterator<Item = &ResultRow> {
    odds.rows.iter().filter(move |row| (row.event, row.outcome) == (event, outcome))
}

/// The row with its solved value, if it has one, in place of its estimate.
fn best(row: &ResultRow) -> ResultRow {
    row.exact.map_or(*row, |exact| ResultRow { estimate: exact, low: exact, high: exact, ..*row })
}

fn text(digits: Digits, row: &ResultRow) -> String {
    digits.estimate(row).replace('-', "−")
}

/// A second decimal of a percentage is of no use at the table.
fn digits(rows: &[ResultRow]) -> Digits {
    Digits::for_rows(rows).min(Digits(if rows.iter().any(|row| row.outcome.is_mean()) { 2 } else { 1 }))
}

/// The length of a bar, on a scale from nothing, or the worst loss, to the highest figure.
fn scale(rows: &[ResultRow]) -> impl Fn(f64) -> f64 + use<> {
    let (least, most) =
        rows.iter().fold((0.0, 1e-9), |(least, most), row| (row.estimate.min(least), row.estimate.max(most)));
    move |value| (1000.0 * (value - least) / (most - least)).round() / 1000.0
}

fn change(then: &ResultRow, now: &ResultRow, digits: Digits) -> Option<String> {
    // Each interval is 95%. Among so many knights, a change must be half as large again to be believed.
    let noise = 1.5 * (then.high - then.low).hypot(now.high - now.low) / 2.0;
    let change = now.estimate - then.estimate;
    let text = digits.change(if now.outcome.is_mean() { change } else { 100.0 * change });
    (change.abs() > noise && text.starts_with(['+', '-'])).then(|| text.replace('-', "−"))
}

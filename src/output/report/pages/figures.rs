//! The tables, charts and figures that several pages make from the tournament's rows.

use crate::analysis::programme::Programme;
use crate::game::{Event, EventKind, KnightId, Outcome};
use crate::output::chart::{Bar, Body, Chart, Estimate, Panel, minus};
use crate::output::label;
use crate::output::number::{self, Digits};
use crate::output::report::document::{Cell, Document, Part};
use crate::rules::Rules;
use crate::sim::table::ResultRow;
use crate::words::thousands;

/// The most bars that a chart has. The tables have everyone.
pub const MOST_BARS: usize = 20;

/// One outcome of one event, for all who enter, with the digits that they can all bear.
pub struct Column<'a> {
    pub title: String,
    programme: &'a Programme,
    rows: Vec<&'a ResultRow>,
    digits: Digits,
}

impl<'a> Column<'a> {
    pub fn new(programme: &'a Programme, event: Event, outcome: Outcome) -> Self {
        let rows: Vec<&ResultRow> = programme.rows(event, outcome).collect();
        // A hundredth of one per cent is of use only where nothing is likelier than one per cent.
        let most =
            Digits(if outcome.is_mean() || rows.iter().all(|row| row.estimate < 0.01) { 2 } else { 1 });
        let digits = Digits::for_rows(rows.iter().copied()).min(most);
        Self { title: label::column(&programme.odds.run, event, outcome).to_owned(), programme, rows, digits }
    }

    fn row(&self, knight: KnightId) -> Option<&ResultRow> {
        self.rows.binary_search_by_key(&knight, |row| row.knight).ok().map(|at| self.rows[at])
    }

    pub fn figure(&self, knight: KnightId) -> String {
        let figure = |row: &ResultRow| match self.programme.is_settled(row) {
            true => minus(&Digits(0).estimate(&ResultRow { low: row.estimate, high: row.estimate, ..*row })),
            false => minus(&self.digits.estimate(row)),
        };
        self.row(knight).map_or_else(|| "–".to_owned(), figure)
    }

    /// His 95% interval, rounded outwards.
    pub fn interval(&self, knight: KnightId) -> String {
        let Some(row) = self.row(knight).filter(|row| !self.programme.is_settled(row)) else {
            return "–".to_owned();
        };
        let (unit, step) =
            (if row.outcome.is_mean() { 1.0 } else { 100.0 }, 10f64.powi(self.digits.0 as i32));
        let [low, high] = [(row.low * unit * step).floor() / step, (row.high * unit * step).ceil() / step];
        match row.outcome.is_mean() {
            true if row.outcome.is_change() => {
                format!("{} to {}", minus(&self.digits.change(low)), minus(&self.digits.change(high)))
            }
            _ => format!("{} to {}", self.digits.mean(low), self.digits.mean(high)),
        }
    }
}

/// A row's figure for a sentence, just as its table has it.
pub fn figure(programme: &Programme, row: &ResultRow) -> String {
    Column::new(programme, row.event, row.outcome).figure(row.knight)
}

/// A table with a line for each of `knights`, the players' first, and a figure from each of `columns`.
pub fn table(
    programme: &Programme,
    knights: &[&ResultRow],
    columns: &[(String, &dyn Fn(KnightId) -> String)],
) -> Part {
    let header = ["Knight".to_owned()].into_iter().chain(columns.iter().map(|(title, _)| title.clone()));
    let line = |row: &&ResultRow| {
        let figures = columns.iter().map(|(_, figure)| Cell::from(figure(row.knight)));
        [Cell::knight(programme.knight(row.knight))].into_iter().chain(figures).collect()
    };
    let mut knights = knights.to_vec();
    knights.sort_by_key(|row| !programme.is_played(row.knight));
    Part::Table { header: header.collect(), words: vec![1.0], rows: knights.iter().map(line).collect() }
}

/// Adds a table of `outcomes`, ranked by the last of them, which has its interval too.
pub fn add_table(document: &mut Document, programme: &Programme, event: Event, outcomes: &[Outcome]) {
    let Some(&lead) = outcomes.last() else { return };
    let last = Column::new(programme, event, lead);
    // In a small field everyone is in the semifinal, and to leave the group is to be in the final.
    let estimates = |outcome| programme.rows(event, outcome).map(|row| row.estimate);
    let tells = |pair: &&[Outcome]| {
        estimates(pair[0]).any(|chance| chance != 1.0) && estimates(pair[0]).ne(estimates(pair[1]))
    };
    let others: Vec<Column> =
        outcomes.windows(2).filter(tells).map(|pair| Column::new(programme, event, pair[0])).collect();
    let figures: Vec<_> =
        others.iter().chain([&last]).map(|c| (&c.title, |knight| c.figure(knight))).collect();
    let interval = |knight| last.interval(knight);
    let mut columns: Vec<(String, &dyn Fn(KnightId) -> String)> = Vec::new();
    columns.extend(figures.iter().map(|(title, figure)| ((*title).clone(), figure as _)));
    columns.push(("95% interval".to_owned(), &interval));
    document.add(table(programme, &programme.ranking(event, lead), &columns));

    if programme.is_over(event) {
        return;
    }
    let doubt = number::widest_doubt(others.iter().flat_map(|column| &column.rows).copied());
    let rest = doubt.map(|doubt| format!(" The other chances are good to ±{doubt}%.")).unwrap_or_default();
    document.note(format!(
        "The interval is for “{}”: 19 times in 20, it holds the true figure.{rest}",
        last.title
    ));
}

/// Adds a panel of bars, from the highest down, for each of `measures` that ever befell anyone.
pub fn add_bars(
    document: &mut Document,
    programme: &Programme,
    name: &str,
    title: &str,
    measures: &[(Event, Outcome)],
) {
    let run = &programme.odds.run;
    let panel = |&(event, outcome): &(Event, Outcome)| {
        let mut ranking = programme.ranking(event, outcome);
        ranking.retain(|row| row.estimate != 0.0 || row.outcome.is_mean() || !programme.is_settled(row));
        let bar = |row: &&ResultRow| Bar {
            label: programme.name(row.knight).into(),
            estimate: if programme.is_settled(row) { Estimate::exact(row.estimate) } else { (*row).into() },
            faint: false,
        };
        let mut title = label::outcome(run, event, outcome).to_owned();
        if let Some(amount) = title.strip_prefix("Mean ").filter(|_| programme.is_over(event)) {
            title = label::capital(amount);
        }
        if ranking.len() > MOST_BARS {
            title += &format!(": the first {MOST_BARS} of {}", ranking.len());
        }
        Panel { title, unit: outcome.into(), items: ranking.iter().take(MOST_BARS).map(bar).collect() }
    };
    let played = label::played(run, &programme.odds.rows);
    let note = format!("The whisker on each bar is its 95% interval. From {played}.");
    let befell =
        |measure: &&(Event, Outcome)| programme.rows(measure.0, measure.1).any(|row| row.estimate != 0.0);
    let panels: Vec<_> = measures.iter().filter(befell).map(panel).collect();
    if !panels.is_empty() {
        document.chart(name, chart(programme, title, Body::Bars(panels), note));
    }
}

pub fn chart(programme: &Programme, title: &str, body: Body, note: String) -> Chart {
    let subtitle = format!("{}, {} knights", programme.game().title(), programme.odds.run.knights.len());
    Chart { title: title.to_owned(), subtitle, body, notes: vec![note] }
}

/// A solved chance. Arithmetic cannot tell a certainty from all but one, so neither is shown as 100.
pub fn solved(chance: f64) -> Estimate {
    Estimate::exact(chance.min(1.0 - f64::EPSILON))
}

/// `the joust`, or for a day of challenges, which has many, `the jousts`.
pub fn the(rules: &Rules, event: Event) -> String {
    match rules.game().kind(event) {
        None if rules.championship().is_some() => "the championship".to_owned(),
        Some(EventKind::Challenges) => label::the(event) + "s",
        _ => label::the(event),
    }
}

/// `about 1 time in 4`, or `nearly always`: a chance above nothing as it is said.
pub fn times(chance: f64) -> String {
    match chance {
        ..0.36 => format!("about 1 time in {}", thousands(significant(1.0 / chance))),
        ..0.95 => format!("about {} times in 10", (chance * 10.0).round()),
        ..1.0 => "nearly always".to_owned(),
        _ => "in all the tournaments played".to_owned(),
    }
}

/// To two figures.
fn significant(number: f64) -> u64 {
    let step = 10f64.powf((number.log10().floor() - 1.0).max(0.0));
    ((number / step).round() * step) as u64
}

/// Whether the field is large enough for each section to be worth a page of its own.
pub fn has_own_pages(programme: &Programme) -> bool {
    programme.scenario.roster.knights().len() > 6
}

#[cfg(test)]
mod tests {
    use super::times;

    #[test]
    fn chances_are_said_as_people_say_them() {
        let said = ["about 1 time in 810", "about 1 time in 4", "about 6 times in 10", "nearly always"];
        assert_eq!([0.00123, 0.24, 0.62, 0.98].map(times), said);
    }
}

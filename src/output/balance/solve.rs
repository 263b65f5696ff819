//! The value that comes nearest a target, and its neighbours.

use super::whose;
use crate::analysis::balance::no_effect::NoEffect;
use crate::analysis::balance::{Attempt, Goal, Solution};
use crate::output::chart::{Body, Chart, Panel, Ruler, Series};
use crate::output::frame::{Datum, Kind};
use crate::output::number::{self, Digits};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label, no_effect, rule_name};
use crate::sim::table::Run;
use crate::words::{Worded, list, thousands};

pub struct View<'a> {
    pub run: &'a Run,
    pub goal: &'a Goal,
    pub solution: &'a Solution,
    pub no_effect: Option<&'a NoEffect>,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let favourite = self.goal.knight.is_none();
        let outcome = label::column(self.run, self.goal.event, self.goal.outcome);
        let header = [&self.goal.axis.name[..], outcome, "±", "Favourite", ""];
        let exact = self.solution.attempts.iter().all(|own| own.row.exact.is_some());
        let shown = [true, true, !exact, favourite, true];
        let kept = |cells: [String; 5]| cells.into_iter().zip(shown).filter(|cell| cell.1).map(|cell| cell.0);
        let mut grid = Grid::new(kept(header.map(String::from))).words(if exact { 2..5 } else { 3..5 });
        for (at, attempt) in self.around(3) {
            let row = &attempt.row;
            let scale = if row.outcome.is_mean() { 1.0 } else { 100.0 };
            grid.row(kept([
                attempt.value.to_string(),
                self.reading(attempt),
                number::doubt(scale * (row.high - row.low) / 2.0),
                self.run.name(row.knight).into(),
                if at == self.solution.nearest { "nearest".into() } else { String::new() },
            ]));
        }
        let mut page = Page::default();
        page.say(self.verdict());
        if !self.no_effect.is_some_and(|idle| idle.is_total) {
            page.grid(grid).say(self.method());
        }
        page
    }

    fn frame(&self) -> Frame<'_> {
        let axis = (&self.goal.axis.name[..], Kind::of(&self.solution.attempts[0].value));
        let words = ["event", "knight", "outcome"].map(|name| (name, Kind::Text));
        let numbers = ["estimate", "low", "high", "exact", "target"].map(|name| (name, Kind::Real));
        let rest = [("runs", Kind::Whole), ("nearest", Kind::Flag), ("within_reach", Kind::Flag)];
        let mut frame = Frame::new([axis].into_iter().chain(words).chain(numbers).chain(rest));
        for (at, Attempt { value, row }) in self.solution.attempts.iter().enumerate() {
            let words = [row.event.word(), self.run.name(row.knight), row.outcome.word()].map(Datum::from);
            let numbers =
                [Some(row.estimate), Some(row.low), Some(row.high), row.exact, Some(self.goal.target)];
            let rest =
                [row.runs.into(), (at == self.solution.nearest).into(), self.solution.within_reach.into()];
            frame.push(
                [value.clone().into()].into_iter().chain(words).chain(numbers.map(Datum::from)).chain(rest),
            );
        }
        let mut run = serde_json::json!(self.run);
        if let Some(idle) = self.no_effect {
            run["no_effect"] = no_effect::why(self.run, idle).into();
        }
        frame.with_run(run)
    }

    fn chart(&self) -> Chart {
        let (values, points) =
            self.around(10).map(|(_, own)| (own.value.clone(), Some((&own.row).into()))).unzip();
        let line = Series { label: label::capital(&self.subject()), points };
        let panels = vec![Panel { title: String::new(), unit: self.goal.outcome.into(), items: vec![line] }];
        let x = Ruler { title: label::axis(self.run, &self.goal.axis), values };
        Chart {
            title: label::capital(&self.subject()),
            subtitle: self.verdict(),
            body: Body::Lines { x, target: Some(self.goal.target), panels },
            notes: vec![self.method()],
        }
    }
}

impl View<'_> {
    fn subject(&self) -> String {
        let name = self.goal.knight.map_or("the favourite", |knight| self.run.name(knight));
        whose(name, self.goal.event, self.goal.outcome)
    }

    fn target(&self) -> String {
        match self.goal.outcome.is_mean() {
            true => self.goal.target.to_string(),
            // Through f32, so that 7% is not 7.000000000000001%.
            false => format!("{}%", (100.0 * self.goal.target) as f32),
        }
    }

    fn reading(&self, attempt: &Attempt) -> String {
        Digits::for_rows(self.solution.attempts.iter().map(|own| &own.row)).estimate(&attempt.row)
    }

    /// The attempts within `reach` places of the nearest.
    fn around(&self, reach: usize) -> impl Iterator<Item = (usize, &Attempt)> {
        self.solution
            .attempts
            .iter()
            .enumerate()
            .filter(move |(at, _)| at.abs_diff(self.solution.nearest) <= reach)
    }

    fn verdict(&self) -> String {
        let Some(idle) = self.no_effect else { return self.result() };
        let why = no_effect::why(self.run, idle);
        if idle.is_total {
            let reading = self.reading(&self.solution.attempts[self.solution.nearest]);
            return format!("{why} {} stays at {reading}.", label::capital(&self.subject()));
        }
        format!("{why} {}", self.result())
    }

    fn result(&self) -> String {
        let Solution { attempts, nearest, within_reach } = self.solution;
        let (best, axis) = (&attempts[*nearest], &self.goal.axis);
        let varied =
            if axis.knight.is_some() { label::axis(self.run, axis) } else { rule_name::words(&axis.key) };
        let (value, subject, reading) = (best.value.to_string(), self.subject(), self.reading(best));
        let found = format!(
            "setting {varied} to {} ({}={value}) makes {subject} {reading}",
            rule_name::value(&value),
            axis.name
        );
        let neighbours = self.around(1).filter(|(at, _)| at != nearest);
        let neighbours: Vec<_> =
            neighbours.map(|(_, own)| format!("{} gives {}", own.value, self.reading(own))).collect();
        let neighbours =
            if neighbours.is_empty() { String::new() } else { format!("; {}", list(&neighbours, "and")) };
        if *within_reach {
            return format!("Nearest to {}: {found}{neighbours}.", self.target());
        }
        let (first, last) = (axis.values.get(0), axis.values.get(axis.values.len() - 1));
        let span =
            if first.number().is_some() { format!("from {first} to {last}") } else { "on offer".into() };
        format!(
            "{} is out of reach of the values {span}. At the nearest, {found}{neighbours}.",
            self.target()
        )
    }

    fn method(&self) -> String {
        let (attempts, all) = (&self.solution.attempts, self.goal.axis.values.len());
        let tried = match attempts.len() {
            count if count == all => "Every value was tried".into(),
            count => format!("The search tried {count} of the {} values", thousands(all as u64)),
        };
        let simulated: Vec<_> =
            attempts.iter().map(|own| &own.row).filter(|row| row.exact.is_none()).collect();
        let hits = attempts.iter().filter(|own| (own.row.low..=own.row.high).contains(&self.goal.target));
        let close = if hits.count() > 1 {
            " Several are within noise of the target; more --runs would tell them apart."
        } else {
            ""
        };
        match simulated.is_empty() {
            true => format!("{tried}, and solved exactly."),
            false => format!("{tried}, each with {}.{close}", label::played(self.run, simulated)),
        }
    }
}

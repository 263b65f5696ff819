//! Each knight's handicap, and his odds with it and without.

use super::whose;
use crate::analysis::balance::Handicap;
use crate::analysis::balance::handicap::{Entry, Handicapping, Single};
use crate::game::Event;
use crate::output::chart::{Bar, Body, Chart, Panel};
use crate::output::frame::{Datum, Kind};
use crate::output::number::Digits;
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label};
use crate::sim::table::{ResultRow, Run};
use crate::words::{Worded, list};

/// The most bars in a panel of the chart.
const MOST_BARS: usize = 32;

pub struct View<'a> {
    pub run: &'a Run,
    pub events: &'a [Handicapping],
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        for own in self.events {
            page.heading(format!("Handicaps for {}", label::the(own.lever.event))).say(self.verdict(own));
            page.grid(self.grid(own));
        }
        page.say(self.method());
        page
    }

    fn frame(&self) -> Frame<'_> {
        let words = ["event", "knight", "field"].map(|name| (name, Kind::Text));
        let wholes = ["handicap", "value"].map(|name| (name, Kind::Whole));
        let reals = ["before", "after", "low", "high"].map(|name| (name, Kind::Real));
        let mut frame = Frame::new(
            [&words[..], &wholes, &[("outcome", Kind::Text)], &reals, &[("runs", Kind::Whole)]].concat(),
        );
        for Entry { handicap, before, after } in self.events.iter().flat_map(|own| &own.entries) {
            let handicap = handicap.as_ref();
            let what: [Datum; 6] = [
                after.event.word().into(),
                self.run.name(after.knight).into(),
                handicap.map(|own| own.key.as_str()).into(),
                handicap.map(|own| i64::from(own.by)).into(),
                handicap.map(|own| i64::from(own.value)).into(),
                after.outcome.word().into(),
            ];
            let figures = [before.estimate, after.estimate, after.low, after.high].map(Datum::from);
            frame.push(what.into_iter().chain(figures).chain([after.runs.into()]));
        }
        frame.with_run(serde_json::json!(self.run))
    }

    fn chart(&self) -> Chart {
        let panels = |own: &Handicapping| {
            [false, true].map(|with| {
                let bar = |entry: &Entry| {
                    let (name, row) =
                        (self.run.name(entry.after.knight), if with { &entry.after } else { &entry.before });
                    let by = entry.handicap.as_ref().filter(|own| with && own.by != 0);
                    let label = by.map_or_else(|| name.to_owned(), |own| format!("{name} ({:+})", own.by));
                    Bar { label, estimate: row.into(), faint: false }
                };
                let title = format!(
                    "{}, {} handicaps",
                    label::event(own.lever.event),
                    if with { "with" } else { "without" }
                );
                Panel {
                    title,
                    unit: own.outcome.into(),
                    items: own.entries.iter().take(MOST_BARS).map(bar).collect(),
                }
            })
        };
        let subtitle = if let [only] = self.events { self.verdict(only) } else { String::new() };
        let mut notes = vec![self.method()];
        if self.events.iter().any(|own| own.entries.len() > MOST_BARS) {
            notes.push(format!("Only the {MOST_BARS} favourites are shown."));
        }
        let body = Body::Bars(self.events.iter().flat_map(panels).collect());
        Chart { title: "What handicaps do to the odds".into(), subtitle, body, notes }
    }
}

impl View<'_> {
    fn verdict(&self, own: &Handicapping) -> String {
        if let Some(single) = &own.single {
            return self.for_one(own, single);
        }
        let span = |row: fn(&Entry) -> &ResultRow| {
            let order = |a: &&ResultRow, b: &&ResultRow| a.estimate.total_cmp(&b.estimate);
            let rows = || own.entries.iter().map(row);
            let [least, most] =
                [rows().min_by(order), rows().max_by(order)].map(|row| row.map(figure).unwrap_or_default());
            format!("from {least} to {most}")
        };
        let what = match (own.outcome.is_mean(), own.lever.event) {
            (true, _) => format!("mean gains in {}", own.outcome),
            (false, Event::All) => "chances of being champion".to_owned(),
            (false, _) => "chances of winning".to_owned(),
        };
        let (before, field) = (span(|entry| &entry.before), label::field(&own.lever.field));
        if own.entries.iter().flat_map(|entry| &entry.handicap).all(|own| own.by == 0) {
            return format!(
                "The knights' {what} run {before}, and no change to their {field} makes them more even."
            );
        }
        let after = span(|entry| &entry.after);
        let rest =
            if own.is_even() { "" } else { " That is still far from even. Try another field with --field." };
        format!(
            "Add each handicap to the knight's {field}. The {what} then run {after}. Without handicaps they run \
             {before}.{rest}"
        )
    }

    fn for_one(&self, own: &Handicapping, single: &Single) -> String {
        let entry =
            own.entries.iter().find(|entry| entry.after.knight == single.knight).expect("he is an entrant");
        let subject = whose(self.run.name(single.knight), own.lever.event, own.outcome);
        let (by, field) = (entry.handicap.as_ref().map_or(0, |own| own.by), label::field(&own.lever.field));
        let beside = |(handicap, row): &(Handicap, ResultRow)| {
            format!("{} gives {}", signed(handicap.by), figure(row))
        };
        let beside = list(&single.neighbours.iter().map(beside).collect::<Vec<_>>(), "and");
        let target = figure(&ResultRow {
            estimate: single.target,
            low: single.target,
            high: single.target,
            ..entry.after
        });
        let found =
            format!("{} on his {field} makes {subject} {}; {beside}", signed(by), figure(&entry.after));
        match single.within_reach {
            true => format!("Nearest to {target}: {found}."),
            false => format!("No handicap reaches {target}. At the nearest, {found}."),
        }
    }

    fn grid(&self, own: &Handicapping) -> Grid {
        let key = own
            .entries
            .iter()
            .find_map(|entry| entry.handicap.as_ref())
            .map_or(&own.lever.field, |own| &own.key);
        let mut grid = Grid::new(["Knight", "Handicap", &format!("New {key}"), "Without", "With"]);
        for Entry { handicap, before, after } in &own.entries {
            let moved = handicap.as_ref().filter(|own| own.by != 0);
            let [by, value] = moved.map(|own| [signed(own.by), own.value.to_string()]).unwrap_or_default();
            grid.row([self.run.name(after.knight).to_owned(), by, value, figure(before), figure(after)]);
        }
        grid
    }

    fn method(&self) -> String {
        let rows = self.events.iter().flat_map(|own| &own.entries).map(|entry| &entry.after);
        format!(
            "From {}. Handicaps are whole points, so the odds cannot be made exact.",
            label::played(self.run, rows)
        )
    }
}

fn signed(by: i32) -> String {
    Digits(0).change(by.into())
}

fn figure(row: &ResultRow) -> String {
    Digits(if row.outcome.is_mean() { 2 } else { 1 }).estimate(row)
}

//! Each knight's odds under two sets of rules.

use super::{at_most, digits, doubt, findings, from_to, level, marked, unit_of_change, whose, within};
use crate::analysis::balance::{Change, Comparison, Figures, Shift, gain};
use crate::game::{Event, Outcome};
use crate::output::chart::{Bar, Body, Chart, Panel};
use crate::output::frame::{Datum, Kind};
use crate::output::number::{Digits, whole_percent};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label};
use crate::sim::table::Run;
use crate::words::list;

/// With more rules changed than this, the page does not list them.
const MOST_NAMED: usize = 12;

pub struct View<'a> {
    pub run: &'a Run,
    pub comparison: &'a Comparison,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        let (replaced, change) = (self.replaced(), self.change());
        if !replaced.is_empty() {
            page.say(format!("The other rules have their own way to play {}.", list(&replaced, "and")));
        }
        if (1..=MOST_NAMED).contains(&change.0.len()) {
            page.say(format!("The other rules set {}.", findings::settings(&change)));
        }
        if !self.comparison.one_sided.is_empty() {
            let events: Vec<String> = self
                .comparison
                .one_sided
                .iter()
                .map(|&event| if event == Event::All { "a champion".into() } else { label::the(event) })
                .collect();
            page.say(format!("Only one side has {}, so that is not compared.", list(&events, "and")));
        }
        for sides in &self.comparison.restated {
            page.heading(format!("How {} plays", label::the(sides[0].event))).grid(self.figures(sides));
        }
        let mut still = Vec::new();
        for shifts in self.events() {
            let event = shifts[0].measure.event;
            if shifts.iter().any(|shift| shift.changed) && shifts.iter().any(|shift| self.is_headline(shift))
            {
                page.heading(label::measure(self.run, event, self.comparison.against.headline(event)))
                    .grid(self.grid(shifts));
            } else if event != Event::All {
                still.push(label::the(event));
            }
        }
        if !still.is_empty() && self.comparison.shifts.iter().any(|shift| shift.changed) {
            page.say(format!("Nothing changes in {} by more than luck would explain.", list(&still, "or")));
        }
        page.say(self.method());
        page
    }

    fn frame(&self) -> Frame<'_> {
        let words = ["event", "knight", "outcome"].map(|name| (name, Kind::Text));
        let numbers =
            ["before", "after", "difference", "low", "high", "exact"].map(|name| (name, Kind::Real));
        let rest = [("changed", Kind::Flag), ("gain", Kind::Real), ("runs", Kind::Whole)];
        let mut frame = Frame::new(words.into_iter().chain(numbers).chain(rest));
        for (shift, &exact) in self.comparison.shifts.iter().zip(&self.comparison.exact) {
            let (measure, [difference, low, high]) = (shift.measure, shift.interval());
            let words = [
                measure.event.to_string().into(),
                self.run.name(measure.knight).into(),
                measure.outcome.to_string().into(),
            ];
            let numbers = [shift.before, shift.after, difference, low, high].map(Datum::from);
            let rest =
                [exact.into(), shift.changed.into(), gain([shift].into_iter()).into(), shift.runs.into()];
            frame.push(words.into_iter().chain(numbers).chain(rest));
        }
        let mut run = serde_json::json!(self.run);
        run["against"] = self.comparison.against.to_json();
        frame.with_run(run)
    }

    fn chart(&self) -> Chart {
        const MOST: usize = 30;
        let panel = |shifts: &[Shift]| {
            let mut shown: Vec<&Shift> = shifts.iter().filter(|shift| self.is_headline(shift)).collect();
            shown.sort_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()));
            shown.truncate(MOST);
            shown.sort_by(|a, b| b.difference.total_cmp(&a.difference));
            let (event, outcome) = (shown[0].measure.event, shown[0].measure.outcome);
            let bar = |shift: &Shift| Bar {
                label: self.run.name(shift.measure.knight).into(),
                estimate: shift.into(),
                faint: !shift.changed,
            };
            Panel {
                title: label::measure(self.run, event, outcome),
                unit: unit_of_change(outcome),
                items: shown.into_iter().map(bar).collect(),
            }
        };
        let moved = |shifts: &&[Shift]| shifts.iter().any(|shift| shift.changed && self.is_headline(shift));
        let none_moved = !self.events().any(|shifts| moved(&shifts));
        let has_headline = |shifts: &&[Shift]| shifts.iter().any(|shift| self.is_headline(shift));
        let panels = self
            .events()
            .filter(has_headline)
            .filter(|shifts| none_moved || moved(shifts))
            .map(panel)
            .collect();
        let mut notes = vec![self.method().replace('·', "a pale bar")];
        notes.extend(
            (self.run.knights.len() > MOST).then(|| format!("The {MOST} knights who move most are shown.")),
        );
        Chart { title: self.title(), subtitle: self.verdict(), body: Body::Bars(panels), notes }
    }
}

impl View<'_> {
    fn events(&self) -> impl Iterator<Item = &[Shift]> {
        self.comparison.shifts.chunk_by(|a, b| a.measure.event == b.measure.event)
    }

    fn is_headline(&self, shift: &Shift) -> bool {
        shift.measure.outcome == self.comparison.against.headline(shift.measure.event)
    }

    /// Whether a rules file states the event on just one side, or with other results on each.
    fn is_replaced(&self, event: Event) -> bool {
        let results = |rules: &serde_json::Value| rules["events"][event.to_string()]["results"].clone();
        results(&self.run.rules) != results(&self.comparison.against.to_json())
    }

    fn replaced(&self) -> Vec<String> {
        let events = self.comparison.restated.iter().map(|sides| sides[0].event);
        events.filter(|&event| self.is_replaced(event)).map(label::the).collect()
    }

    /// The changed rules, less those of an event that is new or replaced as a whole.
    fn change(&self) -> Change {
        let whole: Vec<String> = self
            .comparison
            .against
            .events()
            .into_iter()
            .filter(|&own| self.is_replaced(own))
            .map(|own| format!("events.{own}."))
            .collect();
        let settings = self
            .comparison
            .change
            .0
            .iter()
            .filter(|(key, _)| !whole.iter().any(|heading| key.starts_with(heading)));
        Change(settings.cloned().collect())
    }

    fn title(&self) -> String {
        let (change, replaced) = (self.change(), self.replaced());
        match change.0.len() {
            _ if !replaced.is_empty() => {
                format!("What changes with other rules for {}", list(&replaced, "and"))
            }
            0 if self.comparison.one_sided.is_empty() => "The rules against themselves".into(),
            0 => "What changes with other events".into(),
            1..=3 => format!("What changes with {change}"),
            count => format!("What changes with {count} rules altered"),
        }
    }

    fn figures(&self, sides: &[Figures; 2]) -> Grid {
        let mut grid = Grid::new(["", "Before", "After"]);
        let mut line = |name: &str, figure: fn(&Figures) -> String| {
            grid.row([name.to_owned()].into_iter().chain(sides.iter().map(figure)))
        };
        line("Better knight wins a match", |own| whole_percent((1.0 + own.skill) / 2.0));
        line("Matches that need a tie-break", |own| own.ties.map_or_else(|| "–".into(), whole_percent));
        line("Dice rolled", |own| Digits(0).mean(own.dice));
        grid
    }

    /// The greatest gain and the greatest loss, in a chance of winning if any has changed.
    fn verdict(&self) -> String {
        let changed = || self.comparison.shifts.iter().filter(|shift| shift.changed);
        let is_chance = |shift: &Shift| !shift.measure.outcome.is_mean();
        let standing = |shift: &Shift| {
            let prize = self.is_headline(shift) && shift.measure.outcome != Outcome::WinAny;
            (prize && is_chance(shift), prize, is_chance(shift), shift.difference.abs())
        };
        let greatest = changed()
            .max_by(|a, b| standing(a).partial_cmp(&standing(b)).unwrap_or(std::cmp::Ordering::Equal));
        let Some(greatest) = greatest else {
            return "Nobody's odds change by more than luck would explain.".into();
        };
        let kind = |shift: &Shift| (shift.measure.event, shift.measure.outcome);
        let opposite = changed()
            .filter(|shift| kind(shift) == kind(greatest) && shift.difference * greatest.difference < 0.0);
        let moves = |shift: &Shift| {
            format!("{} {}", if shift.difference > 0.0 { "rises" } else { "falls" }, from_to(shift))
        };
        let other = opposite.max_by(|a, b| a.difference.abs().total_cmp(&b.difference.abs()));
        let other =
            other.map(|shift| format!(", and {}'s {}", self.run.name(shift.measure.knight), moves(shift)));
        let subject =
            whose(self.run.name(greatest.measure.knight), greatest.measure.event, greatest.measure.outcome);
        format!("{subject} {}{}.", moves(greatest), other.unwrap_or_default())
    }

    /// The event's headline in full, and the change in each of its other outcomes.
    fn grid(&self, shifts: &[Shift]) -> Grid {
        let mut knights: Vec<(&Shift, Vec<&Shift>)> = shifts
            .chunk_by(|a, b| a.measure.knight == b.measure.knight)
            .filter_map(|own| {
                let (first, rest): (Vec<_>, _) = own.iter().partition(|shift| self.is_headline(shift));
                Some((*first.first()?, rest))
            })
            .collect();
        knights.sort_by(|a, b| b.0.difference.total_cmp(&a.0.difference));
        let others =
            knights[0].1.iter().map(|it| label::column(self.run, it.measure.event, it.measure.outcome));
        let mut grid = Grid::new(["Knight", "Before", "After", "Change", "±"].into_iter().chain(others));
        let column =
            |like: &Shift| digits(shifts.iter().filter(|own| own.measure.outcome == like.measure.outcome));
        let (headline, others) =
            (column(knights[0].0), knights[0].1.iter().map(|like| column(like)).collect::<Vec<_>>());
        for (first, rest) in knights {
            let name = self.run.name(first.measure.knight).to_owned();
            let [before, after] = [first.before, first.after].map(|value| level(first, value));
            let own = [name, before, after, marked(first, headline), at_most(doubt(first), headline)];
            grid.row(
                own.into_iter().chain(rest.iter().zip(&others).map(|(shift, &digits)| marked(shift, digits))),
            );
        }
        grid
    }

    fn method(&self) -> String {
        let shifts = &self.comparison.shifts;
        let saving = |own: &[Shift]| {
            let gain =
                gain(own.iter().filter(|shift| self.is_headline(shift))).filter(|gain| gain.is_finite())?;
            Some(format!("{} {}", Digits(usize::from(gain < 10.0)).mean(gain), within(own[0].measure.event)))
        };
        let savings: Vec<String> = self.events().filter_map(saving).collect();
        let savings = match savings.is_empty() {
            true => String::new(),
            false => format!(
                " Both sides rolled the same dice, which is as good as multiplying the runs by {}.",
                list(&savings, "and")
            ),
        };
        format!(
            "{} under each set of rules, seed {}. Changes in a chance are in percentage points; · marks one too \
             small to tell from luck, among {} figures.{savings}",
            label::runs(self.run.scenario, shifts[0].runs),
            self.run.seed,
            shifts.len()
        )
    }
}

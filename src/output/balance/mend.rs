//! Mended rules: what was changed, what that did, and the rules file.

use toml_edit::{DocumentMut, Item};

use super::findings;
use crate::analysis::balance::{Amendment, Course, Fate, Flaw, Mended, Reading, Verdict};
use crate::output::chart::{Bar, Body, Chart, Estimate, Panel, Unit};
use crate::output::frame::{Datum, Kind};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label, rule_name, terminal};
use crate::sim::table::Run;
use crate::words::{counted, list};

pub struct View<'a> {
    pub run: &'a Run,
    pub mended: &'a Mended,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let Mended { amendments, flaws, .. } = self.mended;
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        if !amendments.is_empty() {
            let told = |own: &Amendment| {
                let setting = rule_name::setting(&own.key, &own.now);
                format!("Set {setting}. {}", reason(own))
            };
            page.heading("The changes").list(amendments.iter().map(told));
        }
        if !flaws.is_empty() {
            page.heading("Before and after").grid(self.grid());
        }
        if flaws.iter().any(is_implied) {
            page.say("* The audit does not count this, since it follows from another flaw.");
        }
        if self.left().next().is_some() {
            page.heading("Not mended").list(self.left().map(|course| self.left_over(course)));
        }
        page.say(self.method());
        page
    }

    fn frame(&self) -> Frame<'_> {
        use Kind::{Real, Text};
        let what = [("kind", Text), ("name", Text), ("event", Text), ("was", Text), ("now", Text)];
        let mut frame = Frame::new(what.into_iter().chain([
            ("before", Real),
            ("after", Real),
            ("fate", Text),
            ("text", Text),
        ]));
        for own in &self.mended.amendments {
            let what = [
                "change".into(),
                own.key.as_str().into(),
                Datum::Null,
                own.was.as_str().into(),
                own.now.as_str().into(),
            ];
            frame.push(what.into_iter().chain([Datum::Null, Datum::Null, Datum::Null, reason(own).into()]));
        }
        for course in &self.mended.flaws {
            let Reading { flaw, event, .. } = course.reading();
            let what = [
                "finding".into(),
                flaw.to_string().into(),
                event.to_string().into(),
                Datum::Null,
                Datum::Null,
            ];
            let figures =
                [&course.before, &course.after].map(|own| own.as_ref().map(|own| own.figure).into());
            let text = is_left(course).then(|| self.left_over(course));
            frame.push(what.into_iter().chain(figures).chain([fate(course.fate).into(), text.into()]));
        }
        let mut run = serde_json::json!(self.run);
        run["mended"] = self.mended.rules.to_json();
        frame.with_run(run)
    }

    fn chart(&self) -> Chart {
        let panel = |course: &Course| {
            let reading = course.reading();
            let bar = |(label, reading): (&str, &Option<Reading>)| {
                let figure = reading.as_ref().map_or(0.0, |own| {
                    if own.flaw == Flaw::AllLuck { 0.5 + own.figure / 2.0 } else { own.figure }
                });
                Bar { label: label.into(), estimate: Estimate::exact(figure), faint: label == "Before" }
            };
            let unit = match reading.flaw {
                Flaw::NoHope | Flaw::Deaths | Flaw::Slow => Unit::Amount,
                Flaw::Bye | Flaw::SmallGroup | Flaw::Command => Unit::Points,
                _ => Unit::Chance,
            };
            let title = format!("{}: {}", label::event(reading.event), findings::measure(reading).0);
            Panel {
                title,
                unit,
                items: [("Before", &course.before), ("After", &course.after)].map(bar).into(),
            }
        };
        let body = Body::Bars(self.mended.flaws.iter().map(panel).collect());
        Chart { title: self.title(), subtitle: self.verdict(), body, notes: vec![self.method()] }
    }
}

impl View<'_> {
    /// The mended rules as a whole file. It opens with this page as a comment, and each changed rule says why.
    pub fn rules_file(&self) -> String {
        let mut rules: DocumentMut = self.mended.rules.to_toml().parse().expect("our own rules file is TOML");
        for amendment in &self.mended.amendments {
            let item =
                amendment.key.split('.').try_fold(rules.as_item_mut(), |table, part| table.get_mut(part));
            if let Some(Item::Value(value)) = item {
                let note = terminal::escape(&reason(amendment)).into_owned();
                value.decor_mut().set_suffix(format!("  # Mended. {note}"));
            }
        }
        let page = self.page().terminal();
        let comments: String =
            page.lines().map(|line| format!("{}\n", format!("# {line}").trim_end())).collect();
        format!("{comments}\n{rules}")
    }

    fn title(&self) -> String {
        format!("Mending {}, with {} knights", self.mended.rules.game().title(), self.run.knights.len())
    }

    fn left(&self) -> impl Iterator<Item = &Course> {
        self.mended.flaws.iter().filter(|course| is_left(course))
    }

    fn verdict(&self) -> String {
        let Mended { amendments, flaws, .. } = self.mended;
        let count =
            |fates: &[Fate]| flaws.iter().filter(|course| fates.contains(&course.fate)).count() as i64;
        let reported = || flaws.iter().filter(|course| course.was_reported && course.was_treated);
        let found = reported().count() as i64;
        let cleared = reported().filter(|course| course.fate == Fate::Cleared).count() as i64;
        if found == 0 {
            return "The audit finds none of the flaws that it looks for, so nothing is changed.".into();
        } else if amendments.is_empty() {
            return format!(
                "No change to the rules clears the {} found, so nothing is changed.",
                counted(found, "flaw")
            );
        }
        let clear = if amendments.len() == 1 { "clears" } else { "clear" };
        let which = match found {
            1 if cleared == 1 => "the one flaw".to_owned(),
            2 if cleared == 2 => "both flaws".to_owned(),
            _ if cleared == found => format!("all {found} flaws"),
            _ => format!("{cleared} of the {found} flaws"),
        };
        let price = match count(&[Fate::Worse, Fate::Brought]) {
            0 => "No flaw is new or much worse.".to_owned(),
            1 => "The price is that 1 flaw is new or worse.".to_owned(),
            brought => format!("The price is that {brought} flaws are new or worse."),
        };
        format!(
            "{} {clear} {which} that the audit finds. {price}",
            counted(amendments.len() as i64, "change")
        )
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::new(["Event", "Figure", "Before", "After", ""]).words([0, 1, 4]);
        for course in &self.mended.flaws {
            let figure = |own: &Option<Reading>| {
                own.as_ref().map_or_else(|| "–".into(), |own| findings::measure(own).1)
            };
            let (event, what) =
                (label::event(course.reading().event).to_owned(), findings::measure(course.reading()).0);
            let what = if is_implied(course) { what + " *" } else { what };
            grid.row([event, what, figure(&course.before), figure(&course.after), fate(course.fate).into()]);
        }
        grid
    }

    /// A flaw that the mended rules have, and what could still be done about it.
    fn left_over(&self, course: &Course) -> String {
        let mut sentences = vec![findings::sentence(self.run, course.reading())];
        if !course.was_treated {
            return format!("{} To mend this too, leave out --event.", sentences[0]);
        } else if !course.kept.is_empty() {
            let kept: Vec<String> = course.kept.iter().map(|key| rule_name::named(key)).collect();
            sentences.push(format!("You asked to keep {}.", list(&kept, "and")));
        }
        sentences.extend(course.advice.iter().map(|cure| findings::tried(self.run, course.reading(), cure)));
        if course.advice.as_ref().is_none_or(|cure| cure.verdict != Verdict::Clears) {
            sentences.extend(findings::last_resort(course.reading()));
        }
        sentences.join(" ")
    }

    fn method(&self) -> String {
        let runs = label::runs(self.run.scenario, self.mended.runs);
        format!("From solved matches and {runs} before and after, seed {}.", self.run.seed)
    }
}

fn is_implied(course: &Course) -> bool {
    !course.was_reported && course.before.as_ref().is_some_and(Reading::is_flawed)
}

fn is_left(course: &Course) -> bool {
    matches!(course.fate, Fate::Left | Fate::Worse | Fate::Brought)
}

fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Cleared => "cleared",
        Fate::Eased => "eased",
        Fate::Left => "left",
        Fate::Worse => "worse",
        Fate::Brought => "new",
    }
}

fn reason(amendment: &Amendment) -> String {
    let flaws: Vec<String> = amendment.against.iter().map(findings::name).collect();
    let (was, flaws) = (rule_name::value(&amendment.was), list(&flaws, "and"));
    match amendment.only_offsets {
        true => format!("It was {was}. Without this, the other changes would worsen the flaw of {flaws}."),
        false => format!("It was {was}, and is changed because of {flaws}."),
    }
}

//! The audit: findings, each event's figures, and the rulings that matter.

use super::{digits, findings, from_to, marked, share, unit_of_change, whose};
use crate::analysis::balance::{Audit, Figures, PILOT_RUNS, Perk, Ruling, Shift, Verdict};
use crate::game::{Event, Game};
use crate::output::chart::{Bar, Body, Chart, Estimate, Panel, Unit};
use crate::output::frame::{Datum, Kind};
use crate::output::number::{Digits, whole_percent};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label, rule_name};
use crate::sim::table::Run;
use crate::words::{Worded, counted, list, thousands};

pub struct View<'a> {
    pub run: &'a Run,
    pub audit: &'a Audit,
    pub rulings: &'a [Ruling],
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        if !self.audit.events.is_empty() {
            page.heading("How each event plays").grid(self.figures()).say(self.legend());
        }
        if !self.audit.findings.is_empty() {
            let told = self.audit.findings.iter().map(|finding| findings::told(self.run, finding));
            page.heading("Findings, worst first").list(told);
            page.say(
                "Try a change of rule with --set. `tiltyard balance mend` combines several in a rules file, and \
                 `tiltyard balance handicap --save-roster FILE` puts handicaps in a roster.",
            );
        }
        page.heading("The rulings to think about");
        self.rulings_on(
            page.say("A ruling is Tiltyard's answer to a point that the house rules leave open."),
        );
        page.say(format!("From solved matches and {}.", self.played()));
        page
    }

    fn frame(&self) -> Frame<'_> {
        self.rows()
    }

    fn chart(&self) -> Chart {
        let by_event = |title: &str, figure: fn(&Figures) -> f64| {
            let bar = |own: &Figures| Bar {
                label: label::event(own.event).into(),
                estimate: Estimate::exact(figure(own)),
                faint: false,
            };
            Panel {
                title: title.into(),
                unit: Unit::Chance,
                items: self.audit.events.iter().map(bar).collect(),
            }
        };
        let mut panels = vec![
            by_event("Decided by skill", |own| own.skill),
            by_event("Favourite's chance", |own| own.favourite().1),
        ];
        let bar = |(ruling, instead, shift): (&Ruling, &str, &Shift)| Bar {
            label: format!("{}={instead}", ruling.key),
            estimate: shift.into(),
            faint: false,
        };
        panels.extend(self.weighty().next().map(|(_, _, shift)| Panel {
            title: "Rulings: the furthest that a knight's odds move".into(),
            unit: unit_of_change(shift.measure.outcome),
            items: self.weighty().map(bar).collect(),
        }));
        panels.retain(|panel| !panel.items.is_empty());
        Chart {
            title: self.title(),
            subtitle: self.verdict(),
            body: Body::Bars(panels),
            notes: vec![self.legend(), format!("From solved matches and {}.", self.played())],
        }
    }
}

impl View<'_> {
    fn title(&self) -> String {
        format!(
            "Audit of {}, with {} knights",
            self.run.game().map_or("the rules", Game::title),
            self.run.knights.len()
        )
    }

    fn played(&self) -> String {
        format!("{}, seed {}", label::runs(self.run.scenario, self.audit.runs), self.run.seed)
    }

    fn verdict(&self) -> String {
        match &self.audit.findings[..] {
            [] => "The audit finds none of the flaws that it looks for.".into(),
            [only] => format!("The audit finds one flaw. {}", findings::sentence(self.run, &only.reading)),
            all => format!(
                "The audit finds {}. The worst: {}",
                counted(all.len() as i64, "flaw"),
                findings::sentence(self.run, &all[0].reading)
            ),
        }
    }

    fn figures(&self) -> Grid {
        let events = &self.audit.events;
        let mut grid = Grid::new([""].into_iter().chain(events.iter().map(|own| label::event(own.event))));
        let mut line = |name: &str, cell: &dyn Fn(&Figures) -> Option<String>| {
            let cells: Vec<_> = events.iter().map(cell).collect();
            if cells.iter().any(Option::is_some) {
                grid.row(
                    [name.to_owned()].into_iter().chain(cells.into_iter().map(Option::unwrap_or_default)),
                );
            }
        };

        line("Skill", &|own| Some(whole_percent(own.skill)));
        line("Luck", &|own| Some(whole_percent(1.0 - own.skill)));
        line("Better knight wins", &|own| Some(whole_percent((1.0 + own.skill) / 2.0)));
        line("Challenger wins", &|own| own.challenger.map(whole_percent));
        line("Favourite", &|own| Some(self.run.name(own.favourite().0).into()));
        line("Favourite's chance", &|own| Some(share(own.favourite().1)));
        line("Contenders", &|own| Some(format!("{:.1} of {}", own.contenders(), own.chances.len())));
        line("Ends level", &|own| own.ties.map(whole_percent));
        line("Groups not settled on points", &|own| own.group_ties.map(whole_percent));
        for &perk in Perk::ALL {
            line(&format!("Wins with {}, and without", findings::perk_name(perk)), &|own| {
                let worth = own.perks.iter().find(|worth| worth.perk == perk)?;
                Some(format!("{}, {}", share(worth.with), share(worth.without)))
            });
        }
        let hurt = |own: &Figures| own.hurt.map(|mean| Digits(2).mean(mean));
        line("Knights felled", &|own| own.slain.and(hurt(own)));
        line("Knights injured", &|own| hurt(own).filter(|_| own.slain.is_none()));
        line("Knights slain", &|own| own.slain.map(|mean| Digits(4).mean(mean)));
        line("Dice rolled", &|own| Some(Digits(0).mean(own.dice)));
        grid
    }

    pub fn legend(&self) -> String {
        let has_days = self.audit.events.iter().any(|own| own.challenger.is_some());
        let days = if has_days { " A day is won by whoever gains most honour on it." } else { "" };
        format!(
            "Skill is how much the knights' numbers decide, and luck is the rest. At 0% skill the better of two \
             knights wins half the time, and at 100% always. Contenders says how open the event is: 6 means as open \
             as a field of six equals.{days}"
        )
    }

    /// The rulings whose alternatives make a difference beyond noise.
    fn weighty(&self) -> impl Iterator<Item = (&Ruling, &str, &Shift)> {
        self.rulings.iter().filter_map(|ruling| {
            let (change, shift) = ruling.furthest.as_ref().filter(|(_, shift)| shift.changed)?;
            Some((ruling, if change.0[0].1.is_empty() { "none" } else { &change.0[0].1[..] }, shift))
        })
    }

    fn moved(&self, shift: &Shift) -> String {
        let measure = shift.measure;
        format!("{} {}", whose(self.run.name(measure.knight), measure.event, measure.outcome), from_to(shift))
    }

    fn rulings_on(&self, page: &mut Page) {
        let mut grid = Grid::new(["Ruling", "Now", "Instead", "Moves most", "Change"]).words(0..4);
        for (ruling, instead, shift) in self.weighty() {
            let (name, event) = (self.run.name(shift.measure.knight), shift.measure.event);
            let prize =
                if event == Event::All { "title".to_owned() } else { label::event(event).to_lowercase() };
            grid.row([
                &label::capital(&rule_name::named(ruling.key)),
                &ruling.value,
                instead,
                &format!("{name}, {prize}"),
                &marked(shift, digits(self.weighty().map(|it| it.2))),
            ]);
        }
        if let Some((ruling, instead, shift)) = self.weighty().next() {
            page.say(format!(
                "The ruling that matters most is {}. Changing it to {} would take {}.",
                rule_name::named(ruling.key),
                rule_name::value(instead),
                self.moved(shift)
            ))
            .grid(grid);
        }
        let keys = |wanted: fn(Option<&Shift>) -> bool| {
            let rulings =
                self.rulings.iter().filter(|own| wanted(own.furthest.as_ref().map(|(_, shift)| shift)));
            Some(list(&rulings.map(|own| rule_name::named(own.key)).collect::<Vec<_>>(), "and"))
                .filter(|keys| !keys.is_empty())
        };
        let faint = keys(|shift| shift.is_some_and(|shift| !shift.changed));
        let pilots = thousands(self.audit.runs.min(PILOT_RUNS));
        let lines = [
            faint.map(|keys| format!("Too small an effect to measure: {keys}.")),
            keys(|shift| shift.is_none())
                .map(|keys| format!("No winner changed in {pilots} tournaments: {keys}.")),
        ];
        page.list(lines.into_iter().flatten());
    }

    /// It borrows nothing, so it may outlive the view.
    pub fn rows(&self) -> Frame<'static> {
        use Kind::{Flag, Real, Text};
        let mut frame = Frame::new([
            ("kind", Text),
            ("name", Text),
            ("event", Text),
            ("knight", Text),
            ("value", Real),
            ("change", Text),
            ("after", Real),
            ("cures", Flag),
            ("changed", Flag),
            ("rulings", Text),
            ("text", Text),
        ]);
        let mut push = |kind: &'static str, name: String, event: Option<Event>, rest: [Datum<'static>; 8]| {
            frame.push(
                [kind.into(), name.into(), event.map(|own| own.to_string()).into()].into_iter().chain(rest),
            );
        };
        let name = |knight| Datum::from(self.run.name(knight).to_owned());
        for finding in &self.audit.findings {
            let (reading, cure) = (&finding.reading, finding.cure.as_ref());
            let rest = [
                Datum::Null,
                reading.figure.into(),
                cure.map(|cure| findings::keys(self.run, &cure.remedy)).into(),
                cure.and_then(|cure| cure.after.as_ref()).map(|after| after.figure).into(),
                cure.map(|cure| cure.verdict == Verdict::Clears).into(),
                Datum::Null,
                (!finding.rulings.is_empty()).then(|| finding.rulings.join(" ")).into(),
                findings::told(self.run, finding).into(),
            ];
            push("finding", reading.flaw.to_string(), Some(reading.event), rest);
        }
        for own in &self.audit.events {
            for (figure, value) in named_figures(own) {
                let mut rest = [const { Datum::Null }; 8];
                rest[0] = if figure == "favourite" { name(own.favourite().0) } else { Datum::Null };
                rest[1] = value.into();
                push("figure", figure, Some(own.event), rest);
            }
        }
        for ruling in self.rulings {
            let (change, shift) = ruling.furthest.as_ref().map(|(change, shift)| (change, shift)).unzip();
            let rest = [
                shift.map_or(Datum::Null, |shift| name(shift.measure.knight)),
                shift.map(|shift| shift.before).into(),
                change.map(ToString::to_string).into(),
                shift.map(|shift| shift.after).into(),
                Datum::Null,
                shift.is_some_and(|shift| shift.changed).into(),
                Datum::Null,
                label::capital(ruling.about).into(),
            ];
            push("ruling", ruling.key.into(), shift.map(|shift| shift.measure.event), rest);
        }
        frame.with_run(serde_json::json!(self.run))
    }
}

fn named_figures(own: &Figures) -> Vec<(String, f64)> {
    let plain = [
        ("skill", Some(own.skill)),
        ("luck", Some(1.0 - own.skill)),
        ("challenger", own.challenger),
        ("favourite", Some(own.favourite().1)),
        ("contenders", Some(own.contenders())),
        ("ties", own.ties),
        ("group_ties", own.group_ties),
        (if own.slain.is_some() { "felled" } else { "injured" }, own.hurt),
        ("slain", own.slain),
        ("dice", Some(own.dice)),
    ];
    let perks = own.perks.iter().flat_map(|it| {
        [(format!("with_{}", it.perk), it.with), (format!("without_{}", it.perk), it.without)]
    });
    plain.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).chain(perks).collect()
}

//! Whom to challenge.

use super::{SOLVED, solved_run};
use crate::analysis::strategy::Prospect;
use crate::game::KnightId;
use crate::output::chart::{Bar, Body, Chart, Estimate, Panel, Unit};
use crate::output::frame::{Datum, Kind};
use crate::output::number::{Digits, exact_chance};
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label};
use crate::sim::table::Run;
use crate::words::{Worded, list};

pub struct View<'a> {
    pub run: &'a Run,
    pub knight: KnightId,
    pub prospects: &'a [Prospect],
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading(self.title()).say(self.verdict());
        if self.prospects.is_empty() {
            return page;
        }
        for day in self.days() {
            let header = ["Opponent", "His honour", "Wins", "Honour gained", "Is injured", "Injures him", ""];
            let mut grid = Grid::new(header).words([0, 6]);
            for own in day {
                let notes = [(own.forfeits, "forfeits"), (!own.allowed, "not yet")];
                let notes: Vec<&str> = notes.into_iter().filter(|note| note.0).map(|note| note.1).collect();
                grid.row([
                    self.run.name(own.opponent).to_owned(),
                    own.opponent_honour.to_string(),
                    exact_chance(own.win),
                    Digits(3).change(own.honour),
                    exact_chance(own.injured),
                    exact_chance(own.opponent_injured),
                    notes.join(", "),
                ]);
            }
            page.heading(label::event(day[0].event)).grid(grid);
        }
        page.say(format!(
            "Not yet: he may be challenged only once he has the more honour. Both joust by their own tactics. {SOLVED}"
        ));
        page
    }

    fn frame(&self) -> Frame<'_> {
        let words = ["event", "knight", "opponent"].map(|name| (name, Kind::Text));
        let facts = [
            ("rank", Kind::Whole),
            ("opponent_honour", Kind::Whole),
            ("allowed", Kind::Flag),
            ("forfeits", Kind::Flag),
        ];
        let numbers = ["win", "honour", "injured", "opponent_injured"].map(|name| (name, Kind::Real));
        let mut frame = Frame::new(words.into_iter().chain(facts).chain(numbers));
        for (rank, own) in self.days().flat_map(|day| (1_i64..).zip(day)) {
            let words =
                [own.event.word(), self.run.name(self.knight), self.run.name(own.opponent)].map(Datum::from);
            let facts =
                [rank.into(), i64::from(own.opponent_honour).into(), own.allowed.into(), own.forfeits.into()];
            let numbers = [own.win, own.honour, own.injured, own.opponent_injured].map(Datum::from);
            frame.push(words.into_iter().chain(facts).chain(numbers));
        }
        frame.with_run(solved_run(self.run, []))
    }

    fn chart(&self) -> Chart {
        const MOST: usize = 20;
        let panel = |day: &[Prospect], what: &str, unit: Unit, figure: fn(&Prospect) -> f64| {
            let bar = |own: &Prospect| Bar {
                label: self.run.name(own.opponent).into(),
                estimate: Estimate::exact(figure(own)),
                faint: !own.allowed,
            };
            Panel {
                title: format!("{}: {what}", label::event(day[0].event)),
                unit,
                items: day.iter().take(MOST).map(bar).collect(),
            }
        };
        let both = |day| {
            [
                panel(day, "honour gained", Unit::Change, |own| own.honour),
                panel(day, "risk of injury", Unit::Chance, |own| own.injured),
            ]
        };
        let cut = if self.days().any(|day| day.len() > MOST) {
            format!(" The best {MOST} are shown.")
        } else {
            String::new()
        };
        Chart {
            title: self.title(),
            subtitle: self.verdict(),
            body: Body::Bars(self.days().flat_map(both).collect()),
            notes: vec![format!(
                "A pale bar is a knight who has too little honour to be challenged yet.{cut} {SOLVED}"
            )],
        }
    }
}

impl View<'_> {
    fn days(&self) -> impl Iterator<Item = &[Prospect]> {
        self.prospects.chunk_by(|a, b| a.event == b.event)
    }

    fn title(&self) -> String {
        format!("Whom {} should challenge", self.run.name(self.knight))
    }

    fn verdict(&self) -> String {
        let name = self.run.name(self.knight);
        let advice = |best: &Prospect| {
            let risk = match best.injured {
                0.0 => "no risk of injury".into(),
                risk => format!("a risk of injury of {}", exact_chance(risk)),
            };
            let (opponent, honour) = (self.run.name(best.opponent), Digits(2).change(best.honour));
            format!("{opponent} in the {} ({honour} honour on average, at {risk})", best.event)
        };
        let best: Vec<String> =
            self.days().map(|day| &day[0]).filter(|best| best.allowed).map(advice).collect();
        match best.is_empty() {
            true if self.prospects.is_empty() => format!("{name} has no turn left to challenge anyone."),
            true => format!("{name} may challenge nobody yet: no opponent has more honour."),
            false => format!("{name} does best against {}.", list(&best, "and")),
        }
    }
}

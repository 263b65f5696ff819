//! What a step of each field is worth.

use std::collections::BTreeSet;

use super::{at_most, digits, from_to, level, marked, unit_of_change, whose, within};
use crate::analysis::balance::{Exchange, Gain, HP_STEP, Quality, Step, Thing, Worth};
use crate::game::Event;
use crate::output::chart::{Body, Chart, Estimate, Panel, Swing};
use crate::output::frame::{Datum, Kind};
use crate::output::number::Digits;
use crate::output::page::Grid;
use crate::output::{Answer, Frame, Page, label};
use crate::sim::table::Run;
use crate::words::{Worded, list, list_some};

/// Marks a figure that goes the wrong way.
const BACKWARDS: &str = "†";

pub struct View<'a> {
    pub run: &'a Run,
    pub worth: &'a Worth,
}

impl Answer for View<'_> {
    fn page(&self) -> Page {
        let mut page = Page::default();
        page.heading("What one step is worth").say(self.verdict());
        for gains in self.events() {
            let rates = self.worth.exchanges.iter().filter(|own| own.event == gains[0].shift.measure.event);
            page.heading(self.heading(gains)).grid(self.grid(gains));
            let rates = rates.map(|own| format!("{}.", label::capital(&rate(own))));
            page.list(self.backfire(gains).into_iter().chain(rates));
        }
        page.say(format!(
            "Each pair of figures is the change for a step worse and a step better, in percentage points for a \
             chance; · marks one too small to tell from luck. {}",
            self.method()
        ));
        page
    }

    fn frame(&self) -> Frame<'_> {
        let words = ["event", "knight", "outcome", "field", "step"].map(|name| (name, Kind::Text));
        let numbers = ["before", "after", "difference", "low", "high"].map(|name| (name, Kind::Real));
        let mut frame = Frame::new(
            words.into_iter().chain(numbers).chain([("changed", Kind::Flag), ("runs", Kind::Whole)]),
        );
        for Gain { quality, step, shift } in &self.worth.gains {
            let (measure, [difference, low, high]) = (shift.measure, shift.interval());
            let words = [
                measure.event.word(),
                self.run.name(measure.knight),
                measure.outcome.word(),
                quality.word(),
                step.word(),
            ];
            let numbers = [shift.before, shift.after, difference, low, high].map(Datum::from);
            frame.push(
                words
                    .map(Datum::from)
                    .into_iter()
                    .chain(numbers)
                    .chain([shift.changed.into(), shift.runs.into()]),
            );
        }
        let exchange = |own: &Exchange| {
            let (event, money, low, high) =
                (own.event.word(), own.money.word(), own.rate - own.doubt, own.rate + own.doubt);
            serde_json::json!({"event": event, "what": thing(own.what), "in": money, "rate": own.rate, "low": low, "high": high})
        };
        let mut run = serde_json::json!(self.run);
        run["exchange_rates"] = self.worth.exchanges.iter().map(exchange).collect();
        frame.with_run(run)
    }

    fn chart(&self) -> Chart {
        let panel = |gains: &[Gain]| {
            let swing = |quality: Quality| Swing {
                label: label::capital(&step(quality).replace("a step of ", "")),
                down: mean(gains, quality, Step::Worse),
                up: mean(gains, quality, Step::Better),
            };
            let span = |swing: &Swing| {
                [swing.down, swing.up].iter().flatten().map(|own| own.value.abs()).fold(0.0, f64::max)
            };
            let mut items: Vec<Swing> = qualities(gains).into_iter().map(swing).collect();
            items.sort_by(|a, b| span(b).total_cmp(&span(a)));
            Panel { title: self.heading(gains), unit: unit_of_change(gains[0].shift.measure.outcome), items }
        };
        let mut knights = self.worth.gains.iter().map(|gain| gain.shift.measure.knight);
        let only = knights.next().filter(|&first| knights.all(|other| other == first));
        Chart {
            title: format!(
                "What one step is worth to {}",
                only.map_or("the average knight", |knight| self.run.name(knight))
            ),
            subtitle: self.verdict(),
            body: Body::Tornado {
                down: "A step worse".into(),
                up: "A step better".into(),
                panels: self.events().map(panel).collect(),
            },
            notes: vec![format!("Changes in a chance are in percentage points. {}", self.method())],
        }
    }
}

impl View<'_> {
    fn events(&self) -> impl Iterator<Item = &[Gain]> {
        self.worth.gains.chunk_by(|a, b| a.shift.measure.event == b.shift.measure.event)
    }

    fn verdict(&self) -> String {
        let exchanges = &self.worth.exchanges;
        let lead = exchanges.iter().find(|own| own.event == Event::Joust).or(exchanges.last());
        let greatest =
            self.worth.gains.iter().filter(|gain| {
                gain.shift.changed && gain.step == Step::Better && gain.shift.difference > 0.0
            });
        let greatest = greatest.max_by(|a, b| a.shift.difference.total_cmp(&b.shift.difference));
        match (lead, greatest) {
            (Some(exchange), _) => format!("{} {}.", label::capital(&rate(exchange)), within(exchange.event)),
            (None, Some(Gain { quality, shift, .. })) => {
                let subject =
                    whose(self.run.name(shift.measure.knight), shift.measure.event, shift.measure.outcome);
                format!("The step worth most is {}: it takes {subject} {}.", step(*quality), from_to(shift))
            }
            (None, None) => "No step for the better is worth more than luck would explain.".into(),
        }
    }

    fn heading(&self, gains: &[Gain]) -> String {
        let measure = gains[0].shift.measure;
        label::measure(self.run, measure.event, measure.outcome)
    }

    /// Explains the marked figures of one event, which look like mistakes.
    fn backfire(&self, gains: &[Gain]) -> Option<String> {
        let backwards: Vec<&Gain> = gains.iter().filter(|gain| is_backwards(gain)).collect();
        let (first, measure) = (backwards.first()?, gains[0].shift.measure);
        let why = match (measure.event, first.quality) {
            (_, Quality::Honour) if measure.outcome.is_mean() => {
                "with more honour, he has fewer knights to challenge and more who challenge him".to_owned()
            }
            (Event::Melee, _) if !measure.outcome.is_mean() => {
                "a better knight is picked earlier, and may land on the weaker team".to_owned()
            }
            (Event::Melee | Event::All, _) => {
                "it changes who challenges him, who leads the armies, and which he joins".to_owned()
            }
            _ if measure.outcome.is_mean() => {
                "it changes his honour, and so who meets him, before this day".to_owned()
            }
            (_, quality) => {
                format!("under these rules, his {} can count against him", label::field(quality.word()))
            }
        };
        let mut names: Vec<String> =
            backwards.iter().map(|gain| self.run.name(gain.shift.measure.knight).to_owned()).collect();
        names.dedup();
        Some(format!(
            "{BACKWARDS} For {}, a step for the better does harm or one for the worse helps. That is no mistake: {why}.",
            list_some(names.into_iter(), 3, "and")
        ))
    }

    fn method(&self) -> String {
        let steps: Vec<String> = qualities(&self.worth.gains).into_iter().map(step).collect();
        let runs = self.worth.gains.iter().map(|gain| gain.shift.runs).min().unwrap_or(0);
        format!(
            "{} for each step, seed {}. The steps are {}.",
            label::runs(self.run.scenario, runs),
            self.run.seed,
            list(&steps, "and").replace("a step of ", "")
        )
    }

    fn grid(&self, gains: &[Gain]) -> Grid {
        let qualities = qualities(gains);
        let names = qualities.iter().map(|quality| label::capital(&label::field(quality.word())));
        let mut grid = Grid::new(["Knight".to_owned(), "Now".to_owned()].into_iter().chain(names));
        let mut knights: Vec<&[Gain]> =
            gains.chunk_by(|a, b| a.shift.measure.knight == b.shift.measure.knight).collect();
        knights.sort_by(|a, b| b[0].shift.before.total_cmp(&a[0].shift.before));
        let digits = digits(gains.iter().map(|gain| &gain.shift));
        let figure =
            |gain: &Gain| marked(&gain.shift, digits) + if is_backwards(gain) { BACKWARDS } else { "" };
        let width = gains.iter().map(|gain| figure(gain).chars().count()).max().unwrap_or(1);
        for own in knights {
            let cell = |&quality: &Quality| {
                let [worse, better] = [Step::Worse, Step::Better].map(|step| {
                    let gain = own.iter().find(|gain| (gain.quality, gain.step) == (quality, step));
                    gain.map(figure).unwrap_or_default()
                });
                format!("{worse:>width$} {better:>width$}")
            };
            let shift = &own[0].shift;
            let first = [self.run.name(shift.measure.knight).to_owned(), level(shift, shift.before)];
            grid.row(first.into_iter().chain(qualities.iter().map(cell)));
        }
        grid
    }
}

fn qualities(gains: &[Gain]) -> Vec<Quality> {
    gains.iter().map(|gain| gain.quality).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether a step for the better does harm, or one for the worse does good, beyond noise.
fn is_backwards(gain: &Gain) -> bool {
    gain.shift.changed && (gain.shift.difference < 0.0) == (gain.step == Step::Better)
}

/// One step, in words.
fn step(quality: Quality) -> String {
    match quality {
        Quality::Attacks => "half an attack".into(),
        Quality::Birth => "a rank of birth".into(),
        Quality::Hp => format!("a step of {HP_STEP} hit points"),
        _ => format!("a point of {}", label::field(quality.word())),
    }
}

fn thing(thing: Thing) -> String {
    match thing {
        Thing::Step(quality) => step(quality),
        Thing::Birth(birth) => format!("a {birth}'s birth"),
        Thing::SecondAttack => "a second attack".into(),
    }
}

/// Over the knights who can take the step.
fn mean(gains: &[Gain], quality: Quality, step: Step) -> Option<Estimate> {
    let own = gains.iter().filter(|gain| (gain.quality, gain.step) == (quality, step));
    let each: Vec<Estimate> = own.map(|gain| (&gain.shift).into()).collect();
    let value = each.iter().map(|one| one.value).sum::<f64>() / each.len() as f64;
    let doubt = each.iter().map(|one| (one.high - one.value).powi(2)).sum::<f64>().sqrt() / each.len() as f64;
    (!each.is_empty()).then_some(Estimate { value, low: value - doubt, high: value + doubt })
}

/// `a king's birth is worth 3 points of THAC0`.
fn rate(exchange: &Exchange) -> String {
    let Exchange { what, rate, doubt, .. } = exchange;
    let digits = Digits(if *doubt < 0.1 { 2 } else { 1 });
    let amount = if *doubt > 0.0 {
        format!("{} ± {}", digits.mean(*rate), at_most(*doubt, digits))
    } else {
        rate.to_string()
    };
    let field = label::field(exchange.money.word());
    let money = match (exchange.money, amount == "1") {
        (Quality::Attacks | Quality::Birth | Quality::Hp, _) => format!("times {}", step(exchange.money)),
        (_, true) => format!("point of {field}"),
        (_, false) => format!("points of {field}"),
    };
    format!("{} is worth {amount} {money}", thing(*what))
}

//! House rules: a sweep of one or two fields or rules, as a chart and as Parquet.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::roster_table::usual_fields;
use super::rules::window;
use crate::game::Event;
use crate::output::chart::{self, Focus, ImageKind};
use crate::output::export::Format;
use crate::output::{label, tidy};
use crate::rules::Domain;
use crate::sim::table::Table;
use crate::sim::{Options, Scenario, Sweep};
use crate::web::question::Question;
use crate::web::views::file::in_memory;
use crate::web::views::trial::Trial;
use crate::web::visit::{Visit, identity, runs};
use crate::{Error, Result};

const MOST_CELLS: u64 = 400;
/// How many of a pass's usual answers a whole sweep may cost.
const BUDGET: u64 = 8;
const FEWEST_RUNS: u64 = 100;
const RULES: &str = "rules";

/// One part of the question.
#[derive(Serialize)]
struct Control {
    name: String,
    value: String,
    usual: String,
    /// Each value that it may have, with its words. With none, it takes any text.
    choices: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Axis {
    owner: Control,
    key: Option<Control>,
    range: Option<Control>,
}

struct Plan {
    axes: [Axis; 2],
    event: Control,
    knight: Control,
    scenario: Scenario,
}

pub fn view(visit: &Visit) -> Result<Json> {
    let trial = Trial::of(visit)?;
    let plan = Plan::new(&visit.question, trial.afresh())?;
    let (chart, fault) = match plan.table(visit).and_then(|table| plan.chart(&table)) {
        Err(Error::Input(fault)) => (None, Some(label::capital(&fault))),
        chart => (Some(chart?), None),
    };
    let controls = plan
        .axes
        .iter()
        .flat_map(|axis| [Some(&axis.owner), axis.key.as_ref(), axis.range.as_ref()])
        .flatten();
    let query =
        trial.query_with(controls.chain([&plan.event]).map(|own| (own.name.clone(), own.value.clone())));
    Ok(json!({
        "axes": plan.axes,
        "event": plan.event,
        "knight": plan.knight,
        "chart": chart,
        "fault": fault,
        "query": query,
        "comparison": null,
        "trial": trial.summary(),
    }))
}

pub fn parquet(visit: &Visit) -> Result<Vec<u8>> {
    let table = Plan::new(&visit.question, Trial::of(visit)?.afresh())?.table(visit)?;
    in_memory(|out| tidy::write(&table, Format::Parquet, out))
}

impl Control {
    /// The first choice is the usual one, and stands in for an answer that is not among them.
    fn among(question: &Question, name: &str, choices: Vec<(String, String)>) -> Self {
        let usual = choices.first().map(|(value, _)| value.clone()).unwrap_or_default();
        let asked = question.get(name).filter(|asked| choices.iter().any(|(value, _)| value == asked));
        Self { name: name.to_owned(), value: asked.unwrap_or(&usual).to_owned(), usual, choices }
    }
}

impl Axis {
    /// `first` is the choice of owner that comes before the knights.
    fn new(question: &Question, letter: &str, first: Option<(String, String)>, scenario: &Scenario) -> Self {
        let knights = scenario
            .roster
            .knights()
            .iter()
            .map(|knight| (knight.name().to_owned(), knight.name().to_owned()));
        let mut owners: Vec<_> = first.into_iter().chain(knights).collect();
        owners.insert(1, (RULES.to_owned(), "The rules".to_owned()));
        let owner = Control::among(question, letter, owners);
        let keys: Vec<(String, String, String)> = match owner.value.as_str() {
            "" => return Self { owner, key: None, range: None },
            RULES => scenario
                .rules
                .settings()
                .iter()
                .filter(|own| own.in_use)
                .filter_map(|own| {
                    let range = match &own.domain {
                        &Domain::Whole { least, most } => {
                            span(window(own.value.as_f64()?, least.into(), most.into()), 1.0)
                        }
                        &Domain::Real { least, most } => span(window(own.value.as_f64()?, least, most), 0.1),
                        Domain::Flag => "true,false".to_owned(),
                        Domain::Words(words) => words.join(","),
                        Domain::Text => own.value.as_str().unwrap_or_default().to_owned(),
                        Domain::Table => return None,
                    };
                    Some((own.key.to_string(), label::rule(own.key), range))
                })
                .collect(),
            _ => usual_fields(&scenario.rules)
                .into_iter()
                .map(|(key, range)| (key.clone(), label::capital(&label::field(&key)), range.to_owned()))
                .collect(),
        };
        let choices = keys.iter().map(|(key, words, _)| (key.clone(), words.clone())).collect();
        let key = Control::among(question, &format!("{letter}.key"), choices);
        let usual = keys.into_iter().find(|own| own.0 == key.value).map(|own| own.2).unwrap_or_default();
        // Each key has its own range, so that one which was typed for another is not applied to it.
        let name = format!("{letter}.range.{}", key.value);
        let range = Control {
            value: question.get(&name).unwrap_or(&usual).to_owned(),
            name,
            usual,
            choices: Vec::new(),
        };
        Self { owner, key: Some(key), range: Some(range) }
    }

    /// As [`Sweep::new`] reads it.
    fn typed(&self) -> Option<String> {
        Some(format!("{}.{}={}", self.owner.value, self.key.as_ref()?.value, self.range.as_ref()?.value))
    }
}

/// A range of about twenty values at most, in multiples of `unit`.
fn span([from, to]: [f64; 2], unit: f64) -> String {
    let step = ((to - from) / unit / 20.0).ceil().max(1.0) / unit.recip();
    if step == 1.0 { format!("{from}..{to}") } else { format!("{from}..{to}:{step}") }
}

impl Plan {
    fn new(question: &Question, scenario: Scenario) -> Result<Self> {
        let nothing = (String::new(), "Nothing else".to_owned());
        let axes =
            [Axis::new(question, "x", None, &scenario), Axis::new(question, "y", Some(nothing), &scenario)];
        let mut contests = scenario.rules.contests();
        let keys = axes.iter().flat_map(|axis| &axis.key).flat_map(|key| key.value.split('.'));
        let concerned = keys.filter_map(|word| Event::read(word).ok()).find(|event| contests.contains(event));
        let usual = concerned.or(scenario.rules.championship());
        contests.sort_by_key(|&event| Some(event) != usual);
        let events = contests.iter().map(|&event| (event.to_string(), label::event(event).to_owned()));
        let event = Control::among(question, "event", events.collect());
        let knights = scenario
            .roster
            .knights()
            .iter()
            .map(|knight| (knight.name().to_owned(), knight.name().to_owned()));
        let anyone = (String::new(), "Whoever it concerns".to_owned());
        let knight = Control::among(question, "knight", [anyone].into_iter().chain(knights).collect());
        Ok(Self {
            scenario: Scenario { event: Some(Event::named(&event.value)?), ..scenario },
            axes,
            event,
            knight,
        })
    }

    fn table(&self, visit: &Visit) -> Result<Arc<Table>> {
        let axes: Vec<String> = self.axes.iter().filter_map(Axis::typed).collect();
        let sweep = Sweep::new(self.scenario.clone(), &axes)?;
        let cells = sweep.run(&Options::default(), "").cells();
        if cells > MOST_CELLS {
            return Err(Error::input(format!(
                "that makes {cells} cases, and this page plays {MOST_CELLS} at most; use fewer values, or `tiltyard sweep`"
            )));
        }
        visit.refined((identity(&self.scenario), &axes), |pass, options| {
            let runs = (BUDGET * runs(pass, &self.scenario) / cells.max(BUDGET)).max(FEWEST_RUNS);
            let runs = runs - runs % 10_u64.pow(runs.ilog10());
            sweep.table(&options.with_runs(runs), "tiltyard serve")
        })
    }

    fn chart(&self, table: &Table) -> Result<Json> {
        let knight = Some(self.knight.value.clone()).filter(|knight| !knight.is_empty());
        let chart = chart::pick(table, &Focus { knight, ..Focus::default() })?;
        let svg = String::from_utf8_lossy(&chart.render(ImageKind::Svg)?).into_owned();
        Ok(json!({ "svg": svg, "title": chart.title }))
    }
}

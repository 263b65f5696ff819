//! The rules in force, and how to make the same report again.

use serde_json::Value as Json;

use crate::analysis::programme::Programme;
use crate::output::chart::minus;
use crate::output::label;
use crate::output::report::document::{Cell, Document, Part};
use crate::rules::{Domain, Setting};
use crate::words::{counted, list};

pub fn add(document: &mut Document, programme: &Programme) {
    let (settings, run) = (programme.scenario.rules.settings(), &programme.odds.run);
    let settings: Vec<Setting> = settings.into_iter().filter(|rule| rule.in_use).collect();
    let changed: Vec<&Setting> = settings.iter().filter(|rule| rule.value != rule.standard).collect();
    let game = programme.game().title();
    let rules = &programme.scenario.rules;
    let stated: Vec<String> =
        rules.events().into_iter().filter(|&own| rules.is_stated(own)).map(label::the).collect();
    let stated = if stated.is_empty() {
        String::new()
    } else {
        format!(" The rules file also states {}.", list(&stated, "and"))
    };
    let lead = match changed.len() {
        0 if !stated.is_empty() => format!("These are the standard rules of {game}."),
        0 => format!("These are the standard rules of {game}, with nothing changed."),
        count => format!("These are the rules of {game} with {}, marked ★.", counted(count as i64, "change")),
    };
    let (version, played) = (&run.version, label::played(run, &programme.odds.rows));
    document.section("The rules in force", true);
    document.lead(format!(
        "Tiltyard {version} played {played}. With the same files, this makes the same report again:"
    ));
    document.add(Part::Command { text: run.command.clone() });
    document.lead(format!(
        "{lead}{stated} A dagger (†) marks a ruling, on a point that the house rules leave open."
    ));
    let header = ["What it decides", "Rule", "Value"].map(Into::into).into();
    document.add(Part::Table {
        header,
        words: vec![5.1, 1.98, 1.52],
        rows: settings.iter().map(line).collect(),
    });
    for table in changed.iter().filter(|rule| rule.domain == Domain::Table) {
        document.heading(format!("★ {}", table.key)).add(Part::Command { text: spelt(&table.value) });
    }
}

fn line(rule: &Setting) -> Vec<Cell> {
    let marked = rule.value != rule.standard;
    let (value, standard) = match rule.domain {
        Domain::Table => {
            (if marked { "see below" } else { "Chainmail’s" }.to_owned(), "Chainmail’s".to_owned())
        }
        _ => (spelt(&rule.value), spelt(&rule.standard)),
    };
    let (star, aside) = if marked { ("★ ", format!("usually {standard}")) } else { Default::default() };
    vec![
        format!("{}{}", label::capital(rule.about), if rule.ruling { "\u{a0}†" } else { "" }).into(),
        Cell { text: format!("{star}{}", rule.key), aside: String::new(), marked },
        Cell { text: value, aside, marked },
    ]
}

fn spelt(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) if items.is_empty() => "none".to_owned(),
        Json::Array(items) => items.iter().map(spelt).collect::<Vec<_>>().join(", "),
        other => minus(&other.to_string()),
    }
}

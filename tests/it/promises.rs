//! What version 0.1.0 offered is still there, and the files that it stored give the same numbers.
//!
//! `tests/frozen/0.1.0/` holds what that version's binary printed: the flags in its help, and for each of a list of
//! commands the JSON fields and those values that owe nothing to the dice. More may be added, but none may go.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde_json::Value as Json;
use tiltyard::{Error, Event, Game, Knight, Outcome, Result, Results, Roster, Row, Rules, Simulation, Value};

use crate::common::{json, printed};

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

fn released<T: serde::de::DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&std::fs::read(frozen().join("0.1.0").join(name)).unwrap()).unwrap()
}

/// The path of each value in `json`, with `*` for a place in a list.
fn fields(json: &Json, path: &str) -> BTreeSet<String> {
    match json {
        Json::Object(own) => {
            own.iter().flat_map(|(key, json)| fields(json, &format!("{path}/{key}"))).collect()
        }
        Json::Array(items) => items.iter().flat_map(|json| fields(json, &format!("{path}/*"))).collect(),
        _ => [path.to_owned()].into(),
    }
}

/// Whether `now` says all that `then` did.
fn holds(now: &Json, then: &Json) -> bool {
    match (now, then) {
        (Json::Object(now), Json::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Json::Array(now), Json::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        (Json::Number(now), Json::Number(then)) => {
            (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-12
        }
        _ => now == then,
    }
}

#[test]
fn every_command_still_has_its_flags() {
    for (command, flags) in released::<BTreeMap<String, Vec<String>>>("flags.json") {
        if command == "report" && !cfg!(feature = "pdf") {
            continue;
        }
        let help = printed(&frozen(), &format!("{command} --help"));
        let listed =
            |flag: &str| help.lines().any(|line| line.split_whitespace().take(2).any(|word| word == flag));
        let gone: Vec<_> = flags.iter().filter(|flag| !listed(flag)).collect();
        assert!(gone.is_empty(), "`{command}` has lost {gone:?}");
    }
}

#[test]
fn every_answer_still_has_its_fields_and_its_numbers() {
    let mut faults = Vec::new();
    for then in released::<Vec<Json>>("answers.json") {
        let command = then["command"].as_str().unwrap();
        let now = json(&frozen(), command);
        let (has, rows) = (fields(&now, ""), now["rows"].as_array().unwrap());
        let gone =
            then["fields"].as_array().unwrap().iter().filter(|field| !has.contains(field.as_str().unwrap()));
        let changed =
            then["rows"].as_array().unwrap().iter().filter(|then| !rows.iter().any(|now| holds(now, then)));
        let misread =
            then["run"].as_object().unwrap().iter().filter(|(key, then)| !holds(&now["run"][key], then));
        let lost = gone.chain(changed).chain(misread.map(|(_, then)| then));
        faults.extend(lost.map(|lost| format!("`{command}` no longer gives {lost}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[allow(clippy::type_complexity, reason = "the types are what is tested")]
fn every_public_function_and_field_still_has_its_type() {
    let _: fn(&str, &str) -> Result<Knight> = Knight::parse;
    let _: fn(&Knight) -> &str = Knight::name;
    let _: fn(&Knight, &str) -> Option<Value> = Knight::get;
    let _: fn(Vec<Knight>) -> Result<Roster> = Roster::new;
    let _: fn(PathBuf) -> Result<Roster> = Roster::read;
    let _: fn(PathBuf, &str) -> Result<Roster> = Roster::read_sheet;
    let _: fn(Game) -> Roster = Roster::sample;
    let _: fn(&Roster) -> &[Knight] = Roster::knights;
    let _: fn(&Roster) -> Vec<&str> = |roster| roster.warnings().collect();
    let _: fn(Roster, Vec<String>) -> Result<Roster> = Roster::without;
    let _: fn(Game) -> Rules = Rules::standard;
    let _: fn(PathBuf) -> Result<Rules> = Rules::read;
    let _: fn(Rules, &str, &str) -> Result<Rules> = Rules::with;
    let _: fn(&Rules) -> Game = Rules::game;
    let _: fn(&Rules) -> String = Rules::to_toml;
    let _: fn(Event, Knight, Knight, Rules) -> Result<Simulation> = Simulation::one_match;
    let _: fn(Roster, Rules) -> Simulation = Simulation::tournament;
    let _: fn(Simulation, Event) -> Simulation = Simulation::event;
    let _: fn(Simulation, String) -> Simulation = Simulation::vary;
    let _: [fn(Simulation, u64) -> Simulation; 2] = [Simulation::runs, Simulation::seed];
    let _: fn(Simulation, f64) -> Simulation = Simulation::precision;
    let _: fn(&Simulation) -> Result<Results> = Simulation::play;
    let _: fn(&Results) -> Vec<Row<'_>> = |results| results.rows().collect();
    let _: fn(Outcome) -> bool = Outcome::is_mean;
    let _: fn(Row<'_>) -> (Vec<Value>, Event, &str, Outcome) =
        |row| (row.axes, row.event, row.knight, row.outcome);
    let _: fn(Row<'_>) -> ([f64; 3], Option<f64>, u64) =
        |row| ([row.estimate, row.low, row.high], row.exact, row.runs);
    let _: [fn(String) -> Error; 2] = [Error::Input, Error::Failure];

    fn is_value<T: Clone + Debug + PartialEq>() {}
    fn is_error<T: std::error::Error + Eq>() {}
    is_value::<(Error, Knight, Results, Roster, Row, Rules, Value)>();
    is_error::<Error>();
    let values = [Value::Flag(true), Value::Whole(2), Value::Real(0.5), Value::Text("1d8".into())];
    assert_eq!(values.map(|value| value.to_string()), ["true", "2", "0.5", "1d8"]);
    assert!(Knight::parse("fc=3", "Odo").unwrap().to_string().contains("fc=3"));
}

#[test]
fn every_public_word_still_reads_and_prints() {
    fn spelt<T: Copy + Ord + Hash + Debug + Display + FromStr<Err = Error>>(variants: &[T], words: &str) {
        assert_eq!(variants.iter().map(T::to_string).collect::<Vec<_>>().join(" "), words);
        assert_eq!(words.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<T>>(), variants);
    }
    use Event::*;
    use Outcome::*;
    spelt(&[Game::Planchet, Game::Vionhous], "planchet vionhous");
    spelt(&[Sword, Joust, Duel, Melee, All], "sword joust duel melee all");
    spelt(&[Win, WinOutright, Draw, Score, Unhorsed], "win win_outright draw score unhorsed");
    spelt(&[Final, Semifinal, Advance, General, TeamWin], "final semifinal advance general team_win");
    spelt(&[Felled, Slain, Captured, WinAny, WinAll], "felled slain captured win_any win_all");
    spelt(&[Honour, Silver, Injured], "honour silver injured");
}

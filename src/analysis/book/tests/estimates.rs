//! Books on results that were saved or typed in.

use std::path::Path;

use serde_json::json;

use crate::analysis::book::{Card, Estimates, Forecast, Market, Selection, Terms};
use crate::game::{Event, Game, Outcome};
use crate::sim::table::{ResultRow, ScenarioKind, Table};
use crate::sim::{Options, Scenario, arbitrary};

fn typed(text: &str, only: Option<Event>) -> Result<(Card, Forecast, Vec<String>), String> {
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join("chances.csv");
    std::fs::write(&path, text.replace(' ', "\n")).unwrap();
    let book = Estimates::parse(&path.display().to_string(), &std::fs::read(&path).unwrap(), &mut warnings)
        .unwrap()
        .book(only, &mut warnings);
    book.map(|(card, forecast)| (card, forecast, warnings)).map_err(|fault| fault.to_string())
}

fn chances(forecast: &Forecast, event: Event, market: Market) -> Vec<f64> {
    forecast.chances(event, market).map(|(_, chance)| chance).collect()
}

#[test]
fn chances_that_miss_one_by_a_little_are_scaled_and_by_more_refused() {
    let wins = |first: f64, second: f64| {
        let (_, forecast, warnings) = typed(&format!("knight,estimate Ann,{first} Ned,{second}"), None)?;
        Ok::<_, String>((chances(&forecast, Event::All, Market::Win), warnings.len()))
    };
    assert_eq!(wins(0.75, 0.25), Ok((vec![0.75, 0.25], 0)));
    assert_eq!([wins(0.48, 0.48), wins(0.52, 0.52)], [Ok((vec![0.5; 2], 1)), Ok((vec![0.5; 2], 1))]);
    assert!(wins(0.5, 0.45).is_ok() && wins(0.5, 0.55).is_ok(), "0.05 is not too much");
    assert!(wins(0.47, 0.47).unwrap_err().ends_with("add a row for the rest of the field"));
    assert!(wins(0.53, 0.53).unwrap_err().ends_with("only one can win"));
}

#[test]
fn a_match_has_a_result_with_the_draw() {
    let rows = "Ann,win,0.75 Ann,win_outright,0.5 Ann,draw,0.375 Ann,score,4.5 Ann,injured,0.5 \
        Ned,win,0.25 Ned,win_outright,0.125 Ned,draw,0.375";
    let (card, forecast, _) = typed(&format!("knight,outcome,estimate {rows}"), Some(Event::Duel)).unwrap();
    assert_eq!((card.scenario, card.game), (ScenarioKind::Match, Some(Game::Vionhous)));
    assert_eq!(card.fixtures[0].markets, [Market::Win, Market::Result]);
    assert_eq!(chances(&forecast, Event::Duel, Market::Result), [0.5, 0.125, 0.375]);
}

#[test]
fn a_knockouts_places_are_its_finalists_and_one_who_cannot_win_has_no_price() {
    let rows = "sword,Ann,win,0.75,,100 sword,Ned,win,0.25,,0 sword,Odo,win,0,0, \
        sword,Ann,final,1,, sword,Ned,final,0.5,, sword,Odo,final,0.5,, melee,Ann,win,1,,";
    let text = format!("event,knight,outcome,estimate,exact,runs {rows}");
    let (card, forecast, _) = typed(&text, Some(Event::Sword)).unwrap();
    assert_eq!((card.scenario, card.game, forecast.runs), (ScenarioKind::Tournament, None, Some(100)));
    assert_eq!((card.fixtures.len(), card.fixtures[0].terms), (1, Terms::for_knockout(3)));
    assert_eq!(chances(&forecast, Event::Sword, Market::Win), [0.75, 0.25]);
    assert_eq!(chances(&forecast, Event::Sword, Market::Place), [1.0, 0.5, 0.5]);
}

#[test]
fn two_knights_without_outright_wins_are_a_tournament() {
    assert_eq!(typed("knight,estimate Ann,0.5 Ned,0.5", None).unwrap().0.scenario, ScenarioKind::Tournament);
}

#[test]
fn a_sweep_and_a_table_with_nothing_to_bet_on_are_refused() {
    assert!(
        typed("knight,estimate Ann,0.5 Ann,0.5", None).unwrap_err().contains("Ann has two rows for `win`")
    );
    assert!(typed("knight,outcome,estimate Ann,felled,0.5", None).unwrap_err().contains("nothing to bet on"));
}

/// Who has a price to win `event`, where K0 won every run, K1 none, and K2 enters only the melee.
fn runners(game: Game, event: Event, exact: Option<f64>, begun: &[&str]) -> Vec<String> {
    let knights =
        arbitrary::roster(&["level=1,ac=0,fc=1", "level=1,ac=0,fc=1", "level=1,ac=0,fc=1,events=melee"]);
    let scenario = Scenario::tournament(knights, arbitrary::rules(game, ""), Some(Event::Melee));
    let mut run = scenario.play(&Options::default().with_runs(1), "").unwrap().run;
    run.held_to =
        json!({ "so_far": begun.iter().map(|event| json!({ "event": event })).collect::<Vec<_>>() });
    let row = |(knight, estimate, exact)| ResultRow {
        cell: 0,
        event,
        knight,
        outcome: Outcome::Win,
        estimate,
        low: 0.0,
        high: 1.0,
        exact,
        runs: 1,
    };
    let table = Table { run, rows: [(0, 1.0, None), (1, 0.0, exact), (2, 0.0, None)].map(row).into() };
    let (card, forecast) = Estimates::of(&table, Path::new("saved")).book(None, &mut Vec::new()).unwrap();
    let name = |(selection, _): (Selection, f64)| card.name(selection);
    forecast.chances(event, Market::Win).map(name).collect()
}

#[test]
fn a_saved_knight_on_nothing_is_out_if_that_is_exact_or_his_event_has_begun() {
    let sword = |exact, begun: &[&str]| runners(Game::Planchet, Event::Sword, exact, begun);
    assert_eq!([sword(None, &[]), sword(None, &["joust"])], [["K0", "K1"]; 2]);
    assert_eq!([sword(Some(0.0), &[]), sword(None, &["sword"])], [["K0"]; 2]);
    // In Vionhous everyone plays for the championship, from the first day on.
    let champion = |begun: &[&str]| runners(Game::Vionhous, Event::All, None, begun);
    assert_eq!(champion(&[]), ["K0", "K1", "K2"]);
    assert_eq!(champion(&["joust"]), ["K0"]);
}

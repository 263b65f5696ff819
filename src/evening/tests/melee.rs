//! Melees that are fought a round at a time.

use super::*;
use crate::contest::{OwnRolls, SHARE, Transcript};
use crate::dice::Stream;
use crate::game::Outcome;
use crate::sim::tally::Measure;
use crate::sim::{Options, Scenario, Simulator};
use crate::state::{Condition, Statement};

fn round(dice: &[(&str, &[i32])]) -> Action {
    let dice = dice.iter().map(|(knight, rolls)| (knight.to_string(), rolls.to_vec())).collect();
    Action::Roll(Roll { event: Some(Event::Melee), dice, ..Roll::default() })
}

#[test]
fn a_players_own_rolls_are_the_ones_that_count() {
    let rules = Rules::standard(Game::Planchet).with("natural_rolls", "false").unwrap();
    // Bors can never hit.
    let table =
        Table::new("name,thac0,ac,hp,damage,player\nAnn,10,-10,20,1d8+1,Sue\nBors,20,0,20,1d8,\n", &rules, 1);
    assert!(matches!(table.apply(round(&[])), Change::Roll { rows: 0, .. }));
    assert_eq!(
        table.refusal(round(&[("Ann", &[12, 10])])),
        "Ann: his damage is 1d8+1, which cannot come to 10"
    );
    let left = || {
        let evening = table.open();
        let bors = evening.status().events[2].field.iter().position(|man| man.knight == 1).unwrap();
        evening.endurance()[bors]
    };
    for (rolls, hp) in [([10, 9], 11), ([9, 9], 11), ([20, 5], 6)] {
        table.apply(round(&[("Ann", &rolls)]));
        assert_eq!(left(), hp);
    }
    // He yields at 5 hp.
    let mut told = Transcript::default();
    let (evening, _) = table.folder().apply(&round(&[("Ann", &[15, 2])]), None, &mut told).unwrap();
    assert_eq!(
        told.of(&["MeleeRound", "Hits", "Wins"]),
        ["MeleeRound 4", "Hits 0 1 15 10 Wound 2 4", "Wins 0"]
    );
    assert_eq!(evening.status().events[2].places, [0, 1]);
}

#[test]
fn a_half_fought_field_is_priced_by_arithmetic() {
    let table = Table::seeded("name,thac0,ac,hp\nAnn,11,0,20\nBors,16,0,20\nCai,1,0,90\n");
    table.write(File::Draw, "event,lot,knight\nmelee,team A,Ann\nmelee,team B,Bors\nmelee,team B,Cai\n");
    table.write(
        File::Results,
        "event,a,b,winner\nmelee,,1,round\nmelee,Ann,1,hp\nmelee,Bors,1,hp\nmelee,Cai,,felled\n",
    );
    let scenario = Scenario { event: Some(Event::Melee), ..table.open().scenario().clone() };
    let rows = scenario.play(&Options::default().with_runs(50_000), "").unwrap().rows;
    let chance = |knight, outcome| {
        rows.iter().find(|row| (row.knight, row.outcome) == (knight, outcome)).unwrap().estimate
    };
    // The first hit decides it, and either may swing first.
    let (p, q) = (0.5, 0.25);
    let expected = p * (1.0 - q / 2.0) / (1.0 - (1.0 - p) * (1.0 - q));
    assert!(
        (chance(0, Outcome::Win) - expected).abs()
            < 4.5 * (expected * (1.0 - expected) / 50_000.0_f64).sqrt()
    );
    assert_eq!((chance(2, Outcome::Win), chance(2, Outcome::Felled)), (0.0, 1.0));
    assert_eq!(chance(2, Outcome::TeamWin), chance(1, Outcome::Win));
    // So a bet on his side is still open.
    table.apply(bet(&[(Event::Melee, Market::TeamWin, "Cai")], None));
    assert_eq!(table.returned(), [None]);
}

/// If the rows lost anything of the field, the two ways would not agree.
#[test]
fn fighting_round_by_round_through_the_rows_has_the_odds_of_fighting_straight_through() {
    const MELEES: u64 = 600;
    let csv = "name,thac0,ac,hp,fc\nAnn,8,0,14,8\nBors,10,0,12,7\nCai,11,0,10,4\nDinas,9,0,8,4\nElin,6,0,5,2\nFulk,5,0,6,1\nGwen,5,0,9,1\n";
    let roster = Roster::from_bytes("roster.csv", csv.as_bytes(), None, &mut Vec::new()).unwrap();
    for game in [Game::Planchet, Game::Vionhous] {
        let blank = Scenario::tournament(roster.clone(), Rules::standard(game), Some(Event::Melee));
        let with = |scenario: &Scenario, rows: &[Statement]| Scenario {
            state: scenario.state.with(rows).into(),
            ..scenario.clone()
        };
        let picked = with(&blank, &blank.next_round(1, &[], &mut NoObserver).unwrap().rows);
        let straight = picked.play(&Options::default().with_runs(40_000), "").unwrap().rows;
        let mut totals = vec![0; straight.len()];
        for seed in 0..MELEES {
            let (mut scenario, dice) = (picked.clone(), &mut Stream::new(seed, &[]));
            let simulator = loop {
                let simulator = Simulator::new(&scenario).unwrap();
                if simulator.progress[0].finished {
                    break simulator;
                }
                let facts = simulator.melee_round(
                    simulator.progress[0].scene.rounds + 1,
                    OwnRolls::default(),
                    dice,
                    &mut NoObserver,
                );
                scenario = with(
                    &scenario,
                    &facts
                        .into_iter()
                        .map(|fact| Statement::new(Event::Melee, fact, &roster))
                        .collect::<Vec<_>>(),
                );
            };
            let mut record = simulator.record();
            simulator.play(&mut record, dice, &mut NoObserver);
            for (total, row) in totals.iter_mut().zip(&straight) {
                *total +=
                    record.measure(Measure { event: row.event, knight: row.knight, outcome: row.outcome });
            }
        }
        for (total, row) in totals.into_iter().zip(&straight).filter(|(_, row)| !row.outcome.is_mean()) {
            let found = total as f64 / (SHARE * MELEES as i64) as f64;
            let error = (row.estimate * (1.0 - row.estimate) / MELEES as f64).sqrt();
            assert!(
                (found - row.estimate).abs() <= 4.5 * error + 1.0 / MELEES as f64,
                "{game}: {found} against {row:?}"
            );
        }
    }
}

#[test]
fn a_players_dice_take_a_prisoner_in_vionhous() {
    // Bors can never hit with the dice that he is given, and four sixes knock out a Hero.
    let table =
        Table::new("name,fc,honour,player\nAnn,4,5,Sue\nBors,4,5,Tom\n", &Rules::standard(Game::Vionhous), 1);
    table.apply(Action::Roll(Roll::default()));
    assert!(table.refusal(round(&[("Ann", &[6, 6, 1, 1])])).starts_with("Bors has not rolled"));
    table.apply(round(&[("Ann", &[6, 6, 1, 1]), ("Bors", &[1, 1, 1, 1, 6, 6])]));
    assert!(table.read(File::Results).ends_with("melee,,1,round,,,\nmelee,Bors,2,hits,,,\n"));
    table.apply(round(&[("Ann", &[6, 6, 1, 1]), ("Bors", &[1, 1, 1, 1])]));
    let status = table.open().status();
    assert!(
        status.events[2].field.iter().any(|man| (man.knight, man.condition) == (1, Condition::Prisoner(0)))
    );
    assert_eq!((status.current, status.honour), (None, vec![10, 0]));
}

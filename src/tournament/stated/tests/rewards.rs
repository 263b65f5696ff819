use crate::game::{Event, Game, Outcome};
use crate::sim::table::ResultRow;
use crate::sim::{Options, Scenario, arbitrary};

fn rows(game: Game, knights: &[&str], changes: &str) -> Vec<ResultRow> {
    let scenario = Scenario::tournament(arbitrary::roster(knights), arbitrary::rules(game, changes), None);
    scenario.play(&Options::default().with_runs(2000), "").unwrap().rows
}

fn column(rows: &[ResultRow], event: Event, outcome: Outcome) -> Vec<f64> {
    rows.iter().filter(|row| (row.event, row.outcome) == (event, outcome)).map(|row| row.estimate).collect()
}

/// In the sword each beats those after him for certain. The joust has them the other way round, and so has no draw.
const RANKED: [&str; 4] = [
    "thac0=1,ac=0,joust.thac0=31,joust.ac=30,events=sword+joust",
    "thac0=21,ac=0,events=sword",
    "thac0=41,ac=20,events=sword",
    "thac0=41,ac=0,joust.thac0=-20,joust.ac=0,events=sword+joust",
];

#[test]
fn prizes_and_a_champion_are_off_until_they_are_set() {
    let rows = rows(Game::Planchet, &RANKED, "");
    assert!(
        rows.iter().all(|row| row.outcome != Outcome::Purse)
            && column(&rows, Event::All, Outcome::Win).is_empty()
    );
}

#[test]
fn knights_who_finish_level_share_the_prizes_and_the_points_of_their_places() {
    // K0 beats K3 and then K1, who has beaten K2. K3 wins the joust from K0.
    let changes =
        "draw=seeded natural_rolls=false sword.prizes=100+50+15 joust.prizes=7 champion.prizes=1000";
    let with = |points: &str| rows(Game::Planchet, &RANKED, &format!("champion.points={points} {changes}"));
    let rows = with("4+1+2");
    assert_eq!(column(&rows, Event::Sword, Outcome::Purse), [100.0, 50.0, 7.5, 7.5]);
    // K0 has 4 + 1 points, and K3 half of 2, and 4.
    assert_eq!(column(&rows, Event::All, Outcome::Win), [0.5, 0.0, 0.0, 0.5]);
    assert_eq!(column(&rows, Event::All, Outcome::Purse), [600.0, 50.0, 7.5, 514.5]);
    assert_eq!(column(&with("4+3"), Event::All, Outcome::Win), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn every_prize_is_paid_in_every_tournament_of_either_game() {
    let planchet = "sword.format=round_robin sword.prizes=5+4+3+2+1 joust.prizes=9+6+3 melee.prizes=20+10";
    let vionhous = "joust.prizes=10+5 duel.prizes=18 champion.prizes=20+10";
    for (game, knight, changes) in
        [(Game::Planchet, "level=3,ac=5", planchet), (Game::Vionhous, "fc=3", vionhous)]
    {
        let total: f64 = column(&rows(game, &[knight; 9], changes), Event::All, Outcome::Purse).iter().sum();
        assert!((total - 63.0).abs() < 1e-9, "{game}: {total}");
    }
}

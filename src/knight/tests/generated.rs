use crate::game::{Event, Game};
use crate::knight::generate::{Births, Spread};
use crate::knight::{Attacks, Birth, Fields, Roster};
use crate::words::Worded;

fn spread(knights: usize, births: &str, dames: f64) -> Spread {
    let birth = Births::parse(births).unwrap();
    Spread { knights, level: 3..=12, ac: -3..=6, birth, fc: 2..=5, honour: Some(-1..=3), dames }
}

fn roll(spread: &Spread, games: &[Game], seed: u64) -> Roster {
    spread.roll(games, |level| (21 - level, Attacks::from_halves(2)), seed).unwrap()
}

#[test]
fn there_are_names_for_a_full_roster_of_any_one_sort() {
    for birth in ["common", "king"] {
        let roster = roll(&spread(Roster::LIMIT, birth, 1.0), &[Game::Vionhous], 1);
        assert_eq!(roster.knights().len(), Roster::LIMIT);
        assert!(
            roster.knights().iter().all(|knight| knight.name().starts_with("Princess") == (birth == "king"))
        );
    }
}

#[test]
fn the_spread_is_as_steered() {
    let roster = roll(&spread(Roster::LIMIT, "common=3,noble=1", 0.2), Game::ALL, 2);
    let all: Vec<Fields> = roster.knights().iter().map(|knight| knight.fields(Event::All)).collect();
    let ends = |field: fn(&Fields) -> Option<i32>| {
        (all.iter().filter_map(field).min().unwrap(), all.iter().filter_map(field).max().unwrap())
    };
    assert_eq!(ends(|fields| fields.level.map(u32::cast_signed)), (3, 12));
    assert_eq!(ends(|fields| fields.fc.map(u32::cast_signed)), (2, 5));
    assert!(
        all.iter().all(
            |fields| (-3..=6).contains(&fields.ac.unwrap()) && (-1..=3).contains(&fields.honour.unwrap())
        )
    );

    let (nobles, commoners): (Vec<&Fields>, _) =
        all.iter().partition(|fields| fields.birth == Some(Birth::Noble));
    let error = (4096.0_f64 * 0.25 * 0.75).sqrt();
    assert!((nobles.len() as f64 - 1024.0).abs() < 4.5 * error, "{}", nobles.len());
    // Two ranks of birth are a quarter of the ten classes, and the standard error is about 0.055.
    let mean_ac =
        |some: &[&Fields]| some.iter().map(|one| f64::from(one.ac.unwrap())).sum::<f64>() / some.len() as f64;
    assert!((mean_ac(&commoners) - mean_ac(&nobles) - 2.5).abs() < 4.5 * 0.055);
}

#[test]
fn a_seed_gives_the_same_people_in_either_game() {
    let spread = spread(8, "knight,noble", 0.5);
    let (both, one) = (roll(&spread, Game::ALL, 3), roll(&spread, &[Game::Vionhous], 3));
    for (both, one) in both.knights().iter().zip(one.knights()) {
        assert_eq!((both.name(), both.get("fc"), None), (one.name(), one.get("fc"), one.get("ac")));
    }
    assert_ne!(both, roll(&spread, Game::ALL, 4));
}

//! What the public API promises, beyond its examples.

use tiltyard::{Error, Event, Game, Knight, Results, Roster, Rules, Simulation};

#[test]
fn its_types_can_be_shared_between_threads() {
    fn is_shared<T: Clone + Send + Sync + 'static>() {}
    is_shared::<(Error, Knight, Results, Roster, Rules, Simulation)>();
}

#[test]
fn a_knight_always_has_a_tidy_name() {
    assert!(matches!(Knight::parse("fc=1", " "), Err(Error::Input(_))));
    assert_eq!(Knight::parse("fc=1", " Sir  Odo").unwrap().name(), "Sir Odo");
    assert_eq!(Knight::parse("name=Wat", "").unwrap().name(), "Wat");
}

#[test]
fn bad_input_is_an_error_when_it_is_played() {
    let rules = || Rules::standard(Game::Planchet);
    let tournament = || Simulation::tournament(Roster::sample(Game::Planchet), rules());
    let [a, b] = ["A", "B"].map(|name| Knight::parse("level=1,ac=2", name).unwrap());
    for simulation in [
        tournament().runs(0),
        tournament().precision(f64::NAN),
        tournament().event(Event::Duel),
        tournament().vary("a.ac=1..3"),
        Simulation::tournament(Roster::sample(Game::Vionhous), rules()),
        Simulation::tournament(Roster::new(vec![a.clone()]).unwrap(), rules()),
        Simulation::one_match(Event::Melee, a.clone(), b, rules()).unwrap(),
        Simulation::one_match(Event::Sword, a, Knight::parse("", "B").unwrap(), rules()).unwrap(),
    ] {
        assert!(matches!(simulation.play(), Err(Error::Input(_))), "{simulation:?}");
    }
}

#[test]
fn a_roster_keeps_its_warnings() {
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    std::fs::write(&file, "name,fc,motto\nOdo,3,Onward\nWat,2,\n").unwrap();
    let roster = Roster::read(&file).unwrap().without(["Wat"]).unwrap();
    assert!(
        matches!(roster.warnings().collect::<Vec<_>>()[..], [only] if only.ends_with("the column `motto`"))
    );
    assert!(matches!(Roster::read_sheet(&file, "Knights"), Err(Error::Input(_))));
}

#[test]
fn its_odds_are_those_of_the_command() {
    let tournament = Simulation::tournament(Roster::sample(Game::Planchet), Rules::standard(Game::Planchet));
    let joust = tournament.event(Event::Joust).runs(5000);
    let offers = joust.odds(0.2).unwrap();
    let board = crate::common::json(".".as_ref(), "odds --event joust --runs 5000 --margin 20%");
    let row = |offer: &tiltyard::Offer| {
        serde_json::json!([offer.market, offer.selection, offer.fractional, offer.probability])
    };
    let printed = |row: &serde_json::Value| {
        serde_json::json!([row["market"], row["selection"], row["fractional"], row["probability"]])
    };
    assert!(
        offers.len() > 16 && offers.iter().map(row).eq(board["rows"].as_array().unwrap().iter().map(printed))
    );
    for refused in [joust.odds(f64::NAN), joust.vary("rules.joust.passes=1..2").odds(0.1)] {
        assert!(matches!(refused, Err(Error::Input(_))));
    }
}

#[test]
fn progress_reaches_the_end_or_cancels_the_work() {
    let progress = tiltyard::Progress::default();
    let tournament = Simulation::tournament(Roster::sample(Game::Planchet), Rules::standard(Game::Planchet));
    let sword = tournament.event(Event::Sword).progress(&progress);
    sword.clone().runs(1000).play().unwrap();
    assert_eq!(progress.fraction(), 1.0);

    let work = std::thread::spawn(move || sword.runs(1_000_000_000_000).play());
    while progress.fraction() == 1.0 && !work.is_finished() {
        std::thread::yield_now();
    }
    progress.cancel();
    assert_eq!(work.join().unwrap(), Err(Error::Interrupted));
}

#[test]
fn an_evening_is_shared_with_the_commands() {
    let (folder, game) = (tempfile::tempdir().unwrap(), tiltyard::Game::Planchet);
    let (roster, rules) = (tiltyard::Roster::sample(game), tiltyard::Rules::standard(game));
    let mut evening = tiltyard::Evening::start(&folder, &roster, &rules, 3).unwrap();
    let (event, [winner, loser]) = evening.next_matches().remove(0);
    let told = evening.result(event, &winner, &loser, Some([7, 3])).unwrap();
    assert_eq!(told, format!("{winner} beats {loser} in the sword, 7 to 3."));
    assert_eq!(evening.roll().unwrap(), "Rolled 7 matches in the sword.");
    assert!(crate::common::printed(folder.path(), "undo").starts_with("Undone: Rolled 7 matches"));
    assert_eq!(evening.undo().unwrap(), format!("Undone: {told}"));
    assert_eq!(evening.next_matches().len(), 8);
}

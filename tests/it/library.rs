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

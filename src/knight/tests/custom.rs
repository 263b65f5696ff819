use super::{knight, read};
use crate::diagnostic::{Diagnostics, Problem, Severity};
use crate::game::{Event, Game};
use crate::knight::{Roster, Vocabulary};
use crate::name::Name;
use crate::rules::Rules;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn archery() -> Event {
    Event::Stated(name("archery"))
}

fn vocabulary(game: Game) -> Vocabulary {
    let events = [&game.events()[..], &[archery(), Event::Stated(name("saddle joust"))]].concat();
    Vocabulary { events, custom: vec![(archery(), name("dex"))], ..Rules::standard(game).vocabulary() }
}

/// The roster under rules with archery, and all that was said of it.
fn admitted(roster: Roster, game: Game) -> (Roster, Vec<String>) {
    let mut found = Diagnostics::default();
    let roster = roster.under(&vocabulary(game), &mut found);
    (roster, found.iter().map(ToString::to_string).collect())
}

#[test]
fn a_stated_events_columns_are_read_with_or_without_the_rules() {
    let (bare, _) =
        read("a.csv", "name,level,Dex,Dex (archery),archery.level\nOdo,3,1,4,9\nWat,2,2,,\nColm,1,,,");
    let (roster, said) = admitted(bare.clone(), Game::Planchet);
    assert!(said.is_empty(), "{said:?}");
    for roster in [&bare, &roster] {
        let dex =
            |event| roster.knights().iter().map(move |knight| knight.custom(name("dex"), event).unwrap());
        assert!(
            dex(archery()).eq([Some(4), Some(2), None]) && dex(Event::Sword).eq([Some(1), Some(2), None])
        );
        assert_eq!(
            [archery(), Event::Sword].map(|event| roster.knight(0).fields(event).level),
            [Some(9), Some(3)]
        );
    }
    assert_eq!(*roster.knight(0), knight("name=Odo,level=3,dex=1,archery.dex=4,archery.level=9"));
    assert_eq!(*bare.knight(0), knight("name=Odo,level=3"));
}

#[test]
fn what_the_rules_cannot_take_is_reported() {
    let (roster, _) = read("a.csv", "name,level,dex,events,dez,_age\nOdo,3,x,bowls,1,40");
    let fault = "a.csv, row 2 (Odo), column C (dex): `x` is not a number; write it like 7 or -2";
    assert_eq!(roster.knight(0).custom(name("dex"), archery()).unwrap_err().to_string(), fault);
    let (_, said) = admitted(roster, Game::Planchet);
    assert_eq!(said[..2], ["a.csv: ignored the column `dez`; did you mean `dex`?", fault]);
    assert!(said[2].contains("column D (events): `bowls` is not an event of these rules") && said.len() == 3);
    let (_, said) = admitted(Roster::new(vec![knight("level=1,dez=2")]).unwrap(), Game::Planchet);
    assert_eq!(said, ["knight A: `dez` is not a field of a knight; did you mean `dex`?"]);
    assert!(
        vocabulary(Game::Planchet).key("dez").is_err()
            && vocabulary(Game::Planchet).key("archery.dex").is_ok()
    );
}

#[test]
fn stated_events_are_entered_by_name() {
    let (roster, _) = read("a.csv", "name,level,events\nA,1,joust and archery\nB,1,Saddle joust\nC,1,all");
    let (roster, _) = admitted(roster, Game::Planchet);
    let entrants =
        [Event::Joust, archery(), Event::Stated(name("saddle_joust"))].map(|event| roster.entrants(event));
    assert_eq!(entrants, [[0, 2], [0, 2], [1, 2]]);
}

#[test]
fn a_column_of_the_other_game_is_named_unless_a_stated_event_may_read_it() {
    let (_, said) = admitted(read("a.csv", "name,fc,hp,damage\nOdo,3,20,1d8").0, Game::Vionhous);
    assert!(
        said.len() == 1 && said[0].starts_with("a.csv: Vionhous does not use the column `damage`;"),
        "{said:?}"
    );
}

#[test]
fn players_and_purses_are_kept_without_a_warning() {
    let (roster, warnings) = read("a.csv", "name,fc,Player,Purse\nA,1,Mike,5 gp\nB,1,NPC,\nC,1,,\nD,1,no,");
    assert!(roster.knights().iter().map(|knight| knight.player()).eq([Some("Mike"), None, None, None]));
    assert_eq!((roster.knight(0).purse(), warnings.as_str()), (Some("5 gp"), ""));
}

#[test]
fn a_fault_is_a_value_with_its_cell() {
    let mut found = Diagnostics::default();
    assert_eq!(Roster::parse("a.csv", b"Title\nname,fc\nOdo,#REF!", None, &mut found), None);
    let fault = found.iter().next().unwrap();
    let cell = (fault.place.row, fault.place.column.as_ref().and_then(|column| column.index));
    assert_eq!((fault.severity, cell), (Severity::Fault, (Some(3), Some(1))));
    assert_eq!(fault.problem, Problem::FormulaError { code: "#REF!".into() });
}

use super::{BOLD, day, play, tournament};
use crate::contest::{NoObserver, SHARE};
use crate::dice::Scripted;
use crate::game::{Event, Outcome};
use crate::vionhous::{Record, Tournament};

fn measures<const N: usize>(record: &Record, event: Event, outcome: Outcome) -> [i64; N] {
    std::array::from_fn(|knight| record.measure(event, outcome, knight as u16))
}

#[test]
fn each_day_has_its_own_honour_and_injuries_and_the_whole_has_them_all() {
    let knights = BOLD.map(|knight| format!("{knight},weapon=sword,armour=chain,terms=knockout"));
    let changes = "joust.tilts=1 duel.bouts=1 injury=fight_on stake=2";
    // 1 is unhorsed, then knocked out and injured. In the melee he takes 0, and injures him.
    let rolls: [&[u32]; 3] = [&[6, 6, 1, 1, 6], &[6, 6, 1, 1, 1], &[1, 6, 1]];
    let (record, transcript) = day(Event::All, &knights, changes, Scripted::rolling(&rolls.concat()));
    let events = [Event::Joust, Event::Duel, Event::Melee, Event::All];
    let by_event = |outcome| events.map(|event| measures(&record, event, outcome));
    assert_eq!(by_event(Outcome::Honour), [[2, -2], [2, -2], [-5, 5], [-1, 1]]);
    assert_eq!(by_event(Outcome::Injured), [[0, 0], [0, SHARE], [SHARE, 0], [SHARE, SHARE]]);
    assert_eq!(measures(&record, Event::All, Outcome::Silver), [-5000, 5000]);
    assert_eq!(measures(&record, Event::All, Outcome::Win), [0, SHARE]);
    assert_eq!(transcript.of(&["Reckoning"]), ["Reckoning 0 10 -5000 5000 1"]);
}

#[test]
fn the_melee_measures_its_generals_its_prisoners_and_the_winning_army() {
    // 2 takes the general 1, and 3 stays away.
    let knights = ["fc=1,honour=9", "fc=1,honour=8", "fc=1", "fc=1,events=joust"];
    let record = day(Event::Melee, &knights, "", Scripted::rolling(&[1, 6, 1, 6])).0;
    let of = |outcome| measures(&record, Event::Melee, outcome);
    assert_eq!(of(Outcome::General), [SHARE, SHARE, 0, 0]);
    assert_eq!(of(Outcome::Captured), [0, SHARE, 0, 0]);
    assert_eq!(of(Outcome::TeamWin), [SHARE, 0, SHARE, 0]);
}

#[test]
fn one_knight_makes_no_melee_and_no_army_wins_it() {
    let (record, transcript) = day(Event::Melee, &["fc=1", "fc=1,events=joust"], "", Scripted::default());
    assert_eq!(transcript.of(&["NotHeld", "Team"]), ["NotHeld"]);
    assert_eq!(measures(&record, Event::Melee, Outcome::TeamWin), [0, 0]);
}

#[test]
fn a_record_keeps_nothing_of_the_tournament_before() {
    let jousts = tournament(Event::Joust, &BOLD, "joust.tilts=1");
    let mut record = play(&jousts, Scripted::rolling(&[6, 6, 1, 1, 1])).0;
    let idle = tournament(Event::Joust, &["fc=1"; 2], "joust.tilts=1");
    idle.play(&mut record, &mut Scripted::default(), &mut NoObserver);
    assert_eq!(
        (&record.honour, &record.withdrawn, record.days[0].matches),
        (&vec![1, 1], &vec![false; 2], 0)
    );
    assert_eq!(
        [Outcome::Honour, Outcome::Injured].map(|outcome| measures(&record, Event::All, outcome)),
        [[0; 2]; 2]
    );
}

#[test]
fn each_event_has_the_outcomes_that_the_manual_lists() {
    use Outcome::*;
    assert_eq!([Event::Joust, Event::Duel].map(Tournament::outcomes), [[Honour, Injured]; 2]);
    assert_eq!(Tournament::outcomes(Event::Melee), [General, TeamWin, Captured, Injured, Honour, Silver]);
    assert_eq!(Tournament::outcomes(Event::All), [Win, Honour, Silver, Injured]);
}

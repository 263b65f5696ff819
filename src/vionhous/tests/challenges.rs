use super::{BOLD, day, rules, tournament};
use crate::contest::{NoObserver, SHARE};
use crate::dice::Scripted;
use crate::game::{Event, Outcome};
use crate::sim::arbitrary::roster;
use crate::vionhous::{Challenges, Record};

#[test]
fn a_forfeit_costs_honour_and_the_next_challenge_goes_by_honour_as_it_stands() {
    let knights = ["fc=1,honour=1", "fc=1,honour=2", "fc=1,honour=3,forfeit_below=0.5"];
    let (record, transcript) = day(Event::Joust, &knights, "", Scripted::default().with_lots(&[1]));
    assert_eq!(
        transcript.of(&["Forfeit", "NobodyToChallenge"]),
        ["Forfeit 2", "NobodyToChallenge 1", "NobodyToChallenge 2"]
    );
    assert_eq!([0, 1, 2].map(|knight| record.measure(Event::All, Outcome::Win, knight)), [SHARE / 3; 3]);
}

#[test]
fn the_injured_are_not_challenged_unless_they_fight_on() {
    let knights = [BOLD[0], BOLD[1], "fc=1,honour=5,tactics=fess_pale/steady_seat"];
    let challenges = |injury: &str, more: &[u32]| {
        let dice = Scripted::rolling(&[&[6, 6, 1, 1, 1], more].concat());
        day(Event::Joust, &knights, &format!("joust.tilts=1 injury={injury}"), dice).1.of(&["Challenge"])
    };
    assert_eq!(challenges("withdraw", &[]), ["Challenge 0 1 1 9"]);
    assert_eq!(challenges("fight_on", &[6; 4]), ["Challenge 0 1 1 9", "Challenge 2 1 5 8"]);
}

#[test]
fn a_knight_forfeits_only_below_his_mark() {
    // Between equals whose ties go by lots, the chance is a half.
    let forfeits = |own: &str, changes: &str| {
        let knights = roster(&["fc=2".to_owned(), format!("fc=2{own}")]);
        let rules = rules(&format!("ties=lots joust.tilts=1 {changes}"));
        Challenges::jousts(knights.knights(), &rules).unwrap().forfeits([0, 1])
    };
    assert!(!forfeits("", "forfeit_below=0.5"));
    assert!(forfeits("", "forfeit_below=0.501"));
    assert!(!forfeits(",forfeit_below=0.499", "forfeit_below=1"));
}

#[test]
fn the_challenger_names_the_armour_and_the_terms() {
    let knights = [
        "fc=1,honour=1,weapon=mace,armour=plate,terms=first_blood",
        "fc=1,honour=9,weapon=sword,armour=none,terms=knockout",
    ];
    // Against plate a mace needs 7 and a sword 10.
    let (record, transcript) =
        day(Event::Duel, &knights, "duel.bouts=1 stake=3", Scripted::rolling(&[3, 4, 4, 5]));
    assert_eq!(transcript.of(&["Arms", "HonourWon"]), ["Arms true plate mace sword 1 1", "HonourWon 0 1 3"]);
    assert_eq!(record.honour, [4, 6]);
}

#[test]
fn a_day_counts_its_matches_and_the_level_ones() {
    let counts = |rolls: &[u32]| {
        let record = day(Event::Joust, &BOLD, "joust.tilts=1", Scripted::rolling(rolls)).0;
        (record.days[0].matches, record.days[0].ties)
    };
    assert_eq!([counts(&[6; 4]), counts(&[6, 6, 1, 1, 6])], [(1, 1), (1, 0)]);
}

#[test]
fn with_nobody_listening_a_match_takes_no_dice() {
    // Neither can fall, so the joust is level.
    let knights = BOLD.map(|knight| knight.replace("fc=1", "fc=8"));
    let mut record = Record::default();
    tournament(Event::Joust, &knights, "").play(&mut record, &mut Scripted::default(), &mut NoObserver);
    assert_eq!(record.honour, [2, 8]);
}

#[test]
fn his_best_choice_is_whom_he_is_likeliest_to_beat_and_then_the_safest() {
    // In one tilt both lances break and unseat. He falls 26 times in 36, and loses only if he alone falls.
    // Against `fc` 8, who never falls, he wins 10 times in 36; against `fc` 1, 1 − (26/36)(10/36) of the time.
    let chosen = |betters: [&str; 2], changes: &str, lots: &[usize]| {
        let better = |fields| format!("{fields},honour=9,tactics=fess_pale/steady_seat");
        let knights = [BOLD[0].to_owned(), better(betters[0]), better(betters[1])];
        let tournament = tournament(Event::Joust, &knights, &format!("joust.tilts=1 {changes}"));
        let (mut record, mut dice) = (Record::default(), Scripted::default().with_lots(lots));
        record.begin(&tournament.honour);
        let chosen = tournament.jousts.unwrap().choose(0, &record, &mut dice);
        assert!(dice.is_spent());
        chosen.unwrap()
    };
    assert_eq!(chosen(["fc=8", "fc=1"], "", &[0]), 1);
    assert_eq!(chosen(["fc=8", "fc=1"], "challenge=best", &[]), 2);
    assert_eq!(chosen(["fc=8,forfeit_below=0.9", "fc=1"], "challenge=best", &[]), 1);
    assert_eq!([0, 1].map(|lot| chosen(["fc=2", "fc=2"], "challenge=best", &[lot])), [1, 2]);
    // With no points for a fall he wins every tie, but only a forfeit spares him the risk.
    assert_eq!(chosen(["fc=1", "fc=1,forfeit_below=0.1"], "challenge=best joust.points.unhorse=0", &[]), 2);
}

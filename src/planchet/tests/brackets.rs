use std::collections::BTreeSet;

use super::{equals, play, rules};
use crate::contest::{Happening, NoObserver, Observer, Side, Transcript};
use crate::dice::{Scripted, Stream};
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::{Record, Seeding, Tournament};
use crate::sim::arbitrary::roster;

#[test]
fn the_best_seeds_meet_last_and_have_the_byes() {
    assert_eq!(
        Seeding::new(8).seeds.iter().map(|seed| seed + 1).collect::<Vec<_>>(),
        [1, 8, 4, 5, 2, 7, 3, 6]
    );
    let mut transcript = Transcript::default();
    equals(6, "draw=seeded", Event::Sword).play(
        &mut Record::default(),
        &mut Stream::new(1, &[]),
        &mut transcript,
    );
    assert_eq!(transcript.of(&["Bye", "Meet"])[..4], ["Bye 0", "Meet 3 4", "Bye 1", "Meet 2 5"]);
}

/// The groups, and each knockout round's matches and byes.
#[derive(Default)]
struct Steward {
    groups: Vec<Vec<KnightId>>,
    rounds: Vec<(usize, Vec<Vec<KnightId>>)>,
}

impl Observer for Steward {
    fn observe(&mut self, happening: Happening<'_>) {
        match (happening, self.rounds.last_mut()) {
            (Happening::Group { standings, .. }, _) => {
                self.groups.push(standings.iter().map(|line| line.knight).collect())
            }
            (Happening::KnockoutRound { places }, _) => self.rounds.push((places, Vec::new())),
            (Happening::Meet(knights), Some((_, round))) => round.push(knights.into()),
            (Happening::Bye(knight), Some((_, round))) => round.push(vec![knight]),
            _ => {}
        }
    }
}

#[test]
fn knockouts_are_sound_for_any_field() {
    let formats = [Event::Sword, Event::Joust]
        .into_iter()
        .flat_map(|event| [(event, "draw=lots"), (event, "draw=seeded")]);
    for (knights, (event, draw)) in
        (2..=70).flat_map(|knights| formats.clone().map(move |format| (knights, format)))
    {
        let (tournament, mut record) = (equals(knights, draw, event), Record::default());
        for seed in 0..5 {
            let mut steward = Steward::default();
            tournament.play(&mut record, &mut Stream::new(seed, &[knights as u64]), &mut steward);
            let had = |outcome| {
                (0..knights as KnightId).filter(|&knight| record.measure(event, outcome, knight) > 0).count()
            };
            assert_eq!([had(Outcome::Win), had(Outcome::Final)], [1, 2]);
            assert_eq!(steward.groups.concat().len(), if event == Event::Joust { knights } else { 0 });
            for (number, (places, round)) in steward.rounds.iter().enumerate() {
                assert_eq!(round.len(), places / 2, "a bye met a bye");
                assert!(
                    number == 0 || round.iter().all(|pair| pair.len() == 2),
                    "a bye after the first round"
                );
                assert_eq!(
                    BTreeSet::from_iter(round.concat()).len(),
                    round.concat().len(),
                    "a knight played twice"
                );
                let of_one_group = |pair: &Vec<_>| {
                    steward.groups.iter().any(|group| pair.iter().all(|knight| group.contains(knight)))
                };
                assert!(
                    *places == 2 || !round.iter().any(|pair| pair.len() == 2 && of_one_group(pair)),
                    "an early rematch"
                );
            }
        }
    }
}

#[test]
fn a_seeded_knockout_is_solved() {
    // With one swing each and tie-breaks, needing 11 against 16 wins (1/2 × 3/4) / (1/2 × 3/4 + 1/2 × 1/4).
    let knights = roster(&["thac0=16,ac=0", "thac0=11,ac=0", "thac0=16,ac=0"]);
    let tournament = Tournament::new(&knights, &rules("draw=seeded sword.swings=1"), Event::Sword).unwrap();
    let sword = tournament.sword.as_ref().unwrap();
    let wins = [0.75 * 0.25 + 0.25 * 0.5, 0.75 * 0.75, 0.25 * 0.5];
    for (outcome, by_hand) in
        [(Outcome::Win, wins), (Outcome::Final, [1.0, 0.75, 0.25]), (Outcome::Semifinal, [1.0; 3])]
    {
        assert!(
            sword
                .exact(outcome)
                .unwrap()
                .iter()
                .zip(by_hand)
                .all(|(exact, by_hand)| (exact - by_hand).abs() < 1e-14)
        );
    }
}

#[test]
fn a_lone_entrant_wins_and_an_empty_event_has_no_winner() {
    let knights = roster(&["level=1,ac=0,events=joust", "level=1,ac=0,events=melee"]);
    let mut record = Record::default();
    Tournament::new(&knights, &rules(""), Event::All).unwrap().play(
        &mut record,
        &mut Scripted::default(),
        &mut NoObserver,
    );
    assert_eq!(record.winners(), [None, Some(0), Some(1)]);
}

#[test]
fn a_seed_is_in_the_same_half_of_any_bracket() {
    for places in [2, 4, 8, 16] {
        for (place, &seed) in Seeding::new(places).seeds.iter().enumerate() {
            assert_eq!(Seeding::half(seed), Side::BOTH[2 * place / places], "seed {seed} of {places}");
        }
    }
}

#[test]
fn a_bracket_records_how_far_each_went_and_its_tie_breaks() {
    // 4 beats 3, and 0 beats 4. Then 1 beats 2 on a tie-break, and 0 in the final.
    let dice = Scripted::rolling(&[1, 20, 20, 1, 1, 1, 20, 1, 1, 20]);
    let bracket = play(&equals(5, "draw=seeded sword.swings=1", Event::Sword), dice).0.sword;
    assert_eq!(bracket.reached, [2, 1, 4, 8, 4]);
    assert_eq!((bracket.finalists, bracket.tie_breaks), ([Some(1), Some(0)], 1));
    let had = |outcome| [0, 1, 2, 3, 4].map(|knight| u8::from(bracket.achieved(outcome, knight)));
    assert_eq!([had(Outcome::Semifinal), had(Outcome::Advance)], [[1, 1, 1, 0, 1], [1; 5]]);
}

#[test]
fn equals_in_a_seeded_knockout_have_a_half_for_each_match_that_they_need() {
    // The first two seeds of six have byes.
    let sword = equals(6, "draw=seeded sword.swings=1", Event::Sword).sword.unwrap();
    let exact = sword.exact(Outcome::Win).unwrap();
    assert_eq!(exact, [0.25, 0.25, 0.125, 0.125, 0.125, 0.125]);
    assert_eq!(equals(6, "sword.swings=1", Event::Sword).sword.unwrap().exact(Outcome::Win), None);
}

#[test]
fn only_a_draw_by_lots_changes_from_run_to_run() {
    let first_places = |draw: &str, event: Event| {
        let tournament = equals(4, &format!("draw={draw} sword.swings=1 joust.passes=1"), event);
        let first = |seed| {
            let (dice, mut record) = (&mut Stream::new(seed, &[]), Record::default());
            if let Some(joust) = &tournament.joust {
                joust.draw(&mut record.joust.standings, dice);
                return record.joust.standings[0].knight;
            }
            tournament.play(&mut record, dice, &mut NoObserver);
            record.sword.places[0].unwrap()
        };
        (0..100).map(first).collect::<BTreeSet<_>>().len()
    };
    for event in [Event::Sword, Event::Joust] {
        assert_eq!([first_places("lots", event), first_places("seeded", event)], [4, 1]);
    }
}

use std::collections::BTreeSet;

use super::rules;
use crate::contest::{Happening, Herald, Minutes, Silence, Standing};
use crate::dice::{Dice, Scripted, Stream};
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::{Record, Seeding, Tournament, groups};
use crate::sim::arbitrary::roster;

fn equals(knights: usize, changes: &str, event: Event) -> Tournament {
    Tournament::new(&roster(&vec!["thac0=11,ac=0"; knights]), &rules(changes), event).unwrap()
}

#[test]
fn the_best_seeds_meet_last_and_have_the_byes() {
    assert_eq!(
        Seeding::new(8).seeds.iter().map(|seed| seed + 1).collect::<Vec<_>>(),
        [1, 8, 4, 5, 2, 7, 3, 6]
    );
    let mut minutes = Minutes::default();
    equals(6, "draw=seeded", Event::Sword).play(
        &mut Record::default(),
        &mut Stream::new(1, &[]),
        &mut minutes,
    );
    assert_eq!(minutes.of(&["Bye", "Meet"])[..4], ["Bye 0", "Meet 3 4", "Bye 1", "Meet 2 5"]);
}

#[test]
fn groups_are_as_even_as_can_be_and_dealt_in_a_snake() {
    let sizes = |knights| {
        groups::spans(knights, &rules("").joust).iter().map(|group| group.len()).collect::<Vec<_>>()
    };
    assert_eq!([2, 5, 6, 9, 14].map(sizes), [vec![2], vec![5], vec![3, 3], vec![3, 3, 3], vec![4, 4, 3, 3]]);
    let dealt = groups::snake(&(1..=14).collect::<Vec<_>>(), &groups::spans(14, &rules("").joust));
    assert_eq!(dealt, [1, 8, 9, 14, 2, 7, 10, 13, 3, 6, 11, 4, 5, 12]);
}

#[test]
fn a_group_ranks_by_points_then_difference_then_flags() {
    // One pass, needing 11: 0 beats 1 by 1-0, 2 beats 0 by 2-1, 1 beats 2 by 1-0. Then the final.
    let (mut record, mut dice) = (Record::default(), Scripted::rolling(&[11, 1, 11, 16, 11, 1, 11, 1]));
    equals(3, "draw=seeded joust.passes=1", Event::Joust).play(
        &mut record,
        &mut dice,
        &mut Minutes::default(),
    );
    let line = |knight, flags| Standing { knight, points: 3, flags, against: flags };
    assert_eq!(record.joust.standings, [line(0, 2), line(2, 2), line(1, 1)]);
    let mut lines = [(3, 9, 9), (3, 1, 0), (4, 0, 9), (3, 2, 1)].map(|(points, flags, against)| Standing {
        knight: 0,
        points,
        flags,
        against,
    });
    Scripted::default().rank(&mut lines, Standing::merit);
    assert_eq!(lines.map(|line| line.flags), [0, 2, 1, 9]);
}

/// The groups, and each knockout round's matches and byes.
#[derive(Default)]
struct Steward {
    groups: Vec<Vec<KnightId>>,
    rounds: Vec<(usize, Vec<Vec<KnightId>>)>,
}

impl Herald for Steward {
    fn hear(&mut self, happening: Happening<'_>) {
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
        &mut Silence,
    );
    assert_eq!(record.winners(), [None, Some(0), Some(1)]);
}

use super::rules;
use crate::contest::{Side, Transcript};
use crate::dice::{Dice, Scripted, Stream};
use crate::game::Event;
use crate::planchet::{Brawler, draft};
use crate::sim::arbitrary::roster;
use crate::tournament::Record;

const HIT: u32 = 11;
const MISS: u32 = 10;
/// One hit fells him.
const FRAIL: &str = "thac0=11,ac=0,hp=10,damage=10";
/// He yields at 5.
const STOUT: &str = "thac0=11,ac=0,hp=20,damage=1d20";

fn fight(knights: &[impl AsRef<str>], changes: &str, dice: &mut impl Dice) -> (Record, Transcript) {
    let tournament = super::tournament(&roster(knights), changes, Event::Melee).unwrap();
    let (mut record, mut transcript) = (tournament.record(), Transcript::default());
    tournament.play(&mut record, dice, &mut transcript);
    (record, transcript)
}

fn scripted(knights: &[&str], changes: &str, mut dice: Scripted) -> (Record, Transcript) {
    let fought = fight(knights, changes, &mut dice);
    assert!(dice.is_spent());
    fought
}

#[test]
fn a_third_man_may_set_on_one_but_a_fourth_waits() {
    // 0, 2, 5 and 6 face 1, 3, 4 and 7, and act in that order.
    let rounds: [&[u32]; 6] = [
        &[MISS, HIT, HIT, HIT, MISS],
        &[MISS, MISS, MISS, HIT],
        &[MISS; 4],
        &[HIT],
        &[MISS, MISS, HIT],
        &[HIT],
    ];
    let (record, transcript) =
        scripted(&[FRAIL; 8], "", Scripted::rolling(&rounds.concat()).with_lots(&[0, 0, 1, 0, 1]));
    let teams = ["SetsOn 2 1", "SetsOn 5 1", "Waits 6", "SetsOn 6 1", "SetsOn 1 5", "FreeForAll 2 5 6"];
    // 5 turns on his attacker though 6 is unopposed; 6 then has two with one attacker each to choose from.
    let all_against_all = ["SetsOn 2 5", "SetsOn 5 2", "SetsOn 6 5", "SetsOn 2 6"];
    assert_eq!(transcript.of(&["SetsOn", "Waits", "FreeForAll"]), [&teams[..], &all_against_all].concat());
    assert_eq!((record.melee.winning_team, record.melee.winner), (Some(Side::A), Some(2)));
    assert_eq!(record.melee.put_out, [3, 4, 7, 0, 1, 5, 6]);
}

#[test]
fn a_free_knight_takes_the_enemy_with_the_fewest_attackers() {
    // 2 and 5 fell their men. The lot sends 2 to 7, so 5 has only 1 to go to.
    let rounds: [&[u32]; 2] = [&[MISS, HIT, HIT, MISS, MISS, MISS], &[MISS; 6]];
    let rolls = [&rounds.concat()[..], &[MISS; 8]].concat();
    let mut dice = Scripted::rolling(&rolls).with_lots(&[0, 0, 1]);
    let (_, transcript) = fight(&[FRAIL; 8], "melee.max_rounds=2", &mut dice);
    assert_eq!(transcript.of(&["SetsOn"])[..2], ["SetsOn 2 7", "SetsOn 5 1"]);
    assert_eq!(dice.lots_among[..4], [8, 7, 2, 3]);
}

#[test]
fn the_odd_man_waits_a_round_and_wounds_carry_over() {
    // 1 wounds 0 to 6 hp. 2 fells 1, and in the free-for-all needs only 1 damage to make 0 yield.
    let rolls = [MISS, HIT, 14, MISS, HIT, 20, MISS, HIT, 1];
    let (record, transcript) = scripted(&[STOUT; 3], "", Scripted::rolling(&rolls));
    assert_eq!(
        transcript.of(&["Waits", "Yields", "Felled"]),
        ["Waits 2", "Felled 1 false", "Yields 0 2 None"]
    );
    assert_eq!(record.melee.winner, Some(2));
}

#[test]
fn a_yield_that_is_not_spared_takes_one_more_wound() {
    let fate = |striker: &str, chance: f64, rolls: &[u32]| {
        let dice = Scripted::rolling(rolls).with_chances(&[chance]);
        let man = scripted(&[&format!("{STOUT}{striker}"), STOUT], "", dice).0.melee.men[1];
        (man.hp, man.felled, man.slain)
    };
    assert_eq!(fate("", 0.94, &[HIT, 15]), (5, false, false));
    assert_eq!(fate("", 0.96, &[HIT, 15, 4]), (1, false, false));
    assert_eq!(fate("", 0.96, &[HIT, 15, 14]), (-9, true, false));
    assert_eq!(fate("", 0.96, &[HIT, 15, 15]), (-10, true, true));
    // Mercy is the striker's habit.
    assert_eq!(fate(",mercy=0.5", 0.6, &[HIT, 15, 5]), (0, true, false));
}

#[test]
fn a_hit_does_at_least_one_damage_and_the_last_round_goes_to_the_most_hp() {
    let feeble = "thac0=11,ac=0,hp=20,damage=1d4-3";
    let (record, _) = scripted(&[feeble; 2], "melee.max_rounds=1", Scripted::rolling(&[MISS, HIT, 1]));
    assert_eq!((record.melee.men[0].hp, record.melee.winner), (19, Some(1)));
}

#[test]
fn captains_pick_one_and_then_two_by_two() {
    let knights: Vec<String> = (1..=7).map(|tens| format!("thac0=11,ac=0,hp={tens}0")).collect();
    let teams =
        |captains: &str| fight(&knights, &format!("melee.captains={captains}"), &mut Stream::new(1, &[])).1;
    assert_eq!(teams("best_rated").of(&["Team"]), ["Team A 6 4 1 0", "Team B 5 3 2"]);
    assert_eq!(teams("K2+K6").of(&["Team"]), ["Team A 2 5 1 0", "Team B 6 4 3"]);
    let (record, _) = fight(&knights, "melee.captains=joust_finalists", &mut Stream::new(1, &[]));
    assert_eq!(record.melee.captains, record.joust_finalists());
}

#[test]
fn a_rating_weighs_damage_hitting_and_being_hit() {
    let knights = roster(&["thac0=11,ac=0,hp=30,damage=1d4-2", "thac0=16,ac=2,hp=1", "thac0=6,ac=-2,hp=1"]);
    let brawlers: Vec<_> =
        knights.knights().iter().map(|knight| Brawler::new(knight, &rules("")).ok()).collect();
    // His damage is 1, 1, 1 or 2. He hits on 12 and 8 faces, and is hit on 5 and 15.
    assert_eq!(draft::rating(0, &brawlers, &rules("")), 1.25 * 20.0 * 30.0 / 20.0);
}

#[test]
fn a_rating_takes_the_mean_of_the_dice_and_is_nothing_for_one_who_cannot_hurt() {
    let rating = |own: &str, changes: &str| {
        let (knights, rules) =
            (roster(&[&format!("ac=0,hp=10,{own}"), "thac0=16,ac=0,hp=1"]), rules(changes));
        let brawlers: Vec<_> =
            knights.knights().iter().map(|knight| Brawler::new(knight, &rules).ok()).collect();
        draft::rating(0, &brawlers, &rules)
    };
    assert_eq!(rating("thac0=11,damage=2d6+3", ""), 10.0 * 10.0 * 10.0 / 5.0);
    // Neither can hit the other.
    assert_eq!(rating("thac0=30", "natural_rolls=false die=10"), 0.0);
}

#[test]
fn named_captains_are_two_knights_who_enter() {
    let knights = roster(&[FRAIL, FRAIL, "level=1,ac=0,events=sword"]);
    for (captains, fault) in [("K0+K0", "K0 is named twice"), ("K0+K2", "K2 does not enter the melee")] {
        let changes = format!("melee.captains={captains}");
        let refusal = super::tournament(&knights, &changes, Event::Melee).unwrap_err().to_string();
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn when_the_rounds_run_out_the_losing_team_leaves_the_field() {
    // 0 and 2 have the more hp, and then 0 wounds 2.
    let (record, transcript) =
        scripted(&[STOUT; 3], "melee.max_rounds=1", Scripted::rolling(&[MISS, MISS, HIT, 1, MISS]));
    assert_eq!(
        transcript.of(&["OutOfRounds", "FreeForAll", "Wins"]),
        ["OutOfRounds", "FreeForAll 0 2", "OutOfRounds", "Wins 0"]
    );
    assert_eq!(record.melee.men.iter().map(|man| man.standing).collect::<Vec<_>>(), [true, false, true]);
}

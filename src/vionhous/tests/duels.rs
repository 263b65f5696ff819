use super::ring;
use crate::contest::{Ending, Side, Transcript};
use crate::dice::Scripted;
use crate::solve::Steps;
use crate::vionhous::Duel;

const HIT: [u32; 2] = [6, 6];
const MISS: [u32; 2] = [1, 1];

/// A duel with swords in chain, which must use up the script.
fn fight(fc: u16, changes: &str, rolls: &[&[u32]]) -> Ending {
    let knight = format!("fc={fc},weapon=sword,armour=chain");
    let mut dice = Scripted::rolling(&rolls.concat());
    let ending = Duel::new(ring([&knight, &knight], changes)).play(&mut dice, &mut Transcript::default());
    assert!(dice.is_spent());
    ending
}

#[test]
fn two_bouts_end_it_and_drawn_ones_count_for_neither() {
    let first_blood = |rolls: &[&[u32]]| fight(1, "duel.terms=first_blood", rolls);
    let won = |side, level, score| Ending { winner: Some(side), level, score, ..Ending::default() };
    assert_eq!(first_blood(&[&MISS, &MISS, &MISS, &HIT, &MISS, &HIT]), won(Side::B, false, [0, 2]));
    assert_eq!(first_blood(&[&MISS, &HIT, &HIT, &HIT, &HIT, &MISS]), won(Side::A, true, [1, 1]));
}

#[test]
fn both_can_be_knocked_out_and_each_rolls_for_injury() {
    let ending = fight(1, "duel.terms=knockout duel.bouts=1", &[&HIT, &HIT, &[3], &[2]]);
    assert_eq!((ending.level, ending.injured), (true, [false, true]));
    // With alternate blows the challenger's lands first.
    assert_eq!(
        fight(1, "duel.terms=knockout duel.bouts=1 duel.blows=alternate", &[&HIT, &[3]]).score,
        [1, 0]
    );
    // One hit is not enough when a knight can take one more than his Fighting Capacity.
    let rolls: [&[u32]; 5] = [&HIT, &HIT, &MISS, &HIT, &[6]];
    assert_eq!(
        fight(1, "duel.terms=knockout duel.bouts=1 duel.knockout_hit=fc_plus_one", &rolls).score,
        [0, 1]
    );
}

#[test]
fn a_knight_may_give_up_one_hit_from_a_knockout() {
    let wary =
        |rolls: &[&[u32]]| fight(2, "duel.terms=knockout duel.bouts=1 duel.forfeit=last_hit", rolls).score;
    assert_eq!(wary(&[&MISS, &MISS, &HIT, &MISS]), [0, 1]);
    assert_eq!(wary(&[&HIT, &MISS, &HIT, &MISS]), [0, 0]);
    // A knockout ends the bout before anyone need give up.
    assert_eq!(wary(&[&HIT, &HIT, &HIT, &MISS, &[6]]), [1, 0]);
}

#[test]
fn the_longer_weapon_leads_the_first_round_and_the_shorter_the_rest() {
    let order = |weapons: [&str; 2]| {
        let ring = ring(weapons.map(|weapon| format!("fc=2,weapon={weapon}")), "duel.blows=alternate");
        let bout = ring.bout(ring.options()[0][0]);
        let round = |later| {
            (0..bout.blows[0] + bout.blows[1])
                .map(|blow| format!("{:?}", bout.striker(later, blow)))
                .collect::<String>()
        };
        [round(false), round(true)]
    };
    assert_eq!(order(["dagger", "pole_arm"]), ["BABAAA", "ABABAA"]);
    assert_eq!(order(["spear", "sword"]), ["ABABB", "BABAB"]);
    assert_eq!(order(["mace", "morning_star"]), ["BABA", "ABAB"]);
    assert_eq!(order(["mace", "sword"]), ["ABAB", "ABAB"]);
}

#[test]
fn there_is_one_of_each_weapon_and_no_lance_or_pike() {
    let weapons = |knights: [&str; 2]| {
        ring(knights, "").options().concat().iter().map(|arms| arms.weapons).collect::<Vec<_>>()
    };
    let free = weapons(["fc=1", "fc=1"]);
    assert_eq!(free.len(), 2 * 8 * 11 * 10);
    assert!(free.iter().all(|&[a, b]| a != b && a.max(b) <= 10));
    assert!(weapons(["fc=1", "fc=1,weapon=sword"]).iter().all(|&[a, b]| a != 3 && b == 3));
    assert_eq!(weapons(["fc=1,weapon=sword,armour=plate,terms=knockout", "fc=1,weapon=sword"]), [[3, 3]]);
}

#[test]
fn a_weapon_four_classes_lighter_strikes_one_more_blow_and_eight_two() {
    let blows = |weapon: &str| {
        let ring = ring(["fc=3,weapon=dagger", &format!("fc=5,weapon={weapon}")], "");
        ring.bout(ring.options()[0][0]).blows
    };
    // Classes 4, 5, 8 and 9, against the dagger's 1.
    assert_eq!(["sword", "battle_axe", "spear", "halberd"].map(blows), [[3, 5], [4, 5], [4, 5], [5, 5]]);
}

#[test]
fn random_choices_are_all_equally_likely() {
    // Two terms, eight armours, eleven weapons and ten replies.
    let chosen = ring(["fc=1", "fc=1"], "duel.choices=random").chosen();
    assert_eq!(chosen.len(), 1760);
    assert!(chosen.iter().all(|&(_, chance)| chance == 1.0 / 1760.0));
}

/// The beats of a duel between Fighting Capacities of 2, with swords in chain.
fn told(changes: &str, mut dice: Scripted, kinds: &[&str]) -> Vec<String> {
    let mut transcript = Transcript::default();
    Duel::new(ring(["fc=2,weapon=sword,armour=chain"; 2], changes)).play(&mut dice, &mut transcript);
    assert!(dice.is_spent());
    transcript.of(kinds)
}

#[test]
fn a_bout_is_told_blow_by_blow() {
    let dice = Scripted::rolling(&[4, 4, 3, 4, 6, 6, 2]);
    let kinds = ["Arms", "Count", "Round", "Blow", "KnockedOut", "Injury", "Bout"];
    assert_eq!(
        told("duel.terms=knockout duel.bouts=1 duel.blows=alternate", dice, &kinds),
        [
            "Arms false chain sword sword 2 2",
            "Count bout 1",
            "Round",
            "Blow A 4 4 8 true",
            "Blow B 3 4 8 false",
            "Blow A 6 6 8 true",
            "KnockedOut B",
            "Injury B 2 2 true",
            "Bout Some A",
        ]
    );
}

#[test]
fn giving_up_is_told_unless_a_knockout_has_ended_the_bout() {
    let wary = |rolls: &[&[u32]]| {
        let changes = "duel.terms=knockout duel.bouts=1 duel.forfeit=last_hit";
        told(changes, Scripted::rolling(&rolls.concat()), &["GivesUp", "KnockedOut"])
    };
    assert_eq!(wary(&[&MISS, &MISS, &HIT, &MISS]), ["GivesUp A"]);
    assert_eq!(wary(&[&HIT, &HIT, &HIT, &MISS, &[6]]), ["KnockedOut B"]);
}

#[test]
fn lots_may_settle_a_level_duel() {
    // The first lot is for the arms, of which there is no choice.
    let dice = Scripted::rolling(&[6; 8]).with_lots(&[0, 1]);
    assert_eq!(
        told("duel.terms=first_blood duel.bouts=1 ties=lots", dice, &["Bout", "Lots"]),
        ["Bout None", "Lots B"]
    );
}

#[test]
fn a_knight_who_has_not_been_hit_does_not_give_up() {
    let rolls: [&[u32]; 5] = [&MISS, &MISS, &MISS, &HIT, &[6]];
    assert_eq!(fight(1, "duel.terms=knockout duel.bouts=1 duel.forfeit=last_hit", &rolls).score, [0, 1]);
}

#[test]
fn half_of_the_bouts_does_not_end_a_duel() {
    assert_eq!(fight(1, "duel.terms=first_blood duel.bouts=2", &[&HIT, &MISS, &MISS, &HIT]).score, [1, 1]);
}

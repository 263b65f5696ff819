use super::rules;
use crate::contest::{Ending, Minutes, Side};
use crate::dice::{Dice, Scripted, Stream};
use crate::sim::arbitrary::roster;
use crate::solve::{Chain, Steps};
use crate::vionhous::{Duel, Duellist, Ring};

const HIT: [u32; 2] = [6, 6];
const MISS: [u32; 2] = [1, 1];

fn ring(knights: [impl AsRef<str>; 2], changes: &str) -> Ring {
    let (roster, rules) = (roster(&knights), rules(changes));
    Ring::new([0, 1].map(|at| Duellist::new(&roster.knights()[at], &rules).unwrap()), &rules)
}

/// A duel with swords in chain, which must use up the script.
fn fight(fc: u16, changes: &str, rolls: &[&[u32]]) -> Ending {
    let knight = format!("fc={fc},weapon=sword,armour=chain");
    let mut dice = Scripted::rolling(&rolls.concat());
    let ending = Duel::new(ring([&knight, &knight], changes)).play(&mut dice, &mut Minutes::default());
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
fn the_best_choice_is_the_first_that_a_full_search_finds() {
    for (fcs, changes) in
        [([1, 1], ""), ([2, 5], ""), ([8, 8], ""), ([3, 2], "duel.blows=alternate ties=lots")]
    {
        let ring = ring(fcs.map(|fc| format!("fc={fc}")), changes);
        let (options, mut odds) = (ring.options(), ring.odds());
        let chances: Vec<Vec<f64>> =
            options.iter().map(|replies| replies.iter().map(|&arms| odds(arms)).collect()).collect();
        let worst: Vec<f64> =
            chances.iter().map(|replies| replies.iter().copied().fold(1.0, f64::min)).collect();
        let best = worst.iter().copied().fold(0.0, f64::max);
        let choice = worst.iter().position(|&worst| worst >= best - 1e-10).unwrap();
        let reply = chances[choice].iter().position(|&chance| chance <= worst[choice] + 1e-10).unwrap();
        assert_eq!(ring.best(), options[choice][reply]);
    }
}

#[test]
fn the_race_gives_what_the_steps_do() {
    let dice = &mut Stream::new(3, &[]);
    for case in 0..200 {
        let [first, second] = [dice.roll(6), dice.roll(6)];
        let mut one_of = |choices: &[&str]| choices[dice.lots(choices.len())].to_owned();
        let weapon = one_of(&["dagger", "mace", "flail", "spear", "two_handed_sword"]);
        let changes = [
            format!("duel.choices=random duel.bouts={}", one_of(&["1", "2", "3", "5"])),
            format!(
                "duel.blows={} duel.forfeit={}",
                one_of(&["simultaneous", "alternate"]),
                one_of(&["never", "last_hit"])
            ),
            format!(
                "duel.armour={} duel.knockout_hit={}",
                one_of(&["none", "plate_shield"]),
                one_of(&["fc", "fc_plus_one"])
            ),
            format!("ties={}", one_of(&["challenger", "challenged", "lots"])),
        ];
        let duel = Duel::new(ring(
            [format!("fc={first},weapon={weapon}"), format!("fc={second}")],
            &changes.join(" "),
        ));
        let negated = duel.endings().iter().map(|(ending, chance)| (ending, -chance)).collect::<Vec<_>>();
        let mut differences = std::collections::BTreeMap::<Ending, f64>::new();
        Chain::of(&duel)
            .solve()
            .iter()
            .chain(negated)
            .for_each(|(ending, chance)| *differences.entry(ending).or_default() += chance);
        assert!(
            differences.values().all(|difference| difference.abs() < 1e-12),
            "case {case}: {differences:?}"
        );
    }
}

#[test]
fn a_duel_in_which_neither_can_hit_is_a_tie() {
    let mut ring = ring(["fc=3", "fc=3"], "");
    std::sync::Arc::make_mut(&mut ring.rules.table).needs.iter_mut().for_each(|needs| needs.fill(13));
    let duel = Duel::new(ring);
    assert_eq!([duel.endings().win(), Chain::of(&duel).solve().win()], [1.0; 2]);
}

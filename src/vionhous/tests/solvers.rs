use super::{ring, rules};
use crate::contest::{Detail, Ending, Endings, Side};
use crate::dice::{Dice, Stream};
use crate::game::Outcome;
use crate::solve::Chain;
use crate::vionhous::{Duel, Duellist, Joust, Lists, Plan, Rider, Ring, Situation, Strategy, race};

#[test]
fn the_best_choice_is_the_first_that_a_full_search_finds() {
    // In the last case the challenger is so sure to win that many choices are all but equally good.
    for (fcs, changes) in [
        ([1, 1], ""),
        ([2, 5], ""),
        ([8, 8], ""),
        ([3, 2], "duel.blows=alternate ties=lots"),
        ([13, 2], "duel.terms=first_blood"),
    ] {
        let ring = ring(fcs.map(|fc| format!("fc={fc}")), changes);
        let (options, mut odds) = (ring.options(), ring.odds());
        for &arms in options.iter().flatten().step_by(7) {
            let with_endings = race::duel(ring.series(), &[(ring.bout(arms), 1.0)]).win();
            assert!((odds(arms) - with_endings).abs() < 1e-13);
        }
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

#[test]
fn knights_who_need_twelve_still_draw_blood() {
    // Of the 71 ways in 36² that a round draws blood, both do in one.
    let ring = ring(["fc=1,weapon=dagger,armour=plate,terms=first_blood"; 2], "");
    let drawn = Chain::of(&ring.bout(ring.best())).solve().exact(Outcome::Draw, Side::A);
    assert!((drawn - 1.0 / 71.0).abs() < 1e-12, "{drawn}");
}

#[test]
fn a_knight_who_cannot_hit_loses_to_one_who_can() {
    let mut ring = ring(["fc=3,weapon=dagger,armour=none", "fc=1,weapon=sword"], "");
    std::sync::Arc::make_mut(&mut ring.rules.table).needs[0].fill(13);
    assert_eq!(Duel::new(ring).endings().win(), 0.0);
}

#[test]
fn jousts_that_share_a_layout_have_the_endings_of_their_own() {
    let rules = rules("joust.tilts=2");
    for needs in [[2, 13], [3, 12], [7, 5], [12, 2]] {
        let riders = needs.map(|saddle_need| Rider { saddle_need, plan: Plan::Random });
        let joust = Joust::new(Lists::new(riders, &rules), Detail::Score).unwrap();
        assert_same(&joust.chain().solve(), &Chain::of(&joust).solve());
    }
}

#[test]
fn a_duel_with_arms_by_lots_has_the_endings_of_its_steps() {
    let duellists = [2, 3].map(|fc| Duellist { fc, weapon: None, armour: Some(3), terms: None });
    let duel = Duel::new(Ring::new(duellists, &rules("duel.choices=random duel.bouts=4 ties=lots")));
    assert_same(&duel.chain().solve(), &Chain::of(&duel).solve());
}

fn assert_same(one: &Endings, other: &Endings) {
    assert_eq!(one.iter().count(), other.iter().count());
    assert!(
        one.iter().zip(other.iter()).all(|(one, other)| one.0 == other.0 && (one.1 - other.1).abs() < 1e-12)
    );
}

#[test]
fn the_value_of_best_play_is_the_same_without_its_mixes() {
    for needs in [[2, 2], [6, 6], [9, 4]] {
        let lists =
            Lists::new(needs.map(|saddle_need| Rider { saddle_need, plan: Plan::Optimal }), &rules(""));
        let with_mixes = Strategy::solve(&lists).unwrap().0[&Situation::default()].value;
        assert!((Strategy::value(&lists).unwrap() - with_mixes).abs() < 1e-10);
    }
}

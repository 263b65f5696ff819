use std::collections::BTreeMap;

use super::*;
use crate::contest::{Ending, Side, SilentObserver};
use crate::dice::tests::assert_fits;
use crate::dice::{Dice, Scripted, Stream};
use crate::game::{Game, Outcome};
use crate::output::telling::Telling;
use crate::rules::stated::READY_MADE;
use crate::sim::{Pairing, Scenario, arbitrary};

const EQUALS: [&str; 2] = ["level=1,ac=5"; 2];

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-13, "{found} against {expected}");
}

#[test]
fn expressions_compute_as_the_manual_says() {
    let knights =
        ["level=7,ac=3,birth=noble,to_hit=2,fc=4,test.dex=-2", "level=2,thac0=15,ac=-1,hp=9,fc=1,honour=6"];
    for (expression, expected) in [
        ("-7 // 2", -4),
        ("7 // -2", -4),
        ("-7 // -2", 3),
        ("2 + 3 * 4 - (1 - 2)", 15),
        ("1 < level <= 7", 1),
        ("not level == 7 or birth", 2),
        ("5 if level > foe.level and foe.birth == 0 else 6", 5),
        // THAC0 14 against AC −1, with +1 for 3/2 attacks and +2 to hit.
        ("need", 12),
        ("foe.need", 12),
        ("thac0 + foe.thac0 + foe.ac + TO_HIT", 30),
        ("hp + foe.hp", 39 + 9),
        ("honour * 10 + foe.honour + fc", 50),
        ("dex * 10 + foe.dex + bonus + round + score", -20 + 3 + 8 + 1),
    ] {
        let body = format!("fields.dex = 3\nnumbers.bonus = 8\nresults = [{{ score = '{expression}' }}]");
        assert_eq!(
            endings(&body, knights).exact(Outcome::Score, Side::A),
            f64::from(expected),
            "{expression}"
        );
    }
}

#[test]
fn a_knight_claims_the_match_by_his_own_row_or_his_foes_and_two_claims_draw_it() {
    // A claims unless he rolls under 4 and B over 1: 1 − 9/16. Both claim on 4 v 4 or 1 v 1.
    let body = "rolls.die = 'd4'\ntie_break = 'lots'\nresults = [{ when = 'die == 4', wins = true }, { when = 'die == 1', loses = true, mark = 'falls' }]";
    let endings = endings(body, EQUALS);
    assert_near(endings.exact(Outcome::WinOutright, Side::A), 7.0 / 16.0 - 2.0 / 16.0);
    assert_near(endings.exact(Outcome::Draw, Side::A), 2.0 / 16.0 + 4.0 / 16.0);
    assert_near(Endings::mean_of(endings.iter(), |ending| ending.marks[1].into()), 0.25);
}

#[test]
fn first_to_ends_the_match_after_a_whole_round() {
    // Each scores half the time. The first round in which anyone scores ends it, level a third of the time.
    let endings =
        endings("rounds = 2\nfirst_to = 1\nrolls.die = 'd2'\nresults = [{ score = 'die - 1' }]", EQUALS);
    assert_near(endings.exact(Outcome::Draw, Side::A), 0.25 + 0.25 * 0.5);
    assert_near(endings.exact(Outcome::Score, Side::A), 0.5 + 0.25 * 0.5);
}

#[test]
fn an_extra_round_reads_the_last_rounds_number_and_no_score_and_lots_decide_if_it_cannot() {
    // Both score 1 in the first round and nothing in the second. Only an extra round has round 2 with no score.
    let rows = "rounds = 2\nresults = [{ when = 'round == 1', score = 1 }, { when = 'score == 0', score = 'level' }]";
    let knights = ["level=3", "level=2"];
    assert_eq!(endings(rows, knights).win(), 1.0);
    assert_eq!(endings(&format!("tie_break = 'lots'\n{rows}"), knights).win(), 0.5);
    assert_eq!(endings(rows, ["level=3"; 2]).win(), 0.5);
}

#[test]
fn the_sword_and_the_joust_restated_give_the_built_in_values() {
    let standard = Rules::standard(Game::Planchet);
    for (name, event) in [("sword", Event::Sword), ("joust", Event::Joust)] {
        let restated = ready_made(name);
        let knights = (-12..=30).step_by(3).zip(["common", "knight", "noble", "king"].into_iter().cycle());
        let knights = Vec::from_iter(
            knights.map(|(thac0, birth)| format!("thac0={thac0},ac={},birth={birth},attacks=3/2", thac0 % 4)),
        );
        for pair in knights.iter().flat_map(|a| knights.iter().map(move |b| [a.as_str(), b])) {
            let [own, stated] = [&standard, &restated]
                .map(|rules| between(rules, event, pair, true).unwrap().chain().unwrap().solve());
            for outcome in [Outcome::Win, Outcome::WinOutright, Outcome::Draw, Outcome::Score] {
                assert!(
                    (own.exact(outcome, Side::A) - stated.exact(outcome, Side::A)).abs() < 1e-12,
                    "{pair:?} {outcome}"
                );
            }
            let unhorses = Endings::mean_of(stated.iter(), |ending| ending.marks[1].into());
            assert!((own.exact(Outcome::Unhorsed, Side::A) - unhorses).abs() < 1e-12, "{pair:?}");
        }
    }
}

/// The endings of `play` must fit those that were solved. Rare ones are counted together.
fn assert_plays_as_solved(solved: impl Iterator<Item = (Ending, f64)>, mut play: impl FnMut() -> Ending) {
    const RUNS: usize = 3000;
    let solved = BTreeMap::from_iter(solved.filter(|&(_, chance)| chance > 0.0));
    let common = Vec::from_iter(solved.iter().filter(|&(_, chance)| chance * RUNS as f64 >= 20.0));
    let mut seen = vec![0; common.len() + 1];
    for ending in std::iter::repeat_with(&mut play).take(RUNS) {
        assert!(solved.contains_key(&ending), "{ending:?}");
        seen[common.iter().position(|(own, _)| **own == ending).unwrap_or(common.len())] += 1;
    }
    let mut chances = Vec::from_iter(common.iter().map(|&(_, &chance)| chance));
    let rest = (1.0 - chances.iter().sum::<f64>()).max(0.0);
    if rest * (RUNS as f64) < 20.0 && !chances.is_empty() {
        (chances[0], seen[0]) = (chances[0] + rest, seen[0] + seen.pop().unwrap());
    } else {
        chances.push(rest);
    }
    if chances.len() > 1 {
        assert_fits(&seen, &chances);
    }
}

#[test]
fn dice_rolled_one_by_one_end_any_built_in_match_as_its_chain_says_under_random_rules() {
    for (seed, game) in (0..40).zip([Game::Planchet, Game::Vionhous].into_iter().cycle()) {
        let scenario = arbitrary::tournament(game, 2, seed);
        for event in game.events().into_iter().take(2) {
            let pairing =
                Pairing::new(event, [0, 1].map(|knight| scenario.roster.knight(knight)), &scenario.rules)
                    .unwrap();
            let dice = &mut Stream::new(seed, &[7]);
            assert_plays_as_solved(pairing.solve().unwrap().endings(), || {
                pairing.play(dice, &mut SilentObserver).unwrap()
            });
        }
    }
}

#[test]
fn dice_rolled_one_by_one_end_a_random_stated_match_as_it_is_solved() {
    const TESTS: [&str; 7] = [
        "a + level > foe.a + 1",
        "b == 2 and foe.c < 3",
        "score < foe.score and c > 2",
        "round == 2 or a == 6",
        "a // 2 >= foe.b",
        "c + foe.c == 5",
        "b * 2 > 9 - round",
    ];
    const EFFECTS: [&str; 7] = [
        "score = 1",
        "score = -2, mark = 'x'",
        "wins = true",
        "loses = true, score = 1",
        "score = 'b - foe.b'",
        "mark = 'y'",
        "score = 'c'",
    ];
    let mut tried = 0;
    for seed in 0..60 {
        let dice = &mut Stream::new(seed, &[]);
        let (mut tests, rows) = (TESTS, dice.roll(4) as usize);
        dice.shuffle(&mut tests);
        let rows: String = tests[..rows]
            .iter()
            .map(|when| format!("{{ when = '{when}', {} }},", EFFECTS[dice.lots(7)]))
            .collect();
        let (rounds, first_to, tie_break) =
            (dice.roll(3) + 1, dice.lots(4), ["lots", "extra_rounds"][dice.lots(2)]);
        let keys = format!("rounds = {rounds}\nfirst_to = {first_to}\ntie_break = '{tie_break}'");
        let Ok(rules) =
            stating(&format!("{keys}\nrolls = {{ a = 'd6', b = '2d3', c = 'd4' }}\nresults = [{rows}]"))
        else {
            continue;
        };
        let own = between(&rules, test(), ["level=2", "level=1"], dice.happens(0.7)).unwrap();
        let chained = own.chain().unwrap().solve();
        // The quick sum, which is from the other side and has no marks, agrees with the chain.
        let unmarked: Endings =
            chained.iter().map(|(ending, chance)| (Ending { marks: [0; 2], ..ending }, chance)).collect();
        let summed = own.solved().unwrap();
        assert_eq!(unmarked.iter().count(), summed.endings.iter().count());
        assert!(
            unmarked.iter().zip(summed.endings.iter()).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-13)
        );
        assert_plays_as_solved(chained.iter(), || own.play(dice, &mut SilentObserver));
        tried += 1;
    }
    assert!(tried > 50);
}

#[test]
fn a_match_is_told_in_its_own_words_and_only_the_dice_that_are_read_are_rolled() {
    let own = between(&ready_made("saddle_joust"), Event::Joust, ["level=9,ac=2"; 2], true).unwrap();
    // Each needs 9. In the second pass K0's 14 is a hard blow, so K1 rolls for his seat before his own lance.
    let (mut dice, mut telling) =
        (Scripted::rolling(&[1, 8, 14, 8, 9]), Telling::new(Game::Planchet, ["K0", "K1"], false));
    own.play(&mut dice, &mut telling);
    assert!(dice.is_spent());
    assert_eq!(
        Vec::from_iter(telling.terminal().lines().map(str::trim)),
        [
            "Round 1",
            "K0 rolls 1 for lance and strikes the horse: -1 point.",
            "K1 rolls 8 for lance: no score.",
            "Round 2",
            "K0 rolls 14 for lance and shakes him from the saddle: 3 points and he claims the match.",
            "K1 rolls 9 for lance and 8 for seat, and breaks his lance: 1 point.",
        ]
    );
}

#[test]
fn every_ready_made_event_is_printed_and_read_back_and_plays_in_its_place() {
    for event in READY_MADE {
        let rules = ready_made(event.name).with("melee.prizes", "10+5").unwrap();
        assert_eq!(Rules::from_toml(&rules.to_toml()), Ok(rules.clone()));
        assert_eq!(rules.settings().len(), rules.keys().len());
        assert!(rules.settings().iter().all(|setting| setting.about.ends_with('.')));
        Scenario::tournament(crate::Roster::sample(Game::Planchet), rules, None)
            .replay(1, &mut SilentObserver)
            .unwrap();
    }
    let text = ["archery", "joust", "wrestling"].map(|name| ReadyMade::from_word(name).unwrap().text);
    let order =
        |text: String| Vec::from_iter(Rules::from_toml(&text).unwrap().events().iter().map(Event::to_string));
    assert_eq!(
        order(format!("base = 'planchet'\n{}", text.concat())),
        ["sword", "joust", "archery", "wrestling", "melee"]
    );
    assert_eq!(order(format!("base = 'vionhous'\n{}", text[2])), ["joust", "duel", "wrestling", "melee"]);
}

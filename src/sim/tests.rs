use proptest::prelude::*;

use super::table::{Effort, ResultRow};
use super::tally::{Sum, Z_95, wilson};
use super::*;
use crate::contest::{NoObserver, SHARE};
use crate::dice::Stream;
use crate::dice::tests::assert_fits;
use crate::game::{Event, Game, Outcome};
use crate::knight::Roster;
use crate::rules::{Domain, Rules};

const GAMES: [Game; 2] = [Game::Planchet, Game::Vionhous];

fn rows(scenario: &Scenario, runs: u64) -> Vec<ResultRow> {
    scenario.play(&Options::default().with_runs(runs), "").unwrap().rows
}

fn tournament(game: Game, knights: &[&str], changes: &str) -> Scenario {
    Scenario::tournament(arbitrary::roster(knights), arbitrary::rules(game, changes), None)
}

fn sword_match() -> Scenario {
    let knights = arbitrary::roster(&["thac0=11,ac=0", "thac0=13,ac=0"]).knights().to_vec();
    Scenario::one_match(Event::Sword, knights.try_into().unwrap(), Rules::standard(Game::Planchet)).unwrap()
}

fn total(rows: &[ResultRow], event: Event, outcome: Outcome) -> f64 {
    rows.iter().filter(|row| (row.event, row.outcome) == (event, outcome)).map(|row| row.estimate).sum()
}

#[test]
fn intervals_are_wilsons_and_the_normal_one() {
    // Newcombe (1998), table II: 81 of 263, and 0 of 20.
    let near =
        |found: &[f64], expected: &[f64]| found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-5);
    assert!(near(&wilson(81.0 / 263.0, 263), &[0.2553, 0.3662]) && near(&wilson(0.0, 20), &[0.0, 0.1611]));
    assert_eq!([wilson(0.0, 7)[0], wilson(1.0, 7)[1]], [0.0, 1.0]);
    // 1, 2, 3 and 6 have a variance of 14/3, however far from zero they lie.
    let (mut sum, far) = (Sum::default(), 1_000_000_000);
    [1, 2, 3, 6].into_iter().for_each(|value| sum.add(value - far, 1));
    let half = Z_95 * (14.0_f64 / 3.0 / 4.0).sqrt();
    assert!(near(&sum.mean(4).map(|value| value + far as f64), &[3.0, 3.0 - half, 3.0 + half]));
}

#[test]
fn about_95_in_100_intervals_of_a_sweep_cover_the_exact_value() {
    let sweep = Sweep::new(sword_match(), &["a.thac0=9..15", "b.thac0=9..15", "a.hp=1..100"]).unwrap();
    let table = sweep.table(&Options::default().with_runs(50_000), "").unwrap();
    for outcome in [Outcome::Win, Outcome::Draw, Outcome::Score] {
        let rows: Vec<_> =
            table.rows.iter().filter(|row| (row.knight, row.outcome) == (0, outcome)).collect();
        let covered = rows.iter().filter(|row| (row.low..=row.high).contains(&row.exact.unwrap())).count();
        let (share, error) = (covered as f64 / rows.len() as f64, (0.95 * 0.05 / rows.len() as f64).sqrt());
        assert!((share - 0.95).abs() < 4.5 * error, "{outcome}: {share}");
    }
}

#[test]
fn precision_stops_soon_after_it_is_reached() {
    let sample = Scenario::tournament(
        Roster::sample(Game::Planchet),
        Rules::standard(Game::Planchet),
        Some(Event::Sword),
    );
    for scenario in [sword_match(), sample] {
        let rows = scenario
            .play(&Options { effort: Effort::Precision(0.002), ..Options::default() }, "")
            .unwrap()
            .rows;
        let sides = rows
            .iter()
            .filter(|row| !row.outcome.is_mean())
            .map(|row| (row.high - row.estimate).max(row.estimate - row.low));
        assert!((0.0017..=0.002).contains(&sides.fold(0.0, f64::max)));
    }
    // A foregone conclusion needs few runs.
    let rows = Sweep::new(sword_match(), &["a.thac0=-10", "b.thac0=30"]).unwrap();
    let foregone =
        rows.table(&Options { effort: Effort::Precision(0.002), ..Options::default() }, "").unwrap();
    assert!(foregone.rows[0].runs < Effort::Precision(0.002).most_runs() / 10);
}

#[test]
fn equal_knights_have_equal_odds() {
    for (game, knight) in [(Game::Planchet, "thac0=8,ac=2,hp=9"), (Game::Vionhous, "fc=4")] {
        for knights in [2, 3, 5, 7, 14, 33, 70] {
            let rows = rows(&tournament(game, &vec![knight; knights], ""), 10_000);
            for event in [Event::Sword, Event::Joust, Event::Melee, Event::All] {
                let wins = rows.iter().filter(|row| (row.event, row.outcome) == (event, Outcome::Win));
                let wins: Vec<u64> = wins.map(|row| (row.estimate * 10_000.0).round() as u64).collect();
                if !wins.is_empty() {
                    assert_fits(&wins, &vec![1.0; knights]);
                }
            }
        }
    }
}

#[test]
fn in_every_tournament_wins_add_up_to_one_and_honour_and_silver_to_nothing() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| (100..160).map(move |seed| (game, seed))) {
        let scenario = arbitrary::tournament(game, 2 + seed as usize % 23, seed);
        let (simulator, mut dice) = (Simulator::new(&scenario).unwrap(), Stream::new(seed, &[]));
        let mut record = simulator.record();
        for _ in 0..50 {
            simulator.play(&mut record, &mut dice, &mut NoObserver);
            for first in simulator.measures.iter().filter(|measure| measure.knight == 0) {
                let all = simulator
                    .measures
                    .iter()
                    .filter(|own| (own.event, own.outcome) == (first.event, first.outcome));
                let sum: i64 = all.map(|&measure| record.measure(measure)).sum();
                let held = first.event == Event::All
                    || scenario.roster.knights().iter().any(|knight| knight.enters(first.event));
                match first.outcome {
                    Outcome::Win => {
                        assert!((sum - SHARE * i64::from(held)).abs() < 25, "seed {seed}: {first:?}")
                    }
                    Outcome::Honour | Outcome::Silver => assert_eq!(sum, 0, "seed {seed}: {first:?}"),
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn the_rosters_order_changes_no_odds_when_the_draw_is_by_lots() {
    for (game, seed) in GAMES.into_iter().flat_map(|game| (200..212).map(move |seed| (game, seed))) {
        let mut scenario = arbitrary::tournament(game, 3 + seed as usize % 9, seed);
        scenario.rules = scenario.rules.clone().with("draw", "lots").unwrap_or(scenario.rules);
        let (forwards, last) = (rows(&scenario, 30_000), scenario.roster.knights().len() as u16 - 1);
        scenario.roster = Roster::new(scenario.roster.knights().iter().rev().cloned().collect()).unwrap();
        for row in rows(&scenario, 30_000) {
            let same = |own: &&ResultRow| {
                (own.event, own.knight, own.outcome) == (row.event, last - row.knight, row.outcome)
            };
            let before = forwards.iter().find(same).unwrap();
            let error = (row.high - row.low).hypot(before.high - before.low) / 2.0 / Z_95;
            assert!((row.estimate - before.estimate).abs() <= 4.5 * error, "seed {seed}: {row:?} {before:?}");
        }
    }
}

#[test]
fn endless_and_empty_contests_go_by_the_rulings() {
    let harmless = rows(&tournament(Game::Planchet, &["thac0=30,ac=-5,hp=9"; 5], "natural_rolls=false"), 200);
    for event in [Event::Sword, Event::Joust, Event::Melee] {
        assert!((total(&harmless, event, Outcome::Win) - 1.0).abs() < 1e-12);
    }
    let level = rows(&tournament(Game::Vionhous, &["fc=3,honour=5"; 4], "melee.hit_target=7"), 200);
    assert!(level.iter().filter(|row| row.outcome == Outcome::Win).all(|row| row.estimate == 0.25));
    // Both fall and are injured in their first joust, so there is no duel and no melee.
    let bold = ["fc=1,honour=1,tactics=fess_pale/steady_seat", "fc=1,honour=9,tactics=fess_pale/steady_seat"];
    let hurt = rows(&tournament(Game::Vionhous, &bold, "saddle_target=40 fall_injury=6"), 200);
    assert_eq!(
        [total(&hurt, Event::Joust, Outcome::Injured), total(&hurt, Event::Melee, Outcome::General)],
        [2.0, 0.0]
    );
    assert_eq!(total(&hurt, Event::All, Outcome::Win), 1.0);
}

/// With one seed, rules that make no difference give the very same rows.
#[test]
fn every_rule_moves_the_results() {
    let planchet = [
        "level=13,ac=3,birth=king",
        "level=12,ac=9,birth=noble",
        "level=7,ac=-9,birth=knight",
        "level=6,ac=6,attacks=3,damage=1d4-2",
        "level=1,ac=9,damage=2d12",
    ];
    let vionhous = [
        "fc=8,honour=3",
        "fc=4,terms=knockout",
        "fc=3,weapon=dagger,terms=knockout",
        "fc=7,honour=6",
        "fc=1,honour=5",
    ];
    let mut idle = Vec::new();
    for (game, knights) in [(Game::Planchet, planchet.repeat(2)), (Game::Vionhous, vionhous.repeat(2))] {
        for setting in Rules::standard(game).settings() {
            // Reach counts only where blows alternate, and a format's keys only where it reads them.
            let (event, own) = setting.key.split_once('.').unwrap_or_default();
            let context = match own {
                "reach" => "duel.blows=alternate".into(),
                "prizes" if game == Game::Planchet => "champion.points=5,3".into(),
                "final_reset" => format!("{event}.format=double_elimination"),
                // It takes a withdrawal, and is tested with one.
                "withdrawn_results" => continue,
                _ if !setting.in_use => format!("{event}.format=groups"),
                _ => String::new(),
            };
            let standard = tournament(game, &knights, &context);
            let (text, whole) =
                (setting.standard.as_str().unwrap_or_default(), setting.standard.as_i64().unwrap_or(0));
            let others: Vec<String> = match (setting.key, setting.domain) {
                _ if own.ends_with("best_of") => vec!["3".into()],
                _ if own == "prizes" || setting.key == "champion.points" => vec!["5,3".into()],
                _ if own == "rank_by" => vec!["wins".into(), "head_to_head".into()],
                (
                    "melee.max_rounds"
                    | "melee.first_pick"
                    | "joust.group_size"
                    | "sword.group_size"
                    | "duel.two_more_blows",
                    _,
                ) => {
                    vec!["5".into()]
                }
                ("joust.smallest_group" | "sword.smallest_group" | "duel.reach", _) => vec!["9".into()],
                ("melee.felled_at", _) => vec!["-1".into()],
                // In groups of four, any more than 3 points for a win ranks as 3 does.
                ("melee.prisoners_per_guard" | "joust.points.win" | "sword.points.win", _) => {
                    vec!["1".into()]
                }
                ("blank.damage", _) => vec!["1d6".into()],
                ("joust.forced_defence", _) => vec!["shield_low".into()],
                ("duel.armour", _) => vec!["plate".into()],
                ("duel.barred", _) => vec!["pike".into()],
                (_, Domain::Table) => vec![text.replace(",M,", ",U,").replace(",6,", ",9,")],
                (_, Domain::Whole { .. }) => vec![(whole + 1).to_string()],
                (_, Domain::Real { least, most }) => vec![((least + most) / 2.0).min(6.0).to_string()],
                (_, Domain::Flag) => vec![(setting.standard == false).to_string()],
                (_, Domain::Words(words)) => {
                    words.into_iter().filter(|&word| word != text).map(Into::into).collect()
                }
                (key, Domain::Text) => panic!("no other value is known for {key}"),
            };
            let before = rows(&standard, 2000);
            for other in others {
                let changed = Scenario {
                    rules: standard.rules.clone().with(setting.key, &other).unwrap(),
                    ..standard.clone()
                };
                idle.extend((rows(&changed, 2000) == before).then(|| format!("{} = {other}", setting.key)));
            }
        }
    }
    assert_eq!(idle, [""; 0], "these do nothing");
}

#[test]
fn a_knight_who_does_not_enter_has_exactly_no_chance() {
    let knights = ["level=3,ac=4", "level=4,ac=4", "level=3,ac=3", "level=5,ac=3,events=sword"];
    for row in rows(&tournament(Game::Planchet, &knights, ""), 200) {
        if matches!(row.event, Event::Joust | Event::Melee) {
            assert_eq!(row.exact, (row.knight == 3).then_some(0.0), "{row:?}");
        }
    }
}

#[test]
fn counts_are_read_as_people_write_them() {
    for text in ["2500000", "2_500_000", "2,500,000", "2.5e6", "2.5M", "2500k", "0.0025B"] {
        assert_eq!(parse_runs(text), Ok(2_500_000), "{text}");
    }
    for text in ["", "0", "-5", "1.5", "2,5M", "1,00", "1e13", "inf", "NaN", "many"] {
        assert!(parse_runs(text).is_err(), "{text}");
    }
    assert_eq!([parse_precision("0.1%"), parse_precision("0.001")], [Ok(0.001), Ok(0.001)]);
}

fn values(axis: &str) -> crate::Result<String> {
    let values = Sweep::new(sword_match(), &[axis])?.run(&Options::default(), "").axes.remove(0).values;
    Ok((0..values.len()).map(|at| values.get(at).to_string()).collect::<Vec<_>>().join(","))
}

#[test]
fn axes_take_ranges_steps_and_lists() {
    for (axis, expected) in [
        ("b.ac=-2..1", "-2,-1,0,1"),
        ("a.thac0=20..10:5", "20,15,10"),
        ("K0.joust.AC=1..2,7", "1,2,7"),
        ("a.attacks=1..2:0.5", "1,1.5,2"),
        ("a.birth=commoner,royal", "common,king"),
        ("rules.melee.mercy=0..0.35:0.1", "0,0.1,0.2,0.3"),
        ("rules.natural_rolls=true,false", "true,false"),
    ] {
        assert_eq!(values(axis).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_count_is_read_or_refused_and_reads_back(text in "\\PC{0,12}|[0-9_,.eEkMB+-]{1,8}") {
        if let Ok(runs) = parse_runs(&text) {
            prop_assert_eq!(parse_runs(&crate::words::thousands(runs)), Ok(runs));
        }
    }

    #[test]
    fn any_axis_is_read_or_refused_and_reads_back(
        name in "\\PC{0,12}|a\\.(ac|attacks|birth|damage|yield_at)|rules\\.(draw|sword\\.swings|melee\\.mercy)",
        text in "\\PC{0,12}|[0-9.,:/d-]{1,7}|-?[0-9]\\.\\.[0-9]{1,2}(:[0-9]?\\.?[0-9])?",
    ) {
        if let Ok(listed) = values(&format!("{name}={text}")) {
            prop_assert_eq!(values(&format!("{name}={listed}")), Ok(listed));
        }
    }
}

#[test]
fn the_melees_and_the_groups_can_be_played_at_the_most_that_their_rules_allow() {
    for game in GAMES {
        let is_sized =
            |key: &str| key.starts_with("melee.") || ["joust.advance", "joust.group_size"].contains(&key);
        for setting in Rules::standard(game).settings().into_iter().filter(|setting| is_sized(setting.key)) {
            let Domain::Whole { most, .. } = setting.domain else { continue };
            let rules = arbitrary::rules(game, &format!("{}={most}", setting.key));
            let scenario = Scenario::tournament(Roster::sample(game), rules, Some(Event::All));
            scenario.replay(1, &mut NoObserver).unwrap();
            let won = total(&rows(&scenario, 200), Event::All, game.headline(Event::All));
            assert!((0.999..=3.0).contains(&won), "{}: {won}", setting.key);
        }
    }
}

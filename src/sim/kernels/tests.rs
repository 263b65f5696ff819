use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::alias::Alias;
use super::byte_sets::{Sets, gather};
use super::bytes::{ByteKernel, Bytes, Stored};
use super::lane_rng::{LANES, LaneRng, peel};
use super::streams::{STREAMS, Streams};
use super::{Job, Width};
use crate::contest::{NoObserver, SilentObserver};
use crate::dice::Stream;
use crate::dice::tests::assert_fits;
use crate::game::{Event, Game, KnightId, Outcome};
use crate::knight::Roster;
use crate::rules::{Domain, Setting};
use crate::sim::tally::{Sum, Tally, Z_95};
use crate::sim::{BlockResults, Options, Record, Scenario, Simulator, arbitrary, blocks};
use crate::state::{Dealing, Fact, Fate, Statement};

fn rng(seed: u64) -> LaneRng {
    LaneRng::new(Stream::new(seed, &[]), Width::widest())
}

#[test]
fn each_lane_is_xoshiro() {
    let mut lanes = Streams::new(&mut Stream::new(1, &[]));
    let mut library: [_; STREAMS] =
        std::array::from_fn(|lane| Xoshiro256PlusPlus::from_seed(lanes.seed(lane)));
    for _ in 0..100 {
        assert_eq!(lanes.next(), library.each_mut().map(Rng::next_u64));
    }
}

#[test]
fn heads_are_the_set_bits_of_just_so_many() {
    for coins in [1, 63, 64, 65, 511, 512, 513, 2047, 2048, 2049, 32_767, 32_768, 100_003] {
        let mut lanes = Streams::new(&mut Stream::new(coins, &[]));
        let mut copy = lanes.clone();
        let words = std::iter::repeat_with(|| copy.next()).flatten();
        let bits = words.flat_map(|word| (0..64).map(move |bit| word >> bit & 1));
        assert_eq!(lanes.heads(coins), bits.take(coins as usize).sum::<u64>(), "{coins}");
    }
}

#[test]
fn lots_in_lanes_are_unbiased() {
    // Without the rejection, 16 bits would give some of 40,000 lots twice the chance of others.
    for count in [6, 20, 40_000] {
        let (mut rng, mut seen) = (rng(2), vec![0; count]);
        (0..8000).flat_map(|_| rng.lots(count as u16)).for_each(|lot| seen[usize::from(lot)] += 1);
        assert_fits(&seen, &vec![1.0; count]);
    }
    let (mut rng, mut seen) = (rng(2), vec![0; 10_000]);
    for mut bits in (0..8000).flat_map(|_| rng.fair_bits(&[100 * 100; LANES])) {
        seen[usize::from(100 * peel(&mut bits, 100) + peel(&mut bits, 100))] += 1;
    }
    assert_fits(&seen, &[1.0; 10_000]);
}

#[test]
fn every_order_is_equally_likely() {
    let (mut rng, mut ranks) = (rng(3), [[0; LANES]; 4]);
    let number = |order: &mut dyn Iterator<Item = usize>| order.fold(0, |number, place| 4 * number + place);
    let (mut ranked, mut swapped) = ([0; 256], [0; 256]);
    for _ in 0..500 {
        let mut rows = [0, 1, 2, 3].map(|place| [place; LANES]);
        rng.shuffle(&mut rows);
        rng.rank(&mut ranks);
        for lane in 0..LANES {
            swapped[number(&mut rows.iter().map(|row| row[lane].into()))] += 1;
            ranked[number(&mut ranks.iter().map(|row| row[lane].into()))] += 1;
        }
    }
    let is_order =
        |number: usize| (0..4).fold(0, |seen, digit| seen | 1 << (number >> (2 * digit) & 3)) == 15;
    let chances: Vec<f64> = (0..256).map(|number| is_order(number).into()).collect();
    assert_fits(&ranked, &chances);
    assert_fits(&swapped, &chances);
}

#[test]
fn an_alias_table_keeps_chances_finer_than_its_bits() {
    // The second chance is a fifth of what one value of the 16 bits stands for.
    let chances = [0.5, 0.2 / 65_536.0, 0.3, 0.2 - 0.2 / 65_536.0];
    let alias = Alias::new([(0..).zip(chances).collect()].into_iter()).unwrap();
    let (mut rng, mut seen) = (rng(4), [0; 4]);
    (0..200_000).flat_map(|_| alias.draw_each(|_| 0, &mut rng)).for_each(|result| seen[result as usize] += 1);
    assert_fits(&seen, &chances);
}

#[test]
fn every_width_finds_the_same_lanes() {
    let is_so = |lane: usize| lane * lane % 7 < 2;
    for width in Width::all() {
        assert!(width.lanes_where(is_so).into_iter().eq((0..LANES).filter(|&lane| is_so(lane))), "{width:?}");
    }
}

#[test]
fn every_width_and_thread_count_gives_the_same_rows() {
    let one_match = |game, event, fields: [&str; 2]| {
        let knights = arbitrary::roster(&fields).knights().to_vec();
        (
            Scenario::one_match(event, knights.try_into().unwrap(), arbitrary::rules(game, "")).unwrap(),
            40_000_000,
        )
    };
    let sample =
        |game| (Scenario::tournament(Roster::sample(game), arbitrary::rules(game, ""), None), 10_000);
    for (scenario, runs) in [
        one_match(Game::Planchet, Event::Sword, ["thac0=11,ac=0", "thac0=13,ac=0"]),
        one_match(Game::Planchet, Event::Joust, ["thac0=5,ac=0", "thac0=9,ac=0"]),
        one_match(Game::Vionhous, Event::Duel, ["fc=2,terms=knockout", "fc=2"]),
        sample(Game::Planchet),
        sample(Game::Vionhous),
        (Scenario { event: Some(Event::Melee), ..arbitrary::tournament(Game::Planchet, 27, 2) }, 1000),
    ] {
        let rows = |width, threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| scenario.rows(&Options::default().with_runs(runs), 0, width).unwrap())
        };
        let alone = rows(Width::widest(), 1);
        for (width, threads) in Width::all().into_iter().zip([2, 3, 7]) {
            assert_eq!(rows(width, threads), alone, "{width:?} on {threads} threads");
        }
    }
}

/// What only a record tells, as small whole numbers: places in the melee, captains, and challenges.
fn details(record: &Record) -> Vec<i64> {
    if let Some(record) = &record.days {
        let counts = record.days.iter().flat_map(|day| [day.matches, day.ties]).map(i64::from);
        let honour = record.honour.iter().map(|&own| own.into());
        return counts.chain(honour).chain(record.withdrawn.iter().map(|&own| own.into())).collect();
    }
    let melee = &record.melee;
    let of = |knight: KnightId| {
        let standing = melee.men[usize::from(knight)].standing;
        let place = melee.put_out.iter().position(|&out| out == knight).map_or(-1, |at| at as i64);
        [place, standing.into(), (melee.captains[0] == Some(knight)).into()]
    };
    (0..melee.men.len() as KnightId).flat_map(of).collect()
}

/// Whether the kernels can play it. If so, what they count and what they record must agree with the plain rules.
fn agrees_with_the_plain_rules(scenario: &Scenario, runs: u64) -> bool {
    let (simulator, options) = (Simulator::new(scenario).unwrap(), Options::default().with_runs(runs));
    let (kernels, knights) = (simulator.kernels(), scenario.roster.knights().len());
    if !kernels.cover_all() {
        return false;
    }
    let measured = |sums: &[Sum]| {
        Vec::from_iter(sums.iter().enumerate().map(|(at, sum)| match simulator.measures.get(at) {
            Some(measure) if !measure.outcome.is_mean() => sum.chance(runs),
            _ => sum.mean(runs),
        }))
    };
    let recorded = |is_plain: bool| {
        let blank = vec![Sum::default(); simulator.measures.len() + 3 * knights + 6];
        let play = |sums: &mut Vec<Sum>, block| {
            let job = Job { block, width: Width::widest(), monitor: &options.monitor };
            let visit = &mut |record: &Record| {
                let values = simulator.measures.iter().map(|&measure| record.measure(measure));
                for (at, value) in values.chain(details(record)).enumerate() {
                    match simulator.measures.get(at) {
                        Some(measure) if !measure.outcome.is_mean() => sums[at].total += i128::from(value),
                        _ => sums[at].add(value, 1),
                    }
                }
            };
            if !is_plain {
                return kernels.each_record(job, &mut |_, record| visit(record));
            }
            let (mut record, mut dice) = (simulator.record(), job.block.dice(0));
            for _ in 0..job.block.runs {
                simulator.play(&mut record, &mut dice, &mut NoObserver);
                visit(&record);
            }
            Ok(())
        };
        measured(&blocks::play(&options, is_plain.into(), simulator.block(), &blank, play).unwrap().0)
    };
    let rows = simulator.tally(&options, 2, Width::widest()).unwrap().0.rows(2, runs, |_| None);
    let (plain, counted) =
        (recorded(true), rows.iter().map(|row| [row.estimate, row.low, row.high]).collect());
    for fast in [counted, recorded(false)] {
        for (at, (plain, fast)) in plain.iter().zip(&fast).enumerate() {
            let error = |[_, low, high]: &[f64; 3]| (high - low) / 2.0 / Z_95;
            // Some 90,000 figures are compared in all, so 5 standard errors leave a false alarm at 1 in 20.
            let is_near = (plain[0] - fast[0]).abs() <= 5.0 * error(plain).hypot(error(fast));
            assert!(
                is_near,
                "{:?}: {plain:?} {fast:?}\n{}",
                simulator.measures.get(at),
                scenario.rules.to_toml()
            );
        }
    }
    true
}

#[test]
fn kernels_agree_with_the_plain_rules_on_odd_rosters_and_rules() {
    for game in [Game::Planchet, Game::Vionhous] {
        let agreed = (0..60).filter(|&seed| {
            agrees_with_the_plain_rules(&arbitrary::tournament(game, 2 + seed as usize % 19, seed), 20_000)
        });
        assert!(agreed.count() > 40, "too few were played by the kernels");
    }
}

#[test]
fn kernels_agree_with_the_plain_rules_in_large_fields() {
    for (game, knights) in [
        (Game::Planchet, 32),
        (Game::Planchet, 33),
        (Game::Planchet, 300),
        (Game::Vionhous, 64),
        (Game::Vionhous, 508),
    ] {
        let scenario =
            Scenario { rules: arbitrary::rules(game, ""), ..arbitrary::tournament(game, knights, 1) };
        assert!(agrees_with_the_plain_rules(&scenario, if knights < 100 { 5000 } else { 600 }));
    }
}

#[test]
fn the_melee_agrees_with_the_plain_rules_at_the_edge_of_each_size_of_vector() {
    for (knights, changes) in
        [(33, ""), (48, "melee.max_attackers=1"), (49, ""), (64, "melee.max_attackers=40"), (65, "")]
    {
        let fields =
            Vec::from_iter((0..knights).map(|n| format!("level={},ac={}", 1 + n * 5 % 9, n * 3 % 11)));
        let roster = arbitrary::roster(&Vec::from_iter(fields.iter().map(String::as_str)));
        let scenario =
            Scenario::tournament(roster, arbitrary::rules(Game::Planchet, changes), Some(Event::Melee));
        assert!(agrees_with_the_plain_rules(&scenario, 20_000));
    }
}

#[test]
fn kernels_agree_with_the_plain_rules_on_the_samples() {
    for (game, changes) in [
        (Game::Planchet, "draw=seeded melee.captains=joust_finalists melee.max_attackers=2"),
        (Game::Vionhous, "melee.prisoners_per_guard=1 melee.strength.knight=2 saddle_target=14"),
    ] {
        let scenario = Scenario::tournament(Roster::sample(game), arbitrary::rules(game, changes), None);
        assert!(agrees_with_the_plain_rules(&scenario, 300_000));
    }
}

#[test]
fn kernels_agree_with_the_plain_rules_at_the_bounds_of_their_numbers() {
    let giants = [
        "hp=10000,damage=20d100+100",
        "hp=9000,damage=20d100-100",
        "hp=1,damage=1d100-100",
        "hp=700,damage=100",
    ];
    let giants = giants.map(|own| format!("thac0=40,ac=0,{own}"));
    let heroes =
        ["fc=20,honour=7000", "fc=9,honour=-7000", "fc=8", "fc=4", "fc=4", "fc=1", "fc=1"].map(String::from);
    for (game, knights, changes) in [
        (
            Game::Planchet,
            &giants[..],
            "die=100 melee.max_attackers=100 melee.felled_at=-100 melee.max_rounds=10000",
        ),
        (
            Game::Vionhous,
            &heroes,
            "stake=50 melee.rounds=1000 melee.strength.superhero=20 melee.hit_target=1 melee.escape_target=7 \
             melee.prisoners_per_guard=100 melee.ransom.general=1000000 melee.honour_lost.knight=100",
        ),
    ] {
        let scenario =
            Scenario::tournament(arbitrary::roster(knights), arbitrary::rules(game, changes), None);
        assert!(agrees_with_the_plain_rules(&scenario, 20_000));
    }
}

#[test]
fn the_schedule_kernel_agrees_with_the_plain_rules_from_any_state_of_play() {
    const FORMATS: [&str; 8] = [
        "",
        "third_place=true best_of=3",
        "format=double_elimination",
        "format=double_elimination final_reset=false final_best_of=3",
        "format=groups",
        "format=groups advance=3 rank_by=wins+head_to_head+scored withdrawn_results=annulled",
        "format=round_robin rank_by=head_to_head+difference",
        "format=round_robin points.win=100 points.loss=-100 rank_by=scored+wins+difference",
    ];
    for (seed, changes) in (0..).zip(FORMATS.repeat(2)) {
        let changes = Vec::from_iter(changes.split_whitespace().map(|change| format!("sword.{change}")));
        let rules = arbitrary::rules(Game::Planchet, &changes.join(" "));
        let knights = Vec::from_iter((0..7 + seed % 5).map(|nth| format!("thac0={},ac=0", 8 + nth % 4)));
        let mut scenario = Scenario::tournament(arbitrary::roster(&knights), rules, Some(Event::Sword));
        for round in 0..3 {
            let simulator = Simulator::new(&scenario).unwrap();
            assert!(super::schedule::ScheduleKernel::new(&simulator.tournament.scheduled[0]).has_vectors());
            assert!(agrees_with_the_plain_rules(&scenario, 10_000));
            // The first knight's matches are left open. In the second half of the cases the second withdraws.
            let mut rows = scenario.next_round(seed, &[0][..round.min(1)], &mut SilentObserver).unwrap().rows;
            rows.truncate(rows.len() - usize::from(round == 0));
            // Nobody wrote down the score of a round robin's first match.
            rows.iter_mut()
                .take(usize::from(round == 0 && changes.concat().contains("robin")))
                .for_each(|row| row.score = None);
            let withdrawal =
                Statement::new(Event::Sword, Fact::Befalls(Fate::Withdraws, 1), &scenario.roster);
            rows.extend((seed >= 8 && round == 0).then_some(withdrawal));
            scenario.state = scenario.state.with(&rows).into();
        }
    }
}

#[test]
fn kernels_agree_with_the_plain_rules_with_every_flag_and_word_each_way() {
    for game in [Game::Planchet, Game::Vionhous] {
        let standard = Scenario { rules: arbitrary::rules(game, ""), ..arbitrary::tournament(game, 7, 3) };
        assert!(agrees_with_the_plain_rules(&standard, 10_000));
        for Setting { key, domain, value, .. } in standard.rules.settings() {
            let words = match domain {
                Domain::Flag => vec!["true", "false"],
                Domain::Words(words) => words,
                _ => continue,
            };
            for word in words.into_iter().filter(|&word| value.to_string().trim_matches('"') != word) {
                let changed =
                    Scenario { rules: standard.rules.clone().with(key, word).unwrap(), ..standard.clone() };
                assert_eq!(agrees_with_the_plain_rules(&changed, 10_000), key != "challenge", "{key}={word}");
            }
        }
    }
}

#[test]
fn a_key_that_a_kernel_does_not_know_must_be_standard() {
    let covers =
        |changes| super::known_keys::cover(&arbitrary::rules(Game::Planchet, changes).0, &["melee.mercy"]);
    let changes = ["", "melee.mercy=0.5", "sword.swings=3", "die=12", "melee.picks=3"];
    assert_eq!(changes.map(covers), [true, true, true, false, false]);
}

#[test]
fn melee_kernels_agree_with_the_plain_rules_on_mixed_dice_and_long_fights() {
    let dice = ["2d4+1d6", "3d10-8", "1d100", "4", "1d2-1", "1d20+1d3"];
    let knights = dice.map(|dice| format!("thac0=12,ac=3,hp=60,mercy=0.5,damage={dice}"));
    let tough = ["thac0=30,ac=0,hp=90,damage=1d8"; 5].map(String::from);
    for (knights, changes) in [
        (&knights[..], "melee.least_damage=0 melee.max_attackers=1"),
        (&knights, "melee.max_rounds=1 natural_rolls=false"),
        // The rounds left do not fit a byte, and often run out.
        (&tough, "melee.max_rounds=300"),
    ] {
        let rules = arbitrary::rules(Game::Planchet, changes);
        let scenario = Scenario::tournament(arbitrary::roster(knights), rules, Some(Event::Melee));
        assert!(agrees_with_the_plain_rules(&scenario, 10_000));
    }
}

#[test]
fn the_vionhous_kernel_agrees_with_the_plain_rules_from_any_state_of_play() {
    let mut scenario =
        Scenario::tournament(Roster::sample(Game::Vionhous), arbitrary::rules(Game::Vionhous, ""), None);
    let facts =
        [(Event::Duel, Fact::Befalls(Fate::Withdraws, 3)), (Event::Melee, Fact::Befalls(Fate::Withdraws, 4))];
    let mut rows = Vec::from(facts.map(|(event, fact)| Statement::new(event, fact, &scenario.roster)));
    let mut declared = scenario.clone();
    let challenge =
        Statement::new(Event::Joust, Fact::Between(Dealing::Challenges, [11, 0]), &scenario.roster);
    declared.state = scenario.state.with(&[challenge]).into();
    assert!(agrees_with_the_plain_rules(&declared, 10_000));
    let mut states = 0;
    loop {
        scenario.state = scenario.state.with(&rows).into();
        // A melee that has been fought is left to the plain rules.
        if !agrees_with_the_plain_rules(&scenario, 10_000) {
            break;
        }
        states += 1;
        rows = scenario.next_round(1, &[], &mut SilentObserver).unwrap().rows;
        let is_day_of_challenges = rows.iter().all(|row| row.event != Event::Melee);
        rows.truncate(if is_day_of_challenges && rows.len() > 6 { rows.len() - 4 } else { rows.len() });
    }
    assert!(states >= 5, "{states}");
}

#[test]
fn columns_and_records_tell_of_the_same_runs() {
    for (game, seed) in
        [Game::Planchet, Game::Vionhous].into_iter().flat_map(|game| (0..12).map(move |seed| (game, seed)))
    {
        let simulator = Simulator::new(&arbitrary::tournament(game, 2 + 3 * seed as usize, seed)).unwrap();
        let (options, blank) = (Options::default().with_runs(300), Tally::new(&simulator.measures));
        let by_record =
            simulator.fold(&options, &blank, |tally, record| tally.add(1, |own| record.measure(own)));
        let by_block =
            simulator.fold_blocks(&[], &options, &blank, |tally, results, _| tally.add_block(results));
        assert_eq!(by_record, by_block, "{game} {seed}");
        assert_eq!(by_record, simulator.tally(&options, 0, Width::widest()), "{game} {seed}");
    }
}

#[test]
fn an_event_that_a_change_cannot_touch_is_not_played_again() {
    let shared = |before: &str, change: &str| {
        let [base, changed] = [before.to_owned(), format!("{before} {change}")].map(|changes| {
            let rules = arbitrary::rules(Game::Planchet, &changes);
            Simulator::new(&Scenario::tournament(Roster::sample(Game::Planchet), rules, None)).unwrap()
        });
        let is_same = |count: &mut Vec<u8>, before: &BlockResults, after: &[BlockResults]| {
            for (count, event) in count.iter_mut().zip([Event::Sword, Event::Joust, Event::Melee]) {
                let [was, is] =
                    [before, &after[0]].map(|results| results.column(event, Outcome::Win).unwrap());
                *count += u8::from(std::ptr::eq(was, is));
            }
        };
        base.fold_blocks(&[changed], &Options::default().with_runs(10), &vec![0; 3], is_same).unwrap().0
    };
    assert_eq!(shared("", "joust.passes=5"), [1, 0, 1]);
    assert_eq!(shared("melee.captains=joust_finalists", "joust.points.win=2"), [1, 0, 0]);
    assert_eq!(shared("", "melee.mercy=0.5"), [1, 1, 0]);
    assert_eq!(shared("", "draw=seeded"), [0, 0, 1]);
    assert_eq!(shared("", "die=12"), [0, 0, 0]);
}

#[test]
fn sets_in_bytes_are_counted_and_indexed_at_every_width() {
    struct Check<const P: usize>;
    impl<const P: usize> ByteKernel for Check<P> {
        type Output = ();
        fn run<B: Bytes>(self, zero: B) {
            let (mut random, mut rng) = ([Stored::default(); 72], rng(5));
            for _ in 0..20 {
                rng.fill(&mut random);
                let (planes, rows): (&[_; P], _) =
                    (random[64..][..P].try_into().unwrap(), random.as_chunks::<8>().0);
                let sets = Sets::load(zero, planes);
                for nth in 0..8 * P as u8 {
                    let (knight, len) = (sets.nth(zero.splat(nth)), sets.len().store());
                    let gathered = gather::<B, P>(rows[..P].try_into().unwrap(), knight).store();
                    let only = Sets::<B, P>::only(knight).nth(zero).store();
                    for lane in 0..32 {
                        let members = (0..8 * P).filter(|own| planes[own / 8].0[lane] >> (own % 8) & 1 == 1);
                        assert_eq!(members.clone().count(), usize::from(len.0[lane]));
                        if let Some(own) = members.into_iter().nth(nth.into()) {
                            let found = [knight.store(), only, gathered].map(|found| found.0[lane]);
                            assert_eq!(found, [own as u8, own as u8, random[own].0[lane]]);
                        }
                    }
                }
            }
        }
    }
    for width in Width::all() {
        width.run_bytes(Check::<2>);
        width.run_bytes(Check::<4>);
        width.run_bytes(Check::<6>);
        width.run_bytes(Check::<8>);
    }
}

#[test]
fn a_change_to_the_vionhous_melee_leaves_the_earlier_days_as_they_were() {
    let [before, after] = ["", "melee.rounds=3 melee.escape_target=6"].map(|changes| {
        let scenario = Scenario::tournament(
            Roster::sample(Game::Vionhous),
            arbitrary::rules(Game::Vionhous, changes),
            None,
        );
        scenario.play(&Options::default().with_runs(1000), "").unwrap().rows
    });
    let differ = before.iter().zip(&after).filter(|(before, after)| before != after);
    assert_eq!(BTreeSet::from_iter(differ.map(|(row, _)| row.event)), [Event::Melee, Event::All].into());
}

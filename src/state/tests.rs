use std::collections::BTreeMap;

use super::{PlayState, Progress, Statement};
use crate::contest::{NoObserver, SHARE, SilentObserver};
use crate::dice::{Dice, Stream};
use crate::game::{Event, Game, KnightId, Outcome};
use crate::output::export::{Format, Out};
use crate::output::state::{appended, draw_frame};
use crate::sim::{Scenario, Simulator, arbitrary};

/// A scenario, and its two files.
struct Desk {
    scenario: Scenario,
    folder: tempfile::TempDir,
    drawn: bool,
    results: String,
}

impl Desk {
    fn new(scenario: Scenario, results: &str) -> Self {
        Self { scenario, folder: tempfile::tempdir().unwrap(), drawn: false, results: results.into() }
    }

    fn draw(&mut self, seed: u64) {
        let file = std::fs::File::create(self.folder.path().join("draw.csv")).unwrap();
        let draw = self.scenario.draw(seed).unwrap();
        draw_frame(&draw, &self.scenario.roster).write(Format::Csv, Out::new(file, false)).unwrap();
        self.drawn = true;
    }

    fn held(&self) -> Scenario {
        let [draw, results] = ["draw.csv", "results.csv"].map(|name| self.folder.path().join(name));
        std::fs::write(&results, &self.results).unwrap();
        let (draw, mut warnings) = (self.drawn.then_some(&*draw), Vec::new());
        let state = PlayState::read(draw, Some(&results), self.scenario.rules.game(), &mut warnings);
        assert_eq!(warnings, [""; 0]);
        Scenario { state: state.unwrap().into(), ..self.scenario.clone() }
    }

    fn simulator(&self) -> Simulator {
        Simulator::new(&self.held()).unwrap_or_else(|fault| panic!("{fault}\n{}", self.results))
    }

    /// Adds the next round to the file. None once all is over.
    fn roll(&mut self, seed: u64, skip: &[KnightId]) -> Option<Vec<Statement>> {
        let held = self.held();
        let round = held
            .next_round(seed, skip, &mut SilentObserver)
            .unwrap_or_else(|fault| panic!("{fault}\n{}", self.results));
        self.results += &appended(&round.rows, &held.state.form, &held.rules);
        assert!(
            round.event.is_none() || !round.rows.is_empty() || !round.left.is_empty(),
            "{}",
            self.results
        );
        round.event.map(|_| round.rows)
    }
}

/// Every measure of one run.
fn run(simulator: &Simulator, seed: u64) -> Vec<i64> {
    let mut record = simulator.record();
    simulator.play(&mut record, &mut Stream::new(seed, &[]), &mut NoObserver);
    simulator.measures.iter().map(|&measure| record.measure(measure)).collect()
}

/// Whatever was finished or impossible at any time must be so in the end.
fn assert_foretold(earlier: &[(Vec<Progress>, Vec<i64>)], finished: &Simulator) {
    let end = run(finished, 1);
    // Bets on a knight who has withdrawn are closed, though walkovers may yet move him.
    let has_gone =
        |knight| finished.tournament.scheduled.iter().any(|own| own.position.withdrawn.contains(&knight));
    let outranked = |events: &[Progress]| events[events.len() - 1].outranked.clone();
    for (events, then) in earlier {
        assert!(outranked(events).iter().zip(outranked(&finished.progress)).all(|(&then, end)| then <= end));
        for (at, measure) in finished.measures.iter().enumerate() {
            let progress = events.iter().find(|own| own.event == measure.event).unwrap();
            assert!(!progress.finished || then[at] == end[at], "{measure:?}");
            if matches!(measure.outcome, Outcome::Win | Outcome::WinAny) && !progress.can_win(measure.knight)
            {
                assert_eq!((then[at], end[at]), (0, 0), "{measure:?}");
            }
            let is_settled = progress.settled.contains(&(measure.outcome, measure.knight));
            assert!(!is_settled || has_gone(measure.knight) || then[at] == end[at], "{measure:?}");
            let is_finalist =
                measure.outcome == Outcome::Final && progress.finalists.contains(&measure.knight);
            assert!(!is_finalist || (then[at], end[at]) == (SHARE, SHARE), "{measure:?}");
        }
    }
}

#[test]
fn rounds_finish_any_tournament_whoever_is_skipped_or_withdraws() {
    const HEADERS: [&str; 3] = ["", "event,a,b,winner", "Winner;Note;Score B;Event;B;A;Score A\n"];
    for (seed, game) in (0..60).zip([Game::Planchet, Game::Planchet, Game::Vionhous].into_iter().cycle()) {
        let dice = &mut Stream::new(seed, &[1]);
        let knights = 2 + dice.lots(if game == Game::Planchet { 20 } else { 7 });
        let mut desk = Desk::new(arbitrary::tournament(game, knights, seed), HEADERS[dice.lots(3)]);
        if dice.happens(0.5) {
            desk.draw(seed);
        }
        let mut earlier = Vec::new();
        loop {
            let (simulator, knight) = (desk.simulator(), dice.lots(knights) as KnightId);
            earlier.push((simulator.progress.clone(), run(&simulator, seed)));
            let skip = if dice.happens(0.4) { vec![knight] } else { Vec::new() };
            let Some(rows) = desk.roll(seed, &skip) else { break };
            let name = format!("K{knight}");
            let fought = rows.iter().any(|row| row.score.is_some() && (row.a == name || row.b == name));
            assert!(skip.is_empty() || !fought, "{}", desk.results);
            assert!(earlier.len() < 100, "{}", desk.results);
            // Sides that have been picked cannot lose their last man, nor an army its general.
            if dice.happens(0.1) && !desk.drawn && !desk.results.contains("melee") {
                let (a, winner, b, origin) = (name, "withdraws".into(), String::new(), Default::default());
                let row = Statement { origin, event: Event::All, a, b, winner, score: None };
                // A knight who was out of a group may have hope again once its leader has left.
                earlier.retain(|(events, _)| {
                    events.iter().flat_map(|own| &own.due).all(|due| due.must_have_winner)
                });
                desk.results += &appended(&[row], &desk.held().state.form, &desk.scenario.rules);
            }
        }
        let finished = desk.simulator();
        assert!(finished.progress.iter().all(|event| event.finished), "{}", desk.results);
        assert_eq!(run(&finished, 1), run(&finished, 2), "{}", desk.results);
        assert_foretold(&earlier, &finished);
    }
}

#[test]
fn winners_alone_are_enough_for_a_sword_of_any_size_with_no_draw() {
    for knights in 2..=21 {
        let roster = arbitrary::roster(&vec!["level=5,ac=3"; knights]);
        let scenario = Scenario::tournament(roster, arbitrary::rules(Game::Planchet, ""), Some(Event::Sword));
        let (mut real, mut told) =
            (Desk::new(scenario.clone(), ""), Desk::new(scenario, "event,a,b,winner\n"));
        real.draw(knights as u64);
        while let Some(rows) = real.roll(7, &[]) {
            for Statement { a, b, winner, .. } in rows {
                told.results += &format!("sword,{b},{a},{winner}\n");
                let simulator = told.simulator();
                let wins = simulator
                    .measures
                    .iter()
                    .zip(run(&simulator, 3))
                    .filter(|(own, _)| own.outcome == Outcome::Win);
                assert_eq!(wins.map(|(_, share)| share).sum::<i64>(), SHARE);
            }
        }
        assert_eq!(run(&told.simulator(), 1), run(&real.simulator(), 2), "{}", told.results);
    }
}

#[test]
fn lots_that_are_left_stay_even() {
    // Sixteen seeded knights, and the better seed wins each group match: K0 to K3 lead, and K7 to K4 follow.
    let roster = arbitrary::roster(&["level=5,ac=3"; 16]);
    let scenario =
        Scenario::tournament(roster, arbitrary::rules(Game::Planchet, "draw=seeded"), Some(Event::Joust));
    let mut results = String::from("event,a,b,winner\n");
    for group in (0..4).map(|group| [group, 7 - group, 8 + group, 15 - group]) {
        for (a, b) in (0..4).flat_map(|a| (a + 1..4).map(move |b| (group[a], group[b]))) {
            results += &format!("joust,K{a},K{b},K{a}\n");
        }
    }
    // K7 is the first group's runner-up, and meets the second's winner. That leaves K4 to meet the third's.
    let simulator = Desk::new(scenario, &(results + "joust,K1,K7,K7\n")).simulator();
    let (event, mut played) = (&simulator.tournament.scheduled[0], crate::formats::Played::default());
    let (dice, mut brackets) = (&mut Stream::new(1, &[]), BTreeMap::<Vec<KnightId>, i32>::new());
    for _ in 0..10_000 {
        event.play(&mut played, dice, &mut NoObserver);
        let slots = event.schedule.rounds[0].meetings.iter().flat_map(|meeting| meeting.slots).flatten();
        *brackets.entry(slots.map(|slot| played.seeded[slot]).collect()).or_default() += 1;
    }
    let expected: [Vec<KnightId>; 2] = [vec![0, 5, 3, 6, 1, 7, 2, 4], vec![0, 6, 3, 5, 1, 7, 2, 4]];
    assert!(brackets.keys().eq(&expected), "{brackets:?}");
    // The standard error is 50.
    assert!((brackets[&expected[0]] - 5000).abs() < 225, "{brackets:?}");
}

#[test]
fn a_knight_is_out_as_soon_as_no_result_can_save_him() {
    let roster = arbitrary::roster(&["level=5,ac=3"; 4]);
    let scenario = Scenario::tournament(roster, arbitrary::rules(Game::Planchet, ""), Some(Event::Joust));
    // K3 can reach 3 points. K0 has more, and so will one of K1 and K2, however their match ends.
    let three = "event,a,b,winner\njoust,K0,K1,K0\njoust,K0,K2,K0\njoust,K1,K3,K1\n";
    assert_eq!(Desk::new(scenario.clone(), three).simulator().progress[0].out, [0; 0]);
    assert_eq!(Desk::new(scenario, &format!("{three}joust,K2,K3,K2\n")).simulator().progress[0].out, [3]);
}

#[test]
fn a_melees_places_are_only_those_that_were_told() {
    let roster = arbitrary::roster(&["level=5,ac=3"; 4]);
    let scenario = Scenario::tournament(roster, arbitrary::rules(Game::Planchet, ""), Some(Event::Melee));
    let teams = "event,a,b,winner\nmelee,K0,A,team\nmelee,K1,A,team\nmelee,K2,B,team\nmelee,K3,B,team\n";
    for (rows, places) in [
        ("melee,,,K2\nmelee,K0,,slain", &[2][..]),
        ("melee,K3,K2,K2\nmelee,K1,,third", &[2, 3, 1]),
        ("melee,K1,,felled\nmelee,K3,,yielded\nmelee,K0,,yielded\nmelee,K2,,wins", &[2, 0, 3, 1]),
    ] {
        assert_eq!(
            Desk::new(scenario.clone(), &format!("{teams}{rows}")).simulator().progress[0].places,
            places
        );
    }
}

#[test]
fn knights_may_be_named_like_kinds_of_row() {
    for game in [Game::Planchet, Game::Vionhous] {
        let names = ["Draw", "A", "B", "Seed", "Yielded", "=Wins", "Sir 1-2", "Captured", "Passes"];
        let knight = |(honour, name)| {
            crate::Knight::parse(&format!("level=5,ac=3,fc=2,honour={honour}"), name).unwrap()
        };
        let roster = crate::Roster::new(names.into_iter().enumerate().map(knight).collect()).unwrap();
        for seed in 0..4 {
            let scenario = Scenario::tournament(roster.clone(), arbitrary::rules(game, ""), None);
            let mut desk = Desk::new(scenario, "event,a,b,winner\n");
            assert!(std::iter::from_fn(|| desk.roll(seed, &[])).take(30).count() < 30, "{}", desk.results);
        }
    }
}

#[test]
fn rolling_round_by_round_finishes_every_format_for_any_field() {
    const FORMATS: [&str; 5] = [
        "sword.third_place=true sword.best_of=3",
        "sword.format=groups",
        "sword.format=groups sword.advance=3 sword.rank_by=head_to_head",
        "sword.format=round_robin",
        "sword.format=double_elimination",
    ];
    for (changes, knights) in
        FORMATS.into_iter().flat_map(|changes| (2..=70).map(move |knights| (changes, knights)))
    {
        // Every round is checked against all before it, so only some of the large round robins are rolled.
        if changes.contains("robin") && knights > 20 && knights < 70 && knights % 23 != 0 {
            continue;
        }
        let rules = arbitrary::rules(Game::Planchet, &format!("sword.swings=2 {changes}"));
        let roster = arbitrary::roster(&vec!["level=5,ac=3"; knights]);
        let (mut scenario, mut rounds) = (Scenario::tournament(roster, rules, Some(Event::Sword)), 0);
        loop {
            let round = scenario.next_round(knights as u64, &[], &mut SilentObserver).unwrap();
            if round.event.is_none() {
                break;
            }
            (scenario.state, rounds) = (scenario.state.with(&round.rows).into(), rounds + 1);
            assert!(rounds <= knights + 4, "{changes}, {knights} knights");
        }
        let finished = Simulator::new(&scenario).unwrap();
        assert_eq!(run(&finished, 1), run(&finished, 2), "{changes}, {knights} knights");
        assert_eq!(finished.progress[0].out.len(), knights - 1);
    }
}

#[test]
fn results_without_a_draw_leave_every_bracket_that_fits_them_as_likely_as_any_other() {
    // Of six equals, two have byes. K0 has won a first match, so he has a quarter of the wins, and K1 none. Each of
    // the other four has a bye half the time, and so has (1/4 + 1/8) / 2.
    let roster = arbitrary::roster(&["level=5,ac=3"; 6]);
    let scenario = Scenario::tournament(roster, arbitrary::rules(Game::Planchet, ""), Some(Event::Sword));
    let wins = |rows: &str| {
        let simulator = Desk::new(scenario.clone(), &format!("event,a,b,winner\n{rows}")).simulator();
        Vec::from_iter(
            simulator.tournament.scheduled[0].exact().unwrap()[0].iter().map(|own| (own * 1600.0).round()),
        )
    };
    assert_eq!(wins("sword,K0,K1,K0\n"), [400.0, 0.0, 300.0, 300.0, 300.0, 300.0]);
    assert_eq!(
        wins("sword,K0,K1,K0\nsword,K2,bye,K2\nsword,K3,,bye\n"),
        [400.0, 0.0, 400.0, 400.0, 200.0, 200.0]
    );
}

#[test]
fn a_series_takes_a_row_for_each_match_and_a_pair_may_meet_again() {
    let told = |changes: &str, rows: &str| {
        let rules = arbitrary::rules(Game::Planchet, &format!("draw=seeded {changes}"));
        let scenario =
            Scenario::tournament(arbitrary::roster(&["level=5,ac=3"; 3]), rules, Some(Event::Sword));
        let rows: String = rows.split(' ').map(|row| format!("sword,{row}\n")).collect();
        Simulator::new(&Desk::new(scenario, &format!("event,a,b,winner\n{rows}")).held())
    };
    let refusal = |changes, rows| told(changes, rows).unwrap_err().to_string();
    // K1 needs one of two matches, and then the final.
    let leading = told("sword.best_of=3", "K1,K2,K1").unwrap();
    assert!((leading.tournament.scheduled[0].exact().unwrap()[0][1] - 0.75 * 0.5).abs() < 1e-12);
    assert!(
        refusal("sword.best_of=3", "K1,K2,K1 K0,K1,K0").contains("K1 stands 1–0 with K2 in the best of 3")
    );
    assert!(refusal("sword.best_of=3", "K1,K2,K1 K2,K1,K1 K1,K2,K2").contains("have a result already"));
    let twice = "K1,K2,K1 K0,K1,K0 K1,K2,K2 K0,K2,K2";
    assert_eq!(told("sword.format=double_elimination", twice).unwrap().progress[0].due[0].knights, [0, 2]);
    let over = told("sword.format=double_elimination", &format!("{twice} K2,K0,K2")).unwrap();
    assert_eq!(over.progress[0].places, [2, 0, 1]);
    assert!(refusal("", "K1,bye,K1").contains("K1 has no bye in the draw"));
    assert!(refusal("", "K1,K2,K1(99-3)").contains("no sword match with 99 flags"));
}

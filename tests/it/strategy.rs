//! `tiltyard strategy`, against best replies that are worked out here from Chainmail's tables alone.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value as Json;

use crate::common::{json, printed, refusal};

fn answer(arguments: &str) -> Json {
    json(Path::new("."), &format!("strategy {arguments}"))
}

fn rows(answer: &Json) -> impl Iterator<Item = &Json> + Clone {
    answer["rows"].as_array().unwrap().iter()
}

fn cells(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

fn two_dice(need: i64) -> f64 {
    (0..36).filter(|roll| roll / 6 + roll % 6 + 2 >= need).count() as f64 / 36.0
}

/// A row and a column of the matrix.
type Charge = (usize, usize);
/// The tilt, and then, as the advised knight sees them, his lead, whether he is held and whether his foe is.
type Situation = (i64, i64, bool, bool);

/// A knight who knows the advised knight's mixes, and does all that he can against them.
struct Foe<'a> {
    matrix: Vec<Vec<&'a str>>,
    rules: &'a Json,
    mixes: HashMap<Situation, Vec<(Charge, f64)>>,
    /// The advised knight's, then the foe's.
    falls: [f64; 2],
    tie: f64,
    known: HashMap<Situation, f64>,
}

impl<'a> Foe<'a> {
    fn new(answer: &'a Json, side: usize) -> Self {
        let (matrix, rules) = (cells(include_str!("../../data/joust_matrix.csv")), &answer["run"]["rules"]);
        let mut mixes: HashMap<_, Vec<_>> = HashMap::new();
        for row in rows(answer).filter(|row| row["knight"] == ["A", "B"][side]) {
            let aim = matrix.iter().position(|line| row["aim"] == line[0]).unwrap();
            let defence = matrix[0].iter().position(|name| row["defence"] == *name).unwrap();
            mixes.entry(situation(row)).or_default().push(((aim, defence), row["share"].as_f64().unwrap()));
        }
        let fc = |side: usize| answer["run"]["knights"][side]["fc"].as_i64().unwrap();
        let falls =
            [side, 1 - side].map(|side| 1.0 - two_dice(rules["saddle_target"].as_i64().unwrap() - fc(side)));
        let tie = if rules["ties"] == "lots" {
            0.5
        } else {
            f64::from((rules["ties"] == "challenger") == (side == 0))
        };
        Self { matrix, rules, mixes, falls, tie, known: HashMap::new() }
    }

    fn charges(&self, held: bool) -> Vec<Charge> {
        let open = |aim: usize| {
            if held { "4" } else { self.matrix[aim][7] }.split(' ').map(move |at| (aim, at.parse().unwrap()))
        };
        (1..self.matrix.len()).flat_map(open).collect()
    }

    /// The least that the advised knight can be held to.
    fn least(&mut self, now: Situation) -> f64 {
        if now.0 > self.rules["joust"]["tilts"].as_i64().unwrap() {
            return if now.1 == 0 { self.tie } else { f64::from(now.1 > 0) };
        }
        if !self.known.contains_key(&now) {
            let mix = self.mixes[&now].clone();
            assert!(mix.iter().all(|(charge, share)| self.charges(now.2).contains(charge) && *share > 0.0));
            assert!((mix.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-12);
            let replies = self.charges(now.3).into_iter();
            let against =
                |reply| mix.iter().map(|&(charge, share)| share * self.tilt(now, charge, reply)).sum();
            let least = replies.map(against).fold(1.0, f64::min);
            self.known.insert(now, least);
        }
        self.known[&now]
    }

    fn tilt(&mut self, now: Situation, own: Charge, reply: Charge) -> f64 {
        let (dealt, taken) = (self.matrix[own.0][reply.1], self.matrix[reply.0][own.1]);
        let points = |key: &str| self.rules["joust"]["points"][key].as_i64().unwrap();
        let (lance, fall) = (points("broken_lance"), points("unhorse"));
        let lead = now.1 + lance * (i64::from(dealt.contains('B')) - i64::from(taken.contains('B')));
        let held =
            [(dealt, taken), (taken, dealt)].map(|(own, other)| own.contains('B') || other.contains('H'));
        let [he, foe] =
            [(taken, 0), (dealt, 1)].map(|(blow, at)| f64::from(blow.contains('U')) * self.falls[at]);
        let swings =
            [(foe * (1.0 - he), fall), (he * (1.0 - foe), -fall), (he * foe + (1.0 - he) * (1.0 - foe), 0)];
        let possible = swings.into_iter().filter(|&(chance, _)| chance > 0.0);
        possible.map(|(chance, swing)| chance * self.least((now.0 + 1, lead + swing, held[0], held[1]))).sum()
    }
}

fn situation(row: &Json) -> Situation {
    (
        row["tilt"].as_i64().unwrap(),
        row["lead"].as_i64().unwrap(),
        row["held"] == true,
        row["opponent_held"] == true,
    )
}

#[test]
fn no_reply_beats_a_solved_joust_in_any_situation() {
    let fields =
        [1, 2, 4, 6, 7, 8].into_iter().flat_map(|a| [1, 3, 5, 7, 8].map(|b| format!("fc={a} fc={b}")));
    let rules = [
        "ties=lots",
        "ties=challenged",
        "saddle_target=15",
        "joust.tilts=1",
        "joust.tilts=5",
        "joust.points.unhorse=1",
        "joust.points.broken_lance=0",
        "joust.points.broken_lance=2 --set ties=lots",
    ];
    let changed =
        rules.iter().flat_map(|set| ["fc=2 fc=5", "fc=7 fc=6"].map(|pair| format!("{pair} --set {set}")));
    for case in fields.chain(changed) {
        let answer = answer(&format!("joust {case}"));
        for side in 0..2 {
            let mut foe = Foe::new(&answer, side);
            for row in rows(&answer).filter(|row| row["knight"] == ["A", "B"][side]) {
                let gap = row["win"].as_f64().unwrap() - foe.least(situation(row));
                assert!(gap.abs() <= 1e-9, "{case}: {gap:e} at {row}");
            }
        }
    }
}

#[test]
fn the_mixes_keep_clear_of_what_is_never_worth_choosing() {
    let answer = answer("joust fc=4 fc=4");
    let never = answer["run"]["never"][0].as_array().unwrap();
    assert!((1..34).contains(&never.len()));
    for row in rows(&answer).filter(|row| row["knight"] == "A" && row["held"] == false && row["win"] != 0.0) {
        assert!(
            !never.contains(&format!("{}/{}", row["aim"], row["defence"]).replace('"', "").into()),
            "{row}"
        );
    }
    for tilt in 1..=3 {
        let own = rows(&answer).filter(|row| row["knight"] == "A" && row["tilt"] == tilt);
        let whole: f64 =
            own.map(|row| row["arises"].as_f64().unwrap() * row["share"].as_f64().unwrap()).sum();
        assert!((whole - 1.0).abs() < 1e-12);
    }
}

#[test]
fn what_best_play_gains_is_what_the_matches_give() {
    let edge = &answer("joust fc=3 fc=6")["run"]["challenger_wins"];
    let cases = [
        ("both_random", "random", "random"),
        ("a_best", "optimal", "random"),
        ("b_best", "random", "optimal"),
    ];
    for (key, a, b) in cases {
        let played = json(Path::new("."), &format!("match joust fc=3,tactics={a} fc=6,tactics={b} --runs 1"));
        assert!(
            (edge[key].as_f64().unwrap() - played["rows"][0]["exact"].as_f64().unwrap()).abs() < 1e-9,
            "{key}"
        );
    }
    let reply = answer("joust fc=3,tactics=random fc=6");
    assert!(rows(&reply).all(|row| row["knight"] == "B" && row["share"] == 1.0));
}

/// The challenger's chance in the best of three, when all of a round's blows land together.
fn duel(fcs: [i32; 2], row: &Json, tie: f64) -> f64 {
    let table = cells(include_str!("../../data/man_to_man.csv"));
    let weapons = ["weapon", "reply"].map(|key| table.iter().find(|line| row[key] == line[0]).unwrap());
    let armour = table[0].iter().position(|name| row["armour"] == *name).unwrap();
    let class = |side: usize| weapons[side][1].parse::<i32>().unwrap();
    // The chance that `side` has not yet put his foe out after so many rounds.
    let short = |side: usize, rounds: i32| {
        let blows = rounds * (fcs[side] + ((class(1 - side) - class(side)) / 4).clamp(0, 2));
        let (hit, needed) = (
            two_dice(weapons[side][armour].parse().unwrap()),
            if row["terms"] == "knockout" { fcs[1 - side] } else { 1 },
        );
        let terms = (0..needed).scan((1.0 - hit).powi(blows), |term, hits| {
            Some(std::mem::replace(
                term,
                *term * f64::from(blows - hits) / f64::from(hits + 1) * hit / (1.0 - hit),
            ))
        });
        terms.sum::<f64>()
    };
    let rounds = || (1..).take_while(|&round| short(0, round - 1) * short(1, round - 1) > 1e-15);
    let [won, lost] = [0, 1].map(|side| {
        rounds().map(|n| (short(side, n - 1) - short(side, n)) * short(1 - side, n)).sum::<f64>()
    });
    // A third bout cannot overturn two wins, so all three may as well be fought.
    let bout = |number: i32| [(won, 1), (lost, -1), (1.0 - won - lost, 0)][number as usize % 3];
    let series = (0..27).map(|all| {
        [all, all / 3, all / 9].map(bout).iter().fold((1.0, 0), |sum, own| (sum.0 * own.0, sum.1 + own.1))
    });
    series.map(|(chance, lead)| chance * if lead == 0 { tie } else { f64::from(lead > 0) }).sum()
}

#[test]
fn no_choice_of_arms_beats_the_solved_one() {
    let cases = [
        ([1, 1], "challenger"),
        ([4, 20], "challenger"),
        ([2, 7], "lots"),
        ([6, 4], "lots"),
        ([5, 5], "challenged"),
    ];
    for (fcs, ties) in cases {
        let answer = answer(&format!("duel fc={} fc={} --set ties={ties}", fcs[0], fcs[1]));
        let tie = if ties == "lots" { 0.5 } else { f64::from(ties == "challenger") };
        let all: Vec<(&Json, f64)> = rows(&answer).map(|row| (row, duel(fcs, row, tie))).collect();
        assert_eq!(all.len(), 2 * 8 * 11 * 10);
        let value = all.iter().find(|(row, _)| row["best"] == true).unwrap().1;
        for replies in all.chunks(10) {
            let answered = replies.iter().find(|(row, _)| row["best_reply"] == true).unwrap().1;
            assert!(answered <= value + 1e-9);
            for (row, chance) in replies {
                assert!(
                    (row["win"].as_f64().unwrap() - chance).abs() < 1e-9 && answered <= chance + 1e-9,
                    "{row}"
                );
            }
        }
    }
}

#[test]
fn challenges_are_ranked_by_honour_among_those_allowed() {
    let answer = answer("challenge 'Sir Ivo' --event duel --set duel.terms=knockout --set stake=2");
    let (allowed, rest): (Vec<_>, Vec<_>) = rows(&answer).partition(|row| row["allowed"] == true);
    assert_eq!((allowed.len(), rest[0]["rank"].as_i64()), (9, Some(10)));
    assert!(
        allowed.is_sorted_by(|a, b| a["honour"].as_f64().unwrap() + 1e-9 >= b["honour"].as_f64().unwrap())
    );
    assert_eq!(allowed[0]["opponent"], "Dame Jehanne");
    let played = json(Path::new("."), "match duel fc=3 fc=2 --set duel.terms=knockout --runs 1");
    let exact = |outcome: &str| {
        rows(&played).find(|row| row["outcome"] == outcome).unwrap()["exact"].as_f64().unwrap()
    };
    assert!((allowed[0]["honour"].as_f64().unwrap() - 2.0 * (2.0 * exact("win") - 1.0)).abs() < 1e-9);
    assert!((allowed[0]["injured"].as_f64().unwrap() - exact("injured")).abs() < 1e-9);
}

#[test]
fn the_most_honourable_has_nobody_to_challenge() {
    assert!(
        printed(Path::new("."), "strategy challenge 'Sir Amaury' --event joust")
            .contains("may challenge nobody")
    );
}

#[test]
fn bad_input_is_refused() {
    for (arguments, fix) in [
        ("joust thac0=11 thac0=12", "fc=4"),
        ("challenge Ivor", "Sir Ivo"),
        ("challenge 'Sir Ivo' --event melee", "joust or duel"),
    ] {
        let complaint = refusal(Path::new("."), &format!("strategy {arguments}"));
        assert!(complaint.contains(fix), "{complaint}");
    }
}

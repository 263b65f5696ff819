//! `tiltyard odds`, as a game master uses it.

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{json, printed, refusal, tiltyard};

/// A folder that holds these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn rows<'a>(answer: &'a Value, event: &str, market: &str) -> Vec<&'a Value> {
    let rows = answer["rows"].as_array().unwrap().iter();
    rows.filter(|row| row["event"] == event && row["market"] == market).collect()
}

fn offer<'a>(answer: &'a Value, event: &str, market: &str, selection: &str) -> &'a Value {
    let offer = rows(answer, event, market).into_iter().find(|row| row["selection"] == selection);
    offer.unwrap_or_else(|| panic!("{selection} is not offered in {event} {market}"))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn column(answer: &Value, name: &str) -> Vec<f64> {
    answer["rows"].as_array().unwrap().iter().map(|row| number(&row[name])).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!((number(found) - expected).abs() <= within, "{found} is not {expected}");
}

/// With one swing each, they hit 16, 11, 6 and 3 times in 20.
const FOUR: &str = "name,thac0,ac\nAda,5,0\nBo,10,0\nCy,15,0\nDi,18,0\n";
const ONE_SWING: &str = "four.csv --event sword --set sword.swings=1 --set draw=seeded";

/// They swing until just one of them hits.
fn beats(own: f64, other: f64) -> f64 {
    let (alone, other_alone) = (own * (20.0 - other), other * (20.0 - own));
    alone / (alone + other_alone)
}

#[test]
fn shin_gives_back_the_published_odds() {
    let saved = "knight,estimate\nA,0.37299406033208965\nB,0.4047794109200184\nC,0.2222265287474275\n";
    let margin = 1.0 / 2.6 + 1.0 / 2.4 + 1.0 / 4.3 - 1.0;
    let answer = json(
        folder(&[("p.csv", saved)]).path(),
        &format!("odds --from p.csv --method shin --margin {margin}"),
    );
    for (knight, price, chalked) in [("A", 2.6, "6/4"), ("B", 2.4, "11/8"), ("C", 4.3, "3/1")] {
        let offer = offer(&answer, "all", "win", knight);
        assert_near(&offer["price"], price, 1e-9);
        assert_eq!(offer["fractional"], chalked);
    }
}

#[test]
fn every_market_of_both_games_carries_the_margin() {
    for (game, markets) in [("planchet", 12), ("vionhous", 8)] {
        let answer = json(folder(&[]).path(), &format!("odds --rules {game} --runs 3000 --margin 15%"));
        let books = answer["run"]["bookmaker"]["markets"].as_array().unwrap();
        assert_eq!(books.len(), markets);
        for book in books {
            let offers = rows(&answer, book["event"].as_str().unwrap(), book["market"].as_str().unwrap());
            let implied: f64 = offers.iter().map(|offer| 1.0 / number(&offer["price"])).sum();
            let winners: f64 = offers.iter().map(|offer| number(&offer["probability"])).sum();
            assert!((implied - 1.15 * winners).abs() < 1e-9, "{book}");
            assert_near(&book["hold"], 15.0 / 115.0, 1e-9);
        }
    }
}

#[test]
fn a_seeded_bracket_agrees_with_arithmetic() {
    let answer = json(folder(&[("four.csv", FOUR)]).path(), &format!("odds {ONE_SWING} --runs 200k"));
    let (ada_through, bo_through) = (beats(16.0, 3.0), beats(11.0, 6.0));
    let ada_wins = ada_through * (bo_through * beats(16.0, 11.0) + (1.0 - bo_through) * beats(16.0, 6.0));
    let noise = 4.5 * (0.25_f64 / 200e3).sqrt();
    assert_near(&offer(&answer, "sword", "win", "Ada")["probability"], ada_wins, noise);
    assert_near(&offer(&answer, "sword", "final", "Bo")["probability"], bo_through, noise);
    assert_near(
        &offer(&answer, "sword", "finalists", "Ada & Bo")["probability"],
        ada_through * bo_through,
        noise,
    );
    assert_eq!(rows(&answer, "sword", "finalists").len(), 4);
    assert_eq!(offer(&answer, "sword", "each_way", "Bo")["terms"], "1/2 the odds, 2 places");
}

#[test]
fn a_match_is_priced_from_its_exact_chances() {
    let here = folder(&[]);
    let answer = json(here.path(), "odds match sword thac0=5,ac=0 thac0=10,ac=0 --set sword.swings=1");
    let expected = [
        ("win", "A", beats(16.0, 11.0)),
        ("result", "draw", 0.8 * 0.55 + 0.2 * 0.45),
        ("score", "0-1", 0.2 * 0.55),
    ];
    for (market, selection, chance) in expected {
        assert_near(&offer(&answer, "sword", market, selection)["probability"], chance, 1e-12);
    }
    // A unhorses on 15 and B on 20.
    let answer = json(here.path(), "odds match joust thac0=5,ac=0 thac0=10,ac=0 --set joust.passes=1");
    assert_near(&offer(&answer, "joust", "unhorsing", "no")["probability"], 0.7 * 0.95, 1e-12);
    assert!(
        refusal(here.path(), "odds match duel fc=3 fc=4 --market unhorsing")
            .contains("use win, result or score")
    );
}

#[test]
fn a_loser_gets_the_longest_price_and_a_certainty_or_an_absentee_none() {
    let here = folder(&[
        ("p.csv", "Knight;Estimate\nSure;100%\nNever;0\n"),
        ("k.csv", "name,level,ac,events\nA,3,2,\nB,3,2,\nC,3,2,joust\n"),
    ]);
    let answer = json(here.path(), "odds --from p.csv --longest 200/1");
    assert_eq!(column(&answer, "decimal"), [201.0]);
    assert_eq!(offer(&answer, "all", "win", "Never")["fair"], Value::Null);
    printed(here.path(), "tournament k.csv --event sword --runs 500 --out saved.json");
    for command in ["odds k.csv --event sword --runs 500", "odds --from saved.json"] {
        let answer = json(here.path(), command);
        assert_eq!((column(&answer, "price").len(), rows(&answer, "sword", "win").len()), (2, 2));
    }
}

#[test]
fn a_method_that_cannot_price_names_one_that_can() {
    let here = folder(&[("p.csv", "knight,estimate\nA,0.97\nB,0.03\n"), ("four.csv", FOUR)]);
    assert!(refusal(here.path(), "odds --from p.csv --method proportional").contains("--method power"));
    // Ada is all but sure of the final, but the other markets can still be chalked up.
    let output = tiltyard(here.path(), &format!("odds {ONE_SWING} --runs 5000 --method proportional"));
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot price `final`"));
}

#[test]
fn a_saved_result_is_priced_as_it_stands() {
    let here = folder(&[]);
    for (game, file) in [("planchet", "t.csv"), ("vionhous", "t.json")] {
        let saved = json(here.path(), &format!("tournament --rules {game} --runs 2000 --out {file}"));
        let answer = json(here.path(), &format!("odds --from {file} --market win,team_win"));
        let rows = saved["rows"].as_array().unwrap().iter();
        for row in rows.filter(|row| row["outcome"] == "win" || row["outcome"] == "team_win") {
            let [event, market, knight] =
                ["event", "outcome", "knight"].map(|name| row[name].as_str().unwrap());
            assert_eq!(offer(&answer, event, market, knight)["probability"], row["estimate"]);
        }
    }
}

#[test]
fn a_misled_bookmaker_can_be_beaten() {
    let here = folder(&[
        ("four.csv", FOUR),
        ("rusty.csv", "name,thac0,ac\nbo,18,0\n"),
        ("slip.csv", "name,thac0,ac\nAdda,9,0"),
    ]);
    let answer = json(
        here.path(),
        "odds match sword Bo Di --roster four.csv --set sword.swings=1 --believes rusty.csv",
    );
    // He thinks them equal, so 55% each, which is chalked up as 4/5.
    let bo = offer(&answer, "sword", "win", "Bo");
    assert_eq!((&bo["fractional"], &bo["flagged"]), (&"4/5".into(), &true.into()));
    assert_near(&bo["edge"], beats(11.0, 3.0) * 1.8 - 1.0, 1e-12);
    assert!(
        refusal(here.path(), &format!("odds {ONE_SWING} --believes slip.csv"))
            .contains("did you mean `Ada`?")
    );
}

#[test]
fn the_bookmakers_risk_comes_from_whole_tournaments() {
    // He is broke only if both bets win, and Ada cannot win without reaching the final.
    let bets =
        "Wagers\n\nPlayer;Bet;Knight;Stake (sp);Odds\nThief;to win;ada;100;Evens\nBard;final;Ada;100;1,5\n";
    let here = folder(&[("four.csv", FOUR), ("bets.csv", bets)]);
    let command = format!("odds {ONE_SWING} --runs 20k --bets bets.csv --bank 12gp");
    let answer = json(here.path(), &command);
    assert_eq!(column(&answer, "pays_gp"), [20.0, 15.0]);
    let (risk, [wins, finalist]) =
        (&answer["run"]["bookmaker"]["bets"], column(&answer, "probability").try_into().unwrap());
    assert_near(&risk["chance_of_going_broke"], wins, 1e-12);
    let half_a_copper = 0.005 + 1e-12;
    assert_near(&risk["expected_gp"], 20.0 - 20.0 * wins - 15.0 * finalist, half_a_copper);
    assert_eq!([&risk["spread_gp"]["worst"], &risk["spread_gp"]["best"]], [-15.0, 20.0]);
    assert_eq!(answer, json(here.path(), &format!("{command} --threads 1")));
}

#[test]
fn all_the_faults_of_a_bets_file_are_told_at_once() {
    let bets = "who,event,market,selection,stake,price\nT,sword,win,Sir Odd,5 gp,2/1\nT,duel,win,Sir Odo,5 gp,2/1\n\
                T,sword,advance,Sir Odo,5 groats,\nT,,win,Sir Odo,0,04-Jun\n";
    let complaint = refusal(folder(&[("bets.csv", bets)]).path(), "odds --bets bets.csv");
    let faults = [
        "row 2, column D (selection): there is no `Sir Odd`",
        "row 3, column B (event): Planchet takes no bets on `duel`",
        "no `advance` market for `sword`",
        "`5 groats` is not a sum",
        "the price is missing",
        "the event is missing",
        "nothing is staked",
        "may have been 4/6 or 6/4",
    ];
    faults.iter().for_each(|fault| assert!(complaint.contains(fault), "{fault} is not in {complaint}"));
}

#[test]
fn the_players_see_no_true_odds() {
    let bets = "who,market,selection,stake,price\nT,each way,Bo,5 gp,9/1\n";
    let here = folder(&[("four.csv", FOUR), ("bets.csv", bets)]);
    let command = format!("odds {ONE_SWING} --runs 2000");
    assert!(printed(here.path(), &format!("{command} --bets bets.csv")).contains('%'));
    for view in ["--players", "--format markdown"] {
        let shown = printed(here.path(), &format!("{command} --bets bets.csv {view}"));
        assert!(shown.contains("9/1") && !shown.contains(['%', '!']), "{shown}");
    }
    let rows = printed(here.path(), &format!("{command} --players --format csv"));
    assert!(rows.starts_with("event,market,selection,fractional,decimal,american,terms\n"));
    if cfg!(feature = "charts") {
        printed(here.path(), &format!("{command} --chart board.svg"));
        let picture = std::fs::read_to_string(here.path().join("board.svg")).unwrap();
        assert!(picture.contains("Ada") && !picture.contains("%<"));
    }
}

#[test]
fn repricing_agrees_with_arithmetic_and_leaves_the_bets_alone() {
    let bets = "who,market,selection,stake,price\nT,win,Di,1 gp,200/1\nT,win,Ada,10 gp,1/3\n";
    let so_far = "event,a,b,winner\nsword,Ada,Di,Di\n";
    let here = folder(&[("four.csv", FOUR), ("bets.csv", bets), ("so_far.csv", so_far)]);
    let command = format!("odds {ONE_SWING} --runs 200k --so-far so_far.csv");
    let answer = json(here.path(), &command);
    let bo_through = beats(11.0, 6.0);
    let expected = [
        ("Bo", bo_through * beats(11.0, 3.0)),
        ("Cy", (1.0 - bo_through) * beats(6.0, 3.0)),
        ("Di", bo_through * beats(3.0, 11.0) + (1.0 - bo_through) * beats(3.0, 6.0)),
    ];
    for (knight, chance) in expected {
        assert_near(
            &offer(&answer, "sword", "win", knight)["probability"],
            chance,
            4.5 * (0.25_f64 / 200e3).sqrt(),
        );
    }
    // Ada is out, and Di is in the final.
    assert_eq!(
        ["win", "final", "each_way", "finalists"].map(|market| rows(&answer, "sword", market).len()),
        [3, 2, 2, 2]
    );

    let ledger = json(here.path(), &format!("{command} --bets bets.csv"));
    let [di, ada] = ["Di", "Ada"].map(|knight| offer(&ledger, "sword", "win", knight));
    assert_eq!((&di["fractional"], &di["settled"]), (&"200/1".into(), &false.into()));
    assert_eq!(ada["profit_gp"], -10.0);
}

#[test]
fn a_finished_knockout_settles_every_bet() {
    let bets = "who,market,selection,stake,price\nThief,win,Bo,4 gp,6/4\nthief,e/w,Di,2 gp,100/1\n\
                Bard,finalists,Di and Bo,3 sp,100/30\nBard,final,Ada,10 gp,1/20\n";
    let so_far = "event,a,b,winner\nsword,Ada,Di,Di\nsword,Bo,Cy,Bo\nsword,Bo,Di,Bo\n";
    let here = folder(&[("four.csv", FOUR), ("bets.csv", bets), ("so_far.csv", so_far)]);
    let command = format!("odds {ONE_SWING} --so-far so_far.csv --bets bets.csv --bank 40gp");
    let answer = json(here.path(), &command);
    // Di's place half is 1 gp at 50/1, and her win half is lost.
    assert_eq!(column(&answer, "profit_gp"), [6.0, 49.0, 1.0, -10.0]);
    assert_eq!(answer["run"]["bookmaker"]["bets"]["profit_gp"], -46.0);
    let shown = printed(here.path(), &command);
    assert!(["book is closed", "+55 gp", "6 gp short"].iter().all(|words| shown.contains(words)), "{shown}");
}

#[test]
fn a_place_in_the_melee_waits_until_it_is_known() {
    let bets =
        "who,event,market,selection,stake,price\nT,melee,place,B,1 gp,2/1\nT,melee,team,B,1 gp,evens\n";
    let won = "event,a,b,winner\nmelee,A,,wins\n";
    let here = folder(&[
        ("k.csv", "name,level,ac\nA,3,2\nB,3,2\nC,3,2\nD,3,2\nE,3,2\n"),
        ("bets.csv", bets),
        ("won.csv", won),
        ("placed.csv", &format!("{won}melee,B,,second\n")),
    ]);
    printed(here.path(), "draw k.csv --seed 1 --out draw.csv");
    let command = "odds k.csv --event melee --draw draw.csv --bets bets.csv --so-far";
    let waiting = json(here.path(), &format!("{command} won.csv"));
    assert_eq!([0, 1].map(|bet| &waiting["rows"][bet]["settled"]), [false, true]);
    assert_eq!(column(&json(here.path(), &format!("{command} placed.csv")), "profit_gp")[0], 2.0);
}

#[test]
fn a_shared_championship_is_a_dead_heat() {
    // Neither has more honour than the other, so nobody challenges, and nobody is taken.
    let here = folder(&[
        ("k.csv", "name,fc,honour\nA,3,5\nB,3,5\n"),
        ("bets.csv", "who,market,selection,stake,price\nT,champion,A,10 gp,3/1\n"),
        ("so_far.csv", "event,a,b,winner\nmelee,A,A,army\nmelee,B,B,army\nmelee,,,ended\n"),
    ]);
    let answer = json(here.path(), "odds k.csv --so-far so_far.csv --bets bets.csv");
    assert_eq!(column(&answer, "returned_gp"), [20.0]);
}

#[test]
fn frozen_bets_and_beliefs_are_still_read() {
    let frozen = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let command = "odds --runs 2000 --bets bets.csv --believes believes.csv";
    // The file has decimal commas, so one stake could be read in two ways.
    let said = String::from_utf8(tiltyard(&frozen, command).stderr).unwrap();
    assert!(
        said.lines().count() == 1 && said.contains("read the comma in `1,000 sp` as marking thousands"),
        "{said}"
    );
    let answer = json(&frozen, command);
    assert_eq!(column(&answer, "stake_gp"), [10.0, 4.0, 2.5, 1.25, 100.0]);
    assert_eq!(column(&answer, "pays_gp"), [40.0, 124.0, 8.12, 12.5, 150.0]);
    assert_eq!(offer(&answer, "sword", "finalists", "Sir Darwin & Sir Léon")["who"], "The cleric");
}

/// Each bet's profit in gp, or None while it is open.
fn profits(roster: &str, arguments: &str, bets: &str, results: &str) -> Vec<Option<f64>> {
    let rows = |rows: &str, before: &str, after: &str| {
        rows.split(" / ").map(|row| format!("{before}{row}{after}\n")).collect::<String>()
    };
    let bets = format!("who,market,selection,stake,price\n{}", rows(bets, "T,", ",1 gp,2/1"));
    let results = format!("event,a,b,winner\n{}", rows(results, "", ""));
    let here = folder(&[("k.csv", roster), ("bets.csv", &bets), ("r.csv", &results)]);
    let answer =
        json(here.path(), &format!("odds k.csv {arguments} --so-far r.csv --bets bets.csv --runs 200"));
    answer["rows"].as_array().unwrap().iter().map(|row| row["profit_gp"].as_f64()).collect()
}

const WON: Option<f64> = Some(2.0);
const LOST: Option<f64> = Some(-1.0);

#[test]
fn a_bet_on_the_final_is_settled_when_the_knight_gets_there() {
    let bets =
        "final,Di / place,Di / each way,Di / win,Di / final,Bo / finalists,Di & Bo / finalists,Bo & Cy";
    for draw in ["--event sword --set draw=seeded", "--event sword"] {
        let one = profits(FOUR, draw, bets, "sword,Ada,Di,Di");
        assert_eq!(one, [WON, WON, None, None, None, None, LOST], "{draw}");
        let both = profits(FOUR, draw, bets, "sword,Ada,Di,Di / sword,Bo,Cy,Bo");
        assert_eq!(both, [WON, WON, None, None, WON, WON, LOST], "{draw}");
    }
}

#[test]
fn a_bet_on_leaving_the_group_is_settled_when_the_group_is_over() {
    // Seeding puts A, D and E in one group.
    let six = "name,level,ac\nA,3,2\nB,3,2\nC,3,2\nD,3,2\nE,3,2\nF,3,2\n";
    let (seeded, bets) =
        ("--event joust --set draw=seeded", "advance,A / advance,D / advance,E / advance,B / final,A");
    let two = "joust,A,D,A / joust,A,E,A";
    assert_eq!(profits(six, seeded, bets, two), [None; 5]);
    assert_eq!(profits(six, seeded, bets, &format!("{two} / joust,D,E,D")), [WON, WON, LOST, None, None]);
}

#[test]
fn only_the_game_master_is_told_who_never_won() {
    let here = folder(&[("k.csv", "name,thac0,ac\nAda,1,-9\nBo,1,-9\nCy,20,10\n")]);
    let command = "odds k.csv --event sword --market win --runs 200";
    assert!(printed(here.path(), command).contains("Cy never won in the runs"));
    assert!(!printed(here.path(), &format!("{command} --players")).contains("never"));
}

#[test]
fn a_knight_whom_no_luck_can_make_champion_leaves_the_board() {
    // A leads C and E, and B leads D. B can fall to 15 and D rise by 7, and A can fall to 16 and C or E rise by 6.
    let roster =
        "name,fc,honour,events\nA,3,21,melee\nB,3,20,melee\nC,3,10,melee\nD,3,8,melee\nE,3,8,melee\n";
    let armies = "melee,A,A,army / melee,C,A,army / melee,E,A,army / melee,B,B,army / melee,D,B,army";
    let bets = "win,C / win,D / place,D / each way,D / each way,E";
    assert_eq!(profits(roster, "", bets, armies), [None, LOST, None, None, LOST]);

    // One who goes home on the first day with less than the others' mean cannot be champion, however they fare.
    let here = folder(&[
        ("k.csv", "name,fc,honour\nA,3,6\nB,3,5\nC,3,4\n"),
        ("r.csv", "event,a,b,winner\nall,C,,withdraws\n"),
    ]);
    let answer = json(here.path(), "odds k.csv --so-far r.csv --runs 200");
    assert_eq!(rows(&answer, "all", "win").len(), 2);
}

use crate::analysis::book::{Market, Selection};
use crate::words::Worded;

#[test]
fn markets_go_by_a_punters_words_too() {
    for (text, market) in [
        ("to win", Market::Win),
        ("Champion", Market::Win),
        ("e/w", Market::EachWay),
        ("each way", Market::EachWay),
        ("placed", Market::Place),
        ("to reach the final", Market::Final),
        ("to qualify", Market::Advance),
        ("army", Market::TeamWin),
        ("named finalists", Market::Finalists),
        ("1X2", Market::Result),
        ("correct score", Market::Score),
        ("unhorsed", Market::Unhorsing),
    ] {
        assert_eq!(Market::named(text), Ok(market), "{text}");
    }
    assert!(Market::named("trifecta").is_err());
}

#[test]
fn a_result_table_answers_the_markets_that_are_named_for_its_outcomes() {
    let answered = Market::ALL.iter().filter_map(|market| Some([market.word(), market.outcome()?.word()]));
    let words =
        ["win", "final", "semifinal", "second", "third", "advance", "team_win", "captured", "injured"];
    assert_eq!(answered.collect::<Vec<_>>(), words.map(|word| [word; 2]));
}

#[test]
fn pairs_draws_scores_and_unhorsings_are_not_bets_on_one_knight() {
    let others = Market::ALL.iter().filter(|market| !market.is_on_knights()).map(|market| market.word());
    assert_eq!(others.collect::<Vec<_>>(), ["finalists", "result", "score", "unhorsing", "match"]);
}

#[test]
fn a_pair_is_in_the_rosters_order() {
    assert_eq!(Selection::pair(5, 2), Selection::Pair(2, 5));
}

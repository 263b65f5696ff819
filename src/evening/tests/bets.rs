//! The kinds of bet, their prices and their settling.

use super::*;
use crate::analysis::book::{NonRunner, Price};
use Event::{Joust, Melee, Sword};
use Market::{EachWay, Final, Match, TeamWin, Win};

/// The chance of winning at swords, by the chances to hit: ten swings each, and then one each until just one hits.
fn beats(p: f64, q: f64) -> f64 {
    let flags = |hit: f64, flags: i32| {
        let ways: f64 = (0..flags).map(|flag| f64::from(10 - flag) / f64::from(flag + 1)).product();
        ways * hit.powi(flags) * (1.0 - hit).powi(10 - flags)
    };
    let tie_break = p * (1.0 - q) / (p * (1.0 - q) + q * (1.0 - p));
    let share = |own: i32, other: i32| if own == other { tie_break } else { f64::from(own > other) };
    (0..121).map(|at| flags(p, at / 11) * flags(q, at % 11) * share(at / 11, at % 11)).sum()
}

#[test]
fn legs_that_hang_together_are_weighed_together() {
    let table = Table::seeded(FOUR);
    table.apply(bet(&[(Sword, Match, "Dinas"), (Sword, Win, "Dinas")], Some("10/1")));
    table.apply(bet(&[(Sword, Match, "Bors"), (Sword, Final, "Ann")], Some("10/1")));
    table.apply(bet(&[(Sword, Match, "Cai")], Some("10/1")));
    let [ann, bors, cai, dinas] = [0.65, 0.55, 0.5, 0.4];
    let in_the_final = beats(bors, cai) * beats(dinas, bors) + beats(cai, bors) * beats(dinas, cai);
    let expected = [beats(dinas, ann) * in_the_final, beats(bors, cai) * beats(ann, dinas), beats(cai, bors)];
    let entries = table.ledger().entries;
    for (entry, chance) in entries.iter().zip(expected) {
        let error = (chance * (1.0 - chance) / 20_000.0).sqrt();
        assert!((entry.probability - chance).abs() < 4.5 * error, "{} against {chance}", entry.probability);
    }
    assert!((entries[2].probability - expected[2]).abs() < 1e-12, "one match has its exact chance");

    table.apply(sword("Ann", "Dinas"));
    assert_eq!(table.returned(), [Some(0), None, None]);
    table.apply(sword("Bors", "Cai"));
    assert_eq!(table.returned(), [Some(0), Some(1100), Some(0)]);
}

#[test]
fn a_bet_with_no_price_gets_the_boards() {
    let table = Table::seeded(FOUR);
    let evening = table.open();
    let prices = evening.master_view(&evening.options()).unwrap().for_players().prices;
    let listed = |event, market, name: &str| -> Price {
        let lists = prices.iter().filter(|list| (list.event, list.market) == (event, market));
        lists.flat_map(|list| &list.prices).find(|(own, _)| own == name).unwrap().1
    };
    let asked = [(Joust, Win, "Cai"), (Sword, Match, "Cai beats Bors"), (Melee, TeamWin, "Ann")];
    asked.iter().for_each(|&leg| _ = table.apply(bet(&[leg], None)));
    let taken: Vec<Price> = table.ledger().entries.iter().map(|entry| entry.bet.price).collect();
    assert_eq!(taken, asked.map(|(event, market, name)| listed(event, market, name)));

    table.apply(bet(&[(Sword, Win, "Ann"), (Joust, Win, "Bors")], None));
    assert!(table.ledger().entries.iter().all(|entry| entry.edge < 0.0));
    assert!(
        table.refusal(bet(&[(Sword, Win, "Ann"), (Sword, Win, "Bors")], None)).contains("never won together")
    );
}

#[test]
fn a_non_runner_is_refunded_but_one_who_has_fought_is_not() {
    let table = Table::seeded(FOUR);
    for legs in [
        &[(Sword, Win, "Ann")][..],
        &[(Joust, Win, "Ann")],
        &[(Sword, Match, "Cai")],
        &[(Joust, Win, "Ann"), (Sword, Final, "Ann")],
    ] {
        table.apply(bet(legs, Some("2/1")));
    }
    table.apply(sword("Ann", "Dinas"));
    table.apply(withdraw("Ann"));
    table.apply(withdraw("Bors"));
    assert_eq!(table.returned(), [Some(0), Some(100), Some(100), Some(100)]);
    table.apply(Action::Configure(Settings {
        non_runner: NonRunner::Lose,
        ..table.open().settings().clone()
    }));
    assert_eq!(table.returned(), [Some(0), Some(0), Some(100), Some(0)]);
    assert!(table.refusal(bet(&[(Joust, Win, "Ann")], Some("2/1"))).contains("too late"));
}

#[test]
fn a_bet_on_a_team_outlives_its_captain() {
    let table = Table::seeded(FOUR);
    ["team A", "team B"]
        .into_iter()
        .for_each(|team| _ = table.apply(bet(&[(Melee, TeamWin, team)], Some("evens"))));
    let status = table.open().status();
    let [captain, follower] = [0, 1].map(|at| status.name(status.events[2].field[at].knight).to_owned());
    table.apply(withdraw(&captain));
    table.apply(Action::MeleeResult(MeleeResult { places: vec![follower], ..MeleeResult::default() }));
    assert_eq!(table.returned(), [Some(200), Some(0)]);
}

#[test]
fn an_each_way_bet_keeps_its_terms_when_the_bookmaker_or_the_field_changes() {
    let table = Table::seeded(&format!("{FOUR}Elin,12,0,20\nFulk,12,0,20\nGwen,12,0,20\n"));
    // Seven runners pay a quarter of the odds for two places, and eight a fifth for three.
    ["Bors", "Cai"]
        .into_iter()
        .for_each(|knight| _ = table.apply(bet(&[(Melee, EachWay, knight)], Some("20/1"))));
    table.apply(Action::Enter(crate::knight::Knight::parse("thac0=12,ac=0,hp=20", "Hob").unwrap()));
    table.apply(bet(&[(Melee, EachWay, "Cai")], Some("20/1")));
    let mut settings = table.open().settings().clone();
    settings.bookmaker.each_way = "1/10,2".parse().unwrap();
    table.apply(Action::Configure(settings));
    table.apply(bet(&[(Melee, EachWay, "Bors")], Some("20/1")));
    let places = ["Ann", "Bors", "Cai"].map(String::from).into();
    table.apply(Action::MeleeResult(MeleeResult { places, ..MeleeResult::default() }));
    assert_eq!(table.returned(), [Some(50 * 6), Some(0), Some(50 * 5), Some(50 * 3)]);
}

#[test]
fn the_players_are_offered_nothing_that_the_bookmaker_thinks_will_beat_him() {
    let table = Table::seeded(&FOUR.replace("Ann,8", "Ann,1").replace("Dinas,13", "Dinas,19"));
    let evening = table.open();
    let view = evening.master_view(&evening.options()).unwrap();
    let each_way =
        view.board.listings.iter().find(|own| (own.event, own.market) == (Sword, EachWay)).unwrap();
    // Cai often reaches the final, and hardly ever wins it.
    assert!(
        each_way.offers.iter().any(|offer| view.board.card.name(offer.selection) == "Cai"
            && offer.edge > 1.0
            && !offer.offered)
    );
    assert!(view.board.listings.iter().flat_map(|own| own.offered()).all(|offer| offer.edge < 1e-9));
    let shown =
        view.for_players().prices.into_iter().filter(|list| (list.event, list.market) == (Sword, EachWay));
    assert!(shown.flat_map(|list| list.prices).all(|(name, _)| name != "Cai"));
    assert!(table.refusal(bet(&[(Sword, EachWay, "Cai")], None)).contains("favours the player"));
}

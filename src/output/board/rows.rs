//! The board or the ledger as rows and columns.

use serde_json::{Value as Json, json};

use super::Reader;
use crate::analysis::book::{Board, Entry, Ledger, Market, Money};
use crate::output::Frame;
use crate::output::frame::{Datum, Kind};
use crate::words::Worded;

/// The columns that would give the true odds away. The unrounded price does, to one who knows the margin.
const SECRET: [&str; 7] = ["probability", "fair", "price", "edge", "flagged", "believed", "offered"];

const OFFERS: [(&str, Kind); 14] = [
    ("event", Kind::Text),
    ("market", Kind::Text),
    ("selection", Kind::Text),
    ("probability", Kind::Real),
    ("fair", Kind::Real),
    ("price", Kind::Real),
    ("fractional", Kind::Text),
    ("decimal", Kind::Real),
    ("american", Kind::Real),
    ("terms", Kind::Text),
    ("edge", Kind::Real),
    ("flagged", Kind::Flag),
    ("believed", Kind::Real),
    ("offered", Kind::Flag),
];

const BETS: [(&str, Kind); 15] = [
    ("who", Kind::Text),
    ("event", Kind::Text),
    ("market", Kind::Text),
    ("selection", Kind::Text),
    ("stake_gp", Kind::Real),
    ("fractional", Kind::Text),
    ("decimal", Kind::Real),
    ("pays_gp", Kind::Real),
    ("pays_placed_gp", Kind::Real),
    ("probability", Kind::Real),
    ("edge", Kind::Real),
    ("settled", Kind::Flag),
    ("returned_gp", Kind::Real),
    ("profit_gp", Kind::Real),
    ("refunded", Kind::Flag),
];

/// A row for each bet if there is a ledger, and otherwise for each offer. `run` says what was played; the
/// game master's copy of it gains `bookmaker`, and the players' is left empty.
pub fn frame(board: &Board, ledger: Option<&Ledger>, reader: Reader, mut run: Json) -> Frame<'static> {
    let (columns, rows): (&[_], Vec<Vec<Datum>>) = match ledger {
        Some(ledger) => (&BETS, ledger.entries.iter().map(|entry| bet(board, entry).into()).collect()),
        None if reader == Reader::Players => (&OFFERS, offers(&board.for_players())),
        None => (&OFFERS, offers(board)),
    };
    let is_shown = |name: &str| reader == Reader::GameMaster || !SECRET.contains(&name);
    let mut frame = Frame::new(columns.iter().copied().filter(|(name, _)| is_shown(name)));
    for row in rows {
        frame.push(
            row.into_iter().zip(columns).filter(|(_, (name, _))| is_shown(name)).map(|(field, _)| field),
        );
    }
    run["bookmaker"] = bookmaker(board, ledger);
    frame.with_run(if reader == Reader::GameMaster {
        run
    } else {
        json!({ "format": crate::sim::table::FORMAT })
    })
}

fn offers(board: &Board) -> Vec<Vec<Datum<'static>>> {
    let mut rows = Vec::new();
    for listing in &board.listings {
        let terms = (listing.market == Market::EachWay).then(|| listing.terms.to_string());
        for offer in &listing.offers {
            let mut row = vec![
                listing.event.word().into(),
                listing.market.word().into(),
                board.card.name(offer.selection).into(),
            ];
            row.extend([offer.probability, offer.probability.recip(), offer.price].map(Datum::from));
            row.extend([
                offer.chalked.to_string().into(),
                offer.chalked.decimal().into(),
                offer.chalked.american().into(),
            ]);
            row.extend([terms.clone().into(), offer.edge.into(), offer.is_flagged().into()]);
            row.extend([board.misled.then_some(offer.believed).into(), offer.offered.into()]);
            rows.push(row);
        }
    }
    rows
}

fn bet(board: &Board, entry @ Entry { bet, .. }: &Entry) -> [Datum<'static>; BETS.len()] {
    let [event, market, selection] = board.card.cells(&bet.legs);
    [
        bet.who.clone().into(),
        event.into(),
        market.into(),
        selection.into(),
        bet.stake.gold().into(),
        bet.price.to_string().into(),
        bet.price.decimal().into(),
        entry.pays.gold().into(),
        entry.pays_placed.map(Money::gold).into(),
        entry.probability.into(),
        entry.edge.into(),
        entry.returned.is_some().into(),
        entry.returned.map(Money::gold).into(),
        entry.profit().map(Money::gold).into(),
        entry.refunded.into(),
    ]
}

fn bookmaker(board: &Board, ledger: Option<&Ledger>) -> Json {
    let markets = board.listings.iter().filter_map(|listing| {
        let [unrounded, chalked] = listing.takings()?;
        Some(json!({
            "event": listing.event.word(),
            "market": listing.market.word(),
            "winners": listing.winners(),
            "overround": unrounded.overround,
            "hold": unrounded.apply,
            "chalked_overround": chalked.overround,
            "chalked_hold": chalked.apply,
        }))
    });
    let mut about = json!({
        "margin": board.bookmaker.margin.overround,
        "method": board.bookmaker.margin.method.word(),
        "longest": board.bookmaker.longest.to_string(),
        "each_way": board.bookmaker.each_way.to_string(),
        "markets": markets.collect::<Vec<_>>(),
    });
    if let Some(ledger) = ledger {
        let at = |chance| ledger.quantile(chance).gold();
        about["bets"] = json!({
            "bank_gp": ledger.bank.gold(),
            "staked_gp": ledger.staked().gold(),
            "expected_gp": ledger.expected().gold(),
            "spread_gp": { "worst": at(0.0), "p5": at(0.05), "median": at(0.5), "p95": at(0.95), "best": at(1.0) },
            "chance_of_loss": ledger.chance_of_loss(),
            "chance_of_going_broke": ledger.chance_of_going_broke(),
            "profit_gp": ledger.settled().map(Money::gold),
        });
    }
    about
}

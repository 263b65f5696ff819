//! The book: the board, the slip on which a bet is taken, the bookmaker's risk, and settling up.
//!
//! The slip is part of the question: `leg:N=EVENT:MARKET:SELECTION` for each leg, and `more` while another is
//! being chosen.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use crate::analysis::book::{Market, Money, Offer, Selection};
use crate::evening::{Action, MasterView, MatchPrices, Pick, Wager};
use crate::game::Event;
use crate::output::board::words;
use crate::output::label;
use crate::output::number::whole_percent;
use crate::sheet::number;
use crate::web::views::bets::{self, signed};
use crate::web::views::prices::{self, Prices};
use crate::web::visit::Visit;
use crate::{Error, Result};

/// The most pairs of finalists that are listed. There are thousands in a large field.
const MOST_PAIRS: usize = 120;

/// One heading of the board.
struct Stall<'a> {
    event: Event,
    market: Market,
    title: &'static str,
    terms: Option<String>,
    offers: Vec<&'a Offer>,
}

pub fn view(visit: &Visit) -> Result<Json> {
    let (evening, question) = (visit.evening()?, &visit.question);
    let Prices { view, are_firm } = Prices::of(visit, &evening)?;
    let (board, stalls) = (&view.board, stalls(&view));
    let mut events = evening.scenario().rules.contests();
    events.retain(|&event| stalls.iter().any(|stall| stall.event == event));
    let asked = events.iter().find(|event| event.to_string() == question.text("event"));
    let event =
        asked.or(events.iter().find(|&&event| Some(event) == view.status.current)).or(events.last()).copied();

    let legs: Vec<&str> = question.under("leg:").map(|(_, leg)| leg).collect();
    let query = |legs: &[&str], more: bool| {
        let legs = legs.iter().enumerate().map(|(at, leg)| (format!("leg:{at}"), (*leg).to_owned()));
        let fixed = [("token", visit.site.token.clone()), ("event", event.unwrap_or(Event::All).to_string())];
        let rest = fixed.into_iter().chain(more.then(|| ("more", "yes".to_owned())));
        legs.chain(rest.map(|(name, value)| (name.to_owned(), value))).collect::<BTreeMap<_, _>>()
    };
    let is_adding = question.filled("more").is_some();
    let leg_of = |stall: &Stall, offer: &Offer| {
        format!("{}:{}:{}", stall.event, stall.market, board.card.name(offer.selection))
    };
    let market = |stall: &Stall| {
        let offer = |offer: &&Offer| {
            let (leg, name) = (leg_of(stall, offer), board.card.name(offer.selection));
            let kept = legs.iter().copied().filter(|&kept| is_adding && kept != leg);
            let knight = match offer.selection {
                Selection::Knight(knight) | Selection::Match { knights: [knight, _], drawn: false, .. } => {
                    Some(knight)
                }
                _ => None,
            };
            let is_first = |own: &MatchPrices| {
                own.offers.first().is_some_and(|first| first.selection == offer.selection)
            };
            json!({
                "label": format!("{}: {name}", stall.title),
                "name": knight.map_or(if stall.market == Market::Match { "A draw" } else { &name }, |knight| view.status.name(knight)),
                "is_knight": knight.is_some(),
                "begins": stall.market == Market::Match && view.matches.iter().any(is_first),
                "chance": if stall.market == Market::Match { whole_percent(offer.probability) } else { words::chance(board, offer.probability) },
                "price": offer.chalked.to_string(),
                "is_rough": !are_firm && stall.market != Market::Match,
                "is_picked": legs.contains(&leg.as_str()),
                "query": query(&kept.chain([leg.as_str()]).collect::<Vec<_>>(), false),
            })
        };
        let offers: Vec<Json> = stall.offers.iter().map(offer).collect();
        json!({ "key": format!("{}-{}", stall.event, stall.market), "title": stall.title, "terms": stall.terms,
            "room": if stall.market == Market::Match && !view.status.next[0].must_have_winner { 12 } else { 16 }, "offers": offers })
    };

    let picked = |leg: &str| {
        stalls
            .iter()
            .find_map(|stall| Some((stall, *stall.offers.iter().find(|offer| leg_of(stall, offer) == leg)?)))
    };
    let slip = legs.iter().map(|leg| picked(leg)).collect::<Option<Vec<_>>>().filter(|legs| !legs.is_empty()).map(|picks| {
        let told = |(stall, offer): &(&Stall, &Offer)| {
            json!({ "name": board.card.name(offer.selection), "market": format!("{}: {}", label::event(stall.event), stall.title.to_lowercase()) })
        };
        json!({
            "title": (["A bet", "A double", "A treble"].get(picks.len() - 1).unwrap_or(&"An accumulator")),
            "key": legs.join("+"),
            "legs": picks.iter().map(told).collect::<Vec<_>>(),
            "price": match picks[..] {
                [(stall, offer)] if are_firm || stall.market == Market::Match => Some(offer.chalked.to_string()),
                _ => None,
            },
            "add": (!is_adding).then(|| query(&legs, true)),
        })
    });

    // The championship is on sale beside every event.
    let is_champion = |stall: &Stall| (stall.event, stall.market) == (Event::All, Market::Win);
    let mut shown: Vec<&Stall> =
        stalls.iter().filter(|stall| Some(stall.event) == event || is_champion(stall)).collect();
    shown.sort_by_key(|stall| !matches!(stall.market, Market::Match | Market::Win));
    let (public, settings) = (view.for_players().bets, evening.settings());
    let mut slip_query = query(&legs, is_adding);
    slip_query.remove("event");
    Ok(json!({
        "events": events.iter().map(|&event| json!({ "word": event.to_string(), "title": label::event(event) })).collect::<Vec<_>>(),
        "event": event.unwrap_or(Event::All).to_string(),
        "markets": shown.into_iter().map(market).collect::<Vec<_>>(),
        "precision": board.runs.map(|runs| {
            let from = label::runs(board.card.scenario, runs);
            if are_firm { format!("Priced from {from}.") } else { format!("A guide from {from}; firm prices follow.") }
        }),
        "slip": slip,
        "slip_query": slip_query,
        "punters": public.iter().map(|bet| &bet.who).chain(view.status.knights.iter().flat_map(|own| &own.player)).map(|who| [who; 2]).collect::<BTreeSet<_>>(),
        "bets": bets::rows(&public),
        "accounts": bets::accounts(&public),
        "is_settled": view.ledger.settled().is_some(),
        "exposure": exposure(&view),
        "terms": { "margin": words::percent(settings.bookmaker.margin.overround), "bank": settings.bank.to_string() },
    }))
}

/// The coming matches, and then each market. What the bookmaker does not offer is left out.
fn stalls(view: &MasterView) -> Vec<Stall<'_>> {
    let (card, next) = (&view.board.card, view.matches.first());
    let matches = next.map(|next| Stall {
        event: next.coming.event,
        market: Market::Match,
        title: "The coming matches",
        terms: None,
        offers: view.matches.iter().take(MOST_PAIRS).flat_map(|own| &own.offers).collect(),
    });
    let markets = view.board.listings.iter().map(|listing| Stall {
        event: listing.event,
        market: listing.market,
        title: words::market(card, listing.event, listing.market),
        terms: matches!(listing.market, Market::EachWay | Market::Place)
            .then(|| prices::terms(listing.market, listing.terms)),
        offers: listing
            .offers
            .iter()
            .take(if listing.market.is_on_knights() { usize::MAX } else { MOST_PAIRS })
            .collect(),
    });
    let mut stalls: Vec<Stall> = markets.collect();
    stalls.splice(0..0, matches);
    stalls.iter_mut().for_each(|stall| stall.offers.retain(|offer| offer.offered));
    stalls.retain(|stall| !stall.offers.is_empty());
    stalls
}

/// What the bookmaker stands to lose, or has made.
fn exposure(MasterView { ledger, board, .. }: &MasterView) -> Json {
    let staked = ("Stakes taken", ledger.staked().to_string());
    let worst = ledger.quantile(0.0);
    match ledger.settled() {
        _ if ledger.entries.is_empty() => Json::Null,
        Some(profit) => {
            let rows = [staked, ("His bank now", (ledger.bank + profit).to_string())];
            json!({ "figure": signed(profit), "words": "on the evening's bets", "rows": rows })
        }
        None => json!({
            "figure": Money(worst.0.abs()).to_string(),
            "words": if worst < Money(0) { "is the most that he stands to lose" } else { "is the least that he will gain" },
            "rows": [
                staked,
                ("On average", signed(ledger.expected())),
                ("A bad night (1 in 20)", signed(ledger.quantile(0.05))),
                ("Chance of a loss", whole_percent(ledger.chance_of_loss())),
                ("Chance of going broke", words::chance(board, ledger.chance_of_going_broke())),
            ],
        }),
    }
}

pub fn bet(visit: &Visit) -> Result<String> {
    let question = &visit.question;
    let pick = |(_, leg): (&str, &str)| match leg.splitn(3, ':').collect::<Vec<_>>()[..] {
        [event, market, selection] => Ok(Pick {
            event: Some(Event::named(event)?),
            market: Some(market.parse()?),
            selection: selection.to_owned(),
        }),
        _ => Err(Error::input("click a price to choose the bet")),
    };
    visit.apply(&Action::Bet(Wager {
        who: question.text("who").to_owned(),
        stake: question.text("stake").parse()?,
        legs: question.under("leg:").map(pick).collect::<Result<_>>()?,
        price: question.filled("price").or(question.filled("board_price")).map(str::parse).transpose()?,
    }))
}

pub fn terms(visit: &Visit) -> Result<String> {
    let mut settings = visit.evening()?.settings().clone();
    settings.bookmaker.margin.overround =
        number::chance(visit.question.text("margin")).map_err(Error::Input)?;
    settings.bank = visit.question.text("bank").parse()?;
    visit.apply(&Action::Configure(settings))
}

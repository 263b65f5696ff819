//! The players' page. Past its first lines it has only a [`PlayersView`], which holds no chance and no statistic.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use crate::analysis::book::Market;
use crate::evening::{Coming, PlayersView, PriceList};
use crate::game::Event;
use crate::output::board::words;
use crate::output::label;
use crate::web::templates::render;
use crate::web::views::bets::{self, Account, BetRow};
use crate::web::views::draw::{self, EventView, Honour, Tab};
use crate::web::views::prices::{self, Prices};
use crate::web::views::who::Due;
use crate::web::visit::Visit;
use crate::{Error, Result};

/// The most prices under one heading, unless each is on one knight.
const MOST_PRICES: usize = 16;

#[derive(Serialize)]
struct Page {
    title: String,
    code: Option<String>,
    events: Vec<Tab>,
    event: EventView,
    standing: Vec<Honour>,
    next: Option<Due>,
    /// By coming match: the price on each knight, and on a draw.
    prices: BTreeMap<String, [Option<String>; 3]>,
    markets: Vec<Stall>,
    bets: Vec<BetRow>,
    accounts: Vec<Account>,
    is_rough: bool,
}

#[derive(Serialize)]
struct Stall {
    title: String,
    terms: Option<String>,
    is_on_the_winner: bool,
    are_knights: bool,
    /// Each selection and its price.
    offers: Vec<(String, String)>,
}

pub fn html(visit: &Visit) -> Result<String> {
    let waiting = |heading, words| render("waiting", &json!({ "heading": heading, "words": words }));
    if !visit.folder().holds_an_evening() {
        return waiting("The lists are being made ready", "The draw will show here as soon as it is made");
    }
    let seen = visit.evening().and_then(|evening| {
        let prices = Prices::of(visit, &evening)?;
        Ok((prices.view.for_players(), prices.are_firm, evening.scenario().rules.championship().is_some()))
    });
    let (view, are_firm, has_champion) = match seen {
        Ok(seen) => seen,
        // The fault may quote a knight's statistics.
        Err(Error::Input(_)) => return waiting("A short pause", "The game master is mending something"),
        Err(error) => return Err(error),
    };
    let event = draw::chosen(&view.status, has_champion, visit.question.text("event"));
    let PlayersView { status, bets, .. } = &view;
    let coming: Vec<_> = status.next.iter().filter(|own| own.event == event).copied().collect();
    let page = Page {
        title: status.title.clone(),
        code: visit.site.code().map(|code| code.svg()),
        events: draw::tabs(status, has_champion),
        event: EventView::new(status, event, &coming),
        standing: draw::honour(status),
        next: coming.first().map(|next| Due::new(status, next)),
        prices: match_prices(&view),
        markets: stalls(&view, event),
        bets: bets::rows(bets),
        accounts: if bets.iter().all(|bet| bet.returned.is_some()) {
            bets::accounts(bets)
        } else {
            Vec::new()
        },
        is_rough: !are_firm,
    };
    render("players", &page)
}

fn match_prices(PlayersView { status, prices, .. }: &PlayersView) -> BTreeMap<String, [Option<String>; 3]> {
    let offers = prices.iter().filter(|list| list.market == Market::Match).flat_map(|list| &list.prices);
    // A selection is worded as `A beats B`, with `(match 2)` after it if they have met before.
    let offers: BTreeMap<&str, _> = offers
        .map(|(name, price)| (name.rsplit_once(" (match ").map_or(&**name, |own| own.0), price))
        .collect();
    let price = |a, verb, b| {
        offers.get(&*format!("{} {verb} {}", status.name(a), status.name(b))).map(ToString::to_string)
    };
    let all = |own: &Coming| {
        let [a, b] = own.knights;
        let draw = price(a, "draws with", b).or_else(|| price(b, "draws with", a));
        (Due::key(own), [price(a, "beats", b), price(b, "beats", a), draw])
    };
    status.next.iter().map(all).collect()
}

/// The prices on `event` and on the championship. Those on a winner come first. A match has its own prices on it.
fn stalls(view: &PlayersView, event: Event) -> Vec<Stall> {
    let mut lists: Vec<&PriceList> =
        view.prices.iter().filter(|list| [event, Event::All].contains(&list.event)).collect();
    lists.retain(|list| list.market != Market::Match);
    lists.sort_by_key(|list| (list.market != Market::Win, list.event != event));
    let stall = |list: &PriceList| {
        let PriceList { event, market, terms, .. } = *list;
        let name = words::market_in(Some(view.status.game), event, market);
        let offers = list.prices.iter().map(|(name, price)| (name.clone(), price.to_string()));
        Stall {
            title: match market {
                Market::Win if event == Event::All => name.to_owned(),
                _ => format!("{}: {}", label::event(event), name.to_lowercase()),
            },
            terms: terms.map(|terms| prices::terms(market, terms)),
            is_on_the_winner: market == Market::Win,
            are_knights: market.is_on_knights(),
            offers: offers.take(if market.is_on_knights() { usize::MAX } else { MOST_PRICES }).collect(),
        }
    };
    lists.into_iter().map(stall).collect()
}

//! Reading the players' bets.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::money::Coin;
use super::{Bet, Card, Leg, Market, Money, NonRunner, Price, Terms};
use crate::Result;
use crate::diagnostic::Problem;
use crate::game::Event;
use crate::sheet::{self, Date, Layout, SheetRow, number, source};
use crate::words::{Worded, counted, fold, list, suggest};

pub const BETS: Layout = Layout::new(
    "bets",
    &[
        &["who", "player", "punter", "bettor", "backer", "character", "name"],
        &["event", "contest"],
        &["market", "bet", "bet type", "type", "kind"],
        &["selection", "knight", "pick", "on", "backs", "runner"],
        &["stake", "amount", "wager", "sum"],
        &["stake_gp", "gp", "gold", "stake in gp", "amount gp", "wager gp"],
        &["stake_sp", "sp", "silver", "stake in sp", "amount sp", "wager sp"],
        &["coin", "coins", "unit", "currency"],
        &["price", "odds", "price taken", "odds taken", "at", "fractional"],
        &["terms", "each way terms"],
        &["note", "notes", "comment", "comments"],
    ],
)
.with_stand_ins(&[
    &["each_way", "ew"],
    &["price", "decimal", "decimal odds"],
    &["stake_cp", "cp", "copper"],
    &["stake_pp", "pp", "platinum"],
    &["stake_ep", "ep", "electrum"],
])
.requiring(&["who", "selection", "price"])
.in_parts()
.at_most(10_000);

/// Reads the bets on `card`. Those on the game's other events are left out, with a warning.
pub fn read_bets(
    path: &Path,
    card: &Card,
    non_runner: NonRunner,
    warnings: &mut Vec<String>,
) -> Result<Vec<Bet>> {
    parse_bets(&source::name(path), &source::bytes(path)?, card, non_runner, warnings)
}

/// The same for a file that is in memory.
pub fn parse_bets(
    name: &str,
    bytes: &[u8],
    card: &Card,
    non_runner: NonRunner,
    warnings: &mut Vec<String>,
) -> Result<Vec<Bet>> {
    let sheet = sheet::parse(name, bytes, None, &BETS, warnings)?;
    // A column headed `Bet` holds the market, unless the stakes have nowhere else to be.
    let has_stakes = sheet.columns().iter().any(|column| column.starts_with("stake"));
    let stake_column =
        if has_stakes || fold(&sheet.column("market").heading) != "bet" { "stake" } else { "market" };
    let has_decimal_commas = sheet.dialect().is_some_and(|dialect| dialect.separator == b';');
    let mut reader = BetReader {
        card,
        non_runner,
        stake_column,
        has_decimal_commas,
        spellings: FxHashMap::default(),
        bare_stakes: 0,
        elsewhere: 0,
    };
    let bets = sheet.each(warnings, |row| reader.bet(row))?;
    let place = sheet.place();
    if reader.bare_stakes > 0 {
        let stakes = counted(reader.bare_stakes, "stake");
        warnings.push(format!("{place}: read {stakes} with no coin as gp; write 5 gp or 5 sp"));
    }
    let is_on_other_terms = |leg: &Leg| {
        matches!(leg.market, Market::EachWay | Market::Place) && leg.terms != card.fixtures[leg.fixture].terms
    };
    if sheet.position("terms").is_none() && bets.iter().flat_map(|bet| &bet.legs).any(is_on_other_terms) {
        warnings.push(format!(
            "{place}: its each-way bets settle on the usual terms; add a `terms` column to give them others"
        ));
    }
    if reader.elsewhere > 0 {
        warnings.push(format!(
            "{place}: left out {} on events that are not played here",
            counted(reader.elsewhere, "bet")
        ));
    }
    Ok(bets)
}

struct BetReader<'a> {
    card: &'a Card,
    non_runner: NonRunner,
    stake_column: &'static str,
    has_decimal_commas: bool,
    /// How each player's name was first written.
    spellings: FxHashMap<String, String>,
    bare_stakes: u32,
    elsewhere: u32,
}

impl BetReader<'_> {
    fn bet(&mut self, row: &mut SheetRow) -> Option<Bet> {
        let who = row.required("who", |who| Ok(who.to_owned()));
        let stake = self.stake(row);
        let price = price(row);
        let legs = self.legs(row);
        let who = who.map(|who| self.spellings.entry(who.to_lowercase()).or_insert(who).clone());
        Some(Bet { who: who?, legs: legs?, stake: stake?, price: price? })
    }

    /// A cell may hold one value for every leg, or one for each.
    fn legs(&mut self, row: &mut SheetRow) -> Option<Vec<Leg>> {
        let is_named = self.stake_column != "market" && row.text("market").is_some();
        let markets = if is_named {
            row.optional("market", |text| parts(text, Market::named))?
        } else {
            vec![Market::Win]
        };
        let events = match row.text("event") {
            Some(_) => row.optional("event", |text| parts(text, |text| self.event(text).map(Some)))?,
            None => vec![None],
        };
        // In a single bet, a plus sign may be part of a name or join two finalists.
        let is_several =
            events.len() > 1 || markets.len() > 1 || row.text("market").is_some_and(Market::is_for_several);
        let selections = row.required("selection", |text| {
            Ok(if is_several {
                text.split(Bet::JOINT).map(str::to_owned).collect()
            } else {
                vec![text.to_owned()]
            })
        })?;
        if is_several
            && (selections.len() < 2
                || [events.len(), markets.len()].iter().any(|&own| own > 1 && own != selections.len()))
        {
            row.fault("selection", "give one selection for each leg, as `Sir Odo + Sir Piers`");
            return None;
        }
        let mut terms = row
            .optional("terms", |text| text.split(Bet::JOINT).map(Terms::read).collect::<Result<Vec<_>, _>>())
            .unwrap_or_default()
            .into_iter();
        let mut legs = Vec::new();
        for (place, text) in selections.iter().enumerate() {
            let market = self.market(row, markets[place % markets.len()])?;
            let event = self.event_of(row, events[place % events.len()], market)?;
            let terms = matches!(market, Market::EachWay | Market::Place).then(|| terms.next()).flatten();
            legs.push(
                self.leg(event, market, text, terms)
                    .map_err(|(column, fault)| row.fault(column, fault))
                    .ok()?,
            );
        }
        Bet::check_legs(&legs).map_err(|fault| row.fault("selection", fault)).ok().map(|()| legs)
    }

    /// A fault comes with its column.
    fn leg(
        &self,
        event: Event,
        market: Market,
        text: &str,
        terms: Option<Terms>,
    ) -> Result<Leg, (&str, String)> {
        let fixture =
            self.card.fixtures.iter().find(|fixture| fixture.event == event).expect("it is on the card");
        fixture.check_takes(market).map_err(|fault| ("market", fault))?;
        let selection = self.card.selection(market, text).map_err(|fault| ("selection", fault))?;
        let place = self.card.place_of(event, market, selection);
        let place = place
            .map_err(|fault| ("selection", format!("{fault}; give the stake back, and delete the row")))?;
        if terms.is_some_and(|terms| terms.places != fixture.terms.places && !fixture.ranks_everyone()) {
            return Err((
                "terms",
                format!("the {event} has {} places; mend the terms", fixture.terms.places),
            ));
        }
        Ok(self.card.leg(place, market, selection, terms, self.non_runner))
    }

    /// The `market`, as a tick for each way may change it.
    fn market(&self, row: &mut SheetRow, market: Market) -> Option<Market> {
        match (row.optional("each_way", is_ticked), market) {
            (Some(true), Market::Win | Market::EachWay) => return Some(Market::EachWay),
            (Some(true), _) => {
                row.fault("each_way", format!("a `{market}` bet cannot be each way; clear one of the two"))
            }
            (Some(false), Market::EachWay) => {
                row.fault("each_way", "the market says each way; clear one of the two")
            }
            _ => return Some(market),
        }
        None
    }

    fn stake(&mut self, row: &mut SheetRow) -> Option<Money> {
        let coin = row
            .optional("coin", |word| Coin::named(word).ok_or(format!("`{word}` is no coin; use gp or sp")));
        let columns = [
            (self.stake_column, coin.unwrap_or(Coin::Gold)),
            ("stake_gp", Coin::Gold),
            ("stake_sp", Coin::Silver),
            ("stake_cp", Coin::Copper),
            ("stake_pp", Coin::Platinum),
            ("stake_ep", Coin::Electrum),
        ];
        let filled: Vec<_> = columns.into_iter().filter(|(column, _)| row.text(column).is_some()).collect();
        let written = row.text(self.stake_column);
        if written.is_some() && filled.len() > 1 {
            row.fault("stake", "the stake is given twice; keep one");
            return None;
        }
        let is_grouped = |text: &&str| {
            text.split(char::is_alphabetic).any(|digits| number::three_places(digits, ',').is_some())
        };
        if let Some(typed) = written.filter(is_grouped).filter(|_| self.has_decimal_commas) {
            row.warn(self.stake_column, Problem::ThousandsComma { typed: typed.into() });
        }
        let is_bare = written.is_some_and(|text| !text.contains(char::is_alphabetic));
        self.bare_stakes += u32::from(is_bare && coin.is_none());
        let read = |&(column, coin): &(&str, Coin)| {
            row.optional(column, |text| {
                Money::read(&number::plain(text), coin).map_err(|fault| fault.to_string())
            })
        };
        let stake: Money = filled.iter().map(read).sum::<Option<_>>()?;
        if stake == Money(0) {
            row.fault(self.stake_column, "nothing is staked; write a sum such as 5 gp, or delete the row");
            return None;
        }
        Some(stake)
    }

    /// The event of a leg, which may be left blank where the market tells. None if it is not on the card.
    fn event_of(&mut self, row: &mut SheetRow, named: Option<Event>, market: Market) -> Option<Event> {
        let fixtures = &self.card.fixtures;
        let offering = fixtures.iter().filter(|fixture| fixture.takes(market)).map(|fixture| fixture.event);
        let event = match (named, &offering.collect::<Vec<_>>()[..]) {
            (Some(event), _) => event,
            (None, &[event] | &[.., event @ Event::All]) => event,
            (None, []) => fixtures.first()?.event,
            (None, events) => {
                let events: Vec<&str> = events.iter().map(|event| event.word()).collect();
                row.fault("event", format!("the event is missing; write {}", list(&events, "or")));
                return None;
            }
        };
        let is_on_card = fixtures.iter().any(|fixture| fixture.event == event);
        self.elsewhere += u32::from(!is_on_card);
        is_on_card.then_some(event)
    }

    fn event(&self, text: &str) -> Result<Event, String> {
        let is_on_card = |event: &Event| self.card.fixtures.iter().any(|fixture| fixture.event == *event);
        let is_held = |event: &Event| is_on_card(event) || self.card.contests.contains(event);
        let read = |text: &str| Event::read(text).ok().filter(is_held);
        if let Some(event) = read(text).or_else(|| read(text.to_lowercase().strip_prefix("the ")?)) {
            return Ok(event);
        }
        let event = match fold(text).trim_start_matches("the") {
            "tournament" | "wholetournament" | "overall" | "champion" => Event::All,
            word => Event::from_word(word.trim_end_matches('s')).or_else(|_| Event::read(text))?,
        };
        match self.card.game.filter(|_| !is_held(&event)) {
            Some(game) => {
                let fix = suggest(text, self.card.contests.iter().map(|own| own.word()));
                Err(format!("{} takes no bets on `{event}`; {fix}", game.title()))
            }
            None if matches!(event, Event::Stated(_)) => Event::from_word(text),
            None => Ok(event),
        }
    }
}

/// The value for each leg of a bet.
fn parts<T>(cell: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    cell.split('+').map(|part| read(part.trim())).collect()
}

fn price(row: &mut SheetRow) -> Option<Price> {
    if row.text("price").is_none() {
        row.fault("price", "the price is missing; write the one that was on the board, as 6/4");
    }
    let is_fraction = row.is_fraction("price");
    let read = |text: &str| {
        let to_one = if is_fraction && text.bytes().all(|byte| byte.is_ascii_digit()) { "/1" } else { "" };
        format!("{text}{to_one}").parse::<Price>().map_err(|fault| fault.to_string())
    };
    let price = row.recovered("price", read, Date::fractions)?;
    let is_decimal = row.heading("price").is_some_and(|heading| fold(&heading).starts_with("decimal"));
    let is_bare = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit()) && read(text) == Ok(price);
    if let Some(typed) = row.text("price").filter(is_bare).filter(|_| !is_decimal && !is_fraction) {
        row.warn("price", Problem::BarePrice { typed: typed.into(), price: price.to_string() });
    }
    Some(price)
}

/// Reads a yes or a no, however it is marked.
fn is_ticked(text: &str) -> Result<bool, String> {
    match (fold(text).as_str(), text) {
        ("yes" | "y" | "true" | "x" | "1" | "ew" | "eachway", _) | (_, "✓" | "✔" | "☑" | "✅") => {
            Ok(true)
        }
        ("no" | "n" | "false" | "0" | "win", _) | (_, "☐") => Ok(false),
        _ => Err(format!("`{text}` is not known; write yes or no")),
    }
}

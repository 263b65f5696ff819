//! Reading the players' bets.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::card::no_market;
use super::money::Coin;
use super::{Bet, Card, Market, Money, Price, Selection};
use crate::Result;
use crate::diagnostic::Problem;
use crate::game::Event;
use crate::sheet::{self, Date, Layout, SheetRow, number, source};
use crate::words::{Worded, counted, fold, list};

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
pub fn read_bets(path: &Path, card: &Card, warnings: &mut Vec<String>) -> Result<Vec<Bet>> {
    parse_bets(&source::name(path), &source::bytes(path)?, card, warnings)
}

/// The same for a file that is in memory.
pub fn parse_bets(name: &str, bytes: &[u8], card: &Card, warnings: &mut Vec<String>) -> Result<Vec<Bet>> {
    let sheet = sheet::parse(name, bytes, None, &BETS, warnings)?;
    // A column headed `Bet` holds the market, unless the stakes have nowhere else to be.
    let has_stakes = sheet.columns().iter().any(|column| column.starts_with("stake"));
    let stake_column =
        if has_stakes || fold(&sheet.column("market").heading) != "bet" { "stake" } else { "market" };
    let has_decimal_commas = sheet.dialect().is_some_and(|dialect| dialect.separator == b';');
    let mut reader = BetReader {
        card,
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
        let market = self.market(row)?;
        let fixture = self.fixture(row, market)?;
        let selection = row.required("selection", |text| self.selection(fixture, market, text));
        let who = who.map(|who| self.spellings.entry(who.to_lowercase()).or_insert(who).clone());
        Some(Bet { who: who?, fixture, market, selection: selection?, stake: stake?, price: price? })
    }

    fn market(&self, row: &mut SheetRow) -> Option<Market> {
        let is_named = self.stake_column != "market" && row.text("market").is_some();
        let market = if is_named { row.optional("market", Market::named)? } else { Market::Win };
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

    /// The place on the card of the bet's event, which may be left blank where the market tells.
    fn fixture(&mut self, row: &mut SheetRow, market: Market) -> Option<usize> {
        let fixtures = &self.card.fixtures;
        let offering = || {
            fixtures.iter().filter(|fixture| fixture.markets.contains(&market)).map(|fixture| fixture.event)
        };
        let event = match (row.text("event"), &offering().collect::<Vec<_>>()[..]) {
            (Some(_), _) => row.optional("event", |text| self.event(text))?,
            (None, &[event] | &[.., event @ Event::All]) => event,
            (None, []) => fixtures.first()?.event,
            (None, events) => {
                let events: Vec<&str> = events.iter().map(|event| event.word()).collect();
                row.fault("event", format!("the event is missing; write {}", list(&events, "or")));
                return None;
            }
        };
        let Some(place) = fixtures.iter().position(|fixture| fixture.event == event) else {
            self.elsewhere += 1;
            return None;
        };
        let markets = &fixtures[place].markets;
        if !markets.contains(&market) {
            row.fault("market", no_market(&format!("for `{event}`"), market, markets.iter().copied()));
            return None;
        }
        Some(place)
    }

    fn event(&self, text: &str) -> Result<Event, String> {
        let is_on_card = |event: &Event| self.card.fixtures.iter().any(|fixture| fixture.event == *event);
        if let Some(stated @ Event::Stated(_)) = Event::read(text).ok().filter(is_on_card) {
            return Ok(stated);
        }
        let event = match fold(text).trim_start_matches("the") {
            "tournament" | "wholetournament" | "overall" | "champion" => Event::All,
            word => Event::from_word(word.trim_end_matches('s')).or_else(|_| Event::from_word(text))?,
        };
        match self.card.game.filter(|&game| game.contests().all(|own| own != event)) {
            Some(game) => {
                let events: Vec<&str> = game.contests().map(Event::word).collect();
                Err(format!("{} takes no bets on `{event}`; use {}", game.title(), list(&events, "or")))
            }
            None => Ok(event),
        }
    }

    fn selection(&self, fixture: usize, market: Market, text: &str) -> Result<Selection, String> {
        let (selection, fixture) = (self.card.selection(market, text)?, &self.card.fixtures[fixture]);
        let knights = match selection {
            Selection::Knight(knight) => vec![knight],
            Selection::Pair(one, other) => vec![one, other],
            _ => Vec::new(),
        };
        match knights.into_iter().find(|knight| !fixture.entrants.contains(knight)) {
            Some(absent) => {
                let name = self.card.name(Selection::Knight(absent));
                Err(format!(
                    "{name} does not enter the {}; give the stake back, and delete the row",
                    fixture.event
                ))
            }
            None => Ok(selection),
        }
    }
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

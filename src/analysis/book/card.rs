//! The events that take bets, and the names of their selections.

use super::market::no_market;
use super::{EachWay, Fixture, Market, Selection};
use crate::contest::Side;
use crate::game::{Event, Game, KnightId};
use crate::knight::Roster;
use crate::sim::table::ScenarioKind;
use crate::state::History;
use crate::words::{Worded, fold, list};
use crate::{Error, Result};

/// Says which knight a name means.
pub type Finder<'a> = &'a dyn Fn(&str) -> Result<KnightId, String>;

/// All that a bookmaker could take bets on, event by event.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// None for a saved result that does not say.
    pub game: Option<Game>,
    /// All that can be bet on under the rules, whether or not it is among the fixtures.
    pub contests: Vec<Event>,
    pub scenario: ScenarioKind,
    pub roster: Roster,
    pub fixtures: Vec<Fixture>,
    /// What has been drawn and played so far.
    pub history: History,
}

const BEATS: &str = " beats ";
const DRAWS: &str = " draws with ";

impl Card {
    /// Puts the bookmaker's own each-way terms on every event that pays places.
    pub fn set_terms(&mut self, each_way: EachWay) {
        self.fixtures.iter_mut().for_each(|fixture| fixture.set_terms(each_way));
    }

    /// The selection as its market counts it: a side wins when its leader's side does.
    pub fn counted(&self, place: usize, selection: Selection) -> Selection {
        match selection {
            Selection::Side(side) => self.fixtures[place].leaders[side].map_or(selection, Selection::Knight),
            _ => selection,
        }
    }

    /// The place on the card of `event`, if it takes this bet.
    pub fn place_of(&self, event: Event, market: Market, selection: Selection) -> Result<usize, String> {
        let place = self.fixtures.iter().position(|fixture| fixture.event == event).ok_or_else(|| {
            let events: Vec<&str> = self.fixtures.iter().map(|fixture| fixture.event.word()).collect();
            format!("no bets are taken on `{event}`; use {}", list(&events, "or"))
        })?;
        self.fixtures[place].check_takes(market)?;
        match selection.knights().into_iter().find(|knight| !self.fixtures[place].entrants.contains(knight)) {
            Some(absent) => Err(format!("{} does not enter the {event}", self.roster.name(absent))),
            None => Ok(place),
        }
    }

    pub fn name(&self, selection: Selection) -> String {
        let knight = |id: KnightId| self.roster.name(id);
        match selection {
            Selection::Knight(id) => knight(id).to_owned(),
            Selection::Pair(one, other) => format!("{} & {}", knight(one), knight(other)),
            Selection::Draw => "draw".to_owned(),
            Selection::Score(first, second) => format!("{first}-{second}"),
            Selection::Side(side) if self.game == Some(Game::Vionhous) => format!("army {side:?}"),
            Selection::Side(side) => format!("team {side:?}"),
            Selection::Match { knights: [a, b], drawn, meeting } => {
                let again = if meeting > 0 { format!(" (match {})", meeting + 1) } else { String::new() };
                format!("{}{}{}{again}", knight(a), if drawn { DRAWS } else { BEATS }, knight(b))
            }
            Selection::Happens(happens) => if happens { "yes" } else { "no" }.to_owned(),
        }
    }

    /// The selection of `market` that `text` names.
    pub fn selection(&self, market: Market, text: &str) -> Result<Selection, String> {
        self.selection_by(market, text, &|name| self.roster.find(name))
    }

    /// The same, where `find` says which knight a name means.
    pub fn selection_by(&self, market: Market, text: &str, find: Finder) -> Result<Selection, String> {
        let knight = find(text).map(Selection::Knight);
        match (market, fold(text).as_str()) {
            (Market::Result, "draw" | "tie" | "level" | "x") => knight.or(Ok(Selection::Draw)),
            (Market::Unhorsing, "yes" | "y" | "true") => Ok(Selection::Happens(true)),
            (Market::Unhorsing, "no" | "n" | "false") => Ok(Selection::Happens(false)),
            (Market::Unhorsing, _) => Err(format!("`{text}` is no answer to an unhorsing; use yes or no")),
            (Market::Score, _) => {
                let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
                match numbers.map(str::parse).collect::<Vec<_>>()[..] {
                    [Ok(first), Ok(second)] => Ok(Selection::Score(first, second)),
                    _ => {
                        Err(format!("`{text}` is not a score; write it as 3 to 2, the first knight's first"))
                    }
                }
            }
            (Market::Finalists, _) => {
                let pair =
                    two(text, &[",", "/", "+", " vs ", " v ", " and ", "&"], "put & between them", find)?;
                Ok(Selection::pair(pair[0], pair[1]))
            }
            (Market::TeamWin, "a" | "teama" | "armya" | "sidea") if self.roster.find(text).is_err() => {
                self.side(Side::A)
            }
            (Market::TeamWin, "b" | "teamb" | "armyb" | "sideb") if self.roster.find(text).is_err() => {
                self.side(Side::B)
            }
            (Market::Match, _) => one_match(text, find),
            _ => knight,
        }
    }

    fn side(&self, side: Side) -> Result<Selection, String> {
        if self.history.sides(Event::Melee)[side].is_empty() {
            return Err("the sides have not been picked; name a knight, to bet on his side".to_owned());
        }
        Ok(Selection::Side(side))
    }

    /// The markets among `asked` that each event has, or with none asked, its usual ones.
    pub fn choose(&self, asked: &[Market]) -> Result<Vec<(&Fixture, Market)>> {
        let all =
            || self.fixtures.iter().flat_map(|fixture| fixture.markets.iter().map(move |&m| (fixture, m)));
        if let Some(lacking) = asked.iter().find(|&&market| all().all(|(_, had)| had != market)) {
            return Err(Error::input(no_market("here", *lacking, all().map(|(_, market)| market))));
        }
        // To be placed in a knockout is to reach the final.
        let is_usual =
            |fixture: &Fixture, market| market != Market::Place || !fixture.markets.contains(&Market::Final);
        Ok(all()
            .filter(
                |&(fixture, market)| {
                    if asked.is_empty() { is_usual(fixture, market) } else { asked.contains(&market) }
                },
            )
            .collect())
    }
}

/// Two knights with one of the `joints` between them. A name may itself hold an `and`, so every joint is tried.
fn two(text: &str, joints: &[&str], fix: &str, find: Finder) -> Result<[KnightId; 2], String> {
    let (mut fault, lower) =
        (format!("`{text}` does not name two knights; {fix}"), text.to_ascii_lowercase());
    for (at, joint) in joints.iter().flat_map(|joint| lower.match_indices(joint).take(8)) {
        match (find(&text[..at]), find(&text[at + joint.len()..])) {
            (Ok(one), Ok(other)) if one != other => return Ok([one, other]),
            (Err(unknown), _) | (_, Err(unknown)) => fault = unknown,
            _ => {}
        }
    }
    Err(fault)
}

/// `Sir Odo beats Sir Piers`, or `Sir Odo draws with Sir Piers (match 2)`.
fn one_match(text: &str, find: Finder) -> Result<Selection, String> {
    const FIX: &str = "write `Sir Odo beats Sir Piers` or `Sir Odo draws with Sir Piers`";
    let numbered = text.strip_suffix(')').and_then(|text| text.rsplit_once(" (match "));
    let numbered =
        numbered.and_then(|(text, number)| Some((text, number.parse::<u16>().ok()?.checked_sub(1)?)));
    let (text, meeting) = numbered.unwrap_or((text, 0));
    let drawn = text.to_ascii_lowercase().contains(DRAWS);
    let knights = two(text, if drawn { &[DRAWS] } else { &[BEATS, " to beat "] }, FIX, find)?;
    Ok(Selection::Match { knights, drawn, meeting })
}

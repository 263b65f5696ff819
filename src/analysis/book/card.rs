//! The events that take bets, and the names of their selections.

use std::collections::BTreeSet;

use super::{Fixture, Market, Selection};
use crate::game::{Game, KnightId};
use crate::knight::Roster;
use crate::sim::table::ScenarioKind;
use crate::words::{Worded, fold, list};
use crate::{Error, Result};

/// All that a bookmaker could take bets on, as a race card lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// None for a saved result that does not say.
    pub game: Option<Game>,
    pub scenario: ScenarioKind,
    pub roster: Roster,
    pub fixtures: Vec<Fixture>,
}

impl Card {
    pub fn name(&self, selection: Selection) -> String {
        let knight = |id: KnightId| self.roster.name(id);
        match selection {
            Selection::Knight(id) => knight(id).to_owned(),
            Selection::Pair(one, other) => format!("{} & {}", knight(one), knight(other)),
            Selection::Draw => "draw".to_owned(),
            Selection::Score(first, second) => format!("{first}-{second}"),
            Selection::Happens(happens) => if happens { "yes" } else { "no" }.to_owned(),
        }
    }

    /// The selection of `market` that `text` names.
    pub fn selection(&self, market: Market, text: &str) -> Result<Selection, String> {
        let knight = self.roster.find(text).map(Selection::Knight);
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
            (Market::Finalists, _) => self.pair(text),
            _ => knight,
        }
    }

    /// A name may itself hold an `and`, so every joint is tried.
    fn pair(&self, text: &str) -> Result<Selection, String> {
        let mut fault = format!("`{text}` does not name two knights; put & between them");
        let joints = [",", "/", "+", " vs ", " v ", " and ", "&"];
        for (at, joint) in joints.iter().flat_map(|joint| text.match_indices(joint).take(8)) {
            match (self.roster.find(&text[..at]), self.roster.find(&text[at + joint.len()..])) {
                (Ok(one), Ok(other)) if one != other => return Ok(Selection::pair(one, other)),
                (Err(unknown), _) | (_, Err(unknown)) => fault = unknown,
                _ => {}
            }
        }
        Err(fault)
    }

    /// The markets among `asked` that each event has, or with none asked, its usual ones.
    pub fn choose(&self, asked: &[Market]) -> Result<Vec<(&Fixture, Market)>> {
        let all =
            || self.fixtures.iter().flat_map(|fixture| fixture.markets.iter().map(move |&m| (fixture, m)));
        if let Some(lacking) = asked.iter().find(|&&market| all().all(|(_, had)| had != market)) {
            return Err(Error::input(no_market("here", *lacking, all().map(|(_, market)| market))));
        }
        // A place in a knockout is the final over again.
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

pub(super) fn no_market(place: &str, lacking: Market, had: impl Iterator<Item = Market>) -> String {
    let had: BTreeSet<Market> = had.collect();
    let words: Vec<&str> = had.into_iter().map(Market::word).collect();
    format!("there is no `{lacking}` market {place}; use {}", list(&words, "or"))
}

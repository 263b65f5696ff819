//! The bookmaker's own each-way terms.

use std::fmt;
use std::str::FromStr;

use super::Terms;
use crate::{Error, Result};

/// How he departs from the usual each-way terms. The default is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EachWay {
    /// A place pays one part in this many of the odds.
    pub(super) part: Option<u64>,
    /// How many are placed in a melee or a championship. In a knockout the finalists always are.
    pub(super) places: Option<u16>,
    /// He offers even the bets that he believes to favour the player.
    pub offers_all: bool,
}

impl FromStr for EachWay {
    type Err = Error;

    /// Reads `usual`, `all`, `1/4`, `1/4,3`, `1/4,all` or `1/4 the odds, 3 places`.
    fn from_str(typed: &str) -> Result<Self> {
        const FILLER: [&str; 7] = ["", "usual", "the", "of", "odds", "place", "places"];
        let (mut terms, text) = (Self::default(), typed.to_lowercase());
        let mut read = |word: &str| match word.strip_prefix("1/") {
            _ if word == "all" => !std::mem::replace(&mut terms.offers_all, true),
            Some(part) => {
                part.parse().is_ok_and(|part| (1..=20).contains(&part) && terms.part.replace(part).is_none())
            }
            None => word
                .parse()
                .is_ok_and(|places| (1..=8).contains(&places) && terms.places.replace(places).is_none()),
        };
        if text.split([' ', ',', ':', ';']).filter(|word| !FILLER.contains(word)).all(&mut read) {
            return Ok(terms);
        }
        Err(Error::input(format!(
            "`{}` is not each-way terms; write 1/4 for a quarter of the odds (down to 1/20), 1/4,3 for 3 places \
             (up to 8), `all` or `usual`",
            typed.trim()
        )))
    }
}

impl fmt::Display for EachWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.part.map(|part| format!("1/{part}")),
            self.places.map(|places| places.to_string()),
            self.offers_all.then(|| "all".to_owned()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        f.pad(&if parts.is_empty() { "usual".to_owned() } else { parts.join(",") })
    }
}

impl Terms {
    /// Reads terms in full, as they are displayed.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(EachWay { part: Some(part), places: Some(places), offers_all: false }) => {
                Ok(Self { places, part })
            }
            _ => Err(format!("`{text}` is not each-way terms; write them as `1/5 the odds, 3 places`")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_read_back_as_they_are_written() {
        for text in ["usual", "all", "1/4", "1/5,3", "1/3,2,all", "4"] {
            assert_eq!(text.parse::<EachWay>().unwrap().to_string(), text);
        }
        assert_eq!(Terms::read("1/5 the odds, 3 places"), Ok(Terms::for_field(8)));
        for text in ["2/5", "1/0", "1/4,0", "1/4,1/5", "3,4", "some"] {
            assert!(text.parse::<EachWay>().is_err(), "{text}");
        }
    }
}

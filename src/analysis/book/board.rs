//! Turning chances into prices.

use super::margin::apply;
use super::{Bet, Book, Card, EachWay, Fixture, Forecast, Margin, Market, Method, Price, Selection, Terms};
use crate::game::Event;
use crate::sim::Options;
use crate::{Error, Result};

/// How the bookmaker sets his prices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bookmaker {
    pub margin: Margin,
    pub longest: Price,
    pub each_way: EachWay,
}

impl Default for Bookmaker {
    fn default() -> Self {
        let margin = Margin { overround: 0.1, method: Method::Power };
        Self { margin, longest: Price { won: 1000, staked: 1 }, each_way: EachWay::default() }
    }
}

/// Every price on offer, with the truth behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub card: Card,
    pub bookmaker: Bookmaker,
    /// Whether the prices rest on beliefs of his own, and not on the truth.
    pub misled: bool,
    /// How many runs the chances rest on. None if they were solved, or if their file does not say.
    pub runs: Option<u64>,
    /// Only the markets that have something to offer.
    pub listings: Vec<Listing>,
    /// Why each market that the method could not price is left off.
    pub unpriced: Vec<String>,
}

/// One market's prices.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub event: Event,
    pub market: Market,
    pub terms: Terms,
    /// The shortest price first.
    pub offers: Vec<Offer>,
    /// Those who have no price because they are certain, or all but.
    pub certain: Vec<Selection>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub selection: Selection,
    /// The true chance, in which a dead heat of k counts 1/k. Each way, it is that of the win.
    pub probability: f64,
    /// The same, as the bookmaker thinks it is.
    pub believed: f64,
    /// Decimal, with the margin, unrounded.
    pub price: f64,
    pub chalked: Price,
    /// What a stake of 1 at the chalked price gains on average.
    pub edge: f64,
    /// False for a bet that he himself believes to favour the player. The players are not shown it.
    pub offered: bool,
}

impl Offer {
    /// Whether the bet truly favours the player.
    pub fn is_flagged(&self) -> bool {
        favours_player(self.edge)
    }
}

/// What the bookmaker stands to make from one market, by his own reckoning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Takings {
    pub overround: f64,
    pub apply: f64,
}

impl Listing {
    /// The bets that the players may take.
    pub fn offered(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| offer.offered)
    }

    /// How many of the offers win, on average.
    pub fn winners(&self) -> f64 {
        self.offers.iter().map(|offer| offer.believed).sum()
    }

    /// At the unrounded prices, and as chalked up. An each-way bet has no book of its own.
    pub fn takings(&self) -> Option<[Takings; 2]> {
        let at = |price: fn(&Offer) -> f64| {
            let implied: f64 = self.offers.iter().map(|offer| price(offer).recip()).sum();
            let overround = implied / self.winners() - 1.0;
            Takings { overround, apply: apply(overround) }
        };
        (self.market != Market::EachWay && self.winners() > 0.0)
            .then(|| [at(|offer| offer.price), at(|offer| offer.chalked.decimal())])
    }
}

impl Board {
    /// The board without the bets that are not offered.
    pub fn for_players(&self) -> Self {
        let mut board = self.clone();
        for listing in &mut board.listings {
            listing
                .certain
                .extend(listing.offers.extract_if(.., |offer| !offer.offered).map(|offer| offer.selection));
        }
        board.listings.retain(|listing| !listing.offers.is_empty());
        board
    }
}

impl Bookmaker {
    /// Reads his longest price.
    pub fn read_longest(text: &str) -> Result<Price, String> {
        let price = text.parse::<Price>().map_err(|fault| fault.to_string())?;
        if price.decimal() > 2.0 {
            Ok(price)
        } else {
            Err("use a price longer than evens, as 100/1".to_owned())
        }
    }

    /// Plays the `book` on his terms, with the `bets` counted, and then any other book that he `believes` in.
    pub fn forecasts(
        self,
        book: &Book,
        believes: Option<&Book>,
        bets: &[Bet],
        options: &Options,
    ) -> Result<(Forecast, Option<Forecast>)> {
        let forecast = |book: &Book, bets| book.clone().with_terms(self.each_way).forecast(bets, options);
        Ok((forecast(book, bets)?, believes.map(|book| forecast(book, &[])).transpose()?))
    }

    /// The price of a bet of several `legs`, whose chance of winning them all he believes to be `chance`. He takes
    /// his margin on each leg. There is none for what is all but certain.
    pub fn price_accumulator(self, legs: usize, chance: f64) -> Option<Price> {
        let implied = chance * (1.0 + self.margin.overround).powi(legs as i32);
        Price::chalk(implied.recip(), self.longest)
    }

    /// Prices the `markets` asked for, or with none the usual ones, from his `belief` or else from the `truth`.
    ///
    /// A market that the method cannot price is left off, unless it was asked for or no other is left.
    pub fn chalk_up(
        self,
        card: &Card,
        markets: &[Market],
        truth: &Forecast,
        belief: Option<&Forecast>,
    ) -> Result<Board> {
        let board = self.chalk_up_what_he_can(card, markets, truth, belief)?;
        if board.listings.is_empty() || !markets.is_empty() {
            Error::unless_empty(board.unpriced.clone())?;
        }
        Ok(board)
    }

    /// The same, but any market that cannot be priced is left off, even if that leaves the board empty.
    pub fn chalk_up_what_he_can(
        self,
        card: &Card,
        markets: &[Market],
        truth: &Forecast,
        belief: Option<&Forecast>,
    ) -> Result<Board> {
        let (mut card, mut listings, mut unpriced) = (card.clone(), Vec::new(), Vec::new());
        card.set_terms(self.each_way);
        for (fixture, market) in card.choose(markets)? {
            match self.listing(fixture, market, [truth, belief.unwrap_or(truth)]) {
                Ok(listing) if listing.offers.is_empty() => {}
                Ok(listing) => listings.push(listing),
                Err(why) => unpriced.push(format!("cannot price `{market}` for `{}`: {why}", fixture.event)),
            }
        }

        // The champion tops the bill.
        listings.sort_by_key(|listing| listing.event != Event::All);
        let (misled, runs) = (belief.is_some(), truth.runs);
        Ok(Board { card, bookmaker: self, misled, runs, listings, unpriced })
    }

    /// Prices one market of one event, from what is true and from what he believes.
    pub fn listing(
        self,
        fixture: &Fixture,
        market: Market,
        [truth, belief]: [&Forecast; 2],
    ) -> Result<Listing, String> {
        if market == Market::EachWay {
            return self.each_way(fixture, [truth, belief]);
        }
        let &Fixture { event, terms, .. } = fixture;
        let running =
            belief.chances(event, market).filter(|&(selection, _)| fixture.is_open(market, selection));
        let (offers, certain) = self.offers(running, |selection| truth.chance(event, market, selection))?;
        Ok(Listing { event, market, terms, offers, certain })
    }

    /// Prices one market from the chances that he `believes` in. Gives the offers, and those too sure to offer.
    pub fn offers(
        self,
        believes: impl Iterator<Item = (Selection, f64)>,
        truth: impl Fn(Selection) -> f64,
    ) -> Result<(Vec<Offer>, Vec<Selection>), String> {
        let (sure, mut open): (Vec<_>, Vec<_>) = believes.partition(|&(_, chance)| is_certain(chance));
        open.sort_by(|one, other| other.1.total_cmp(&one.1));
        let chances: Vec<f64> = open.iter().map(|&(_, chance)| chance).collect();
        let implied = self.margin.spread(&chances, self.longest.decimal().recip())?;

        let mut certain: Vec<Selection> = sure.into_iter().map(|(selection, _)| selection).collect();
        let mut offers = Vec::new();
        for ((selection, believed), implied) in open.into_iter().zip(implied) {
            let Some(chalked) = Price::chalk(implied.recip(), self.longest) else {
                certain.push(selection);
                continue;
            };
            let price = implied.recip().clamp(chalked.decimal(), self.longest.decimal());
            let probability = truth(selection);
            let edge = probability * chalked.decimal() - 1.0;
            offers.push(Offer { selection, probability, believed, price, chalked, edge, offered: true });
        }
        Ok((offers, certain))
    }

    /// The win prices, for those whose place is still in doubt.
    fn each_way(self, fixture: &Fixture, [truth, belief]: [&Forecast; 2]) -> Result<Listing, String> {
        let mut listing = self.listing(fixture, Market::Win, [truth, belief])?;
        let placed = |forecast: &Forecast, offer: &Offer| {
            forecast.chance(fixture.event, Market::Place, offer.selection)
        };
        listing.certain.extend(
            listing
                .offers
                .extract_if(.., |offer| is_certain(placed(belief, offer)))
                .map(|offer| offer.selection),
        );
        for offer in &mut listing.offers {
            offer.edge = fixture.terms.worth(offer.chalked, offer.probability, placed(truth, offer)) - 1.0;
            let feared = fixture.terms.worth(offer.chalked, offer.believed, placed(belief, offer)) - 1.0;
            offer.offered = self.each_way.offers_all || !favours_player(feared);
        }
        Ok(Listing { market: Market::EachWay, ..listing })
    }
}

fn is_certain(chance: f64) -> bool {
    chance > 1.0 - 1e-9
}

/// Whether an edge is more than a rounding error.
fn favours_player(edge: f64) -> bool {
    edge > 1e-9
}

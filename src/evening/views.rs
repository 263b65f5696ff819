//! The evening with its prices: for the game master, and as a separate type for the players.

use super::{Coming, Evening, Status};
use crate::Result;
use crate::analysis::book::{Board, Entry, Ledger, Market, Money, Offer, Price, Terms};
use crate::analysis::match_card::MatchCard;
use crate::game::{Event, EventKind, KnightId};
use crate::sim::Options;

#[derive(Clone, Debug, PartialEq)]
pub struct MasterView {
    pub status: Status,
    pub board: Board,
    pub ledger: Ledger,
    /// One for each of the status's next matches.
    pub matches: Vec<MatchPrices>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchPrices {
    pub coming: Coming,
    pub offers: Vec<Offer>,
}

/// All that the players may see. No type within it can hold a chance or a knight's statistics.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayersView {
    pub status: Status,
    /// The next matches, each by itself, and then the board's markets.
    pub prices: Vec<PriceList>,
    pub bets: Vec<PublicBet>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PriceList {
    pub event: Event,
    pub market: Market,
    /// For the markets that pay places.
    pub terms: Option<Terms>,
    pub prices: Vec<(String, Price)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicBet {
    pub who: String,
    pub event: String,
    pub market: String,
    pub selection: String,
    pub stake: Money,
    pub price: Price,
    pub pays: Money,
    /// Once it is settled.
    pub returned: Option<Money>,
}

impl Evening {
    /// Plays on from the state of play, prices the board and weighs the bets.
    pub fn master_view(&self, options: &Options) -> Result<MasterView> {
        let believed = self.believed_book()?;
        let bookmaker = self.settings.bookmaker;
        let (truth, belief) = bookmaker.forecasts(&self.book, believed.as_ref(), &self.bets, options)?;
        let board = bookmaker.chalk_up_what_he_can(&self.book.card, &[], &truth, belief.as_ref())?;
        let ledger = Ledger::new(&board.card, self.bets.clone(), &truth, self.settings.bank);
        let status = self.status();
        Ok(MasterView { matches: self.match_prices(&status.next)?, status, board, ledger })
    }

    pub fn match_prices(&self, coming: &[Coming]) -> Result<Vec<MatchPrices>> {
        coming.iter().map(|&coming| Ok(MatchPrices { coming, offers: self.match_offers(&coming)? })).collect()
    }

    /// The card of any two knights, as they would meet now. The first is the challenger, if there is one.
    pub fn match_card(&self, event: Event, knights: [KnightId; 2]) -> Result<MatchCard> {
        MatchCard::new(&self.scenario, event, knights, self.must_have_winner(event, knights))
    }

    /// The events that are made of matches, and that both knights enter.
    pub fn match_events(&self, knights: [KnightId; 2]) -> Vec<Event> {
        let entered = self.events().filter(|own| knights.iter().all(|knight| own.entrants.contains(knight)));
        entered.map(|own| own.event).filter(|&event| self.kind(event) != Some(EventKind::Melee)).collect()
    }

    /// For each knight of the melee's field, the hit points or the hits that he can still take.
    pub fn endurance(&self) -> &[i32] {
        self.progress(Event::Melee).map_or(&[], |melee| &melee.scene.endurance)
    }

    /// What each player's knight who is on the melee's field must roll for the next round, as `4d6`.
    pub fn rolls_wanted(&self) -> Vec<(KnightId, String)> {
        let field = self.events().filter(|own| !own.finished).flat_map(|own| &own.scene.field);
        let players = self.players();
        let waiting = field.filter(|man| man.condition.is_on_the_field() && players.contains(&man.knight));
        waiting.map(|man| (man.knight, self.simulator.melee_rolls(man.knight))).collect()
    }
}

impl MasterView {
    pub fn for_players(&self) -> PlayersView {
        let card = &self.board.card;
        let list = |event, market, terms, offers: &[Offer]| {
            let offered = offers.iter().filter(|offer| offer.offered);
            PriceList {
                event,
                market,
                terms,
                prices: offered.map(|offer| (card.name(offer.selection), offer.chalked)).collect(),
            }
        };
        let matches = self.matches.iter().map(|own| list(own.coming.event, Market::Match, None, &own.offers));
        let markets = self.board.listings.iter().map(|own| {
            let terms = matches!(own.market, Market::EachWay | Market::Place).then_some(own.terms);
            list(own.event, own.market, terms, &own.offers)
        });
        let bet = |Entry { bet, pays, returned, .. }: &Entry| {
            let [event, market, selection] = card.cells(&bet.legs);
            let (who, stake, price) = (bet.who.clone(), bet.stake, bet.price);
            PublicBet { who, event, market, selection, stake, price, pays: *pays, returned: *returned }
        };
        PlayersView {
            status: self.status.clone(),
            prices: matches.chain(markets).filter(|list| !list.prices.is_empty()).collect(),
            bets: self.ledger.entries.iter().map(bet).collect(),
        }
    }
}

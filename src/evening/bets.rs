//! Taking a bet, at the price that is asked or at the board's.

use super::draft::Draft;
use super::files::File;
use super::snapshot::which_event;
use super::{Backed, Change, Coming, Evening, Pick, Wager, names};
use crate::analysis::book::{Bet, Book, Leg, Market, Money, NonRunner, Offer, Price, Selection};
use crate::analysis::match_card::MatchCard;
use crate::game::{Event, KnightId};
use crate::knight::name::tidy;
use crate::words::fold;
use crate::{Error, Result};

impl Evening {
    pub fn has_bets(&self) -> bool {
        !self.bets.is_empty()
    }

    pub(super) fn take_bet(&self, draft: &mut Draft, wager: &Wager) -> Result<Change> {
        let who = tidy(&wager.who).map_err(|_| Error::input("say who bets, in at most 200 letters"))?;
        let who = self
            .bets
            .iter()
            .map(|bet| &bet.who)
            .find(|known| known.to_lowercase() == who.to_lowercase())
            .cloned()
            .unwrap_or(who);
        let legs: Vec<Leg> = wager.legs.iter().map(|pick| self.leg(pick)).collect::<Result<_>>()?;
        Bet::check_legs(&legs).map_err(Error::Input)?;
        if wager.stake <= Money(0) {
            return Err(Error::input("nothing is staked; give a sum such as 5gp"));
        }
        let mut bet = Bet { who, legs, stake: wager.stake, price: self.settings.bookmaker.longest };
        bet.price = wager.price.map_or_else(|| self.board_price(&bet), Ok)?;

        let backed = |leg: &Leg| Backed {
            event: leg.event.to_string(),
            market: leg.market.to_string(),
            selection: self.book.card.name(leg.selection),
            terms: matches!(leg.market, Market::EachWay | Market::Place).then(|| leg.terms.to_string()),
        };
        let legs: Vec<Backed> = bet.legs.iter().map(backed).collect();
        let terms: Vec<&str> = legs.iter().filter_map(|leg| leg.terms.as_deref()).collect();
        let [event, market, selection] = self.book.card.cells(&bet.legs);
        let cells = [
            ("who", bet.who.clone()),
            ("event", event),
            ("market", market),
            ("selection", selection),
            ("stake", bet.stake.to_string()),
            // A spreadsheet would make a date of 9/2.
            ("price", bet.price.to_string().replace('/', " to ")),
            ("terms", terms.join(Bet::JOINT)),
        ];
        draft.edit(File::Bets, |table| table.push(&cells))?;
        let (stake, price, pays) = (bet.stake.to_string(), bet.price.to_string(), bet.pays().to_string());
        Ok(Change::Bet { who: bet.who, stake, legs, price, pays })
    }

    fn leg(&self, pick: &Pick) -> Result<Leg> {
        let (card, text) = (&self.book.card, pick.selection.trim());
        let find = |name: &str| names::find(self.roster(), name);
        let is = |market| self.roster().find(text).is_err() && card.selection_by(market, text, &find).is_ok();
        let market = pick.market.unwrap_or_else(|| match fold(text).as_str() {
            "teama" | "teamb" | "armya" | "armyb" => Market::TeamWin,
            _ if is(Market::Match) => Market::Match,
            _ => Market::Win,
        });
        let (event, selection) = match market {
            Market::Match => self.match_backed(pick.event, text)?,
            _ => (
                self.event_backed(pick.event, market)?,
                card.selection_by(market, text, &find).map_err(Error::Input)?,
            ),
        };
        let place = card.place_of(event, market, selection).map_err(Error::Input)?;
        let terms = Some(card.fixtures[place].terms);
        let leg = card.leg(place, market, selection, terms, NonRunner::Refund);
        if !card.is_open(&leg) {
            let name = card.name(selection);
            return Err(Error::input(format!(
                "the results have decided `{market}` in the {event} for {name}; it is too late to bet"
            )));
        }
        Ok(leg)
    }

    /// The event of a bet in `market`. With none `asked`, it is the only one that is open, or the championship.
    fn event_backed(&self, asked: Option<Event>, market: Market) -> Result<Event> {
        let taking = self.book.card.fixtures.iter().filter(|fixture| fixture.takes(market));
        let open: Vec<Event> =
            taking.clone().filter(|fixture| !fixture.finished).map(|fixture| fixture.event).collect();
        match (asked, &open[..]) {
            (Some(event), _) | (None, &[event] | &[.., event @ Event::All]) => Ok(event),
            (None, []) if taking.count() > 0 => {
                Err(Error::input(format!("every event with a `{market}` market is over")))
            }
            (None, []) => Err(Error::input(format!("no event of this evening has a `{market}` market"))),
            (None, events) => Err(which_event("the bet could be on", events, "or")),
        }
    }

    /// The coming match that `text` means: a knight to win his next, or the words of a selection.
    fn match_backed(&self, asked: Option<Event>, text: &str) -> Result<(Event, Selection)> {
        let worded =
            self.book.card.selection_by(Market::Match, text, &|name| names::find(self.roster(), name));
        let (backed, foe, drawn) = match (worded, self.find(text)) {
            (Ok(Selection::Match { knights: [a, b], drawn, .. }), _) => (a, Some(b), drawn),
            (Err(fault), Err(_)) if text.contains(" beats ") || text.contains(" draws ") => {
                return Err(Error::Input(fault));
            }
            (_, knight) => (knight?, None, false),
        };
        asked.map(|event| self.progress(event)).transpose()?;
        let mut coming = self.coming();
        coming.retain(|own| asked.is_none_or(|event| event == own.event) && own.knights.contains(&backed));
        coming.retain(|own| foe.is_none_or(|foe| own.knights.contains(&foe)));
        let mut events: Vec<Event> = coming.iter().map(|own| own.event).collect();
        events.dedup();
        let name = self.name(backed);
        if events.is_empty() {
            let against = foe.map(|foe| format!(" against {}", self.name(foe))).unwrap_or_default();
            return Err(Error::input(format!("{name} has no match coming{against}")));
        }
        let event = self.plainly(&events, &format!("{name} has a match coming"))?;
        coming.retain(|own| own.event == event);
        let foes: Vec<KnightId> =
            coming.iter().flat_map(|own| own.knights).filter(|&knight| knight != backed).collect();
        match foes[..] {
            [_] if drawn && coming[0].must_have_winner => {
                Err(Error::input("that match must have a winner, so it cannot be drawn"))
            }
            [foe] => Ok((event, self.match_selection(event, [backed, foe], drawn))),
            _ => Err(Error::input(format!(
                "{name} has matches coming against {}; write the bet as `{name} beats {}`",
                self.names(&foes, "and"),
                self.name(foes[0])
            ))),
        }
    }

    fn match_selection(&self, event: Event, knights: [KnightId; 2], drawn: bool) -> Selection {
        Selection::Match { knights, drawn, meeting: self.history().meetings(event, knights).len() as u16 }
    }

    /// The prices of a coming match, from its exact chances. That of a draw is last.
    pub(super) fn match_offers(&self, coming: &Coming) -> Result<Vec<Offer>> {
        let Coming { event, knights: [a, b], must_have_winner, .. } = *coming;
        let chances = |scenario| -> Result<Vec<(Selection, f64)>> {
            let card = MatchCard::new(scenario, event, [a, b], must_have_winner)?;
            let results =
                [([a, b], false, card.win[0]), ([b, a], false, card.win[1]), ([a, b], true, card.draw)];
            let possible = results.into_iter().take(if must_have_winner { 2 } else { 3 });
            Ok(possible
                .map(|(knights, drawn, chance)| (self.match_selection(event, knights, drawn), chance))
                .collect())
        };
        let truth = chances(&self.scenario)?;
        let belief = self.believed.as_ref().map_or_else(|| Ok(truth.clone()), chances)?;
        let true_chance =
            |selection| truth.iter().find(|(own, _)| *own == selection).map_or(0.0, |&(_, chance)| chance);
        // A match that his method cannot price has no offers.
        let mut offers =
            self.settings.bookmaker.offers(belief.into_iter(), true_chance).unwrap_or_default().0;
        offers.sort_by_key(|offer| matches!(offer.selection, Selection::Match { drawn: true, .. }));
        Ok(offers)
    }

    /// The book that the bookmaker prices from, where that is not the true one.
    pub(super) fn believed_book(&self) -> Result<Option<Book>> {
        let open = |scenario| Ok(Book::open(scenario)?.with_terms(self.settings.bookmaker.each_way));
        self.believed.as_ref().map(open).transpose()
    }

    fn board_price(&self, bet: &Bet) -> Result<Price> {
        let (bookmaker, believed) = (self.settings.bookmaker, self.believed_book()?);
        let book = believed.as_ref().unwrap_or(&self.book);
        let refuse = |why: &str| {
            Error::input(format!(
                "the bookmaker does not offer this bet: {why}; name a price to take it anyway"
            ))
        };
        let [leg] = bet.legs[..] else {
            return match book.forecast(std::slice::from_ref(bet), &self.options())?.chance_of_bet(0) {
                0.0 => Err(refuse("its legs never won together in the runs")),
                chance => bookmaker
                    .price_accumulator(bet.legs.len(), chance)
                    .ok_or_else(|| refuse("it is too sure")),
            };
        };
        let (offers, wanted) = if let Selection::Match { knights, drawn, .. } = leg.selection {
            let is_theirs = |own: &Coming| {
                own.event == leg.event && knights.iter().all(|knight| own.knights.contains(knight))
            };
            let coming = self.coming().into_iter().find(is_theirs).expect("the leg is on a coming match");
            let knights = if drawn { coming.knights } else { knights };
            (self.match_offers(&coming)?, self.match_selection(leg.event, knights, drawn))
        } else {
            let forecast = book.forecast(&[], &self.options())?;
            let listing = bookmaker.listing(&book.card.fixtures[leg.fixture], leg.market, [&forecast; 2]);
            (listing.map_err(|why| refuse(&why))?.offers, book.card.counted(leg.fixture, leg.selection))
        };
        match offers.iter().find(|offer| offer.selection == wanted) {
            Some(offer) if offer.offered => Ok(offer.chalked),
            Some(_) => Err(refuse("each way, it favours the player")),
            None => Err(refuse("it is too sure, or has no chance")),
        }
    }
}

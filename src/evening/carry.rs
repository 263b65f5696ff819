//! What the knights take away: their points and prizes, and the roster for the next tournament.

use super::Evening;
use super::lots::USUAL_EVENTS;
use crate::analysis::book::Money;
use crate::contest::NoObserver;
use crate::dice::Stream;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::{Knight, Roster};
use crate::sim::tally::Measure;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Earnings {
    pub knight: KnightId,
    /// None unless points make the champion.
    pub points: Option<f64>,
    pub prizes: Money,
}

impl Evening {
    /// By knight: what he came to in `outcome`, once all is played. None before that, or if the rules lack it.
    pub(super) fn final_amounts(&self, event: Event, outcome: Outcome) -> Option<Vec<i64>> {
        let is_measured =
            self.simulator.measures.iter().any(|own| (own.event, own.outcome) == (event, outcome));
        (is_measured && self.current().is_none()).then(|| {
            // Every result is known, so no die matters.
            let mut record = self.simulator.record();
            self.simulator.play(&mut record, &mut Stream::new(0, &[]), &mut NoObserver);
            self.roster().ids().map(|knight| record.measure(Measure { event, knight, outcome })).collect()
        })
    }

    /// What each knight has earned in the events that are over, for those who have earned anything, the best first.
    pub(super) fn earnings(&self) -> Vec<Earnings> {
        let tournament = &self.simulator.tournament;
        if tournament.rewards.are_off() {
            return Vec::new();
        }
        // The dice matter only to the events that are not over, which earn nothing yet.
        let mut record = self.simulator.record();
        self.simulator.play(&mut record, &mut Stream::new(0, &[]), &mut NoObserver);
        let is_over = |event: Event| self.events().all(|own| own.finished || !event.includes(own.event));
        tournament.rewards.settle_those(&tournament.scheduled, &mut record, is_over);
        let parts = Outcome::Purse.parts();
        let earned = |knight: KnightId| Earnings {
            knight,
            points: record.points.get(usize::from(knight)).map(|&points| points as f64 / parts as f64),
            prizes: Money(record.amount(Event::All, Outcome::Purse, knight) * GOLD / parts),
        };
        let mut all = Vec::from_iter(self.roster().ids().map(earned));
        all.retain(|own| own.points > Some(0.0) || own.prizes > Money(0));
        all.sort_by(|a, b| {
            b.points.unwrap_or(0.0).total_cmp(&a.points.unwrap_or(0.0)).then(b.prizes.cmp(&a.prizes))
        });
        all
    }

    /// The knights with the honour that they end with, and with their ransoms and prizes added to their purses.
    /// The slain are left out, and are given beside it.
    pub fn next_roster(&self) -> Result<(Roster, Vec<KnightId>)> {
        if let Some(event) = self.current() {
            return Err(Error::input(format!(
                "the {event} is not over; the next roster is made after the last event"
            )));
        }
        let (silver, prizes) =
            (self.final_amounts(Event::All, Outcome::Silver), self.final_amounts(Event::All, Outcome::Purse));
        let slain = self.final_amounts(Event::Melee, Outcome::Slain).unwrap_or_default();
        let (slain, living): (Vec<KnightId>, _) =
            self.roster().ids().partition(|&knight| slain.get(usize::from(knight)) > Some(&0));
        let carried = |id: KnightId| -> Result<Knight> {
            let (mut knight, at) = (self.roster().knight(id).clone(), usize::from(id));
            let usual = knight
                .extras()
                .find(|extra| &*extra.column.heading == USUAL_EVENTS)
                .map(|extra| extra.text.clone());
            if let Some(usual) = usual.filter(|usual| !usual.is_empty()) {
                knight.set("events", &usual).map_err(Error::Input)?;
                knight.set_extra(USUAL_EVENTS, "");
            }
            if let Some(honour) = self.honour().get(at) {
                knight.set("honour", &honour.to_string()).map_err(Error::Input)?;
            }
            if silver.is_some() || prizes.is_some() {
                // Less than a copper of a shared prize is not paid.
                let gained = |amounts: &Option<Vec<i64>>, coin: i64, outcome: Outcome| {
                    Money(amounts.as_ref().map_or(0, |all| all[at] * coin / outcome.parts()))
                };
                let purse = purse(&knight, silver.is_some())?
                    + gained(&silver, SILVER, Outcome::Silver)
                    + gained(&prizes, GOLD, Outcome::Purse);
                let in_silver = silver.is_some() && purse.0 % SILVER == 0;
                knight.set_extra(
                    "purse",
                    &if in_silver { format!("{} sp", purse.0 / SILVER) } else { purse.to_string() },
                );
            }
            Ok(knight)
        };
        Ok((self.roster().with_knights(living.into_iter().map(carried).collect::<Result<_>>()?)?, slain))
    }
}

/// Coins, in copper pieces.
const SILVER: i64 = 10;
const GOLD: i64 = 100;

/// What the roster says that he has, which may be a debt. A bare number is gold, unless the game is `in_silver`.
fn purse(knight: &Knight, in_silver: bool) -> Result<Money> {
    let Some(text) = knight.purse().map(crate::sheet::number::plain) else { return Ok(Money(0)) };
    let sum = text.trim_start_matches(['-', '+']);
    let coin = if in_silver && !sum.contains(char::is_alphabetic) { " sp" } else { "" };
    let sum: Money = format!("{sum}{coin}")
        .parse()
        .map_err(|fault| Error::input(format!("{}, `purse`: {fault}", knight.origin())))?;
    Ok(if text.starts_with('-') { -sum } else { sum })
}

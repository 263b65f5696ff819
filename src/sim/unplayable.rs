//! Leaving out the events for which a roster has no numbers.

use super::Scenario;
use crate::game::Event;
use crate::planchet::Brawler;
use crate::rules::Rulebook;
use crate::tournament::MatchRules;
use crate::{Error, Result};

impl Scenario {
    /// Leaves out each event that none of its entrants can play, such as the melee where nobody has hit points. Gives
    /// a warning for each.
    ///
    /// An event stays, to be refused later, if it was asked for by name, if only some knights lack a number, or if
    /// nothing else could be played either.
    pub fn leave_out_unplayable(&mut self) -> Vec<String> {
        let events = self.rules.events();
        let faults = events.iter().filter_map(|&event| Some((event, self.fault_of_all(event)?)));
        let faults: Vec<(Event, Error)> = faults.collect();
        let played = events.into_iter().filter(|&event| faults.iter().all(|(own, _)| *own != event));
        let played: Vec<Event> = played.filter(|&event| !self.roster.entrants(event).is_empty()).collect();
        if faults.is_empty() || played.is_empty() || self.event.is_some_and(|event| event != Event::All) {
            return Vec::new();
        }
        for knight in self.roster.ids() {
            let knight = self.roster.knight_mut(knight);
            let entered = played.iter().filter(|&&event| knight.enters(event));
            let events = entered.fold("none".to_owned(), |events, event| format!("{events}+{event}"));
            knight.set("events", &events).expect("these are events");
        }
        self.left_out.extend(faults.iter().map(|(event, _)| event));
        let warning = |(event, fault)| {
            format!("the {event} is left out, since no knight has all that it needs ({fault})")
        };
        faults.into_iter().map(warning).collect()
    }

    /// The first entrant's fault, if every entrant has one.
    fn fault_of_all(&self, event: Event) -> Option<Error> {
        let matches = MatchRules::of(&self.rules, event);
        let check = |knight| -> Result<()> {
            let knight = self.roster.knight(knight);
            match (&matches, &self.rules.0) {
                (Some(matches), _) => matches.contestant(knight).map(drop),
                (None, Rulebook::Planchet(rules)) => Brawler::new(knight, rules).map(drop),
                // Each day of Vionhous builds on the last, so none can be left out.
                (None, Rulebook::Vionhous(_)) => Ok(()),
            }
        };
        let faults = self.roster.entrants(event).into_iter().map(|knight| check(knight).err());
        faults.collect::<Option<Vec<Error>>>()?.into_iter().next()
    }
}

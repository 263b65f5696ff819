//! What the rules say of their events.

use std::sync::Arc;

use super::event::{ByPlace, EventRules};
use super::stated::Definition;
use super::{Rulebook, Rules, planchet};
use crate::formats::Format;
use crate::game::{Event, Game, Outcome};
use crate::name::Name;
use crate::words::Worded;

impl Rules {
    /// The events that are held, in order.
    pub(crate) fn events(&self) -> Vec<Event> {
        self.1.iter().map(|own| own.event).filter(|&event| event != Event::All).collect()
    }

    fn of(&self, event: Event) -> Option<&EventRules> {
        self.1.iter().find(|own| own.event == event)
    }

    /// None for an event that is not a scheduled one.
    pub(crate) fn format(&self, event: Event) -> Option<&Format> {
        self.of(event)?.format.as_ref()
    }

    /// None unless a rules file states the event's matches.
    pub(crate) fn stated(&self, event: Event) -> Option<&Arc<Definition>> {
        self.of(event)?.stated.as_ref()
    }

    pub(crate) fn is_stated(&self, event: Event) -> bool {
        self.stated(event).is_some()
    }

    /// The gold pieces for first place, second place and so on.
    pub(crate) fn prizes(&self, event: Event) -> &[i32] {
        self.of(event).map_or(&[], |own| &own.prizes.0)
    }

    /// The points that each place in an event gives towards Planchet's championship. With none, it has no champion.
    pub(crate) fn champion_points(&self) -> &[i32] {
        self.of(Event::All).and_then(|own| own.points.as_ref()).map_or(&[], |points| &points.0)
    }

    /// Whether seeds and groups are drawn by lots, and not taken from the roster's order.
    pub(crate) fn draws_lots(&self) -> bool {
        !matches!(&self.0, Rulebook::Planchet(rules) if rules.draw == planchet::Drawing::Seeded)
    }

    /// All that can be won: the events, and then the championship if there is one.
    pub(crate) fn contests(&self) -> Vec<Event> {
        self.events().into_iter().chain(self.championship()).collect()
    }

    /// The tournament as a whole, if it has a champion.
    pub(crate) fn championship(&self) -> Option<Event> {
        self.game().championship().or((!self.champion_points().is_empty()).then_some(Event::All))
    }

    /// What it is to do well in `event`.
    pub(crate) fn headline(&self, event: Event) -> Outcome {
        let is_won = self.format(event).is_some() || self.championship() == Some(event);
        if is_won { Outcome::Win } else { self.game().headline(event) }
    }

    /// The whole-numbered columns that stated events add to the roster, each with its event and its value when blank.
    pub(crate) fn custom_fields(&self) -> Vec<(Event, Name, i32)> {
        let stated = self.1.iter().filter_map(|own| Some((own.event, own.stated.as_ref()?)));
        stated
            .flat_map(|(event, own)| own.fields.iter().map(move |&(name, blank)| (event, name, blank)))
            .collect()
    }

    /// Adds a stated event before the melee, or puts it in the place of Planchet's own of that name.
    pub(super) fn state(&mut self, event: Event, definition: Definition) -> Result<(), String> {
        let (game, planchet) = (self.game(), Self::standard(Game::Planchet));
        let format = planchet.format(event).or(planchet.format(Event::Sword)).cloned();
        let (heading, prizes) = (format!("events.{event}."), ByPlace::default());
        let stated =
            EventRules { event, heading, format, stated: Some(definition.into()), prizes, points: None };
        let Some(at) = self.1.iter().position(|own| own.event == event) else {
            let melee = self.1.iter().position(|own| own.event == Event::Melee).unwrap_or_default();
            self.1.insert(melee, stated);
            return Ok(());
        };
        let (Rulebook::Planchet(own), Rulebook::Planchet(standard), Some(_)) =
            (&self.0, &planchet.0, &self.1[at].format)
        else {
            return Err(format!(
                "{}'s own `{event}` cannot be restated; give the event another name",
                game.title()
            ));
        };
        let is_changed =
            if event == Event::Sword { own.sword != standard.sword } else { own.joust != standard.joust };
        let replaced = std::mem::replace(&mut self.1[at], stated);
        if replaced.stated.is_some() {
            Err(format!("the {event} is stated twice; keep one"))
        } else if is_changed || Some(&replaced) != planchet.of(event) {
            Err(format!(
                "this takes the place of `[{event}]`, so the changes there would be lost; make them in the stated \
                 {event}, and take them out of `[{event}]`"
            ))
        } else {
            Ok(())
        }
    }

    /// The stated event that has taken the place of the one that `key` belongs to.
    pub(super) fn replacement(&self, key: &str) -> Option<Event> {
        let own = self.game().events().into_iter().find(|own| key.split('.').next() == Some(own.word()))?;
        self.is_stated(own).then_some(own)
    }
}

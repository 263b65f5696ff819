//! Rolling the rest of a round, or one match.

use super::draft::Draft;
use super::{Change, Evening, Roll};
use crate::contest::{Happening, Observer, Side};
use crate::game::Event;
use crate::sim::Scenario;
use crate::state::{Dealing, Fact, History};
use crate::{Error, Result};

/// Passes on the opening of an event only once, and only if something then happens in it.
struct OneHeading<'a, O> {
    observer: &'a mut O,
    told: Option<Event>,
    waiting: Option<Event>,
}

impl<O: Observer> Observer for OneHeading<'_, O> {
    // A saved result needs its true score, whoever is listening.
    const ROLLS_EVERY_DIE: bool = true;

    fn observe(&mut self, happening: Happening<'_>) {
        if let Happening::Opens(event) = happening {
            self.waiting = Some(event).filter(|&event| self.told != Some(event));
            return;
        }
        if let Some(event) = self.waiting.take() {
            self.told = Some(event);
            self.observer.observe(Happening::Opens(event));
        }
        self.observer.observe(happening);
    }
}

impl Evening {
    pub(super) fn roll(
        &self,
        draft: &mut Draft,
        roll: &Roll,
        observer: &mut impl Observer,
    ) -> Result<Change> {
        let observer = &mut OneHeading { observer, told: None, waiting: None };
        let mut change = self.roll_round(draft, roll, observer)?;
        while roll.to_the_end && matches!(change, Change::Roll { rows: 1.., .. }) {
            let now = Self::of(draft.clone())?;
            if roll.event.is_some_and(|event| now.progress(event).is_ok_and(|own| own.finished)) {
                break;
            }
            change =
                now.roll_round(draft, &Roll { pair: None, dice: Vec::new(), ..roll.clone() }, observer)?;
        }
        if roll.to_the_end {
            self.rolled(draft, Some(roll.event.unwrap_or(Event::All)), None)
        } else {
            Ok(change)
        }
    }

    fn roll_round(&self, draft: &mut Draft, roll: &Roll, observer: &mut impl Observer) -> Result<Change> {
        let seed = roll.seed.unwrap_or(self.settings.seed);
        if let Some([one, other]) = &roll.pair {
            let (event, knights) = self.meeting(roll.event, self.find_pair([one, other])?)?;
            match self.simulator.roll_challenge(event, knights, &mut self.scenario.dice(seed), observer) {
                Some(facts) => draft.add_facts(event, facts, self.roster())?,
                None => draft.add_results(&self.scenario.roll_match(seed, event, knights, observer)?)?,
            }
            return self.rolled(draft, Some(event), None);
        }
        let event = match roll.event.filter(|&event| event != Event::All) {
            Some(event) => self.ready(event)?,
            None => self.current(),
        };
        let field = event.and_then(|event| self.progress(event).ok()).map_or(&[][..], |own| &own.scene.field);
        let skip = if roll.players_too { Vec::new() } else { self.players() };
        let has_a_player =
            field.iter().any(|man| man.condition.is_on_the_field() && skip.contains(&man.knight));
        if !field.is_empty() && (has_a_player || roll.one_round || !roll.dice.is_empty()) {
            let round = self.fight_round(draft, roll, &skip, observer)?;
            return self.rolled(draft, event, round);
        } else if !roll.dice.is_empty() {
            return Err(Error::input(
                "players' dice are for a melee whose sides are picked; for a match, enter its result",
            ));
        }
        if let Some(event) = event {
            // With no player's knight left on the field, the melee is fought to its end.
            let skip = if field.is_empty() { &skip[..] } else { &[] };
            let only = roll.event.filter(|_| self.current() != Some(event));
            draft.add_results(
                &Scenario { event: only, ..self.scenario.clone() }.next_round(seed, skip, observer)?.rows,
            )?;
        }
        if event == Some(Event::Melee) && field.is_empty() && !roll.to_the_end {
            self.tell_sides(draft, observer)?;
        }
        self.rolled(draft, event, None)
    }

    /// Tells the sides that the `draft` has picked.
    fn tell_sides(&self, draft: &Draft, observer: &mut impl Observer) -> Result<()> {
        let sides = draft
            .with_state(&self.scenario, &mut Vec::new())?
            .state
            .history(self.roster())
            .sides(Event::Melee);
        observer.observe(Happening::Opens(Event::Melee));
        for side in Side::BOTH.into_iter().filter(|&side| !sides[side].is_empty()) {
            observer.observe(Happening::Team { side, knights: &sides[side] });
        }
        Ok(())
    }

    /// The event, unless it is over. It is a fault if it must wait for another.
    fn ready(&self, event: Event) -> Result<Option<Event>> {
        let progress = self.progress(event)?;
        let due = Scenario { event: Some(event), ..self.scenario.clone() }.due(&self.simulator);
        match due.filter(|&due| due != event) {
            _ if progress.finished => Err(Error::input(format!("the {event} is over"))),
            Some(earlier) => Err(Error::input(format!("the {event} must wait until the {earlier} is over"))),
            None => Ok(Some(event)),
        }
    }

    /// What the `draft` has gained. A roll for all events is named after the only one that it moved, if it can be.
    fn rolled(&self, draft: &Draft, event: Option<Event>, melee_round: Option<u32>) -> Result<Change> {
        let state = draft.with_state(&self.scenario, &mut Vec::new())?.state;
        let (now, then) = (state.history(self.roster()), self.history());
        let is_match = |fact: &Fact| matches!(fact, Fact::Match { .. } | Fact::Between(Dealing::Forfeit, _));
        let played =
            |history: &History| self.events().flat_map(|own| history.of(own.event)).filter(is_match).count();
        let matches = played(&now) - played(then);
        let rows = state.results() - self.scenario.state.results();
        let has_moved = |event: &Event| now.of(*event).count() > then.of(*event).count();
        let event = match self.events().map(|own| own.event).filter(has_moved).collect::<Vec<_>>()[..] {
            [only] if event == Some(Event::All) => Some(only),
            _ => event,
        };
        Ok(Change::Roll { event: event.map(|event| event.to_string()), rows, matches, melee_round })
    }
}

//! Playing a tournament for real, a round at a time.

use super::{Scenario, Simulator};
use crate::contest::{Happening, Observer};
use crate::dice::Stream;
use crate::game::{Event, EventKind, KnightId};
use crate::state::{Fact, Round, Statement, planchet, schedule, vionhous};
use crate::{Error, Result};

/// What was rolled to carry an evening on.
#[derive(Debug)]
pub struct NextRound {
    /// None if all is over.
    pub event: Option<Event>,
    pub rows: Vec<Statement>,
    /// What the players have yet to play, in words.
    pub left: Vec<String>,
}

impl Scenario {
    /// Draws every lot that can be drawn before play begins, for each event that is shown.
    pub fn draw(&self, seed: u64) -> Result<Vec<(Event, Vec<Fact>)>> {
        let (simulator, dice) = (Simulator::new(self)?, &mut Stream::new(seed, &[]));
        let events = self.rules.events().into_iter().filter(|&event| self.shows(event));
        Ok(events.map(|event| (event, simulator.lots(event, true, dice))).collect())
    }

    /// Draws the lots that are due and rolls the rest of the round, leaving out the knights in `skip`. The
    /// `observer` is told the very dice that the rows come from.
    pub fn next_round(
        &self,
        seed: u64,
        skip: &[KnightId],
        observer: &mut impl Observer,
    ) -> Result<NextRound> {
        let simulator = Simulator::new(self)?;
        let Some(event) = self.due(&simulator) else {
            return Ok(NextRound { event: None, rows: Vec::new(), left: Vec::new() });
        };
        let dice = &mut self.dice(seed);
        let written =
            |facts: Vec<Fact>| facts.into_iter().map(|fact| Statement::new(event, fact, &self.roster));
        let after = |rows: &[Statement]| {
            Simulator::new(&Self { state: self.state.with(rows).into(), ..self.clone() })
        };
        let mut rows: Vec<Statement> = written(simulator.lots(event, false, dice)).collect();
        if self.rules.game().kind(event) == Some(EventKind::Melee) && !rows.is_empty() {
            // Picking sides is a round of its own, so that there is time to bet on them.
            return Ok(NextRound { event: Some(event), rows, left: Vec::new() });
        }
        let (tournament, roster) = (after(&rows)?.tournament, &self.roster);
        let Round { facts, left } = match (tournament.scheduled(event), &tournament.days, &tournament.melee) {
            (Some(own), ..) => {
                observer.observe(Happening::Opens(event));
                schedule::next_round(own, skip, roster, dice, observer)
            }
            (None, Some(days), _) => vionhous::next_round(days, event, skip, roster, dice, observer),
            (None, None, melee) => melee
                .as_ref()
                .map(|melee| planchet::next_round(melee, skip, dice, observer))
                .unwrap_or_default(),
        };
        rows.extend(written(facts));
        // A finished group may lack older scores. That is for the next reading of the file to say.
        if let Ok(simulator) = after(&rows) {
            rows.extend(written(simulator.lots(event, false, dice)));
        }
        Ok(NextRound { event: Some(event), rows, left })
    }

    /// Rolls one match of a scheduled event that is due, and then draws any lots that it makes due.
    pub fn roll_match(
        &self,
        seed: u64,
        event: Event,
        knights: [KnightId; 2],
        observer: &mut impl Observer,
    ) -> Result<Vec<Statement>> {
        let (simulator, dice) = (Simulator::new(self)?, &mut self.dice(seed));
        let mut due = simulator.progress.iter().filter(|own| own.event == event).flat_map(|own| &own.due);
        let due = due.find(|due| due.knights.iter().all(|knight| knights.contains(knight)));
        let Some((own, due)) = simulator.tournament.scheduled(event).zip(due) else {
            let [a, b] = knights.map(|knight| self.roster.name(knight));
            return Err(Error::input(format!("{a} and {b} are not due to meet in the {event}")));
        };
        observer.observe(Happening::Opens(event));
        let written = |fact| Statement::new(event, fact, &self.roster);
        let mut rows = vec![written(schedule::roll_match(own, due, dice, observer))];
        if let Ok(simulator) = Simulator::new(&Self { state: self.state.with(&rows).into(), ..self.clone() })
        {
            rows.extend(simulator.lots(event, false, dice).into_iter().map(written));
        }
        Ok(rows)
    }

    /// One seed may serve a whole evening without any two rounds sharing their dice.
    pub fn dice(&self, seed: u64) -> Stream {
        Stream::new(seed, &[self.state.results() as u64])
    }

    /// The event that goes on next: the one last played, or else the first, unless it must wait for another.
    pub fn due(&self, simulator: &Simulator) -> Option<Event> {
        let Simulator { tournament, progress, .. } = simulator;
        let mut open =
            progress.iter().filter(|own| !own.finished && own.event != Event::All).map(|own| own.event);
        let shown = open.clone().filter(|&event| self.shows(event));
        let wanted =
            shown.clone().find(|&event| Some(event) == self.state.latest()).or(shown.clone().next())?;
        match (tournament.scheduled(wanted), &tournament.melee) {
            (Some(_), _) => Some(wanted),
            (None, Some(melee)) => Some(planchet::awaited(melee, progress).unwrap_or(wanted)),
            (None, None) => open.find(|&day| tournament.scheduled(day).is_none()),
        }
    }
}

impl Simulator {
    fn lots(&self, event: Event, afresh: bool, dice: &mut Stream) -> Vec<Fact> {
        let tournament = &self.tournament;
        match (tournament.scheduled(event), &tournament.days, &tournament.melee) {
            (Some(own), ..) => schedule::lots(own, afresh, dice),
            (None, Some(days), _) => vionhous::lots(days, event, afresh, &self.progress, dice),
            (None, None, melee) => {
                melee.iter().flat_map(|melee| planchet::lots(melee, &self.progress, dice)).collect()
            }
        }
    }
}

//! Playing a tournament for real, a round at a time.

use super::{Scenario, Simulator, Tournament, table};
use crate::Result;
use crate::dice::Stream;
use crate::game::{Event, KnightId, Outcome};
use crate::state::{Fact, Round, Statement, planchet, vionhous};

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
        let events = self.rules.game().events().into_iter().filter(|&event| self.shows(event));
        Ok(events.map(|event| (event, simulator.lots(event, true, dice))).collect())
    }

    /// Draws the lots that are due and rolls the rest of the round, leaving out the knights in `skip`.
    pub fn next_round(&self, seed: u64, skip: &[KnightId]) -> Result<NextRound> {
        let simulator = Simulator::new(self)?;
        let Some(event) = self.due(&simulator) else {
            return Ok(NextRound { event: None, rows: Vec::new(), left: Vec::new() });
        };
        // One seed may serve a whole evening without any two rounds sharing their dice.
        let dice = &mut Stream::new(seed, &[self.state.results() as u64]);
        let written =
            |facts: Vec<Fact>| facts.into_iter().map(|fact| Statement::new(event, fact, &self.roster));
        let after = |rows: &[Statement]| {
            Simulator::new(&Self { state: self.state.with(rows).into(), ..self.clone() })
        };
        let mut rows: Vec<Statement> = written(simulator.lots(event, false, dice)).collect();
        if event == Event::Melee && !rows.is_empty() {
            // Picking sides is a round of its own, so that there is time to bet on them.
            return Ok(NextRound { event: Some(event), rows, left: Vec::new() });
        }
        let Round { facts, left } = match &after(&rows)?.tournament {
            Tournament::Planchet(own) => planchet::next_round(own, event, skip, &self.roster, dice),
            Tournament::Vionhous(own) => vionhous::next_round(own, event, skip, &self.roster, dice),
        };
        rows.extend(written(facts));
        // A finished group may lack older scores. That is for the next reading of the file to say.
        if let Ok(simulator) = after(&rows) {
            rows.extend(written(simulator.lots(event, false, dice)));
        }
        Ok(NextRound { event: Some(event), rows, left })
    }

    /// The event that goes on next.
    fn due(&self, simulator: &Simulator) -> Option<Event> {
        let open = simulator.progress.iter().filter(|own| !own.finished).map(|own| own.event);
        let first_shown = open.clone().find(|&event| self.shows(event))?;
        let latest = open.clone().find(|&event| self.shows(event) && Some(event) == self.state.latest());
        match &simulator.tournament {
            Tournament::Planchet(own) => {
                Some(planchet::due(own, latest.unwrap_or(first_shown), &simulator.progress))
            }
            Tournament::Vionhous(_) => open.min(),
        }
    }
}

impl Simulator {
    /// Gives an exact value to each row that the results have settled.
    pub(super) fn mark_settled(&self, rows: &mut [table::ResultRow]) {
        for progress in &self.progress {
            for row in rows.iter_mut().filter(|row| row.event == progress.event) {
                let is_win = matches!(row.outcome, Outcome::Win | Outcome::WinAny);
                if progress.finished || (is_win && !progress.can_win(row.knight)) {
                    row.exact = Some(row.estimate);
                }
            }
        }
    }

    fn lots(&self, event: Event, afresh: bool, dice: &mut Stream) -> Vec<Fact> {
        match &self.tournament {
            Tournament::Planchet(own) => planchet::lots(own, event, afresh, &self.progress, dice),
            Tournament::Vionhous(own) => vionhous::lots(own, event, afresh, &self.progress, dice),
        }
    }
}

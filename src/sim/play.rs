//! Playing a scenario: many times for its table, or once for an observer.

use super::kernels::Width;
use super::table::{ResultRow, ScenarioKind, Table};
use super::{Options, Scenario, Simulator};
use crate::Result;
use crate::contest::{Happening, Observer};
use crate::dice::Stream;
use crate::game::Event;

impl Scenario {
    pub fn play(&self, options: &Options, command: &str) -> Result<Table> {
        options.monitor.expect(options.effort.most_runs());
        Ok(Table {
            rows: self.rows(options, 0, Width::widest())?,
            run: self.run(options, command, Vec::new()),
        })
    }

    /// Plays it once, die by die, for an observer.
    pub fn replay(&self, seed: u64, observer: &mut impl Observer) -> Result<()> {
        let dice = &mut Stream::new(seed, &[]);
        if self.kind == ScenarioKind::Tournament {
            let mut tournament = Simulator::new(self)?.tournament;
            tournament.scheduled.retain(|own| !self.left_out.contains(&own.event));
            tournament.melee.take_if(|_| self.left_out.contains(&Event::Melee));
            tournament.play(&mut tournament.record(), dice, observer);
        } else {
            let pairing = self.pairing()?;
            observer.observe(Happening::Opens(self.event.unwrap_or(Event::All)));
            observer.observe(Happening::Meet([0, 1]));
            let ending = pairing.play(dice, observer)?;
            observer.observe(Happening::Ends(ending));
        }
        Ok(())
    }

    pub(super) fn rows(&self, options: &Options, cell: u64, width: Width) -> Result<Vec<ResultRow>> {
        match self.kind {
            ScenarioKind::Match => {
                options.monitor.solving(|| self.pairing()?.solve())?.rows(options, cell, width)
            }
            ScenarioKind::Tournament => {
                let simulator = options.monitor.solving(|| Simulator::new(self))?;
                let (tally, runs) = simulator.tally(options, cell, width)?;
                Ok(simulator.rows(&tally, cell, runs))
            }
        }
    }
}

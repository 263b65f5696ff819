//! What is to be played: the knights, the rules, and a match or a tournament.

use std::sync::Arc;

use super::kernels::Width;
use super::table::{Axis, FORMAT, ResultRow, Run, ScenarioKind, Table};
use super::{Options, Pairing, Simulator};
use crate::Result;
use crate::contest::{Happening, Observer};
use crate::dice::Stream;
use crate::game::Event;
use crate::knight::{Knight, Roster};
use crate::rules::Rules;
use crate::state::PlayState;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub kind: ScenarioKind,
    pub rules: Rules,
    /// For a match, A and then B.
    pub roster: Roster,
    /// The match's event, or the tournament's only one. `All` plays all three and keeps only its own rows.
    pub event: Option<Event>,
    /// The draw and the results that every run of a tournament is held to.
    pub state: Arc<PlayState>,
    /// The events that the roster cannot play. Nobody enters them, and they have no rows.
    pub left_out: Vec<Event>,
}

impl Scenario {
    pub fn one_match(event: Event, knights: [Knight; 2], rules: Rules) -> Result<Self> {
        Ok(Self {
            kind: ScenarioKind::Match,
            rules,
            roster: Roster::new(knights.into())?,
            event: Some(event),
            left_out: Vec::new(),
            state: Arc::default(),
        })
    }

    pub fn tournament(roster: Roster, rules: Rules, event: Option<Event>) -> Self {
        Self {
            kind: ScenarioKind::Tournament,
            rules,
            roster,
            event,
            left_out: Vec::new(),
            state: Arc::default(),
        }
    }

    /// Whether `event` is among those that were asked for.
    pub fn shows(&self, event: Event) -> bool {
        self.event == Some(event)
            || (self.event.is_none_or(|shown| shown.includes(event)) && !self.left_out.contains(&event))
    }

    /// The match between the first two knights.
    pub fn pairing(&self) -> Result<Pairing> {
        let knights = self.roster.knights();
        Pairing::new(self.event.unwrap_or(Event::All), [&knights[0], &knights[1]], &self.rules)
    }

    /// The record of what is played, with `command` as the way to repeat it.
    pub fn run(&self, options: &Options, command: &str, axes: Vec<Axis>) -> Run {
        Run {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            seed: options.seed,
            scenario: self.kind,
            event: self.event.map(|event| event.to_string()),
            rules: self.rules.to_json(),
            knights: self.roster.knights().iter().map(Knight::to_json).collect(),
            held_to: self.state.to_json(),
            effort: options.effort,
            axes,
            shard: None,
            partial: false,
        }
    }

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
            let simulator = Simulator::new(self)?;
            simulator.play(&mut simulator.record(), dice, observer);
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

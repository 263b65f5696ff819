//! What is to be played: the knights, the rules, and a match or a tournament.

use std::sync::Arc;

use super::table::{Axis, FORMAT, Run, ScenarioKind};
use super::{Options, Pairing};
use crate::Result;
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
    /// The match's event, or the tournament's only one. `All` plays every event and keeps only its own rows.
    pub event: Option<Event>,
    /// The draw and the results that every run of a tournament starts from.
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
            held_to: self.state.to_json(&self.roster),
            effort: options.effort,
            axes,
            shard: None,
            partial: false,
        }
    }
}

//! A format, written out for a number of knights.
//!
//! A schedule has a slot for each entrant, and its knights move among them. At the start, slot 0 holds the first
//! seed. A group leaves its knights in its slots in the order of their rank. A meeting leaves its winner in its first
//! slot and its loser in the second. So "the winner of that match" and "the runner-up of that group" are slots too,
//! and at the end each finishing position has a slot of its own.

use std::ops::Range;

use super::lots::{Lots, Slot};
use super::series::Series;
use super::settings::Settings;
use crate::contest::Stage;
use crate::game::{KnightId, Outcome};

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub settings: Settings,
    /// Each group's slots. The groups are played first, all against all.
    pub groups: Vec<Range<Slot>>,
    /// How many ranks of a group matter: those that go on, or else those that are placed.
    pub ranks_that_matter: usize,
    /// By seed, where a bracket follows groups: the slot that he takes in it.
    pub seeds: Vec<Slot>,
    pub rounds: Vec<Round>,
    /// By finishing position, the winner's first: its slot.
    pub finish: Vec<Slot>,
    /// The positions, cut into those that finish level, such as two beaten semifinalists.
    pub places: Vec<Range<usize>>,
    /// What can befall a knight: to finish in one of these positions.
    pub outcomes: Vec<(Outcome, Range<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub stage: Stage,
    /// These are drawn before the round.
    pub lots: Lots,
    /// From the top of the bracket.
    pub meetings: Vec<Meeting>,
}

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// None is a bye. A knight who has a bye stays in his slot.
    pub slots: [Option<Slot>; 2],
    pub series: Series,
}

impl Schedule {
    pub fn slots(&self) -> usize {
        self.finish.len()
    }

    /// The stage that group `number`, counted from 0, is known by.
    pub fn group_stage(&self, number: usize) -> Stage {
        if self.rounds.is_empty() && self.groups.len() == 1 {
            Stage::RoundRobin
        } else {
            Stage::Group(number + 1)
        }
    }

    /// How many of a group go on to a bracket.
    pub fn advance(&self) -> usize {
        if self.rounds.is_empty() { 0 } else { self.ranks_that_matter }
    }

    /// Blank placings for an event in a roster of so many `knights`.
    pub fn placings(&self, knights: usize) -> Placings {
        Placings { order: Vec::new(), positions: vec![u16::MAX; knights], outcomes: self.outcomes.clone() }
    }
}

/// How the knights finished in one event.
#[derive(Clone, Debug, Default)]
pub struct Placings {
    /// By finishing position.
    order: Vec<KnightId>,
    /// By knight: his position, which is beyond them all if he did not enter.
    positions: Vec<u16>,
    outcomes: Vec<(Outcome, Range<usize>)>,
}

impl Placings {
    /// Enters every entrant, the winner first.
    #[inline]
    pub fn fill(&mut self, order: impl Iterator<Item = KnightId>) {
        self.order.clear();
        self.order.extend(order);
        (0..).zip(&self.order).for_each(|(position, &knight)| self.positions[usize::from(knight)] = position);
    }

    /// The entrants, the winner first.
    pub fn order(&self) -> &[KnightId] {
        &self.order
    }

    /// The winner and the runner-up.
    pub fn finalists(&self) -> [Option<KnightId>; 2] {
        [0, 1].map(|position| self.order.get(position).copied())
    }

    #[inline]
    pub fn achieved(&self, outcome: Outcome, knight: KnightId) -> bool {
        let position = self.positions[usize::from(knight)].into();
        self.outcomes.iter().any(|(own, positions)| *own == outcome && positions.contains(&position))
    }
}

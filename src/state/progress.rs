//! Where an event stands.

use super::Scene;
use super::fact::Fact;
use crate::contest::Stage;
use crate::diagnostic::Diagnostic;
use crate::game::{Event, KnightId, Outcome};

/// Where one event stands before any die is rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub event: Event,
    pub entrants: Vec<KnightId>,
    /// The entrants who can no longer win. On a day of Vionhous, those who have withdrawn.
    pub out: Vec<KnightId>,
    /// Those who have reached the final, whatever befalls them there.
    pub finalists: Vec<KnightId>,
    /// In a scheduled event: each outcome that a knight has had already, or can no longer have.
    pub settled: Vec<(Outcome, KnightId)>,
    /// In a scheduled event: every match that can be played now, the earliest round first.
    pub due: Vec<Due>,
    /// By knight, in the whole of Vionhous: at least this many will end with more honour than he.
    pub outranked: Vec<usize>,
    /// Nothing in it is left to chance.
    pub finished: bool,
    /// Once a scheduled event or Planchet's melee is finished: the winner, the second and so on, as far as they are known.
    pub places: Vec<KnightId>,
    /// What is allowed, but may not be what was meant.
    pub doubts: Vec<Diagnostic>,
    pub scene: Scene,
}

/// A match whose two knights are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub knights: [KnightId; 2],
    pub stage: Stage,
    /// Matches with one number are rolled together, the lowest first.
    pub round: usize,
    pub must_have_winner: bool,
    /// The length of their series, and the matches of it that each has won.
    pub best_of: u8,
    pub won: [u8; 2],
}

/// What was drawn or rolled for one event.
#[derive(Clone, Debug, Default)]
pub struct Round {
    pub facts: Vec<Fact>,
    /// What the players have yet to play, in words.
    pub left: Vec<String>,
}

impl Progress {
    pub(super) fn new(event: Event, entrants: &[KnightId]) -> Self {
        Self {
            event,
            entrants: entrants.to_vec(),
            out: Vec::new(),
            finalists: Vec::new(),
            settled: Vec::new(),
            due: Vec::new(),
            outranked: Vec::new(),
            finished: false,
            places: Vec::new(),
            doubts: Vec::new(),
            scene: Scene::default(),
        }
    }

    /// The knights of each match that can be played now, and whether it must have a winner.
    pub fn coming(&self) -> impl Iterator<Item = ([KnightId; 2], bool)> {
        let due = self.due.iter().map(|due| (due.knights, due.must_have_winner));
        due.chain(self.scene.challenge().map(|knights| (knights, true)))
    }

    pub fn can_win(&self, knight: KnightId) -> bool {
        self.entrants.contains(&knight) && !self.out.contains(&knight)
    }
}

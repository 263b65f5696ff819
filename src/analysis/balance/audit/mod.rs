//! How each event plays: the figures that an audit rests on.

mod meetings;
mod perks;
mod survey;

use meetings::Meetings;
pub(super) use meetings::pairs;
pub use perks::{Perk, PerkWorth};
pub(super) use survey::survey;

use crate::game::{Event, KnightId};

/// How one event plays. A day of Vionhous is won by whoever gains the most honour on it.
#[derive(Clone, Debug)]
pub struct Figures {
    pub event: Event,
    /// Each entrant's chance of winning, the favourite first.
    pub chances: Vec<(KnightId, f64)>,
    /// From 0 to 1: the better of two knights comes out ahead (1 + skill) / 2 of the time. It is exact for matches.
    /// In a melee, or over a whole tournament, to come out ahead is to finish higher.
    pub skill: f64,
    /// The challenger's exact chance, over all pairs of entrants.
    pub challenger: Option<f64>,
    /// The share that end level: of knockout matches and challenges, of Vionhous melees, or of its titles.
    pub ties: Option<f64>,
    /// The share of groups in which points alone do not settle who goes on.
    pub group_ties: Option<f64>,
    pub perks: Vec<PerkWorth>,
    /// The mean number of knights injured or felled, where the event can hurt.
    pub hurt: Option<f64>,
    pub slain: Option<f64>,
    /// The mean number of dice rolled at the table.
    pub dice: f64,
}

impl Figures {
    pub fn favourite(&self) -> (KnightId, f64) {
        self.chances[0]
    }

    /// The number of equal knights who would make the event as open as it is.
    pub fn contenders(&self) -> f64 {
        1.0 / self.chances.iter().map(|(_, chance)| chance * chance).sum::<f64>()
    }
}

//! The matches that decide one meeting of two knights.

use crate::contest::Side;

/// A meeting that must have a winner, as far as it has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Series {
    /// Always odd.
    pub best_of: u8,
    /// The matches that each side has won.
    pub won: [u8; 2],
    /// If B wins the series, it is played once more from the start.
    pub resets: bool,
    pub winner: Option<Side>,
}

impl Series {
    pub fn new(best_of: i32) -> Self {
        Self { best_of: best_of as u8, won: [0; 2], resets: false, winner: None }
    }

    /// The series after `side` wins a match.
    #[inline]
    pub fn after(mut self, side: Side) -> Self {
        self.won[side] += 1;
        if self.needs(side) == 0 { self.taken_by(side) } else { self }
    }

    /// The series after `side` wins it, by play or by forfeit.
    #[inline]
    pub fn taken_by(self, side: Side) -> Self {
        if self.resets && side == Side::B {
            Self::new(self.best_of.into())
        } else {
            Self { winner: Some(side), ..self }
        }
    }

    fn needs(self, side: Side) -> u8 {
        self.best_of / 2 + 1 - self.won[side]
    }

    /// The chance that A wins the meeting, if he wins each match with the chance `each`.
    pub fn chance(self, each: f64) -> f64 {
        if let Some(winner) = self.winner {
            return f64::from(winner == Side::A);
        }
        // The terms are the chances that he takes his last match after losing none, one, two and so on.
        let (own, other) = (f64::from(self.needs(Side::A)), self.needs(Side::B));
        let (mut term, mut taken) = ((0..self.needs(Side::A)).map(|_| each).product::<f64>(), 0.0);
        for lost in (0..other).map(f64::from) {
            taken += term;
            term *= (1.0 - each) * (own + lost) / (lost + 1.0);
        }
        let again = if self.resets { self.taken_by(Side::B).chance(each) } else { 0.0 };
        (taken + (1.0 - taken) * again).min(1.0)
    }
}

//! Questions put to a set of rules: what is unfair, by how much, and what would mend it.

mod audit;
mod change;
mod compare;
mod flaws;
mod goal;
mod in_step;
mod rulings;
mod shift;
mod steps;
mod worth;

pub use audit::{Audit, Figures, Perk, audit};
pub use change::Change;
pub use compare::{Comparison, compare};
pub use flaws::Finding;
pub use goal::{Attempt, Goal, Solution};
pub use rulings::{PILOT_RUNS, Ruling, rank_rulings};
pub use shift::{Shift, gain};
pub use steps::{Quality, Step};
pub use worth::{Exchange, Gain, Worth, worth};

use crate::game::{Event, Game, Outcome};

/// The outcome that an event is judged by. A day of Vionhous has no winner, only honour.
pub fn headline(game: Game, event: Event) -> Outcome {
    match (game, event) {
        (Game::Planchet, Event::All) => Outcome::WinAny,
        (Game::Planchet, _) | (Game::Vionhous, Event::All) => Outcome::Win,
        (Game::Vionhous, _) => Outcome::Honour,
    }
}

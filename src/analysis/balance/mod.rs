//! Questions put to a set of rules: what is unfair, by how much, and what would mend it.

mod audit;
mod change;
mod checkup;
mod compare;
mod cure;
mod dice_count;
mod findings;
mod flaws;
mod goal;
pub mod handicap;
mod lever;
mod mend;
pub mod no_effect;
mod rulings;
mod shift;
mod steps;
mod whole_field;
mod worth;

pub use audit::{Figures, Perk};
pub use change::Change;
pub use compare::{Comparison, compare};
pub use cure::{Cure, Remedy, Verdict};

#[cfg(feature = "pdf")]
pub use findings::audit_agreeing;
pub use findings::{Audit, Finding, audit};
pub use flaws::{Evidence, Flaw, Reading};
pub use goal::{Attempt, Goal, Solution};
pub use lever::Handicap;
pub use mend::{Amendment, Course, Fate, Mended, mend};
pub use rulings::{PILOT_RUNS, Ruling, rank_rulings};
pub use shift::{Shift, gain};
pub use steps::{HP_STEP, Quality, Step};
pub use worth::{Exchange, Gain, Thing, Worth, worth};

//! Formats: who meets whom.
//!
//! Each format is a function that builds a [`Schedule`]. A [`Position`] holds the draw and the results so far. The
//! player, the exact solver, the checker of results and the vector kernel read any schedule from any position, and
//! none of them knows the format or the event.

mod builder;
mod course;
mod double_elimination;
mod exact;
mod exact_by_lots;
mod groups;
mod knockout;
mod list;
mod lots;
mod play;
mod position;
mod reach;
mod round_robin;
mod schedule;
mod series;
mod settings;
mod table;
#[cfg(test)]
mod tests;

pub use builder::seed_order;
pub use course::{Course, Encounter, Place, Step};
pub use exact::exact;
pub use list::{Format, FormatKind};
pub use lots::{Lots, Slot};
pub use play::{Matches, Played, play};
pub use position::{Begun, GroupResult, Position};
pub use reach::reach;
pub use schedule::{Placings, Schedule};
pub use series::Series;
pub use settings::{Criterion, Points, Settings, WithdrawnResults};

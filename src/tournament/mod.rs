//! A tournament of either game, as a list of events.

mod matches;
mod record;
mod rewards;
mod scheduled;
mod stated;
mod whole;

pub use matches::{Match, MatchRules};
pub use record::Record;
pub use scheduled::ScheduledEvent;
pub use stated::StatedMatch;
pub use whole::Tournament;

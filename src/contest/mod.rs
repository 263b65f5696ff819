//! What contests in both games have in common: sides, endings, and an observer that is told what happens.

mod ending;
mod entry;
mod observer;
mod own_rolls;
#[cfg(test)]
mod reference;
mod stage;
#[cfg(test)]
mod transcript;

pub(crate) use ending::Side;
pub use ending::{Detail, Ending, Endings};
pub use entry::{enter, entrants};
pub use observer::{Beat, Capture, Happening, Lance, NoObserver, Observer, SilentObserver, Wound};
pub use own_rolls::OwnRolls;
#[cfg(test)]
pub use reference::assert_solves;
pub use stage::{Stage, Standing};
#[cfg(test)]
pub use transcript::Transcript;

/// One whole win, as tallies count it. A win shared by up to 16 knights divides exactly, and any other to
/// within 2e-12.
pub const SHARE: i64 = 720_720 << 20;

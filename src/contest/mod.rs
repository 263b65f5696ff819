//! What contests in both games have in common: sides, endings, and a herald who tells what happens.

mod ending;
mod entry;
mod herald;
#[cfg(test)]
mod minutes;
#[cfg(test)]
mod reference;

pub(crate) use ending::Side;
pub use ending::{Detail, Ending, Endings};
pub use entry::{enter, entrants};
pub use herald::{Beat, Capture, Happening, Herald, Lance, Silence, Standing, Wound};
#[cfg(test)]
pub use minutes::Minutes;
#[cfg(test)]
pub use reference::assert_solves;

/// One whole win, as tallies count it. A win shared by up to 16 knights divides exactly, and any other to
/// within 2e-12.
pub const SHARE: i64 = 720_720 << 20;

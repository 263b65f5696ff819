//! What contests in both games have in common: sides, endings, and a herald who tells what happens.

mod ending;
mod entry;
mod observer;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod transcript;

pub(crate) use ending::Side;
pub use ending::{Detail, Ending, Endings};
pub use entry::{enter, entrants};
pub use observer::{Beat, Capture, Happening, Lance, NoObserver, Observer, Standing, Wound};
#[cfg(test)]
pub use reference::assert_solves;
#[cfg(test)]
pub use transcript::Transcript;

/// One whole win, as tallies count it. A win shared by up to 16 knights divides exactly, and any other to
/// within 2e-12.
pub const SHARE: i64 = 720_720 << 20;

//! What contests in both games have in common: sides, endings, and a herald who tells what happens.

mod ending;
mod entry;
mod herald;
#[cfg(test)]
mod minutes;

pub use ending::{Detail, Ending, Endings, Side};
pub use entry::{SHARE, enter, entrants};
pub use herald::{Beat, Capture, Happening, Herald, Lance, Silence, Standing, Wound};
#[cfg(test)]
pub use minutes::Minutes;

//! Stated events that come with Tiltyard, for a game master to start from.

use crate::words::Worded;

#[derive(Clone, Copy, Debug)]
pub struct ReadyMade {
    pub name: &'static str,
    /// The event as a rules file has it, with no `base`. Its first line is a comment that sums it up.
    pub text: &'static str,
}

pub const READY_MADE: &[ReadyMade] = &[
    ReadyMade { name: "archery", text: include_str!("../../../data/events/archery.toml") },
    ReadyMade { name: "wrestling", text: include_str!("../../../data/events/wrestling.toml") },
    ReadyMade { name: "saddle_joust", text: include_str!("../../../data/events/saddle_joust.toml") },
    ReadyMade { name: "opposed_joust", text: include_str!("../../../data/events/opposed_joust.toml") },
    ReadyMade { name: "sword", text: include_str!("../../../data/events/sword.toml") },
    ReadyMade { name: "joust", text: include_str!("../../../data/events/joust.toml") },
];

impl ReadyMade {
    pub fn summary(self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

impl Worded for ReadyMade {
    const ALL: &'static [Self] = READY_MADE;

    fn word(self) -> &'static str {
        self.name
    }
}

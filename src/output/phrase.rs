//! Events as they are named within a sentence.

use super::label;
use crate::game::Event;

/// `the joust`, `the long bow` or `the whole tournament`.
pub fn the(event: Event) -> String {
    format!("the {}", label::event(event).to_lowercase())
}

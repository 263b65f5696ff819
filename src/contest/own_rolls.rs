//! The dice that players roll for their own knights.

use crate::game::KnightId;

/// What each player rolled for one round of a melee, in the order that its rules give. Tiltyard rolls the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnRolls<'a>(pub &'a [(KnightId, Vec<i32>)]);

impl OwnRolls<'_> {
    #[inline]
    pub fn get(self, knight: KnightId, place: usize) -> Option<i32> {
        self.0.iter().find(|(own, _)| *own == knight)?.1.get(place).copied()
    }
}

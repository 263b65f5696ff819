//! How things stand within a day of challenges or a melee.

use crate::contest::Side;
use crate::game::KnightId;

/// The parts that do not apply to an event are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// By knight: his honour after this event's results so far.
    pub honour: Vec<i32>,
    /// The turns still to come, once the day has come. Those whose order is drawn come first.
    pub turns: Vec<Turn>,
    /// Both sides of a melee, once they are picked.
    pub field: Vec<Combatant>,
    /// For each of `field`: the hit points or the hits that he can still take.
    pub endurance: Vec<i32>,
    /// The rounds that have been fought one at a time.
    pub rounds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub challenger: KnightId,
    /// Whether his place in the order has been drawn.
    pub is_drawn: bool,
    /// Whom he has said that he will challenge, if he may as things stand.
    pub declared: Option<KnightId>,
    /// Those whom he may challenge as things stand. With none, he passes.
    pub may_challenge: Vec<KnightId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combatant {
    pub knight: KnightId,
    pub side: Side,
    pub condition: Condition,
    /// Whom he is fighting, where foes last from round to round.
    pub foe: Option<KnightId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Fighting,
    /// He has been unhorsed, and fights on.
    OnFoot,
    /// He has yielded, escaped or withdrawn.
    Left,
    Felled,
    Slain,
    /// With his captor.
    Prisoner(KnightId),
}

impl Condition {
    pub fn is_on_the_field(self) -> bool {
        matches!(self, Self::Fighting | Self::OnFoot)
    }
}

impl Scene {
    /// The challenge that is declared for the next turn.
    pub fn challenge(&self) -> Option<[KnightId; 2]> {
        self.turn().and_then(|turn| Some([turn.challenger, turn.declared?]))
    }

    pub fn turn(&self) -> Option<&Turn> {
        Turn::next(&self.turns)
    }
}

impl Turn {
    /// The one of `turns` that comes next, if its place in the order is drawn. Those who can only pass are left out.
    pub fn next(turns: &[Self]) -> Option<&Self> {
        turns.iter().find(|turn| !turn.may_challenge.is_empty()).filter(|turn| turn.is_drawn)
    }
}

//! Who a view of the book is for.

/// Who is looking. The players see prices, stakes and winnings, but no true odds and no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    GameMaster,
    Players,
}

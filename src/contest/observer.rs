//! What happens as the games are played, for whoever observes it.

use super::{Ending, Side, Stage, Standing};
use crate::game::{Event, KnightId};

/// Is told what happens in a match or a tournament.
pub trait Observer {
    /// Whether matches must be rolled die by die. If not, a tournament draws each whole from its table.
    const ROLLS_EVERY_DIE: bool = true;

    fn observe(&mut self, happening: Happening<'_>);
}

/// Observes nothing, so the calls cost nothing.
pub struct NoObserver;

impl Observer for NoObserver {
    const ROLLS_EVERY_DIE: bool = false;

    #[inline(always)]
    fn observe(&mut self, _: Happening<'_>) {}
}

/// Has every die rolled, so that a match has its true score, and keeps nothing.
pub struct SilentObserver;

impl Observer for SilentObserver {
    fn observe(&mut self, _: Happening<'_>) {}
}

/// Something that happens in a tournament.
#[derive(Clone, Copy, Debug)]
pub enum Happening<'a> {
    Opens(Event),
    /// A round of a bracket begins, or some matches of a group do.
    Stage(Stage),
    Bye(KnightId),
    Group {
        stage: Stage,
        knights: &'a [KnightId],
    },
    GroupTable {
        standings: &'a [Standing],
        advance: usize,
    },
    Meet([KnightId; 2]),
    Challenge {
        knights: [KnightId; 2],
        honour: [i32; 2],
    },
    NobodyToChallenge(KnightId),
    /// He let his turn go by.
    Passed(KnightId),
    /// He was injured before this run began.
    Hurt(KnightId),
    /// A match that was played before this run began, or that needs no playing.
    Recalled {
        knights: [KnightId; 2],
        winner: Option<Side>,
        walkover: bool,
    },
    Forfeit(KnightId),
    /// One step of the match between the two who last met.
    Beat(Beat<'a>),
    Ends(Ending),
    /// He has won a series of more than one match. His own wins come first.
    TakesSeries {
        knight: KnightId,
        won: [u8; 2],
    },
    /// The knight from the lower bracket has won the final, so it is played once more.
    FinalReset,
    HonourWon {
        winner: KnightId,
        loser: KnightId,
        honour: i32,
    },
    Withdraws(KnightId),
    /// A team or an army in the order that it was picked, its leader first.
    Team {
        side: Side,
        knights: &'a [KnightId],
    },
    MeleeRound(u32),
    Faces([KnightId; 2]),
    SetsOn {
        knight: KnightId,
        foe: KnightId,
    },
    Waits(KnightId),
    Misses {
        knight: KnightId,
        foe: KnightId,
        roll: i32,
        need: i32,
    },
    Hits {
        knight: KnightId,
        foe: KnightId,
        roll: i32,
        need: i32,
        wound: Wound,
    },
    Yields {
        knight: KnightId,
        foe: KnightId,
        unspared: Option<Wound>,
    },
    Felled {
        knight: KnightId,
        slain: bool,
    },
    OutOfRounds,
    /// None when the armies are level.
    TeamWins(Option<Side>),
    FreeForAll(&'a [KnightId]),
    Strikes {
        knight: KnightId,
        foe: KnightId,
        dice: &'a [u32],
        hits: i32,
    },
    Saddle {
        knight: KnightId,
        dice: [u32; 2],
        need: i32,
        falls: bool,
    },
    Injury {
        knight: KnightId,
        roll: u32,
        up_to: i32,
        injured: bool,
    },
    Taken {
        knight: KnightId,
        captor: KnightId,
        how: Capture,
    },
    Routed {
        side: Side,
        freed: &'a [KnightId],
    },
    Guards {
        guard: KnightId,
        prisoners: &'a [KnightId],
    },
    Escape {
        knight: KnightId,
        roll: u32,
        need: i32,
        escapes: bool,
    },
    Ransom {
        knight: KnightId,
        captor: KnightId,
        silver: i32,
        honour: i32,
    },
    Honoured {
        knight: KnightId,
        honour: i32,
    },
    /// Too few knights for the event to be held.
    NotHeld,
    Wins(KnightId),
    /// By knight: his prize money from one event, in the parts that a purse is counted in.
    Prizes {
        event: Event,
        purses: &'a [i64],
    },
    /// By knight, in the same parts: his points towards Planchet's championship.
    Points(&'a [i64]),
    /// Everyone's honour, and the change in his silver, at the end of the three days.
    Reckoning {
        honour: &'a [i32],
        silver: &'a [i64],
        champions: &'a [KnightId],
    },
}

/// One step of a match.
#[derive(Clone, Copy, Debug)]
pub enum Beat<'a> {
    SwingsFirst(Side),
    /// A swing, pass, tilt or bout begins.
    Count {
        what: &'static str,
        number: u16,
    },
    /// A round of a bout begins.
    Round,
    TieBreak,
    Swing {
        side: Side,
        roll: i32,
        need: i32,
        hits: bool,
    },
    Pass {
        side: Side,
        roll: i32,
        need: i32,
        lance: Lance,
        flags: i16,
    },
    Lots(Side),
    /// One knight's round of a stated event. `rolls` are his own dice that were read, by name.
    Acts {
        side: Side,
        rolls: &'a [(&'a str, i32)],
        say: Option<&'a str>,
        score: i16,
        wins: bool,
        loses: bool,
    },
    Charge {
        side: Side,
        aim: &'a str,
        defence: &'a str,
        held: bool,
    },
    Lands {
        side: Side,
        letters: &'a str,
        breaks: bool,
        unseats: bool,
        unhelms: bool,
    },
    Saddle {
        side: Side,
        dice: [u32; 2],
        need: i32,
        falls: bool,
    },
    Injury {
        side: Side,
        roll: u32,
        up_to: i32,
        injured: bool,
    },
    Arms {
        first_blood: bool,
        armour: &'a str,
        weapons: [&'a str; 2],
        blows: [u16; 2],
    },
    Blow {
        side: Side,
        dice: [u32; 2],
        need: i32,
        hits: bool,
    },
    KnockedOut(Side),
    GivesUp(Side),
    /// Who won the bout, if anyone.
    Bout(Option<Side>),
}

/// What a Planchet lance does in one pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lance {
    Miss,
    Strike,
    Head,
    Unhorse,
}

#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub damage: i32,
    pub hp_left: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    KnockedOut,
    /// He surrenders, injured by a fall.
    Hurt,
    /// He surrenders, on foot and outnumbered.
    Outnumbered,
}

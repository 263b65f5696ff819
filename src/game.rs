//! The names that every layer shares: the games, their events and what can befall a knight.

use crate::name::Name;
use crate::words::{Worded, worded};

worded! {
    /// A set of house rules.
    #[non_exhaustive]
    pub enum Game {
        /// AD&D 2nd edition: sword, joust and melee.
        Planchet = "planchet",
        /// Chainmail: joust, duels and melee, for honour and ransom.
        Vionhous = "vionhous",
    }
}

impl Game {
    /// The game's own events, in the order they are held. A rules file may add to them.
    pub(crate) fn events(self) -> [Event; 3] {
        match self {
            Self::Planchet => [Event::Sword, Event::Joust, Event::Melee],
            Self::Vionhous => [Event::Joust, Event::Duel, Event::Melee],
        }
    }

    /// How `event` is run. None for the tournament as a whole.
    pub(crate) fn kind(self, event: Event) -> Option<EventKind> {
        match (self, event) {
            (_, Event::All) => None,
            (_, Event::Melee) => Some(EventKind::Melee),
            (Self::Vionhous, Event::Joust | Event::Duel) => Some(EventKind::Challenges),
            _ => Some(EventKind::Scheduled),
        }
    }

    /// The tournament as a whole, if it has a champion.
    pub(crate) fn championship(self) -> Option<Event> {
        (self == Self::Vionhous).then_some(Event::All)
    }

    /// What it is to do well in `event`. A day of Vionhous has no winner, only honour.
    pub(crate) fn headline(self, event: Event) -> Outcome {
        match (self, event) {
            (Self::Planchet, Event::All) => Outcome::WinAny,
            (Self::Planchet, _) | (Self::Vionhous, Event::All | Event::Stated(_)) => Outcome::Win,
            (Self::Vionhous, _) => Outcome::Honour,
        }
    }

    /// The game that `fits`, if just one does.
    pub(crate) fn only(fits: impl Fn(Self) -> bool) -> Option<Self> {
        match (fits(Self::Planchet), fits(Self::Vionhous)) {
            (true, false) => Some(Self::Planchet),
            (false, true) => Some(Self::Vionhous),
            _ => None,
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Planchet => "Planchet",
            Self::Vionhous => "Vionhous",
        }
    }
}

worded! {
    /// One part of a tournament, or the whole of it.
    #[non_exhaustive]
    pub enum Event {
        /// Planchet's match for flags, on foot.
        Sword = "sword",
        /// The joust of either game.
        Joust = "joust",
        /// Vionhous's duel on foot.
        Duel = "duel";
        /// An event that a rules file states.
        Stated(Name),
        /// The melee of either game.
        Melee = "melee",
        /// All the events of one tournament together.
        All = "all",
    }
}

impl Event {
    /// The built-in event of this name, or else the stated one. Only a game's rules can tell whether it is held.
    ///
    /// ```
    /// use tiltyard::Event;
    ///
    /// assert_eq!(Event::named("joust")?, Event::Joust);
    /// assert_eq!(Event::named("Long bow")?.to_string(), "long_bow");
    /// # Ok::<(), tiltyard::Error>(())
    /// ```
    pub fn named(name: &str) -> crate::Result<Self> {
        Self::read(name).map_err(crate::Error::Input)
    }

    /// As [`Event::named`], with the fault as text.
    pub(crate) fn read(name: &str) -> Result<Self, String> {
        Self::from_word(name).or_else(|fault| Name::new(name).map(Self::Stated).map_err(|_| fault))
    }

    /// A number that tells the event's dice from those of every other event.
    pub(crate) fn stream(self) -> u64 {
        match self {
            Self::Stated(name) => name
                .as_str()
                .bytes()
                .fold(1, |hash: u64, byte| hash.wrapping_mul(257).wrapping_add(byte.into())),
            _ => Self::ALL.iter().position(|&own| own == self).unwrap_or_default() as u64,
        }
    }

    /// Whether to play this is to play `other`.
    pub(crate) fn includes(self, other: Self) -> bool {
        self == other || self == Self::All
    }
}

worded! {
    /// What a row of the result table measures.
    #[non_exhaustive]
    pub enum Outcome {
        /// He wins, tie-breaks included. A win shared by k knights counts 1/k.
        Win = "win",
        /// He wins a match with no tie-break.
        WinOutright = "win_outright",
        /// The match is level before tie-breaks.
        Draw = "draw",
        /// His mean flags, points or bouts, before tie-breaks.
        Score = "score",
        /// He is unhorsed at least once, before tie-breaks.
        Unhorsed = "unhorsed",
        /// He reaches the final.
        Final = "final",
        /// He reaches the semifinal.
        Semifinal = "semifinal",
        /// He leaves his group for the knockout.
        Advance = "advance",
        /// He leads an army.
        General = "general",
        /// His team or army wins, whether or not he still stands.
        TeamWin = "team_win",
        /// He is felled or slain.
        Felled = "felled",
        /// He is slain.
        Slain = "slain",
        /// He is a prisoner at the end.
        Captured = "captured",
        /// He wins at least one event.
        WinAny = "win_any",
        /// He wins every event.
        WinAll = "win_all",
        /// The mean change in his honour.
        Honour = "honour",
        /// The mean change in his silver.
        Silver = "silver",
        /// He is injured.
        Injured = "injured",
        /// He comes second in a round robin.
        Second = "second",
        /// He comes third.
        Third = "third",
        /// His mean prize money, in gold pieces.
        Purse = "purse";
        /// A row of a stated event with this mark applies to him at least once, before tie-breaks.
        Mark(Name)
    }
}

impl Outcome {
    /// The built-in outcome of this name, or else a stated event's mark.
    pub(crate) fn read(name: &str) -> Result<Self, String> {
        Self::from_word(name).or_else(|fault| Name::new(name).map(Self::Mark).map_err(|_| fault))
    }

    /// Where there are only rows to go by, an event's headline is the first of these that it measures.
    pub(crate) const HEADLINES: [Self; 3] = [Self::Win, Self::WinAny, Self::Honour];

    /// Whether the outcome is a mean, and not a probability.
    pub fn is_mean(self) -> bool {
        matches!(self, Self::Score | Self::Honour | Self::Silver | Self::Purse)
    }

    /// The parts that one unit of a mean is counted in. A prize that is shared by up to ten divides exactly.
    pub(crate) const fn parts(self) -> i64 {
        if matches!(self, Self::Purse) { 5040 } else { 1 }
    }

    /// Whether the outcome is a mean that may go either way, and so is read with its sign.
    pub(crate) fn is_change(self) -> bool {
        matches!(self, Self::Honour | Self::Silver)
    }
}

/// How an event is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// Matches in a format, such as a knockout: the sword, Planchet's joust and every stated event.
    Scheduled,
    /// A day of Vionhous, on which knights challenge one another for honour.
    Challenges,
    /// Everyone fights at once.
    Melee,
}

/// Who a knight is within one match or tournament: his place in the roster.
pub type KnightId = u16;

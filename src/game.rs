//! The names that every layer shares: the games, their events and what can befall a knight.

use crate::words::worded;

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
    /// The game's events, in the order they are held.
    pub(crate) fn events(self) -> [Event; 3] {
        match self {
            Self::Planchet => [Event::Sword, Event::Joust, Event::Melee],
            Self::Vionhous => [Event::Joust, Event::Duel, Event::Melee],
        }
    }

    /// All that can be won: the events, and in Vionhous the championship.
    pub(crate) fn contests(self) -> impl Iterator<Item = Event> {
        self.events().into_iter().chain(self.championship())
    }

    /// The tournament as a whole, if it has a champion.
    pub(crate) fn championship(self) -> Option<Event> {
        (self == Self::Vionhous).then_some(Event::All)
    }

    /// What it is to do well in `event`. A day of Vionhous has no winner, only honour.
    pub(crate) fn headline(self, event: Event) -> Outcome {
        match (self, event) {
            (Self::Planchet, Event::All) => Outcome::WinAny,
            (Self::Planchet, _) | (Self::Vionhous, Event::All) => Outcome::Win,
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
        /// Planchet's contest for flags, on foot.
        Sword = "sword",
        /// The joust of either game.
        Joust = "joust",
        /// Vionhous's duel on foot.
        Duel = "duel",
        /// The melee of either game.
        Melee = "melee",
        /// The three events of one tournament together.
        All = "all",
    }
}

impl Event {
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
        /// He wins at least one of the three events.
        WinAny = "win_any",
        /// He wins all three events.
        WinAll = "win_all",
        /// The mean change in his honour.
        Honour = "honour",
        /// The mean change in his silver.
        Silver = "silver",
        /// He is injured.
        Injured = "injured",
    }
}

impl Outcome {
    /// Where there are only rows to go by, an event's headline is the first of these that it measures.
    pub(crate) const HEADLINES: [Self; 3] = [Self::Win, Self::WinAny, Self::Honour];

    /// Whether the outcome is a mean, and not a probability.
    pub fn is_mean(self) -> bool {
        matches!(self, Self::Score | Self::Honour | Self::Silver)
    }

    /// Whether the outcome is a mean that may go either way, and so is read with its sign.
    pub(crate) fn is_change(self) -> bool {
        matches!(self, Self::Honour | Self::Silver)
    }
}

/// Who a knight is within one contest: his place in the roster.
pub type KnightId = u16;

//! A flaw, and one measurement of it.

use crate::analysis::balance::audit::Perk;
use crate::game::{Event, KnightId};
use crate::knight::Birth;
use crate::words::worded;

worded! {
    /// What the audit looks for.
    pub enum Flaw {
        /// A weak challenger too often beats a far stronger knight in a duel.
        WeakChallenger = "weak_challenger",
        /// Between equals who joust as well as can be, the result is all but certain.
        ForegoneJoust = "foregone_joust",
        /// In a joust between equals, it matters who challenges.
        UnevenTies = "uneven_ties",
        /// The same in a duel, where the challenger also has the choice of arms.
        UnevenDuel = "uneven_duel",
        /// Many riders cannot unhorse their opponents on any roll.
        NoUnhorsing = "no_unhorsing",
        /// Birth alone makes one of two equals a strong favourite.
        Birth = "birth",
        /// The better knight hardly wins more often than the worse.
        AllLuck = "all_luck",
        /// One knight wins far more than his share.
        Runaway = "runaway",
        /// Much of the field has next to no chance.
        NoHope = "no_hope",
        /// A bye, which falls by lots, is worth much.
        Bye = "bye",
        /// So is a place in a small group.
        SmallGroup = "small_group",
        /// So is a captaincy.
        Command = "command",
        /// Many knights are injured.
        Injuries = "injuries",
        /// Knights are often slain.
        Deaths = "deaths",
        /// The event takes a great many dice.
        Slow = "slow",
    }
}

impl Flaw {
    /// Whether it is read from a few solved matches, with no tournament played.
    pub fn is_quick(self) -> bool {
        self <= Self::Birth
    }

    /// Whether it is about the knights' chances of winning, which a draw or a result changes.
    pub fn is_about_odds(self) -> bool {
        matches!(self, Self::Runaway | Self::NoHope | Self::Bye | Self::SmallGroup | Self::Command)
    }
}

/// Where a figure lies between the line at which it is a flaw and the goal that a cure must reach. The gap
/// between those two keeps a change that only just crosses the line from being called a cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It has reached the goal.
    Sound,
    /// It is between the goal and the line.
    Borderline,
    /// It is past the line.
    Flawed,
}

impl Grade {
    /// Grades an amount of which more is worse.
    pub(super) fn of(amount: f64, goal: f64, line: f64) -> Self {
        match amount {
            _ if amount > line => Self::Flawed,
            _ if amount > goal => Self::Borderline,
            _ => Self::Sound,
        }
    }
}

/// How one set of rules stands as to one flaw in one event.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub flaw: Flaw,
    pub event: Event,
    /// The number that the flaw turns on. Each kind of [`Evidence`] says what it is.
    pub figure: f64,
    pub grade: Grade,
    /// From 0 to 1: how far the rules are from fair, scaled so that different flaws can be ranked.
    pub severity: f64,
    pub evidence: Evidence,
}

impl Reading {
    pub fn is_flawed(&self) -> bool {
        self.grade == Grade::Flawed
    }

    /// Whether both measure the same flaw in the same event.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.flaw, self.event) == (other.flaw, other.event)
    }

    /// Its severity, and a fixed amount for not being sound, so that one flaw cleared beats several eased.
    pub(in crate::analysis::balance) fn weight(&self) -> f64 {
        if self.grade == Grade::Sound { 0.0 } else { 0.1 + self.severity.max(0.0) }
    }
}

/// What a reading's figure is, with the other facts that are needed to tell of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// The figure is the first of these chances. Each follows the Fighting Capacities of a challenger and his
    /// stronger opponent.
    Upsets { duels: [([u32; 2], f64); 3], chooses_arms: bool },
    /// The figure is the challenger's chance between two knights of this Fighting Capacity.
    Equals { fc: u32 },
    /// The figure is the share of pairings in which the rider needs `need` or more. Those in `never` always do.
    Unhorsing { need: i32, die: i32, never: Vec<KnightId> },
    /// The figure is the chance that a knight of `high` birth beats his twin of `low` birth.
    Births { high: Birth, low: Birth },
    /// The figure is [`Figures::skill`](crate::analysis::balance::Figures::skill).
    Skill,
    /// The figure is this knight's chance, and `next` is that of his nearest rival.
    Favourite { knight: KnightId, next: f64, field: usize },
    /// The figure is the number of knights with under a tenth of an even chance.
    Hopeless { field: usize },
    /// The figure is the difference between these chances of winning.
    Perk { perk: Perk, with: f64, without: f64 },
    /// The figure is the share of the knights who are injured.
    Injured,
    /// The figure is the mean number slain.
    Slain,
    /// The figure is the mean number of dice rolled.
    Dice,
}

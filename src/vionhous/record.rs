//! One tournament, as it went.

use std::cmp::Reverse;

use crate::contest::{Happening, Observer, SHARE, Side};
use crate::game::{Event, KnightId, Outcome};

/// Playing another tournament into it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// By knight: his honour now.
    pub honour: Vec<i32>,
    /// By knight: the change in his silver.
    pub silver: Vec<i64>,
    /// By knight: he takes no further part.
    pub withdrawn: Vec<bool>,
    pub days: [Day; 3],
    pub melee: MeleeRecord,
    pub champions: Vec<KnightId>,
    pub(super) turns: Vec<KnightId>,
}

#[derive(Clone, Debug, Default)]
pub struct Day {
    /// By knight: the change in his honour.
    pub honour: Vec<i32>,
    pub injured: Vec<bool>,
    /// The challenges that were fought, and those of them that were level.
    pub matches: u32,
    pub ties: u32,
}

/// One melee, as it went.
#[derive(Clone, Debug, Default)]
pub struct MeleeRecord {
    /// By knight.
    pub men: Vec<Man>,
    /// None if the melee was not held.
    pub generals: Option<[KnightId; 2]>,
    /// None if the armies were level.
    pub winner: Option<Side>,
    /// Those of each army who are on the field, in the order that they were picked.
    pub(super) on_field: [Vec<KnightId>; 2],
    /// How many at the end of each `on_field` are guards.
    pub(super) guards: [usize; 2],
    /// Those whom each army holds.
    pub(super) prisoners: [Vec<Prisoner>; 2],
    pub(super) fighters: [Vec<KnightId>; 2],
    /// The hits that each of `fighters` has just dealt.
    pub(super) dealt: [Vec<i32>; 2],
    pub(super) listed: Vec<KnightId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Man {
    pub army: Option<Side>,
    /// He is a prisoner now.
    pub captured: bool,
    pub(super) hits: i32,
    pub(super) on_foot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prisoner {
    pub knight: KnightId,
    pub captor: KnightId,
    pub general: bool,
    /// The round, so that the earliest ranks first.
    pub taken: Reverse<u32>,
}

impl Record {
    /// Resets everything to the start of the first day.
    pub fn begin(&mut self, honour: &[i32]) {
        fn blank<T: Clone + Default>(list: &mut Vec<T>, knights: usize) {
            list.clear();
            list.resize(knights, T::default());
        }
        honour.clone_into(&mut self.honour);
        blank(&mut self.silver, honour.len());
        blank(&mut self.withdrawn, honour.len());
        for day in &mut self.days {
            blank(&mut day.honour, honour.len());
            blank(&mut day.injured, honour.len());
            (day.matches, day.ties) = (0, 0);
        }
    }

    /// Names the champions: those with the most honour.
    pub fn crown(&mut self) {
        let most = self.honour.iter().max();
        let best = (0..).zip(&self.honour).filter(|&(_, own)| Some(own) == most);
        self.champions.clear();
        self.champions.extend(best.map(|(knight, _)| knight));
    }

    /// The days that `event` spans.
    pub fn span(event: Event) -> std::ops::Range<usize> {
        match event {
            Event::Joust => 0..1,
            Event::Duel => 1..2,
            Event::Melee => 2..3,
            Event::Sword | Event::Stated(_) | Event::All => 0..3,
        }
    }

    pub(super) fn day_mut(&mut self, event: Event) -> &mut Day {
        &mut self.days[Self::span(event).start]
    }

    pub fn has_withdrawn(&self, knight: KnightId) -> bool {
        self.withdrawn[usize::from(knight)]
    }

    pub fn withdraw(&mut self, knight: KnightId, observer: &mut impl Observer) {
        if !std::mem::replace(&mut self.withdrawn[usize::from(knight)], true) {
            observer.observe(Happening::Withdraws(knight));
        }
    }

    pub(super) fn gain(&mut self, event: Event, knight: KnightId, honour: i32) {
        self.honour[usize::from(knight)] += honour;
        self.day_mut(event).honour[usize::from(knight)] += honour;
    }

    /// A mean's own amount, or the knight's part of [`SHARE`] in any other outcome.
    #[inline]
    pub fn measure(&self, event: Event, outcome: Outcome, knight: KnightId) -> i64 {
        let (at, mut days) = (usize::from(knight), self.days[Self::span(event)].iter());
        let whole = |befell: bool| SHARE * i64::from(befell);
        match outcome {
            Outcome::Honour => days.map(|day| i64::from(day.honour[at])).sum(),
            Outcome::Silver => self.silver[at],
            Outcome::Injured => whole(days.any(|day| day.injured[at])),
            Outcome::Win if self.champions.contains(&knight) => SHARE / self.champions.len() as i64,
            Outcome::General => whole(self.melee.generals.is_some_and(|generals| generals.contains(&knight))),
            Outcome::Captured => whole(self.melee.men[at].captured),
            Outcome::TeamWin => match (self.melee.men[at].army, self.melee.winner) {
                (Some(_), None) => SHARE / 2,
                (army, winner) => whole(army.is_some() && army == winner),
            },
            _ => 0,
        }
    }
}

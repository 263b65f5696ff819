//! The three days of one Vionhous tournament.

use super::challenges::Challenges;
use super::fc;
use super::melee::{Melee, MeleeRecord};
use crate::Result;
use crate::contest::{Happening, Observer, SHARE, enter};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::knight::{Knight, Roster};
use crate::rules::vionhous::Vionhous;

/// The days that are to be played.
#[derive(Debug)]
pub struct Tournament {
    /// By knight, before the first day.
    pub honour: Vec<i32>,
    pub jousts: Option<Challenges>,
    pub duels: Option<Challenges>,
    pub melee: Option<Melee>,
}

/// One tournament, as it went. Playing another into it allocates nothing.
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

impl Tournament {
    pub fn new(roster: &Roster, rules: &Vionhous, event: Event) -> Result<Self> {
        let (knights, is_played) = (roster.knights(), |own: Event| event.includes(own));
        let honour =
            |knight: &Knight| knight.fields(Event::All).honour.map_or_else(|| fc(knight, Event::All), Ok);
        Ok(Self {
            honour: enter(knights, |knight| Some(honour(knight)))?.into_iter().flatten().collect(),
            jousts: is_played(Event::Joust).then(|| Challenges::jousts(knights, rules)).transpose()?,
            duels: is_played(Event::Duel).then(|| Challenges::duels(knights, rules)).transpose()?,
            melee: is_played(Event::Melee).then(|| Melee::new(knights, rules)).transpose()?,
        })
    }

    /// Whether a draw, a result, an injury or a withdrawal touches any day.
    #[cfg(test)]
    pub fn is_under_way(&self) -> bool {
        self.jousts.iter().chain(&self.duels).any(|day| day.known.is_some())
            || self.melee.iter().any(|melee| melee.known.is_some())
    }

    pub fn outcomes(event: Event) -> &'static [Outcome] {
        use Outcome::*;
        match event {
            Event::Joust | Event::Duel => &[Honour, Injured],
            Event::Melee => &[General, TeamWin, Captured, Injured, Honour, Silver],
            Event::All => &[Win, Honour, Silver, Injured],
            Event::Sword | Event::Stated(_) => &[],
        }
    }

    /// Plays all three days.
    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        self.play_challenges(record, dice, observer);
        self.play_melee(record, dice, observer);
    }

    /// Begins the tournament, and plays the days before the melee.
    pub fn play_challenges(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        record.begin(&self.honour);
        for day in [&self.jousts, &self.duels].into_iter().flatten() {
            day.play(record, dice, observer);
        }
    }

    /// Plays the last day, and names the champions.
    pub fn play_melee(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        if let Some(melee) = &self.melee {
            melee.play(record, dice, observer);
        }
        record.crown();
        let Record { honour, silver, champions, .. } = record;
        observer.observe(Happening::Reckoning { honour, silver, champions });
    }
}

impl Record {
    /// Goes back to the morning of the first day.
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

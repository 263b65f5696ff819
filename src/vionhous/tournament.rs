//! The three days of one Vionhous tournament.

use super::challenges::Challenges;
use super::fc;
use super::melee::Melee;
use super::record::Record;
use crate::Result;
use crate::contest::{Happening, Observer, enter};
use crate::dice::Dice;
use crate::game::{Event, Outcome};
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

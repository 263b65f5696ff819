//! Joins the melee to the other events of a tournament.

use crate::Result;
use crate::contest::NoObserver;
use crate::dice::Stream;
use crate::planchet::{self, Melee, Tournament};
use crate::sim::Record;
use crate::sim::kernels::Job;
use crate::sim::kernels::planchet::Placings;

pub trait Joined {
    fn play(&mut self, melee: &Melee, job: Job<'_>) -> Result<()>;
}

pub fn play(melee: &Melee, job: Job<'_>, joined: &mut impl Joined) -> Result<()> {
    joined.play(melee, job)
}

pub struct Counter<'a> {
    joust: &'a Placings,
    pub placings: Placings,
}

impl<'a> Counter<'a> {
    pub fn new(melee: &'a Melee, joust: &'a Placings, _: usize) -> Self {
        Self { joust, placings: Placings::new(melee.brawlers.len()) }
    }
}

impl Joined for Counter<'_> {
    fn play(&mut self, melee: &Melee, job: Job<'_>) -> Result<()> {
        let pairs = self.joust.winners.iter().zip(&self.joust.runners_up);
        let finalists = Vec::from_iter(pairs.map(|(&first, &second)| [Some(first), Some(second)]));
        let counts = super::count(melee, job, &finalists)?;
        (self.placings.counts, self.placings.winners) = (counts.by_knight, counts.winners);
        Ok(())
    }
}

/// Plays the sword and the joust by the plain rules, and shows each whole tournament's record to `visit`.
pub struct Recorder<'a> {
    tournament: &'a Tournament,
    dice: Stream,
    visit: &'a mut dyn FnMut(&Record),
}

impl<'a> Recorder<'a> {
    pub fn new(
        tournament: &'a Tournament,
        _: &Melee,
        dice: Stream,
        visit: &'a mut dyn FnMut(&Record),
    ) -> Self {
        Self { tournament, dice, visit }
    }
}

impl Joined for Recorder<'_> {
    fn play(&mut self, melee: &Melee, job: Job<'_>) -> Result<()> {
        let mut records = vec![planchet::Record::default(); job.block.runs as usize];
        for record in &mut records {
            self.tournament.play_matches(record, &mut self.dice, &mut NoObserver);
        }
        let finalists = Vec::from_iter(records.iter().map(|record| record.joust.bracket.finalists));
        super::each_record(melee, job, &finalists, &mut |run, melee| {
            let mut record = std::mem::take(&mut records[run]);
            record.melee.clone_from(melee);
            (self.visit)(&Record::Planchet(Box::new(record)));
        })
    }
}

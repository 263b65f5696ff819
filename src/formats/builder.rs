//! What a format builds its schedule with.

use std::ops::Range;

use super::lots::{Lots, Slot};
use super::schedule::{Meeting, Round, Schedule};
use super::series::Series;
use super::settings::Settings;
use crate::contest::Stage;
use crate::game::{KnightId, Outcome};

/// Where a knight comes from: a seed, the winner or loser of a meeting, or a rank in a group. None is a bye.
pub type Source = Option<Slot>;

pub struct Builder<'a> {
    pub knights: usize,
    pub settings: &'a Settings,
    first_round: Option<&'a [Source]>,
    schedule: Schedule,
    /// The lots to draw before the next round.
    lots: Lots,
    /// Those who have finished, the last-placed first, in sets that are level.
    placed: Vec<Vec<Slot>>,
}

impl<'a> Builder<'a> {
    pub fn new(knights: usize, settings: &'a Settings, first_round: Option<&'a [Source]>) -> Self {
        let schedule = Schedule { settings: settings.clone(), ..Schedule::default() };
        Self { knights, settings, first_round, schedule, lots: Lots::default(), placed: Vec::new() }
    }

    /// The first round of a bracket that every entrant starts in.
    pub fn bracket(&self) -> Vec<Source> {
        self.first_round.map_or_else(|| bracket(&Vec::from_iter(0..self.knights)), <[_]>::to_vec)
    }

    /// Adds the groups. The knight of rank `r` in a group, counted from 0, then comes from slot `start + r`.
    pub fn groups(&mut self, groups: &[Range<Slot>], ranks_that_matter: usize) {
        (self.schedule.groups, self.schedule.ranks_that_matter) = (groups.to_vec(), ranks_that_matter);
    }

    /// Seeds those who leave the groups, with `lots` among them.
    pub fn seed(&mut self, seeds: Vec<Slot>, lots: Lots) {
        (self.schedule.seeds, self.lots) = (seeds, lots);
    }

    /// Adds a round in which neighbours in `sources` meet. Gives the winners and the losers, in order. The loser of a
    /// meeting with a bye is the bye.
    pub fn round(&mut self, stage: Stage, sources: &[Source], series: Series) -> [Vec<Source>; 2] {
        let pairs = sources.as_chunks::<2>().0;
        let meetings = pairs.iter().map(|&slots| Meeting { slots, series }).collect();
        self.schedule.rounds.push(Round { stage, lots: std::mem::take(&mut self.lots), meetings });
        [pairs.iter().map(|&[a, b]| a.or(b)).collect(), pairs.iter().map(|&[a, b]| a.and(b)).collect()]
    }

    /// The series of an ordinary meeting.
    pub fn series(&self) -> Series {
        Series::new(self.settings.best_of)
    }

    pub fn final_series(&self) -> Series {
        if self.settings.final_best_of == 0 {
            self.series()
        } else {
            Series::new(self.settings.final_best_of)
        }
    }

    /// These knights finish level with one another, and ahead of all who were placed before.
    pub fn place(&mut self, sources: impl IntoIterator<Item = Source>) {
        let level: Vec<Slot> = sources.into_iter().flatten().collect();
        self.placed.extend((!level.is_empty()).then_some(level));
    }

    /// `outcome` is to finish in one of these positions, counted from 0.
    pub fn outcome(&mut self, outcome: Outcome, positions: Range<usize>) {
        let within = |position: usize| position.min(self.knights);
        self.schedule.outcomes.push((outcome, within(positions.start)..within(positions.end)));
    }

    pub fn finish(self) -> Schedule {
        let mut schedule = self.schedule;
        for level in self.placed.into_iter().rev() {
            schedule.places.push(schedule.finish.len()..schedule.finish.len() + level.len());
            schedule.finish.extend(level);
        }
        assert_eq!(schedule.finish.len(), self.knights, "a format places every knight once");
        schedule
    }
}

/// By place in a bracket for so many knights, its seed, counted from 0: 1 v 8, 4 v 5, 2 v 7, 3 v 6. The best meet
/// last, and seeds beyond the field are byes.
pub fn seed_order(knights: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < knights {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    seeds
}

/// The first round of a bracket of these seeds.
pub fn bracket(seeds: &[Slot]) -> Vec<Source> {
    seed_order(seeds.len()).into_iter().map(|seed| seeds.get(seed).copied()).collect()
}

/// Deals the seeds to the groups there and back again, passing over any group that is full.
pub fn snake(seeded: &[KnightId], groups: &[Range<Slot>]) -> Vec<KnightId> {
    let there_and_back = (0..groups.len()).chain((0..groups.len()).rev()).cycle();
    let (mut open, mut dealt) = (groups.to_vec(), seeded.to_vec());
    for (&knight, slot) in seeded.iter().zip(there_and_back.filter_map(|group| open[group].next())) {
        dealt[slot] = knight;
    }
    dealt
}

//! Whole Planchet tournaments, a row at a time.

mod groups;
mod knockout;
mod melee;

use groups::Groups;
use knockout::Knockout;

use super::cup::{Cup, ROW, Row};
use super::{Job, Kernel};
use crate::Result;
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::{JoustEvent, Melee, SwordEvent, Tournament};
use crate::sim::tally::{Measure, Tally};

pub struct Planchet<'a> {
    knights: usize,
    sword: Option<(&'a SwordEvent, Knockout<'a>)>,
    joust: Option<(&'a JoustEvent, Groups<'a>, Knockout<'a>)>,
    melee: Option<&'a Melee>,
}

impl<'a> Planchet<'a> {
    /// None if an event is not one that the kernels can play.
    pub fn new(tournament: &'a Tournament, knights: usize) -> Option<Self> {
        let mut kernels = Self { knights, sword: None, joust: None, melee: None };
        if let Some(event) = &tournament.sword {
            let rows: Vec<_> = (0..event.entrants.len() as KnightId).collect();
            let knockout =
                || Knockout::new(&event.matches, &event.seeding, &rows, Tournament::outcomes(Event::Sword));
            kernels.sword = Some((event, (rows.len() > 1).then(knockout)?));
        }
        if let Some(event) = &tournament.joust {
            let groups = (event.entrants.len() > 1)
                .then(|| Groups::new(event))?
                .filter(|groups| groups.seeds.len() > 1)?;
            let outcomes = Tournament::outcomes(Event::Joust);
            let knockout = Knockout::new(&event.knockout_matches, &event.seeding, &groups.seeds, outcomes);
            kernels.joust = Some((event, groups, knockout));
        }
        if let Some(event) = &tournament.melee {
            kernels.melee = Some(melee::suits(event).then_some(event)?);
        }
        Some(kernels)
    }

    pub fn play(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let runs = job.block.runs as usize;
        let [mut sword, mut joust] = [Placings::new(self.knights), Placings::new(self.knights)];
        if let Some((event, knockout)) = &self.sword {
            job.width.run(Swords { event, knockout, runs, placings: &mut sword, cup: job.cup(Event::Sword) });
        }
        if let Some((event, groups, knockout)) = &self.joust {
            job.width.run(Jousts {
                event,
                groups,
                knockout,
                runs,
                placings: &mut joust,
                cup: job.cup(Event::Joust),
            });
        }
        let melee = match self.melee {
            Some(event) => melee::play(event, job, &joust)?,
            None => Placings::new(self.knights),
        };
        for counts in sword.counts.iter_mut().chain(&mut joust.counts) {
            (1..counts.len()).for_each(|outcome| counts[outcome] += counts[outcome - 1]);
        }
        let mut all = vec![[0; 2]; self.knights];
        for ((&first, &second), &third) in sword.winners.iter().zip(&joust.winners).zip(&melee.winners) {
            all[usize::from(first)][0] += 1;
            all[usize::from(second)][0] += u32::from(second != first);
            all[usize::from(third)][0] += u32::from(third != first && third != second);
            all[usize::from(first)][1] += u32::from(first == second && first == third);
        }
        for (&Measure { event, knight, outcome }, sum) in tally.measures.iter().zip(&mut tally.sums) {
            let knight = usize::from(knight);
            let (outcomes, counts): (&[_], &[_]) = match event {
                Event::Sword => (&knockout::OUTCOMES, &sword.counts[knight]),
                Event::Joust => (&knockout::OUTCOMES, &joust.counts[knight]),
                Event::Melee => (&melee::OUTCOMES, &melee.counts[knight]),
                _ => (&[Outcome::WinAny, Outcome::WinAll], &all[knight]),
            };
            sum.befell(outcomes.iter().position(|&own| own == outcome).map_or(0, |at| counts[at].into()));
        }
        Ok(())
    }
}

/// How the knights have fared in one event, over the runs of a block.
pub struct Placings {
    counts: Vec<[u32; 4]>,
    /// By run.
    winners: Vec<KnightId>,
    runners_up: Vec<KnightId>,
}

impl Placings {
    fn new(knights: usize) -> Self {
        Self { counts: vec![[0; 4]; knights], winners: Vec::new(), runners_up: Vec::new() }
    }

    #[inline(always)]
    fn knock_out(&mut self, knockout: &Knockout<'_>, rows: &mut [Row], runs: usize, cup: &mut Cup) {
        let lanes = ROW.min(runs - self.winners.len());
        let [winners, runners_up] = knockout.play(rows, lanes, &mut self.counts, cup);
        self.winners.extend_from_slice(&rows[winners][..lanes]);
        self.runners_up.extend_from_slice(&rows[runners_up][..lanes]);
    }
}

fn rows(entrants: &[KnightId]) -> Vec<Row> {
    entrants.iter().map(|&knight| [knight; ROW]).collect()
}

struct Swords<'a> {
    event: &'a SwordEvent,
    knockout: &'a Knockout<'a>,
    runs: usize,
    placings: &'a mut Placings,
    cup: Cup,
}

impl Kernel for Swords<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self) {
        let entrants = rows(&self.event.entrants);
        let (mut seeds, mut ranks) = (entrants.clone(), Vec::new());
        while self.placings.winners.len() < self.runs {
            if self.event.by_lots() {
                self.cup.deal(&self.event.entrants, &mut seeds, &mut ranks);
            } else {
                seeds.copy_from_slice(&entrants);
            }
            self.placings.knock_out(self.knockout, &mut seeds, self.runs, &mut self.cup);
        }
    }
}

struct Jousts<'a> {
    event: &'a JoustEvent,
    groups: &'a Groups<'a>,
    knockout: &'a Knockout<'a>,
    runs: usize,
    placings: &'a mut Placings,
    cup: Cup,
}

impl Kernel for Jousts<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self) {
        let (mut seats, mut seeds, mut merits) =
            (rows(&self.event.entrants), rows(&self.groups.seeds), Vec::new());
        let mut ranks = Vec::new();
        while self.placings.winners.len() < self.runs {
            if self.event.by_lots() {
                self.cup.deal(&self.event.entrants, &mut seats, &mut ranks);
            }
            self.groups.play(&mut seats, &mut seeds, &mut merits, &mut self.cup);
            self.placings.knock_out(self.knockout, &mut seeds, self.runs, &mut self.cup);
        }
    }
}

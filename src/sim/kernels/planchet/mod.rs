//! Whole Planchet tournaments, a row at a time.

mod groups;
mod knockout;
mod melee;
mod swings;

use groups::Groups;
use knockout::Knockout;
use melee::Field;

use super::cup::{Cup, Orders, ROW, Row};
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
            kernels.melee =
                Some((event.draft.rated.len() > 1 && knights <= melee::MOST_KNIGHTS).then_some(event)?);
        }
        Some(kernels)
    }

    pub fn play(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let (runs, blank) = (job.block.runs as usize, || vec![[0; 4]; self.knights]);
        let (mut sword, mut joust, mut melee) = (Held::new(blank()), Held::new(blank()), Held::new(blank()));
        if let Some((event, knockout)) = &self.sword {
            job.width.run(Swords { event, knockout, runs, held: &mut sword, cup: job.cup(Event::Sword) });
        }
        if let Some((event, groups, knockout)) = &self.joust {
            job.width.run(Jousts {
                event,
                groups,
                knockout,
                runs,
                held: &mut joust,
                cup: job.cup(Event::Joust),
            });
        }
        match self.melee {
            Some(event) if self.knights <= 64 => {
                job.width.run(Melees::<1> { event, job, joust: &joust, held: &mut melee })?
            }
            Some(event) => job.width.run(Melees::<4> { event, job, joust: &joust, held: &mut melee })?,
            None => {}
        }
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

/// One event, held once in each run of a block.
struct Held {
    counts: Vec<[u32; 4]>,
    /// By run.
    winners: Vec<KnightId>,
    runners_up: Vec<KnightId>,
}

impl Held {
    fn new(counts: Vec<[u32; 4]>) -> Self {
        Self { counts, winners: Vec::new(), runners_up: Vec::new() }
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
    held: &'a mut Held,
    cup: Cup,
}

impl Kernel for Swords<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self) {
        let entrants = rows(&self.event.entrants);
        let (mut seeds, mut ranks) = (entrants.clone(), Vec::new());
        while self.held.winners.len() < self.runs {
            if self.event.by_lots() {
                self.cup.deal(&self.event.entrants, &mut seeds, &mut ranks);
            } else {
                seeds.copy_from_slice(&entrants);
            }
            self.held.knock_out(self.knockout, &mut seeds, self.runs, &mut self.cup);
        }
    }
}

struct Jousts<'a> {
    event: &'a JoustEvent,
    groups: &'a Groups<'a>,
    knockout: &'a Knockout<'a>,
    runs: usize,
    held: &'a mut Held,
    cup: Cup,
}

impl Kernel for Jousts<'_> {
    type Output = ();

    #[inline(always)]
    fn run(mut self) {
        let (mut seats, mut seeds, mut merits) =
            (rows(&self.event.entrants), rows(&self.groups.seeds), Vec::new());
        let mut ranks = Vec::new();
        while self.held.winners.len() < self.runs {
            if self.event.by_lots() {
                self.cup.deal(&self.event.entrants, &mut seats, &mut ranks);
            }
            self.groups.play(&mut seats, &mut seeds, &mut merits, &mut self.cup);
            self.held.knock_out(self.knockout, &mut seeds, self.runs, &mut self.cup);
        }
    }
}

struct Melees<'a, const WORDS: usize> {
    event: &'a Melee,
    job: Job<'a>,
    joust: &'a Held,
    held: &'a mut Held,
}

impl<const WORDS: usize> Kernel for Melees<'_, WORDS> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self) -> Result<()> {
        let mut field = Field::<WORDS>::new(self.event, self.job.cup(Event::Melee));
        let mut orders = Orders::new(self.event.brawlers.len());
        for run in 0..self.job.block.runs as usize {
            self.job.watch.go_on()?;
            let finalists = [self.joust.winners.get(run).copied(), self.joust.runners_up.get(run).copied()];
            self.held.winners.push(field.play(finalists, &mut orders));
        }
        self.held.counts = field.counts;
        Ok(())
    }
}

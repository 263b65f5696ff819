//! Whole Planchet tournaments, a row at a time.

mod bracket;
mod groups;
mod knockout;
mod melee;

use bracket::Bracket;

use super::Job;
use crate::Result;
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::{Melee, Tournament};
use crate::sim::Record;
use crate::sim::tally::{Measure, Tally};

pub struct Planchet<'a> {
    knights: usize,
    /// The sword and the joust.
    brackets: [Option<Bracket<'a>>; 2],
    melee: Option<&'a Melee>,
}

impl<'a> Planchet<'a> {
    /// None if an event is not one that the kernels can play.
    pub fn new(tournament: &'a Tournament, knights: usize) -> Option<Self> {
        let Tournament { sword, joust, melee } = tournament;
        let brackets = [sword.as_ref().map(Bracket::sword), joust.as_ref().map(Bracket::joust)];
        let suits = brackets.iter().flatten().all(Option::is_some) && melee.iter().all(melee::suits);
        suits.then(|| Self { knights, brackets: brackets.map(Option::flatten), melee: melee.as_ref() })
    }

    pub fn count(&self, job: Job<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let [sword, joust] = self.brackets.each_ref().map(|bracket| {
            let mut placings = Placings::new(self.knights);
            bracket.iter().for_each(|bracket| bracket.play(job, &mut placings));
            placings
        });
        let mut melee = Placings::new(self.knights);
        if let Some(event) = self.melee {
            let mut counter = melee::Counter::new(event, &joust, job.block.runs as usize);
            melee::play(event, job, &mut counter)?;
            melee = counter.placings;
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

/// Shows each tournament's record to `visit`. None if there is no melee that the kernel can play, which is
/// most of the work.
pub fn each_record(
    tournament: &Tournament,
    job: Job<'_>,
    visit: &mut dyn FnMut(&Record),
) -> Option<Result<()>> {
    let event = tournament.melee.as_ref().filter(|event| melee::suits(event))?;
    let dice = job.block.dice(Event::All.stream());
    Some(melee::play(event, job, &mut melee::Recorder::new(tournament, event, dice, visit)))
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
}

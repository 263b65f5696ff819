//! The sword or the joust, over all the runs of a block.

use super::Placings;
use super::groups::Groups;
use super::knockout::Knockout;
use crate::game::{Event, KnightId};
use crate::planchet::{JoustEvent, SwordEvent, Tournament};
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};
use crate::sim::kernels::{Job, Kernel};

pub struct Bracket<'a> {
    event: Event,
    entrants: &'a [KnightId],
    by_lots: bool,
    groups: Option<Groups<'a>>,
    knockout: Knockout<'a>,
}

impl<'a> Bracket<'a> {
    /// None if it is not one that the kernel can play.
    pub fn sword(sword: &'a SwordEvent) -> Option<Self> {
        let (event, entrants) = (Event::Sword, &sword.entrants);
        (entrants.len() > 1 && !sword.is_held()).then(|| {
            let rows = Vec::from_iter(0..entrants.len() as KnightId);
            let knockout = Knockout::new(&sword.matches, &sword.seeding, &rows, Tournament::outcomes(event));
            Self { event, entrants, by_lots: sword.by_lots(), groups: None, knockout }
        })
    }

    pub fn joust(joust: &'a JoustEvent) -> Option<Self> {
        let (event, entrants) = (Event::Joust, &joust.entrants);
        let groups = (entrants.len() > 1 && !joust.is_held()).then(|| Groups::new(joust))?;
        let groups = groups.filter(|groups| groups.seeds.len() > 1)?;
        let knockout = Knockout::new(
            &joust.knockout_matches,
            &joust.seeding,
            &groups.seeds,
            Tournament::outcomes(event),
        );
        Some(Self { event, entrants, by_lots: joust.by_lots(), groups: Some(groups), knockout })
    }

    pub fn play(&self, job: Job<'_>, placings: &mut Placings) {
        let (runs, rng) = (job.block.runs as usize, job.rng(self.event));
        job.width.run(Runs { bracket: self, runs, placings, rng });
        for counts in &mut placings.counts {
            (1..counts.len()).for_each(|outcome| counts[outcome] += counts[outcome - 1]);
        }
    }
}

struct Runs<'a> {
    bracket: &'a Bracket<'a>,
    runs: usize,
    placings: &'a mut Placings,
    rng: LaneRng,
}

impl Kernel for Runs<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self { bracket: Bracket { entrants, by_lots, groups, knockout, .. }, runs, placings, mut rng } =
            self;
        let in_order: Vec<LaneArray> = entrants.iter().map(|&knight| [knight; ROW]).collect();
        let (mut seats, mut seeds, mut ranks, mut merits) =
            (in_order.clone(), in_order.clone(), Vec::new(), Vec::new());
        for played in (0..runs).step_by(ROW) {
            if *by_lots {
                rng.deal(entrants, &mut seats, &mut ranks);
            } else {
                seats.copy_from_slice(&in_order);
            }
            match groups {
                Some(groups) => groups.play(&mut seats, &mut seeds, &mut merits, &mut rng),
                None => std::mem::swap(&mut seats, &mut seeds),
            }
            let lanes = ROW.min(runs - played);
            let [winners, runners_up] = knockout.play(&mut seeds, lanes, &mut placings.counts, &mut rng);
            placings.winners.extend_from_slice(&seeds[winners][..lanes]);
            placings.runners_up.extend_from_slice(&seeds[runners_up][..lanes]);
        }
    }
}

//! What is kept of a batch of melees: counts, or a record of each.

use crate::contest::Side;
use crate::game::{KnightId, Outcome};
use crate::planchet::{Melee, MeleeRecord};
use crate::sim::kernels::lane_rng::ROW;

/// The outcomes that are counted, in their order.
pub const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::TeamWin, Outcome::Felled, Outcome::Slain];

/// How the knights fared in the melees of one block.
pub struct Counts {
    /// By knight, and then in the order of [`OUTCOMES`].
    pub by_knight: Vec<[u32; 4]>,
    /// By run.
    pub winners: Vec<KnightId>,
}

/// Is told what happens in each lane.
pub trait Recorder {
    fn begin(&mut self, lane: usize, run: usize, teams: &[Vec<KnightId>; 2]);
    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32);
    fn end(&mut self, lane: usize, team: Side, winner: KnightId);
}

pub struct Counting<'a> {
    melee: &'a Melee,
    pub counts: Counts,
    /// By lane: the run, and its teams.
    lanes: Vec<(usize, [Vec<KnightId>; 2])>,
}

impl<'a> Counting<'a> {
    pub fn new(melee: &'a Melee, runs: usize) -> Self {
        let counts = Counts { by_knight: vec![[0; 4]; melee.brawlers.len()], winners: vec![0; runs] };
        Self { melee, counts, lanes: vec![Default::default(); ROW] }
    }
}

impl Recorder for Counting<'_> {
    fn begin(&mut self, lane: usize, run: usize, teams: &[Vec<KnightId>; 2]) {
        self.lanes[lane].0 = run;
        self.lanes[lane].1.clone_from(teams);
    }

    fn put_out(&mut self, _: usize, knight: KnightId, hp: i32) {
        let counts = &mut self.counts.by_knight[usize::from(knight)];
        counts[2] += u32::from(self.melee.is_felled(hp));
        counts[3] += u32::from(self.melee.is_slain(hp));
    }

    fn end(&mut self, lane: usize, team: Side, winner: KnightId) {
        let ((run, teams), Counts { by_knight, winners }) = (&self.lanes[lane], &mut self.counts);
        teams[team].iter().for_each(|&knight| by_knight[usize::from(knight)][1] += 1);
        by_knight[usize::from(winner)][0] += 1;
        winners[*run] = winner;
    }
}

pub struct Recording<'a> {
    melee: &'a Melee,
    /// By lane: the run, and its record so far.
    lanes: Vec<(usize, MeleeRecord)>,
    visit: &'a mut dyn FnMut(usize, &MeleeRecord),
}

impl<'a> Recording<'a> {
    pub fn new(melee: &'a Melee, visit: &'a mut dyn FnMut(usize, &MeleeRecord)) -> Self {
        Self { melee, lanes: vec![Default::default(); ROW], visit }
    }
}

impl Recorder for Recording<'_> {
    fn begin(&mut self, lane: usize, run: usize, teams: &[Vec<KnightId>; 2]) {
        let (own_run, record) = &mut self.lanes[lane];
        *own_run = run;
        record.begin(self.melee);
        record.muster(self.melee, teams);
    }

    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32) {
        self.lanes[lane].1.put_out(self.melee, knight, hp);
    }

    fn end(&mut self, lane: usize, team: Side, winner: KnightId) {
        let (run, record) = &mut self.lanes[lane];
        record.leave_to(team);
        record.winner = Some(winner);
        (self.visit)(*run, record);
    }
}

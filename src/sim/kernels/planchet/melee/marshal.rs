//! Who keeps the score of a row of melees.

use crate::contest::{NoObserver, Side};
use crate::dice::Stream;
use crate::game::{KnightId, Outcome};
use crate::planchet::{self, Melee, Tournament};
use crate::sim::Record;
use crate::sim::kernels::lane_rng::ROW;
use crate::sim::kernels::planchet::Placings;

/// The outcomes that are counted, in their order.
pub const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::TeamWin, Outcome::Felled, Outcome::Slain];

/// Is told what happens in each lane.
pub trait Marshal {
    /// The block's `run` is to be fought. Gives its joust's finalists.
    fn open(&mut self, lane: usize, run: usize) -> [Option<KnightId>; 2];

    fn muster(&mut self, lane: usize, teams: &[Vec<KnightId>; 2]);

    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32);

    fn close(&mut self, lane: usize, team: Side, winner: KnightId);
}

/// Only counts the [`OUTCOMES`].
pub struct Counter<'a> {
    melee: &'a Melee,
    joust: &'a Placings,
    pub placings: Placings,
    /// By lane: the run, and its teams.
    lanes: Vec<(usize, [Vec<KnightId>; 2])>,
}

impl<'a> Counter<'a> {
    pub fn new(melee: &'a Melee, joust: &'a Placings, runs: usize) -> Self {
        let placings = Placings { winners: vec![0; runs], ..Placings::new(melee.brawlers.len()) };
        Self { melee, joust, placings, lanes: vec![Default::default(); ROW] }
    }
}

impl Marshal for Counter<'_> {
    fn open(&mut self, lane: usize, run: usize) -> [Option<KnightId>; 2] {
        self.lanes[lane].0 = run;
        [self.joust.winners.get(run).copied(), self.joust.runners_up.get(run).copied()]
    }

    fn muster(&mut self, lane: usize, teams: &[Vec<KnightId>; 2]) {
        self.lanes[lane].1.clone_from(teams);
    }

    fn put_out(&mut self, _: usize, knight: KnightId, hp: i32) {
        let counts = &mut self.placings.counts[usize::from(knight)];
        counts[2] += u32::from(self.melee.is_felled(hp));
        counts[3] += u32::from(self.melee.is_slain(hp));
    }

    fn close(&mut self, lane: usize, team: Side, winner: KnightId) {
        let ((run, teams), Placings { counts, winners, .. }) = (&self.lanes[lane], &mut self.placings);
        teams[team].iter().for_each(|&knight| counts[usize::from(knight)][1] += 1);
        counts[usize::from(winner)][0] += 1;
        winners[*run] = winner;
    }
}

/// Plays the sword and the joust by the plain rules, and shows each whole tournament's record to `visit`.
pub struct Recorder<'a> {
    tournament: &'a Tournament,
    melee: &'a Melee,
    dice: Stream,
    /// By lane.
    records: Vec<Record>,
    visit: &'a mut dyn FnMut(&Record),
}

impl<'a> Recorder<'a> {
    pub fn new(
        tournament: &'a Tournament,
        melee: &'a Melee,
        dice: Stream,
        visit: &'a mut dyn FnMut(&Record),
    ) -> Self {
        Self { tournament, melee, dice, records: vec![Record::Planchet(Box::default()); ROW], visit }
    }
}

fn own(record: &mut Record) -> &mut planchet::Record {
    let Record::Planchet(record) = record else { unreachable!("the record is of another game") };
    record
}

impl Marshal for Recorder<'_> {
    fn open(&mut self, lane: usize, _: usize) -> [Option<KnightId>; 2] {
        let record = own(&mut self.records[lane]);
        self.tournament.play_matches(record, &mut self.dice, &mut NoObserver);
        record.joust.bracket.finalists
    }

    fn muster(&mut self, lane: usize, teams: &[Vec<KnightId>; 2]) {
        let record = &mut own(&mut self.records[lane]).melee;
        record.begin(self.melee);
        record.muster(self.melee, teams);
    }

    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32) {
        own(&mut self.records[lane]).melee.put_out(self.melee, knight, hp);
    }

    fn close(&mut self, lane: usize, team: Side, winner: KnightId) {
        let record = &mut own(&mut self.records[lane]).melee;
        record.leave_to(team);
        record.winner = Some(winner);
        (self.visit)(&self.records[lane]);
    }
}

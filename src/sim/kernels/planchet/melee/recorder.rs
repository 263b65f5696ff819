//! What is kept of a block of melees: columns, or a record of each.

use crate::contest::Side;
use crate::game::{Event, KnightId, Outcome};
use crate::planchet::{Melee, MeleeRecord};
use crate::sim::block_results::{Column, EventResults, Ranking};
use crate::sim::kernels::lane_rng::LANES;
use crate::sim::marks::Marks;

/// A knight's merit is his turn to be put out, counted from 0, or one of these.
const ABSENT: i32 = -2;
const LEFT_WITH_HIS_TEAM: i32 = -1;
const STANDING: i32 = i32::MAX - 1;
const WINNER: i32 = i32::MAX;

/// Is told what happens in each lane.
pub trait Recorder {
    fn begin(&mut self, lane: usize, run: usize, teams: &[Vec<KnightId>; 2]);
    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32);
    fn end(&mut self, lane: usize, team: Side, winner: KnightId);
}

pub struct Marking<'a> {
    melee: &'a Melee,
    knights: usize,
    won: Marks,
    team_won: Marks,
    felled: Marks,
    slain: Marks,
    /// By run, and then by knight.
    merits: Vec<i32>,
    lanes: Vec<Lane>,
}

#[derive(Clone, Default)]
struct Lane {
    run: usize,
    teams: [Vec<KnightId>; 2],
    put_out: i32,
}

impl<'a> Marking<'a> {
    pub fn new(melee: &'a Melee, runs: usize) -> Self {
        let knights = melee.brawlers.len();
        let [won, team_won, felled, slain] = [(); 4].map(|()| Marks::new(knights, runs));
        let (merits, lanes) = (vec![ABSENT; knights * runs], vec![Lane::default(); LANES]);
        Self { melee, knights, won, team_won, felled, slain, merits, lanes }
    }

    fn merit(&mut self, knight: KnightId, run: usize) -> &mut i32 {
        &mut self.merits[run * self.knights + usize::from(knight)]
    }

    /// Enters a melee that the plain rules have played.
    pub fn enter(&mut self, run: usize, record: &MeleeRecord) {
        for (knight, man) in (0..).zip(&record.men).filter(|(_, man)| man.team.is_some()) {
            self.team_won.set(knight, run, man.team == record.winning_team);
            self.felled.set(knight, run, man.felled);
            self.slain.set(knight, run, man.slain);
            *self.merit(knight, run) = if man.standing { STANDING } else { LEFT_WITH_HIS_TEAM };
        }
        (0..).zip(&record.put_out).for_each(|(turn, &knight)| *self.merit(knight, run) = turn);
        if let Some(winner) = record.winner {
            self.won.set(winner, run, true);
            *self.merit(winner, run) = WINNER;
        }
    }

    pub fn results(self) -> EventResults {
        let outcomes = [Outcome::Win, Outcome::TeamWin, Outcome::Felled, Outcome::Slain];
        let columns = [self.won, self.team_won, self.felled, self.slain].map(Column::Marks);
        let columns = outcomes.into_iter().zip(columns).collect();
        EventResults { event: Event::Melee, columns, ranking: Ranking::MeritsByRun(self.merits) }
    }
}

impl Recorder for Marking<'_> {
    fn begin(&mut self, lane: usize, run: usize, teams: &[Vec<KnightId>; 2]) {
        // The same knights take the field in every run.
        for &knight in teams.iter().flatten().filter(|_| run == 0) {
            self.merits
                .iter_mut()
                .skip(knight.into())
                .step_by(self.knights)
                .for_each(|own| *own = LEFT_WITH_HIS_TEAM);
        }
        let own = &mut self.lanes[lane];
        (own.run, own.put_out) = (run, 0);
        own.teams.clone_from(teams);
    }

    fn put_out(&mut self, lane: usize, knight: KnightId, hp: i32) {
        let Lane { run, put_out, .. } = self.lanes[lane];
        self.lanes[lane].put_out += 1;
        *self.merit(knight, run) = put_out;
        if self.melee.is_felled(hp) {
            self.felled.set(knight, run, true);
            self.slain.set(knight, run, self.melee.is_slain(hp));
        }
    }

    fn end(&mut self, lane: usize, team: Side, winner: KnightId) {
        let Lane { run, ref teams, put_out } = self.lanes[lane];
        teams[team].iter().for_each(|&knight| self.team_won.set(knight, run, true));
        // Others still stand only if the rounds have run out.
        if put_out as usize + 1 < teams[0].len() + teams[1].len() {
            for &knight in &teams[team] {
                let merit = &mut self.merits[run * self.knights + usize::from(knight)];
                *merit = if *merit == LEFT_WITH_HIS_TEAM { STANDING } else { *merit };
            }
        }
        self.won.set(winner, run, true);
        *self.merit(winner, run) = WINNER;
    }
}

pub struct Recording<'a> {
    melee: &'a Melee,
    /// By lane: the run, and its record so far.
    lanes: Vec<(usize, MeleeRecord)>,
    visit: &'a mut dyn FnMut(usize, &mut MeleeRecord),
}

impl<'a> Recording<'a> {
    pub fn new(melee: &'a Melee, visit: &'a mut dyn FnMut(usize, &mut MeleeRecord)) -> Self {
        Self { melee, lanes: vec![Default::default(); LANES], visit }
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

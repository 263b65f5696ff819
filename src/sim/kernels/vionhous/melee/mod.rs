//! A row of melees, round by round.

mod army;
mod ransom;
mod sixes;

use std::cmp::Reverse;
use std::ops::Range;

use army::{Army, FREE, Pick};
use sixes::Sixes;

use super::company::Company;
use crate::contest::Side;
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};
use crate::vionhous::Melee;

pub struct Field<'a> {
    melee: &'a Melee,
    /// The entrants, the highest Fighting Capacity first, and the stretches of it that are level.
    by_fc: Vec<LaneArray>,
    level: Vec<Range<usize>>,
    armies: [Army; 2],
    sixes: Sixes,
}

impl<'a> Field<'a> {
    pub fn new(melee: &'a Melee) -> Self {
        let fc = |&knight: &u16| melee.horsemen[usize::from(knight)].fc;
        let mut by_fc = melee.entrants.clone();
        by_fc.sort_by_key(|knight| Reverse(fc(knight)));
        let stretches = by_fc.chunk_by(|a, b| fc(a) == fc(b));
        let stretches =
            stretches.scan(0, |end, stretch| Some(std::mem::replace(end, *end + stretch.len())..*end));
        Self {
            melee,
            level: stretches.collect(),
            armies: [by_fc.len().div_ceil(2), by_fc.len() / 2].map(Army::new),
            by_fc: by_fc.iter().map(|&knight| [knight; ROW]).collect(),
            sixes: Sixes::new(),
        }
    }

    /// There must be two entrants.
    #[inline(always)]
    pub fn fight(&mut self, company: &mut Company, rng: &mut LaneRng) {
        let (mut fighting, rules) = (self.muster(company, rng), &self.melee.rules.melee);
        company.has_melee = fighting;
        for round in 1..=rules.rounds as i16 {
            for army in &mut self.armies {
                army.line_up(&fighting, rng);
            }
            for side in Side::BOTH {
                let foes = self.armies[side.other()].fighters;
                self.armies[side].strike(&foes, rules.hit_target as u8, &mut self.sixes, rng);
            }
            for side in Side::BOTH {
                self.take_prisoners(side, round, rng);
            }
            let (on_field, mut any) = (self.on_field(), false);
            for lane in 0..ROW {
                fighting[lane] = (on_field[0][lane] > 0) & (on_field[1][lane] > 0);
                any |= fighting[lane];
            }
            if !any {
                break;
            }
            for side in Side::BOTH {
                let watched = self.post_guards(side, &on_field, &fighting);
                self.armies[side.other()].escape(
                    &watched,
                    round,
                    rules.escape_target as u8,
                    &mut self.sixes,
                    rng,
                );
            }
        }
    }

    #[inline(always)]
    fn on_field(&self) -> [LaneArray<u8>; 2] {
        let [a, b] = &self.armies;
        [
            a.count(
                #[inline(always)]
                |pick, lane| pick.on_field[lane],
            ),
            b.count(
                #[inline(always)]
                |pick, lane| pick.on_field[lane],
            ),
        ]
    }

    /// The two most honourable who are fit. Where there are not two, the second is negative.
    #[inline(always)]
    fn generals(&self, company: &Company, rng: &mut LaneRng) -> [LaneArray<i32>; 2] {
        let (mut lots, mut first, mut second) = (vec![[0; ROW]; self.by_fc.len()], [-1; ROW], [-1; ROW]);
        rng.rank(&mut lots);
        for (knight, lots) in self.melee.entrants.iter().map(|&knight| knight as u8).zip(&lots) {
            let (honour, fit) = (&company.honour[knight], &company.fit[knight]);
            for lane in 0..ROW {
                // Honour, then a rank drawn by lots, then the knight himself, in one number.
                let merit = i32::from(honour[lane]) << 16 | i32::from(lots[lane]) << 8 | i32::from(knight);
                let merit = merit | (i32::from(fit[lane]) - 1);
                (first[lane], second[lane]) =
                    (first[lane].max(merit), second[lane].max(first[lane].min(merit)));
            }
        }
        [first, second]
    }

    /// Picks the armies. Gives the lanes in which there is a melee.
    #[inline(always)]
    fn muster(&mut self, company: &Company, rng: &mut LaneRng) -> LaneArray<bool> {
        let generals = self.generals(company, rng);
        for stretch in &self.level {
            rng.shuffle(&mut self.by_fc[stretch.clone()]);
        }
        // By turn, the generals' first. A knight who is passed over is written over by the next.
        let (mut picked, mut turns) = (vec![[0; ROW]; self.by_fc.len() + 1], [0_u8; ROW]);
        for lane in 0..ROW {
            (picked[0][lane], picked[1][lane]) = (generals[0][lane] as u8, generals[1][lane] as u8);
            turns[lane] = 2;
        }
        for knights in &self.by_fc {
            for lane in 0..ROW {
                let knight = knights[lane] as u8;
                let is_general = (knight == generals[0][lane] as u8) | (knight == generals[1][lane] as u8);
                picked[usize::from(turns[lane])][lane] = knight;
                turns[lane] += u8::from(company.fit[knight][lane] & !is_general);
            }
        }
        let mut has_melee = [false; ROW];
        for lane in 0..ROW {
            has_melee[lane] = generals[1][lane] >= 0;
        }
        for (turn, knights) in (0..self.by_fc.len() as u8).zip(&picked) {
            let pick = &mut self.armies[usize::from(turn % 2)].picks[usize::from(turn / 2)];
            *pick = Pick::NOBODY;
            for lane in 0..ROW {
                pick.enlisted[lane] = has_melee[lane] & (turn < turns[lane]);
                pick.knight[lane] = knights[lane] & u8::from(pick.enlisted[lane]).wrapping_neg();
            }
            for lane in 0..ROW {
                let horseman = &self.melee.horsemen[usize::from(pick.knight[lane])];
                (pick.strength[lane], pick.saddle_need[lane]) =
                    (horseman.strength as u8, horseman.saddle_need as u8);
            }
            (pick.on_field, pick.hits_left) = (pick.enlisted, pick.strength);
        }
        self.armies.iter_mut().for_each(|army| army.guards = [0; ROW]);
        has_melee
    }

    /// Of the men of `side`.
    #[inline(always)]
    fn take_prisoners(&mut self, side: Side, round: i16, rng: &mut LaneRng) {
        let [army, enemy] =
            self.armies.get_disjoint_mut([side as usize, side.other() as usize]).expect("they differ");
        for (nth, pick) in army.picks.iter_mut().enumerate() {
            let seniority = if nth == 0 { 0 } else { round };
            let by_several = pick.suffer(enemy, seniority, &self.melee.rules, &mut self.sixes, rng);
            enemy.name_captors(by_several, &pick.place, &mut pick.captor, rng);
        }
    }

    /// Gives how many prisoners they can watch. Where the fighting is over, that is all.
    #[inline(always)]
    fn post_guards(
        &mut self,
        side: Side,
        on_field: &[LaneArray<u8>; 2],
        fighting: &LaneArray<bool>,
    ) -> LaneArray<u8> {
        let prisoners = self.armies[side.other()].count(
            #[inline(always)]
            |pick, lane| pick.taken[lane] != FREE,
        );
        let per_guard = self.melee.rules.melee.prisoners_per_guard as u16;
        let reciprocal = (1_u32 << 16).div_ceil(per_guard.into());
        let (guards, mut watched) = (&mut self.armies[side].guards, [0; ROW]);
        for lane in 0..ROW {
            // Vectors do not divide. Multiplying is exact for numbers so small.
            let wanted = ((u32::from(u16::from(prisoners[lane]) + per_guard - 1) * reciprocal) >> 16) as u8;
            guards[lane] = wanted.min(on_field[side][lane].saturating_sub(on_field[side.other()][lane]));
            let room = (u16::from(guards[lane]) * per_guard).min(prisoners[lane].into()) as u8;
            watched[lane] = if fighting[lane] { room } else { prisoners[lane] };
        }
        watched
    }
}

//! A melee in every lane, round by round.
//!
//! # Layout
//! Each [`Army`] has arrays of lanes for its general, its first pick and so on, whoever those knights are.
//!
//! # Invariants
//! Every lane fights the same number of rounds. In a lane whose melee is over, nobody has a place in line and every
//! prisoner is watched, so further rounds change nothing.

mod army;
mod ransom;
mod sixes;

use std::cmp::Reverse;
use std::ops::Range;

use army::{Army, FREE};
use sixes::Sixes;

use super::batch::Batch;
use super::by_knight::KnightLanes;
use crate::contest::Side;
use crate::game::KnightId;
use crate::rules::Rulebook;
use crate::sim::kernels::known_keys;
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng};
use crate::vionhous::Melee;

/// The keys that the kernel plays, of those under `melee` or under no heading.
const KNOWN_KEYS: &[&str] = &[
    "stake",
    "ties",
    "injury",
    "forfeit_below",
    "saddle_target",
    "fall_injury",
    "knockout_injury",
    "melee.rounds",
    "melee.rout_frees",
    "melee.hit_target",
    "melee.hits",
    "melee.hero_fc",
    "melee.superhero_fc",
    "melee.surrender_odds",
    "melee.prisoners_per_guard",
    "melee.escape_target",
    "melee.strength.knight",
    "melee.strength.hero",
    "melee.strength.superhero",
    "melee.ransom.knight",
    "melee.ransom.general",
    "melee.honour_lost.knight",
    "melee.honour_lost.general",
];

/// Whether the kernel can play it.
pub fn suits(melee: &Melee) -> bool {
    melee.known.iter().all(|known| known.end.is_none() && known.midway.is_none())
        && known_keys::cover(&Rulebook::Vionhous(melee.rules.clone()), KNOWN_KEYS)
}

pub struct Melees<'a> {
    melee: &'a Melee,
    /// The entrants, the highest Fighting Capacity first, and the stretches of it that are level.
    by_fc: Vec<LaneArray>,
    level: Vec<Range<usize>>,
    /// By knight: his strength, and the roll that keeps him in the saddle.
    horsemen: Vec<[u8; 2]>,
    armies: [Army; 2],
    /// By turn of picking, the generals first.
    picked: KnightLanes<KnightId>,
    sixes: Sixes,
}

fn known_armies(melee: &Melee) -> Option<&[Vec<KnightId>; 2]> {
    melee.known.as_ref()?.armies.as_ref()
}

impl<'a> Melees<'a> {
    pub fn new(melee: &'a Melee) -> Self {
        let fc = |&knight: &KnightId| melee.horsemen[usize::from(knight)].fc;
        let mut by_fc = melee.entrants.clone();
        by_fc.sort_by_key(|knight| Reverse(fc(knight)));
        let stretches = by_fc.chunk_by(|a, b| fc(a) == fc(b));
        let stretches =
            stretches.scan(0, |end, stretch| Some(std::mem::replace(end, *end + stretch.len())..*end));
        let horsemen = melee.horsemen.iter().map(|own| [own.strength as u8, own.saddle_need as u8]).collect();
        let by_turns = [by_fc.len().div_ceil(2), by_fc.len() / 2];
        let sizes = known_armies(melee).map_or(by_turns, |armies| armies.each_ref().map(Vec::len));
        Self {
            melee,
            horsemen,
            level: stretches.collect(),
            armies: sizes.map(Army::new),
            by_fc: by_fc.iter().map(|&knight| [knight; LANES]).collect(),
            picked: KnightLanes::new(by_fc.len() + 1),
            sixes: Sixes::new(),
        }
    }

    /// There must be two entrants.
    #[inline(always)]
    pub fn fight(&mut self, batch: &mut Batch, rng: &mut LaneRng) {
        let (mut fighting, rules) = (self.muster(batch, rng), &self.melee.rules.melee);
        batch.has_melee = fighting;
        self.sixes = Sixes::new();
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
            for lane in 0..LANES {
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

    /// The two most honourable who are fit, and whether there are two.
    #[inline(always)]
    fn generals(&self, batch: &Batch, rng: &mut LaneRng) -> ([LaneArray; 2], LaneArray<bool>) {
        let entrants = &self.melee.entrants;
        let (mut lots, mut first, mut second) = (vec![[0; LANES]; entrants.len()], [-1; LANES], [-1; LANES]);
        rng.deal(&Vec::from_iter(0..entrants.len() as u16), &mut lots, &mut Vec::new());
        for (&knight, lots) in entrants.iter().zip(&lots) {
            let (honour, fit) = (&batch.honour[knight], &batch.fit[knight]);
            for lane in 0..LANES {
                // Honour and then a rank drawn by lots, in one number. It is negative if he is not fit.
                let merit =
                    i32::from(honour[lane]) << 16 | i32::from(lots[lane]) | (i32::from(fit[lane]) - 1);
                (first[lane], second[lane]) =
                    (first[lane].max(merit), second[lane].max(first[lane].min(merit)));
            }
        }
        let (mut generals, mut has_melee) = ([[0; LANES]; 2], [false; LANES]);
        for (generals, merits) in generals.iter_mut().zip([&first, &second]) {
            let mut ranks = [0; LANES];
            for lane in 0..LANES {
                (ranks[lane], has_melee[lane]) = (merits[lane] as u16, second[lane] >= 0);
            }
            for (&knight, lots) in entrants.iter().zip(&lots) {
                for lane in 0..LANES {
                    generals[lane] |= knight & u16::from(lots[lane] == ranks[lane]).wrapping_neg();
                }
            }
        }
        (generals, has_melee)
    }

    /// Picks the armies. Gives the lanes in which there is a melee.
    #[inline(always)]
    fn muster(&mut self, batch: &Batch, rng: &mut LaneRng) -> LaneArray<bool> {
        self.armies.iter_mut().for_each(|army| army.guards = [0; LANES]);
        if let Some(armies) = known_armies(self.melee) {
            let is_played = std::array::from_fn(|lane| lane < batch.lanes);
            for (army, knights) in self.armies.iter_mut().zip(armies) {
                for (pick, &knight) in army.picks.iter_mut().zip(knights) {
                    pick.enlist(&is_played, &[knight; LANES], &self.horsemen);
                }
            }
            return is_played;
        }
        let ([first, second], has_melee) = self.generals(batch, rng);
        for stretch in &self.level {
            rng.shuffle(&mut self.by_fc[stretch.clone()]);
        }
        let (picked, mut turns) = (&mut self.picked, [2; LANES]);
        (picked[0], picked[1]) = (first, second);
        for knights in &self.by_fc {
            // A knight who is passed over is written over by the next.
            picked.scatter(&turns, |own, lane| *own = knights[lane]);
            let is_fit = batch.fit.gather(knights);
            for lane in 0..LANES {
                turns[lane] += u16::from(
                    is_fit[lane] & (knights[lane] != first[lane]) & (knights[lane] != second[lane]),
                );
            }
        }
        for turn in 0..self.by_fc.len() as u16 {
            let mut enlisted = [false; LANES];
            for lane in 0..LANES {
                enlisted[lane] = has_melee[lane] & (turn < turns[lane]);
            }
            let pick = &mut self.armies[usize::from(turn % 2)].picks[usize::from(turn / 2)];
            pick.enlist(&enlisted, &picked[turn], &self.horsemen);
        }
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
        let (guards, mut watched) = (&mut self.armies[side].guards, [0; LANES]);
        for lane in 0..LANES {
            // Vectors do not divide. Multiplying is exact for numbers so small.
            let wanted = ((u32::from(u16::from(prisoners[lane]) + per_guard - 1) * reciprocal) >> 16) as u8;
            guards[lane] = wanted.min(on_field[side][lane].saturating_sub(on_field[side.other()][lane]));
            let room = (u16::from(guards[lane]) * per_guard).min(prisoners[lane].into()) as u8;
            watched[lane] = if fighting[lane] { room } else { prisoners[lane] };
        }
        watched
    }
}

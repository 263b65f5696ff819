//! One army in each lane's melee, and what a round does to it.

use super::sixes::Sixes;
use crate::dice::Dice;
use crate::rules::vionhous::{Hits, Vionhous};
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng};
use crate::sim::kernels::lanes::Lanes;

/// The place in line of a man who is not fighting. It is beyond every other, and stays there.
pub const NO_PLACE: i8 = i8::MAX;
/// The first place in line. Places are signed, since vectors compare signed bytes more quickly.
const FIRST_PLACE: i8 = -127;
const NO_TARGET: i8 = i8::MIN;
/// In place of the round in which he was taken.
pub const FREE: i16 = i16::MAX;

/// The n-th pick of the army in each melee. The general is the first.
#[derive(Clone)]
#[repr(align(64))]
pub struct Pick {
    pub enlisted: LaneArray<bool>,
    pub knight: LaneArray,
    pub strength: LaneArray<u8>,
    pub saddle_need: LaneArray<u8>,
    /// The hits that would knock him out now.
    pub hits_left: LaneArray<u8>,
    pub on_field: LaneArray<bool>,
    pub on_foot: LaneArray<bool>,
    pub injured: LaneArray<bool>,
    /// The round, or 0 for a general, since he is watched before the rest.
    pub taken: LaneArray<i16>,
    /// Which of the enemy's picks has taken him.
    pub captor: LaneArray<u8>,
    /// In this round: his place in line, the place that he strikes at, and his hits.
    pub place: LaneArray<i8>,
    pub target: LaneArray<i8>,
    pub dealt: LaneArray<u8>,
}

impl Pick {
    pub const NOBODY: Self = Self {
        enlisted: [false; LANES],
        knight: [0; LANES],
        strength: [0; LANES],
        saddle_need: [0; LANES],
        hits_left: [0; LANES],
        on_field: [false; LANES],
        on_foot: [false; LANES],
        injured: [false; LANES],
        taken: [FREE; LANES],
        captor: [0; LANES],
        place: [0; LANES],
        target: [0; LANES],
        dealt: [0; LANES],
    };

    /// Starts a melee with `knights` in the lanes that are `enlisted`.
    #[inline(always)]
    pub fn enlist(&mut self, enlisted: &LaneArray<bool>, knights: &LaneArray, horsemen: &[[u8; 2]]) {
        let mut numbers = [0; LANES];
        for lane in 0..LANES {
            numbers[lane] = u16::from_le_bytes(horsemen[usize::from(knights[lane])]);
        }
        *self = Self::NOBODY;
        for lane in 0..LANES {
            self.knight[lane] = knights[lane];
            (self.strength[lane], self.saddle_need[lane]) = (numbers[lane] as u8, (numbers[lane] >> 8) as u8);
        }
        (self.enlisted, self.on_field, self.hits_left) = (*enlisted, *enlisted, self.strength);
    }

    /// What the `enemy` does to him in this round. Gives where he is taken by several, and his captor has
    /// yet to be found.
    #[inline(always)]
    pub fn suffer(
        &mut self,
        enemy: &Army,
        seniority: i16,
        rules: &Vionhous,
        sixes: &mut Sixes,
        rng: &mut LaneRng,
    ) -> Lanes {
        let (place, mut hits, mut faced, mut captor) = (self.place, [0_u8; LANES], [0_u8; LANES], [0; LANES]);
        for (nth, foe) in (0_u8..).zip(&enemy.picks) {
            for lane in 0..LANES {
                let is_on_him = u8::from(foe.target[lane] == place[lane]).wrapping_neg();
                hits[lane] = hits[lane].saturating_add(foe.dealt[lane] & is_on_him);
                captor[lane] |= nth & is_on_him;
                faced[lane] = faced[lane].wrapping_sub(is_on_him);
            }
        }
        // He cannot both fall and be knocked out, so one die serves for either injury.
        let (first, second, injury) = (*sixes.roll(rng), *sixes.roll(rng), sixes.roll(rng));
        let [fall_injury, knockout_injury, odds] =
            [rules.fall_injury, rules.knockout_injury, rules.melee.surrender_odds].map(|rule| rule as u8);
        let (lasting, mut taken) =
            (if rules.melee.hits == Hits::Cumulative { u8::MAX } else { 0 }, [false; LANES]);
        for lane in 0..LANES {
            let is_hit = hits[lane] > 0;
            let is_out = is_hit & (hits[lane] >= self.hits_left[lane]);
            let falls = is_hit
                & !is_out
                & !self.on_foot[lane]
                & (first[lane] + second[lane] < self.saddle_need[lane]);
            let is_hurt = falls & (injury[lane] <= fall_injury);
            self.hits_left[lane] = self.hits_left[lane].saturating_sub(hits[lane] & lasting);
            self.on_foot[lane] |= falls;
            self.injured[lane] |= is_hurt | (is_out & (injury[lane] <= knockout_injury));
            taken[lane] = is_out | is_hurt | (is_hit & self.on_foot[lane] & (faced[lane] >= odds));
            self.on_field[lane] &= !taken[lane];
        }
        for lane in 0..LANES {
            self.captor[lane] |= captor[lane] & u8::from(taken[lane]).wrapping_neg();
            self.taken[lane] ^= (FREE ^ seniority) & -i16::from(taken[lane]);
        }
        rng.width.lanes_where(|lane| taken[lane] & (faced[lane] > 1))
    }
}

pub struct Army {
    pub picks: Vec<Pick>,
    pub guards: LaneArray<u8>,
    /// How many fight in this round.
    pub fighters: LaneArray<u8>,
}

impl Army {
    pub fn new(picks: usize) -> Self {
        Self { picks: vec![Pick::NOBODY; picks], guards: [0; LANES], fighters: [0; LANES] }
    }

    /// How many of its picks are so.
    #[inline(always)]
    pub fn count(&self, is_so: impl Fn(&Pick, usize) -> bool) -> LaneArray<u8> {
        let mut count = [0; LANES];
        for pick in &self.picks {
            for (lane, count) in count.iter_mut().enumerate() {
                *count += u8::from(is_so(pick, lane));
            }
        }
        count
    }

    /// Shuffles those who are on the field and not guards, as [`LaneRng::rank`] does.
    #[inline(always)]
    pub fn line_up(&mut self, fighting: &LaneArray<bool>, rng: &mut LaneRng) {
        let (mut guards, mut fighters) = (self.guards, [0; LANES]);
        for pick in self.picks.iter_mut().rev() {
            let mut fights = [false; LANES];
            for lane in 0..LANES {
                let is_there = pick.on_field[lane] & fighting[lane];
                fights[lane] = is_there & (guards[lane] == 0);
                guards[lane] = guards[lane].saturating_sub(is_there.into());
                fighters[lane] += u16::from(fights[lane]);
            }
            let lots = rng.lots_among(&fighters);
            for lane in 0..LANES {
                pick.place[lane] =
                    if fights[lane] { (lots[lane] as i8).wrapping_add(FIRST_PLACE) } else { NO_PLACE };
            }
        }
        for early in (0..self.picks.len()).rev() {
            let mut place = self.picks[early].place;
            for newcomer in self.picks[..early].iter().rev() {
                for (lane, place) in place.iter_mut().enumerate() {
                    *place = place.saturating_add((*place >= newcomer.place[lane]).into());
                }
            }
            self.picks[early].place = place;
        }
        for (lane, fighters) in fighters.iter().enumerate() {
            self.fighters[lane] = *fighters as u8;
        }
    }

    /// Each fighter strikes at the enemy's line of `foes`, going round again if it is shorter.
    #[inline(always)]
    pub fn strike(&mut self, foes: &LaneArray<u8>, hit_target: u8, sixes: &mut Sixes, rng: &mut LaneRng) {
        // The remainder comes of taking off the line's length, doubled and redoubled.
        let (doublings, mut lengths) = (self.picks.len().ilog2() as usize + 1, [*foes; 8]);
        for doubling in 1..doublings {
            lengths[doubling] = lengths[doubling - 1];
            lengths[doubling].iter_mut().for_each(|length| *length = length.saturating_add(*length));
        }
        for pick in &mut self.picks {
            let (mut target, mut dice, mut dealt, mut most) = ([0; LANES], [0; LANES], [0; LANES], 0);
            for lane in 0..LANES {
                target[lane] = pick.place[lane].wrapping_sub(FIRST_PLACE) as u8;
                dice[lane] = pick.strength[lane] & u8::from(pick.place[lane] != NO_PLACE).wrapping_neg();
                most = most.max(dice[lane]);
            }
            for length in lengths[..doublings].iter().rev() {
                for lane in 0..LANES {
                    target[lane] = target[lane].min(target[lane].wrapping_sub(length[lane]));
                }
            }
            for die in 0..most {
                let rolls = sixes.roll(rng);
                for lane in 0..LANES {
                    dealt[lane] += u8::from((die < dice[lane]) & (rolls[lane] >= hit_target));
                }
            }
            for lane in 0..LANES {
                pick.target[lane] =
                    if dice[lane] > 0 { (target[lane] as i8).wrapping_add(FIRST_PLACE) } else { NO_TARGET };
            }
            pick.dealt = dealt;
        }
    }

    /// Of those who strike at `place` in each of `lanes`, names the one who hit most, ties by lots.
    #[inline(always)]
    pub fn name_captors(
        &self,
        lanes: Lanes,
        place: &LaneArray<i8>,
        captors: &mut LaneArray<u8>,
        rng: &mut LaneRng,
    ) {
        for lane in lanes {
            let (mut hardest, mut level, mut most) = ([0; 256], 0_u8, 0);
            for (nth, foe) in (0_u8..).zip(&self.picks) {
                let dealt = foe.dealt[lane] * u8::from(foe.target[lane] == place[lane]);
                level *= u8::from(dealt <= most);
                (most, hardest[usize::from(level)]) = (most.max(dealt), nth);
                level += u8::from(dealt == most);
            }
            captors[lane] = hardest[rng.spare.lots(level.into())];
        }
    }

    /// Those of its men who are prisoners, but for the first `watched`, roll to escape.
    #[inline(always)]
    pub fn escape(
        &mut self,
        watched: &LaneArray<u8>,
        round: i16,
        escape_target: u8,
        sixes: &mut Sixes,
        rng: &mut LaneRng,
    ) {
        // The latest round for which there is room to watch all who were taken before it.
        let mut last = [0; LANES];
        for bit in (0..=(round + 1).ilog2()).rev() {
            let before = self.count(
                #[inline(always)]
                |pick, lane| pick.taken[lane] < last[lane] | 1 << bit,
            );
            for lane in 0..LANES {
                last[lane] |= if before[lane] <= watched[lane] { 1 << bit } else { 0 };
            }
        }
        let before = self.count(
            #[inline(always)]
            |pick, lane| pick.taken[lane] < last[lane],
        );
        let level = self.count(
            #[inline(always)]
            |pick, lane| pick.taken[lane] == last[lane],
        );
        let (mut room, mut rivals, mut by_lots) = ([0; LANES], [0; LANES], false);
        for lane in 0..LANES {
            (room[lane], rivals[lane]) = (u16::from(watched[lane] - before[lane]), u16::from(level[lane]));
            by_lots |= (room[lane] > 0) & (rivals[lane] > 0);
        }
        for pick in &mut self.picks {
            let (lots, rolls) = (if by_lots { rng.lots_among(&rivals) } else { [0; LANES] }, sixes.roll(rng));
            for lane in 0..LANES {
                let is_rival = pick.taken[lane] == last[lane];
                let has_room = is_rival & (lots[lane] < room[lane]);
                rivals[lane] -= u16::from(is_rival);
                room[lane] -= u16::from(has_room);
                let escapes = (pick.taken[lane] >= last[lane]) & !has_room & (rolls[lane] >= escape_target);
                pick.taken[lane] |= FREE & -i16::from(escapes);
            }
        }
    }
}

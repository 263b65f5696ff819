//! The melee, round by round, with each knight's dice for a round rolled beforehand.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use crate::contest::Side;
use crate::dice::Dice;
use crate::rules::vionhous::Hits;
use crate::sim::kernels::cup::{Cup, Orders, ROW, Rolls, Row, Supply};
use crate::sim::kernels::set::Set;
use crate::vionhous::Melee;

/// One knight's dice for a round, whether or not he comes to need them all.
#[derive(Clone)]
struct RoundDice {
    strength: i32,
    hit_target: i32,
    saddle_need: i32,
    /// The d6 that injures, after a fall and after a knockout.
    injury: [i32; 2],
}

/// What those dice say: the hits that he deals, and these bits.
type Luck = u8;
const HITS: Luck = 0x1f;
const FALLS: Luck = 0x20;
const INJURED: [Luck; 2] = [0x40, 0x80];

impl Rolls for RoundDice {
    type Roll = Luck;

    #[inline(always)]
    fn roll(&self, cup: &mut Cup) -> Row<Luck> {
        // Lots count from 0, and dice from 1. He cannot both fall and be knocked out, so one die serves.
        let [first, second, injury] = cup.several([6; 3]);
        let mut luck = [0; ROW];
        for lane in 0..ROW {
            let bit = |is: bool, bit: Luck| if is { u16::from(bit) } else { 0 };
            luck[lane] = bit(first[lane] + second[lane] + 2 < self.saddle_need as u16, FALLS)
                | bit(injury[lane] < self.injury[0] as u16, INJURED[0])
                | bit(injury[lane] < self.injury[1] as u16, INJURED[1]);
        }
        for left in (1..=self.strength as usize).rev().step_by(3) {
            for lots in cup.several([6; 3]).iter().take(left) {
                luck.iter_mut()
                    .zip(lots)
                    .for_each(|(luck, lot)| *luck += u16::from(lot + 1 >= self.hit_target as u16));
            }
        }
        luck.map(|luck| luck as Luck)
    }
}

/// Whether a prisoner escapes.
#[derive(Clone)]
struct Escapes(u16);

impl Rolls for Escapes {
    type Roll = bool;

    #[inline(always)]
    fn roll(&self, cup: &mut Cup) -> Row<bool> {
        cup.lots(6).map(|lot| lot + 1 >= self.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Prisoner {
    pub knight: u8,
    pub captor: u8,
    taken: u16,
}

#[derive(Clone, Copy, Default)]
struct Man {
    /// The hits that would knock him out now.
    strength: i16,
    on_foot: bool,
    on_field: bool,
}

/// A list of knights that needs no check on a byte's index.
#[derive(Clone, Copy)]
pub struct List<T> {
    items: [T; 256],
    len: u8,
}

impl<T: Copy + Default> List<T> {
    fn new() -> Self {
        Self { items: [T::default(); 256], len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += u8::from(wanted);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.items[..self.len.into()]
    }

    /// Keeps the items before `from`, and of the others those that `keep` says.
    #[inline(always)]
    fn retain(&mut self, from: u8, mut keep: impl FnMut(T) -> bool) {
        for at in from..std::mem::replace(&mut self.len, from) {
            let item = self.items[usize::from(at)];
            self.push_if(keep(item), item);
        }
    }
}

pub struct Field<'a, const WORDS: usize> {
    melee: &'a Melee,
    /// The entrants, the highest Fighting Capacity first, and the stretches of it that are level.
    by_fc: Vec<u8>,
    level: Vec<Range<usize>>,
    luck: Vec<Supply<RoundDice>>,
    escapes: Supply<Escapes>,
    men: [Man; 256],
    on_field: [List<u8>; 2],
    guards: [u8; 2],
    /// This round's fighters in their order, each with his dice.
    lines: [List<(u8, Luck)>; 2],
    pub generals: [u8; 2],
    pub armies: [Set<WORDS>; 2],
    /// Those whom each army holds.
    pub prisoners: [List<Prisoner>; 2],
    pub injured: Set<WORDS>,
}

impl<'a, const WORDS: usize> Field<'a, WORDS> {
    pub fn new(melee: &'a Melee) -> Self {
        let rules = &melee.rules;
        let fc = |&knight: &u8| melee.horsemen[usize::from(knight)].fc;
        let mut by_fc: Vec<u8> = melee.entrants.iter().map(|&knight| knight as u8).collect();
        by_fc.sort_by_key(|knight| Reverse(fc(knight)));
        let stretches = by_fc.chunk_by(|a, b| fc(a) == fc(b));
        let stretches =
            stretches.scan(0, |end, stretch| Some(std::mem::replace(end, *end + stretch.len())..*end));
        let (hit_target, injury) = (rules.melee.hit_target, [rules.fall_injury, rules.knockout_injury]);
        let luck = melee.horsemen.iter().map(|horseman| {
            Supply::new(RoundDice {
                strength: horseman.strength,
                saddle_need: horseman.saddle_need,
                hit_target,
                injury,
            })
        });
        Self {
            melee,
            level: stretches.filter(|stretch| stretch.len() > 1).collect(),
            by_fc,
            luck: luck.collect(),
            escapes: Supply::new(Escapes(rules.melee.escape_target as u16)),
            men: [Man::default(); 256],
            on_field: [List::new(); 2],
            guards: [0; 2],
            lines: [List::new(); 2],
            generals: [0; 2],
            armies: [Set::EMPTY; 2],
            prisoners: [List::new(); 2],
            injured: Set::EMPTY,
        }
    }

    /// Fights it among those who are `fit`, of whom there must be two. `honour` need only rank them.
    #[inline(always)]
    pub fn play(&mut self, fit: Set<WORDS>, honour: &[i32; 256], orders: &mut Orders, cup: &mut Cup) {
        self.muster(fit, honour, orders, cup);
        for round in 0..self.melee.rules.melee.rounds as u16 {
            for side in Side::BOTH {
                let (on_field, line) = (&self.on_field[side], &mut self.lines[side]);
                line.len = on_field.len - self.guards[side];
                for (fighter, place) in line.items.iter_mut().zip(orders.take(line.len.into(), cup)) {
                    let knight = on_field.items[usize::from(place)];
                    *fighter = (knight, self.luck[usize::from(knight)].take(cup));
                }
            }
            for side in Side::BOTH {
                self.suffer(side, round, cup);
            }
            let routed = [self.on_field[0].len == 0, self.on_field[1].len == 0];
            if routed[0] | routed[1] {
                return Side::BOTH
                    .into_iter()
                    .for_each(|side| self.prisoners[side].len *= u8::from(!routed[side]));
            }
            for side in Side::BOTH {
                self.guard_and_escape(side, cup);
            }
        }
    }

    #[inline(always)]
    fn muster(&mut self, fit: Set<WORDS>, honour: &[i32; 256], orders: &mut Orders, cup: &mut Cup) {
        // Honour, then a rank drawn by lots, then the knight himself, in one number.
        let mut top = [i64::MIN; 2];
        for (&knight, lot) in self.by_fc.iter().zip(orders.take(self.by_fc.len(), cup)) {
            let merit =
                i64::from(honour[usize::from(knight)]) << 16 | i64::from(lot) << 8 | i64::from(knight);
            let merit = select_unpredictable(fit.has(knight), merit, i64::MIN);
            top = [top[0].max(merit), top[1].max(top[0].min(merit))];
        }
        self.generals = top.map(|merit| merit as u8);
        for stretch in &self.level {
            cup.spare.shuffle(&mut self.by_fc[stretch.clone()]);
        }
        let mut unpicked = fit;
        (self.guards, self.armies, self.injured) = ([0; 2], [Set::EMPTY; 2], Set::EMPTY);
        for side in Side::BOTH {
            (self.on_field[side].len, self.prisoners[side].len) = (0, 0);
            self.on_field[side].push_if(true, self.generals[side]);
            self.armies[side].put(self.generals[side], true);
            unpicked.put(self.generals[side], false);
        }
        let mut turn = 0;
        for &knight in &self.by_fc {
            let (picked, strength) =
                (unpicked.has(knight), self.melee.horsemen[usize::from(knight)].strength as i16);
            self.men[usize::from(knight)] = Man { strength, on_foot: false, on_field: true };
            self.on_field[turn % 2].push_if(picked, knight);
            self.armies[turn % 2].add_if(picked, knight);
            turn += usize::from(picked);
        }
    }

    /// What the enemy's hits do to each fighter of `side`.
    #[inline(always)]
    fn suffer(&mut self, side: Side, round: u16, cup: &mut Cup) {
        let rules = &self.melee.rules.melee;
        let (line, enemies) = (&self.lines[side], &self.lines[side.other()]);
        let prisoners = &mut self.prisoners[side.other()];
        let held_before = prisoners.len;
        for place in 0..line.len {
            let (knight, luck) = line.items[usize::from(place)];
            let (mut captor, dealt) = enemies.items[usize::from(place)];
            let (mut hits, mut faced) =
                (select_unpredictable(place < enemies.len, i16::from(dealt & HITS), 0), 1);
            let (mut most, mut level) = (hits, 1);
            let mut next = usize::from(place) + usize::from(line.len);
            while next < enemies.len.into() {
                let (enemy, dealt) = enemies.items[next % 256];
                let dealt = i16::from(dealt & HITS);
                // Each of those who have hit most so far is the captor with an equal chance.
                level = select_unpredictable(dealt > most, 1, level + usize::from(dealt == most));
                captor = select_unpredictable((dealt >= most) & (cup.spare.lots(level) == 0), enemy, captor);
                (most, hits, faced, next) =
                    (most.max(dealt), hits + dealt, faced + 1, next + usize::from(line.len));
            }
            let man = &mut self.men[usize::from(knight)];
            let (hit, out) = (hits > 0, hits >= man.strength);
            man.strength -= if rules.hits == Hits::Cumulative { hits } else { 0 };
            let falls = hit & !out & !man.on_foot & (luck & FALLS != 0);
            let hurt = falls & (luck & INJURED[0] != 0);
            man.on_foot |= falls;
            let taken = out | hurt | (hit & man.on_foot & (faced >= rules.surrender_odds));
            man.on_field = !taken;
            self.injured.add_if(hurt | (out & (luck & INJURED[1] != 0)), knight);
            prisoners.push_if(taken, Prisoner { knight, captor, taken: round });
        }
        if prisoners.len > held_before {
            self.on_field[side].retain(0, |knight| self.men[usize::from(knight)].on_field);
        }
    }

    #[inline(always)]
    fn guard_and_escape(&mut self, side: Side, cup: &mut Cup) {
        let (per_guard, prisoners) =
            (self.melee.rules.melee.prisoners_per_guard as u8, &mut self.prisoners[side]);
        self.guards[side] = prisoners
            .len
            .div_ceil(per_guard)
            .min(self.on_field[side].len.saturating_sub(self.on_field[side.other()].len));
        let watched = self.guards[side].saturating_mul(per_guard).min(prisoners.len);
        if (watched > 0) & (watched < prisoners.len) {
            let general = self.generals[side.other()];
            let held = &mut prisoners.items[..prisoners.len.into()];
            cup.spare.rank(held, |prisoner| (prisoner.knight == general, Reverse(prisoner.taken)));
        }
        prisoners.retain(watched, |_| !self.escapes.take(cup));
    }
}

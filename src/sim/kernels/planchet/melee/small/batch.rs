//! The state of 32 melees, and the two steps that move them all on.

use super::tables::Tables;
use crate::sim::kernels::byte_sets::{Sets, gather};
use crate::sim::kernels::bytes::{Bytes, Stored};

/// The bits in a count of attackers, in the largest field.
const COUNT_BITS: usize = 6;

/// Knight `k` has vector `[k / 8][k % 8]`. A set is as [`Sets`] stores it, and a mask is 0 or 255.
#[derive(Clone)]
pub struct Batch<const P: usize> {
    /// The damage that would put him out. It is 0 if he is out.
    pub endurance: [[Stored; 8]; P],
    /// His foe, who may be out or nobody.
    pub foes: [[Stored; 8]; P],
    /// For each bit of the number of standing men who are on a knight: the knights who have that bit set.
    pub attackers: [[Stored; P]; COUNT_BITS],
    pub standing: [Stored; P],
    /// Those who have yet to begin their turn in this round.
    pub waiting: [Stored; P],
    /// The first team. It is empty in the free-for-all.
    pub first_team: [Stored; P],
    /// The sizes of `standing` and `waiting`.
    pub standing_count: Stored,
    pub waiting_count: Stored,
    /// The rounds that may begin before the lane needs attention.
    pub rounds_left: Stored,
    pub is_free_for_all: Stored,
    /// The knight who is in the middle of his turn, or nobody.
    pub actor: Stored,
    /// The actor has put his foe out or needs a new one, so the lane rests until [`Batch::regroup`].
    pub is_paused: Stored,
    pub has_put_out: Stored,
    /// The actor's foe, and the damage beyond what put him out.
    pub victim: Stored,
    pub overkill: Stored,
}

impl<const P: usize> Batch<P> {
    /// The bits that a count needs in this field.
    const BITS: usize = (8 * P).next_power_of_two().ilog2() as usize;

    /// No lane has a melee.
    pub fn idle() -> Self {
        let (zero, nobody) = (Stored::default(), Stored([u8::MAX; _]));
        Self {
            endurance: [[zero; 8]; P],
            foes: [[nobody; 8]; P],
            attackers: [[zero; P]; COUNT_BITS],
            standing: [zero; P],
            waiting: [zero; P],
            first_team: [zero; P],
            standing_count: zero,
            waiting_count: zero,
            rounds_left: zero,
            is_free_for_all: zero,
            actor: nobody,
            is_paused: zero,
            has_put_out: zero,
            victim: nobody,
            overkill: zero,
        }
    }

    /// Where nobody is in the middle of a turn, draws lots for the next to act. A new round begins if it is due.
    #[inline(always)]
    pub fn call_next<B: Bytes>(&mut self, zero: B, tables: &Tables, random: &Stored) {
        let (actor, rounds_left) = (zero.load(&self.actor), zero.load(&self.rounds_left));
        let (is_free, count) = (zero.exceeds(actor), zero.load(&self.waiting_count));
        let begins_round = is_free & count.is_zero() & !rounds_left.is_zero();
        let count = count | zero.load(&self.standing_count) & begins_round;
        let waiting = Sets::load(zero, &self.waiting)
            | Sets::load(zero, &self.standing) & Sets::everyone_if(begins_round);
        let (lot, is_fair) = lots::<B, P>(tables, zero.load(random), count);
        let is_called = is_free & is_fair & !count.is_zero();
        let called = waiting.nth(lot) | !is_called;
        (waiting ^ Sets::only(called)).store(&mut self.waiting);
        self.actor = (actor & called).store();
        self.waiting_count = count.wrapping_add(is_called).store();
        self.rounds_left = rounds_left.wrapping_add(begins_round).store();
    }

    /// The actor swings. That ends his turn, unless the dice were unfair or the lane has to pause.
    #[inline(always)]
    pub fn swing<B: Bytes>(&mut self, zero: B, tables: &Tables, random: &[Stored]) {
        let (actor, is_paused) = (zero.load(&self.actor), zero.load(&self.is_paused));
        let (foe, acts) = (gather(&self.foes, actor), !(zero.exceeds(actor) | is_paused));
        let (damage, is_fair) = roll::<B, P>(tables, actor, foe, random);
        let (damage, mut before, mut knight) = (damage & acts & is_fair, zero, zero);
        for vector in self.endurance.as_flattened_mut() {
            let (own, is_foe) = (zero.load(vector), foe.equals(knight));
            before = before | own & is_foe;
            *vector = own.saturating_sub(damage & is_foe).store();
            knight = knight.wrapping_add(zero.splat(1));
        }
        // A foe who is out already, or nobody, has no endurance, so that pauses the lane too.
        let pauses = acts & damage.at_least(before);
        let puts_out = pauses & !before.is_zero();
        self.actor = (actor | acts & is_fair & !pauses).store();
        self.is_paused = (is_paused | pauses).store();
        self.has_put_out = (zero.load(&self.has_put_out) | puts_out).store();
        self.overkill = puts_out.select(damage.wrapping_sub(before), zero.load(&self.overkill)).store();
        self.victim = foe.store();
    }

    /// In each paused lane, takes the victim off the field or finds the actor a foe. Gives the lanes whose phase is
    /// decided or has no rounds left.
    #[inline(always)]
    pub fn regroup<B: Bytes>(&mut self, zero: B, tables: &Tables, random: &Stored) -> u32 {
        let (actor, has_put_out) = (zero.load(&self.actor), zero.load(&self.has_put_out));
        let (seeks, victim) =
            (zero.load(&self.is_paused) & !has_put_out, zero.load(&self.victim) | !has_put_out);
        let others = !Sets::only(victim);
        let (standing, waiting) =
            (Sets::load(zero, &self.standing) & others, Sets::load(zero, &self.waiting) & others);
        standing.store(&mut self.standing);
        waiting.store(&mut self.waiting);
        let (standing_count, waiting_count) =
            (zero.load(&self.standing_count).wrapping_add(has_put_out), waiting.len());
        (self.standing_count, self.waiting_count) = (standing_count.store(), waiting_count.store());

        let choice = self.choice(zero, tables, actor);
        let (lot, is_fair) = lots::<B, P>(tables, zero.load(random), choice.len());
        let (chosen, waits) = (choice.nth(lot), seeks & choice.is_empty());
        let sets_on = seeks & is_fair & !waits;
        let relieved = gather(&self.foes, victim) | !has_put_out;
        self.count_attacker(Sets::only(sets_on.select(chosen, relieved)), has_put_out);
        let (setter, mut knight) = (actor | !sets_on, zero);
        for vector in self.foes.as_flattened_mut() {
            *vector = setter.equals(knight).select(chosen, zero.load(vector)).store();
            knight = knight.wrapping_add(zero.splat(1));
        }
        let actor = actor | has_put_out | waits;
        (self.actor, self.has_put_out) = (actor.store(), zero.store());
        self.is_paused = (seeks & !(sets_on | waits)).store();

        let first_team = Sets::load(zero, &self.first_team);
        let is_beaten = (standing & first_team).is_empty() | (standing & !first_team).is_empty();
        let is_decided =
            zero.load(&self.is_free_for_all).select(standing_count.equals(zero.splat(1)), is_beaten);
        let is_stopped = zero.exceeds(actor) & (waiting_count | zero.load(&self.rounds_left)).is_zero();
        (is_decided | is_stopped).top_bits()
    }

    /// Those among whom the actor draws lots: the open enemies who are on him, or else those with fewest attackers.
    #[inline(always)]
    fn choice<B: Bytes>(&self, zero: B, tables: &Tables, actor: B) -> Sets<B, P> {
        let (own, first_team) = (Sets::only(actor), Sets::load(zero, &self.first_team));
        let enemies = first_team ^ Sets::everyone_if(!(own & first_team).is_empty());
        let (most, mut has_room) = (tables.max_attackers.min((1 << Self::BITS) - 1), Sets::everyone_if(zero));
        for (bit, counts) in self.attackers[..Self::BITS].iter().enumerate() {
            let of_most = Sets::everyone_if(zero.splat((most >> bit & 1).wrapping_neg()));
            has_room = has_room | Sets::load(zero, counts) ^ of_most;
        }
        let allowed = enemies & has_room | Sets::everyone_if(zero.load(&self.is_free_for_all));
        let open = Sets::load(zero, &self.standing) & allowed & !own;
        let (mut fewest, mut on_him) = (open, [zero; P]);
        for counts in self.attackers[..Self::BITS].iter().rev() {
            fewest = (fewest & !Sets::load(zero, counts)).or_else(fewest);
        }
        for (plane, foes) in on_him.iter_mut().zip(&self.foes) {
            for foe in foes.iter().rev() {
                *plane = plane.wrapping_add(*plane).wrapping_sub(zero.load(foe).equals(actor));
            }
        }
        (open & Sets(on_him)).or_else(fewest)
    }

    /// Adds one to the attackers of `knights`, or takes one off where `is_fewer`.
    #[inline(always)]
    fn count_attacker<B: Bytes>(&mut self, knights: Sets<B, P>, is_fewer: B) {
        let mut carry = knights;
        for counts in &mut self.attackers[..Self::BITS] {
            let before = Sets::load(is_fewer, counts);
            (before ^ carry).store(counts);
            carry = carry & (before ^ Sets::everyone_if(is_fewer));
        }
    }
}

/// Lots among `count`, and whether they are fair.
#[inline(always)]
fn lots<B: Bytes, const P: usize>(tables: &Tables, random: B, count: B) -> (B, B) {
    let [lot, rest] = random.widening_mul(count);
    (lot, rest.at_least(tables.unfair_lots.get::<B, P>(count.wrapping_sub(count.splat(1)))))
}

/// The damage of a swing, which is 0 for a miss, and whether its dice are fair.
#[inline(always)]
fn roll<B: Bytes, const P: usize>(tables: &Tables, actor: B, foe: B, random: &[Stored]) -> (B, B) {
    let [face, rest] = actor.load(&random[0]).widening_mul(actor.splat(tables.die[0]));
    let mut is_fair = rest.at_least(actor.splat(tables.die[1]));
    let ways = tables.offence.get::<B, P>(actor).wrapping_add(tables.defence.get::<B, P>(foe));
    let ways = ways.saturating_sub(actor.splat(Tables::BIAS)).max(actor.splat(tables.ways[0]));
    let hits = ways.min(actor.splat(tables.ways[1])).exceeds(face);
    let (mut total, mut next, mut left) = (tables.lowest_damage.get::<B, P>(actor), 1, None);
    for die in &tables.damage_dice {
        let bits = match left {
            Some(bits) => bits,
            None => actor.load(&random[next]),
        };
        let [face, rest] = bits.widening_mul(die.sides.get::<B, P>(actor));
        (total, left) = (total.wrapping_add(face), Some(rest));
        if let Some(unfair) = &die.unfair {
            (is_fair, next, left) = (is_fair & rest.at_least(unfair.get::<B, P>(actor)), next + 1, None);
        }
    }
    let least = actor.splat(tables.least_damage);
    (least.exceeds(total).select(least, total) & hits, is_fair)
}

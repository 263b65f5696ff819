//! The melee, blow by blow, with its dice rolled beforehand.
//!
//! Most turns only take some hit points off a foe. One test tells those from all the rest: a foe who is out,
//! or none at all, has no hit points to spare either.

use std::hint::{cold_path, select_unpredictable};

use super::swings::{Swing, Swings};
use crate::contest::Side;
use crate::dice::Dice;
use crate::game::{KnightId, Outcome};
use crate::planchet::Melee;
use crate::sim::kernels::cup::{Cup, Orders, Supply};
use crate::sim::kernels::set::Set;

/// The outcomes that are counted, in the order of [`Field::counts`].
pub const OUTCOMES: [Outcome; 4] = [Outcome::Win, Outcome::TeamWin, Outcome::Felled, Outcome::Slain];

/// The foe of a knight who has none.
const NOBODY: u8 = 255;
/// The foe of a knight who is out but still has a turn in this round. It cannot be hurt.
const STRAW: u8 = 254;
pub const MOST_KNIGHTS: usize = STRAW as usize;

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Man {
    /// His hit points above those at which he is out.
    spare_hp: i32,
    /// The faces that hit his foe.
    ways: i32,
    foe: u8,
    /// His place in `Field::next_line`.
    place: u8,
}

/// Takes turns until one is more than a wound or a miss, and gives that one.
#[inline(always)]
fn quiet_turns(
    order: &mut impl Iterator<Item = u8>,
    line: &[u8; 256],
    men: &mut [Man; 256],
    swings: &mut [Supply<Swings>],
    cup: &mut Cup,
) -> Option<(u8, Swing)> {
    for place in order {
        let knight = line[usize::from(place)];
        let (swing, Man { foe, ways, .. }) =
            (swings[usize::from(knight)].take(cup), men[usize::from(knight)]);
        let spare_hp = &mut men[usize::from(foe)].spare_hp;
        let left = *spare_hp - swing.wound(ways);
        if left <= 0 {
            cold_path();
            return Some((knight, swing));
        }
        *spare_hp = left;
    }
    None
}

pub struct Field<'a, const WORDS: usize> {
    melee: &'a Melee,
    pub cup: Cup,
    /// By knight, how often he has had each of [`OUTCOMES`].
    pub counts: Vec<[u32; 4]>,
    /// By knight: the hit points at which he is out, by yielding or falling.
    out_at: [i32; 256],
    /// By striker and foe: the faces that hit.
    ways: Vec<u8>,
    men: [Man; 256],
    swings: Vec<Supply<Swings>>,
    attackers: [Set<WORDS>; 256],
    standing: Set<WORDS>,
    team_a: Set<WORDS>,
    /// Those with no attacker, and those with as many as they may have.
    unopposed: Set<WORDS>,
    crowded: Set<WORDS>,
    free_for_all: bool,
    /// Those who will have a turn in the next round.
    next_line: [u8; 256],
    teams: [Vec<KnightId>; 2],
    unpicked: Vec<(KnightId, u64)>,
}

impl<'a, const WORDS: usize> Field<'a, WORDS> {
    pub fn new(melee: &'a Melee, cup: Cup) -> Self {
        let (rules, brawlers) = (&melee.rules, &melee.brawlers);
        let swings = |damage| {
            Supply::new(Swings { die: rules.die as u16, damage, least: rules.melee.least_damage as i16 })
        };
        let yields_at =
            |knight: usize| brawlers.get(knight).and_then(|brawler| brawler.yields_at).unwrap_or(i32::MIN);
        Self {
            melee,
            cup,
            counts: vec![[0; 4]; brawlers.len()],
            out_at: std::array::from_fn(|knight| yields_at(knight).max(rules.melee.felled_at)),
            ways: brawlers
                .iter()
                .flat_map(|own| {
                    brawlers.iter().map(|foe| own.fighter.against(foe.fighter, rules).ways() as u8)
                })
                .collect(),
            men: std::array::from_fn(|knight| Man {
                spare_hp: i32::from(knight == usize::from(STRAW)),
                ..Man::default()
            }),
            swings: brawlers.iter().map(|brawler| swings(brawler.damage)).collect(),
            attackers: [Set::EMPTY; 256],
            standing: Set::EMPTY,
            team_a: Set::EMPTY,
            unopposed: Set::EMPTY,
            crowded: Set::EMPTY,
            free_for_all: false,
            next_line: [0; 256],
            teams: Default::default(),
            unpicked: Vec::new(),
        }
    }

    /// Plays one melee, counts it, and gives its winner.
    #[inline(always)]
    pub fn play(&mut self, joust_finalists: [Option<KnightId>; 2], orders: &mut Orders) -> KnightId {
        self.line_up(joust_finalists);
        // One loop for both phases keeps the code small enough to inline.
        loop {
            self.fight(orders);
            if self.free_for_all {
                let winner = self.most_hp().expect("somebody stands");
                self.counts[usize::from(winner)][0] += 1;
                return winner.into();
            }
            let team = self.winning_team();
            self.teams[team].iter().for_each(|&knight| self.counts[usize::from(knight)][1] += 1);
            self.begin(self.standing & self.team(team), true);
        }
    }

    #[inline(always)]
    fn line_up(&mut self, joust_finalists: [Option<KnightId>; 2]) {
        self.melee.draft.pick(joust_finalists, &mut self.teams, &mut self.unpicked, &mut self.cup.spare);
        let mut teams = [Set::EMPTY; 2];
        for side in Side::BOTH {
            for &knight in &self.teams[side] {
                let at = usize::from(knight as u8);
                self.men[at].spare_hp = self.melee.brawlers[at].hp - self.out_at[at];
                teams[side].put(knight as u8, true);
            }
        }
        self.team_a = teams[Side::A];
        self.begin(teams[0] | teams[1], false);
        // Shuffling the longer line alone gives every line-up the same chance.
        let longer = usize::from(self.teams[1].len() > self.teams[0].len());
        self.cup.spare.shuffle(&mut self.teams[longer]);
        for file in 0..self.teams[1 - longer].len() {
            let (a, b) = (self.teams[0][file] as u8, self.teams[1][file] as u8);
            self.set_on(a, b);
            self.set_on(b, a);
        }
    }

    /// Starts a phase among `standing`, none of whom has a foe.
    #[inline(always)]
    fn begin(&mut self, standing: Set<WORDS>, free_for_all: bool) {
        (self.standing, self.free_for_all, self.unopposed, self.crowded) =
            (standing, free_for_all, standing, Set::EMPTY);
        for (place, knight) in (0..=u8::MAX).zip(standing.iter()) {
            self.next_line[usize::from(place)] = knight;
            self.attackers[usize::from(knight)] = Set::EMPTY;
            let man = self.man(knight);
            (man.foe, man.place) = (NOBODY, place);
        }
    }

    #[inline(always)]
    fn fight(&mut self, orders: &mut Orders) {
        if self.is_decided() {
            return;
        }
        let mut line = [0; 256];
        for round in 0..self.melee.rules.melee.max_rounds {
            line[..64 * WORDS].copy_from_slice(&self.next_line[..64 * WORDS]);
            let mut order = orders.take(self.standing.len() as usize, &mut self.cup);
            while let Some((knight, swing)) =
                quiet_turns(&mut order, &line, &mut self.men, &mut self.swings, &mut self.cup)
            {
                if self.eventful_turn(knight, swing, round) {
                    return;
                }
            }
        }
    }

    /// Whether the turn decides the phase.
    #[inline(always)]
    fn eventful_turn(&mut self, knight: u8, swing: Swing, round: i32) -> bool {
        let foe = self.man(knight).foe;
        if foe == NOBODY || !self.standing.has(foe) {
            let odd_man_out = round == 0 && foe == NOBODY && !self.free_for_all;
            if odd_man_out || !self.choose_foe(knight) {
                return false;
            }
        }
        let Man { foe, ways, .. } = *self.man(knight);
        let hits = swing.hits(ways);
        self.man(foe).spare_hp -= swing.wound(ways);
        if self.man(foe).spare_hp > 0 || !hits {
            return false;
        }
        let (rules, mut hp) = (&self.melee.rules.melee, self.hp(foe));
        if !self.cup.spare.happens(self.melee.brawlers[usize::from(knight)].mercy) && hp > rules.felled_at {
            cold_path();
            hp -= i32::from(self.swings[usize::from(knight)].take(&mut self.cup).damage);
        }
        let counts = &mut self.counts[usize::from(foe)];
        counts[2] += u32::from(hp <= rules.felled_at);
        counts[3] += u32::from(hp <= rules.felled_at.min(rules.slain_at));
        self.put_out(foe);
        self.is_decided()
    }

    #[inline(always)]
    fn choose_foe(&mut self, knight: u8) -> bool {
        let enemies =
            select_unpredictable(self.team_a.has(knight), !self.team_a, self.team_a) & !self.crowded;
        let mut open = self.standing & if self.free_for_all { self.standing } else { enemies };
        open.put(knight, false);
        let attacking = open & self.attackers[usize::from(knight)];
        let mut choice = select_unpredictable(attacking.is_empty(), open & self.unopposed, attacking);
        if choice.is_empty() {
            let mut fewest = u32::MAX;
            for enemy in open.iter() {
                let attackers = self.attackers[usize::from(enemy)].len();
                choice = select_unpredictable(attackers < fewest, Set::EMPTY, choice);
                fewest = fewest.min(attackers);
                choice.put(enemy, attackers == fewest);
            }
            if choice.is_empty() {
                return false;
            }
        }
        let foe = choice.any(&mut self.cup.spare);
        self.set_on(knight, foe);
        true
    }

    #[inline(always)]
    fn set_on(&mut self, knight: u8, foe: u8) {
        let ways = self.ways[usize::from(knight) * self.swings.len() + usize::from(foe)].into();
        let man = self.man(knight);
        (man.foe, man.ways) = (foe, ways);
        self.flip_attacker(knight, foe);
    }

    #[inline(always)]
    fn flip_attacker(&mut self, knight: u8, foe: u8) {
        let attackers = &mut self.attackers[usize::from(foe)];
        attackers.flip(knight);
        self.unopposed.put(foe, attackers.is_empty());
        self.crowded.put(foe, attackers.len() as i32 >= self.melee.rules.melee.max_attackers);
    }

    #[inline(always)]
    fn put_out(&mut self, knight: u8) {
        let Man { foe, place, .. } =
            std::mem::replace(self.man(knight), Man { foe: STRAW, ..Man::default() });
        if foe != NOBODY {
            self.flip_attacker(knight, foe);
        }
        self.standing.put(knight, false);
        let last = self.next_line[self.standing.len() as usize % 256];
        self.next_line[usize::from(place)] = last;
        self.man(last).place = place;
    }

    #[inline(always)]
    fn is_decided(&self) -> bool {
        let routed = Side::BOTH.map(|side| (self.standing & self.team(side)).is_empty());
        if self.free_for_all { self.standing.len() == 1 } else { routed[0] | routed[1] }
    }

    #[inline(always)]
    fn winning_team(&mut self) -> Side {
        let teams = Side::BOTH.map(|side| self.standing & self.team(side));
        Side::ahead(teams.map(|team| !team.is_empty())).unwrap_or_else(|| {
            let hp_left = teams.map(|team| team.iter().map(|knight| self.hp(knight)).sum::<i32>());
            Side::ahead(hp_left).unwrap_or_else(|| Side::BOTH[self.cup.spare.lots(2)])
        })
    }

    #[inline(always)]
    fn most_hp(&mut self) -> Option<u8> {
        let Self { cup, men, out_at, standing, .. } = self;
        cup.spare
            .best(standing.iter(), |knight| men[usize::from(knight)].spare_hp + out_at[usize::from(knight)])
    }

    #[inline(always)]
    fn man(&mut self, knight: u8) -> &mut Man {
        &mut self.men[usize::from(knight)]
    }

    #[inline(always)]
    fn hp(&self, knight: u8) -> i32 {
        self.men[usize::from(knight)].spare_hp + self.out_at[usize::from(knight)]
    }

    #[inline(always)]
    fn team(&self, side: Side) -> Set<WORDS> {
        select_unpredictable(side == Side::A, self.team_a, !self.team_a)
    }
}

//! One melee: who stands, and who is on whom.

use std::hint::{cold_path, select_unpredictable};

use super::swings::Armed;
use crate::contest::Side;
use crate::sim::kernels::set::{ByKnight, Set};

/// The spare hit points that a swing finds if the knight has no foe standing, and if he is out himself. One that
/// puts a foe out leaves him with fewer than none, but far more than these.
pub const NO_FOE: i16 = -20_000;
pub const HIMSELF_OUT: i16 = i16::MIN;

/// A knight's foe and the faces that hit him, in one number so that vectors can take it apart.
#[derive(Clone, Copy, Default)]
pub struct Aim(u16);

impl Aim {
    #[inline(always)]
    pub fn new(foe: u8, ways: u8) -> Self {
        Self(u16::from_le_bytes([foe, ways]))
    }

    #[inline(always)]
    pub fn foe(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn ways(self) -> i16 {
        (self.0 >> 8) as i16
    }
}

#[derive(Clone, Copy, Default)]
pub struct Man {
    /// The hit points that he can lose without being out.
    pub spare_hp: i16,
    pub aim: Aim,
}

#[derive(Clone, Copy, Default)]
pub struct Phase<const WORDS: usize> {
    pub standing: Set<WORDS>,
    /// In the free-for-all, everyone is in both.
    pub teams: [Set<WORDS>; 2],
    /// Nobody may set on a knight with this many attackers.
    match_batch: u8,
    pub is_free_for_all: bool,
}

impl<const WORDS: usize> Phase<WORDS> {
    #[inline(always)]
    pub fn team_fight(teams: [Set<WORDS>; 2], max_attackers: u8) -> Self {
        let standing = teams[0] | teams[1];
        Self { standing, teams, match_batch: max_attackers.min(standing.len() as u8), is_free_for_all: false }
    }

    #[inline(always)]
    pub fn free_for_all(self, team: Side) -> Self {
        let standing = self.standing & self.teams[team];
        Self { standing, teams: [standing; 2], match_batch: standing.len() as u8, is_free_for_all: true }
    }

    #[inline(always)]
    pub fn is_decided(&self) -> bool {
        let [a, b] = self.teams;
        (self.standing & a).len().min((self.standing & b).len()) <= self.is_free_for_all.into()
    }
}

/// Laid out so that a turn among sixteen knights touches two lines of the cache.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Field<const WORDS: usize> {
    pub men: ByKnight<Man, WORDS>,
    /// Those who have turns. A knight who is out stays in it until his next one.
    pub line: ByKnight<Armed, WORDS>,
    attackers: ByKnight<Set<WORDS>, WORDS>,
    pub phase: Phase<WORDS>,
    /// By a number of attackers: the knights who have so many.
    beset_by: ByKnight<Set<WORDS>, WORDS>,
}

impl<const WORDS: usize> Field<WORDS> {
    /// The foe of a knight who has none. Every knight's number is lower.
    pub const NOBODY: u8 = (64 * WORDS - 2) as u8;
    /// The foe of a knight who is out.
    const GHOST: u8 = Self::NOBODY + 1;

    pub fn new() -> Self {
        let mut field = Self::default();
        (field.men[Self::NOBODY].spare_hp, field.men[Self::GHOST].spare_hp) = (NO_FOE, HIMSELF_OUT);
        field
    }

    /// Starts a phase in which nobody has a foe.
    #[inline(always)]
    pub fn begin(&mut self, phase: Phase<WORDS>, armed: &ByKnight<Armed, WORDS>) {
        let mut place = 0;
        for knight in phase.standing.iter() {
            (self.line[place], self.attackers[knight]) = (armed[knight], Set::EMPTY);
            self.men[knight].aim = Aim::new(Self::NOBODY, 0);
            place += 1;
            self.beset_by[place] = Set::EMPTY;
        }
        (self.phase, self.beset_by[0]) = (phase, phase.standing);
    }

    /// Those among whom `knight` draws lots for a foe.
    #[inline(always)]
    pub fn choice(&self, knight: u8) -> Set<WORDS> {
        let (Phase { standing, teams, match_batch, .. }, beset_by) = (&self.phase, &self.beset_by);
        let mut open = *standing & teams[usize::from(teams[0].has(knight))] & !beset_by[*match_batch];
        open.put(knight, false);
        let mut choice = open & beset_by[2];
        for before in [beset_by[1], beset_by[0], self.attackers[knight]] {
            choice = select_unpredictable((open & before).is_empty(), choice, open & before);
        }
        if choice.is_empty() && *match_batch > 3 {
            cold_path();
            return (3..*match_batch)
                .map(|more| open & beset_by[more])
                .find(|own| !own.is_empty())
                .unwrap_or(choice);
        }
        choice
    }

    #[inline(always)]
    pub fn set_on(&mut self, knight: u8, aim: Aim) {
        self.men[knight].aim = aim;
        self.flip_attacker(knight, aim.foe());
    }

    /// Gives the foe that he had, and undoes any blow that he has wasted on him.
    #[inline(always)]
    pub fn leave_foe(&mut self, knight: u8) -> u8 {
        let foe = std::mem::replace(&mut self.men[knight].aim, Aim::new(Self::NOBODY, 0)).foe();
        self.men[foe].spare_hp = NO_FOE;
        foe
    }

    #[inline(always)]
    fn flip_attacker(&mut self, knight: u8, foe: u8) {
        let attackers = &mut self.attackers[foe];
        let before = attackers.len() as u8;
        attackers.flip(knight);
        let after = attackers.len() as u8;
        self.beset_by[before].flip(foe);
        self.beset_by[after].flip(foe);
    }

    #[inline(always)]
    pub fn put_out(&mut self, knight: u8) {
        let out = Man { spare_hp: NO_FOE, aim: Aim::new(Self::GHOST, 0) };
        // NOBODY never stands, so it does not matter who is on him.
        let foe = std::mem::replace(&mut self.men[knight], out).aim.foe();
        self.flip_attacker(knight, foe);
        self.phase.standing.flip(knight);
    }
}

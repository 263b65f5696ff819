//! One melee, as it went.

use super::Melee;
use crate::contest::Side;
use crate::game::KnightId;

#[derive(Clone, Debug, Default)]
pub struct MeleeRecord {
    /// By knight.
    pub men: Vec<Man>,
    pub captains: [Option<KnightId>; 2],
    pub winning_team: Option<Side>,
    pub winner: Option<KnightId>,
    /// Those who were put out, in order.
    pub put_out: Vec<KnightId>,
    /// Those of each team who still stand.
    pub(super) standing: [Vec<KnightId>; 2],
    pub(super) order: Vec<KnightId>,
    pub(super) unpicked: Vec<(KnightId, u64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Man {
    pub team: Option<Side>,
    pub standing: bool,
    pub felled: bool,
    pub slain: bool,
    pub(super) hp: i32,
    pub(super) foe: Option<KnightId>,
    pub(super) attackers: i32,
}

impl MeleeRecord {
    /// Clears the field.
    pub fn begin(&mut self, melee: &Melee) {
        self.men.clear();
        self.men.resize(melee.brawlers.len(), Man::default());
        self.put_out.clear();
    }

    /// Each team's captain is its first.
    pub fn muster(&mut self, melee: &Melee, teams: &[Vec<KnightId>; 2]) {
        for side in Side::BOTH {
            self.captains[side] = Some(teams[side][0]);
            for knight in teams[side].iter().map(|&knight| usize::from(knight)) {
                let hp = melee.brawlers[knight].hp;
                self.men[knight] = Man { team: Some(side), hp, standing: true, ..Man::default() };
            }
        }
    }

    /// He has yielded or fallen, with `hp` left.
    pub fn put_out(&mut self, melee: &Melee, knight: KnightId, hp: i32) {
        let man = &mut self.men[usize::from(knight)];
        (man.standing, man.felled, man.slain) = (false, melee.is_felled(hp), melee.is_slain(hp));
        self.put_out.push(knight);
    }

    /// The other team leaves the field, and nobody has a foe.
    pub fn leave_to(&mut self, team: Side) {
        self.winning_team = Some(team);
        self.standing[team.other()].clear();
        for man in &mut self.men {
            (man.foe, man.attackers) = (None, 0);
            man.standing &= man.team == Some(team);
        }
    }
}

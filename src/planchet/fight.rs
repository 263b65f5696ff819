//! The melee, blow by blow: team against team, and then all against all.

use super::Brawler;
use super::melee::{Melee, MeleeEnd};
use super::melee_record::{Man, MeleeRecord};
use crate::contest::{Happening, Observer, OwnRolls, Side, Wound};
use crate::dice::Dice;
use crate::game::{Event, KnightId};

impl Melee {
    pub fn play(
        &self,
        record: &mut MeleeRecord,
        joust_finalists: [Option<KnightId>; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) {
        observer.observe(Happening::Opens(Event::Melee));
        record.begin(self);
        if self.draft.rated.len() < 2 {
            // A lone entrant wins without a fight.
            record.winner = self.draft.rated.first().map(|&(knight, _)| knight);
        } else {
            let mut teams = std::mem::take(&mut record.standing);
            self.pick(joust_finalists, &mut teams, &mut record.unpicked, dice);
            record.muster(self, &teams);
            for side in Side::BOTH {
                observer.observe(Happening::Team { side, knights: &teams[side] });
                dice.shuffle(&mut teams[side]);
            }
            record.standing = teams;
            let mut field = Fight::new(self, record, OwnRolls::default(), dice, observer);
            if let Some(end) = &self.known.end {
                field.recall(end);
            } else {
                field.take_up();
                while !field.round() {}
            }
        }
        observer.observe(record.winner.map_or(Happening::NotHeld, Happening::Wins));
    }
}

/// A melee in progress.
pub(super) struct Fight<'a, D, H> {
    melee: &'a Melee,
    record: &'a mut MeleeRecord,
    rolls: OwnRolls<'a>,
    dice: &'a mut D,
    observer: &'a mut H,
    /// The team that is left to fight among itself.
    free_for_all: Option<Side>,
    /// Those fought so far in this phase.
    pub rounds: u32,
}

impl<'a, D: Dice, H: Observer> Fight<'a, D, H> {
    pub fn new(
        melee: &'a Melee,
        record: &'a mut MeleeRecord,
        rolls: OwnRolls<'a>,
        dice: &'a mut D,
        observer: &'a mut H,
    ) -> Self {
        Self { melee, record, rolls, dice, observer, free_for_all: None, rounds: 0 }
    }

    fn man(&mut self, knight: KnightId) -> &mut Man {
        &mut self.record.men[usize::from(knight)]
    }

    fn brawler(&self, knight: KnightId) -> &Brawler {
        &self.melee.brawlers[usize::from(knight)]
    }

    fn recall(&mut self, end: &MeleeEnd) {
        self.record.men.iter_mut().for_each(|man| man.standing = false);
        self.man(end.winner).standing = true;
        for &knight in &end.felled {
            let slain = end.slain.contains(&knight);
            (self.man(knight).felled, self.man(knight).slain) = (true, slain);
            self.observer.observe(Happening::Felled { knight, slain });
        }
        self.record.put_out.clone_from(&end.put_out);
        (self.record.winner, self.record.winning_team) = (Some(end.winner), self.man(end.winner).team);
        self.observer.observe(Happening::TeamWins(self.record.winning_team));
    }

    /// Lines the teams up, or puts the field back as it was left.
    pub fn take_up(&mut self) {
        let Some(midway) = &self.melee.known.midway else { return self.line_up() };
        self.rounds = midway.rounds;
        self.record.put_out.clone_from(&midway.put_out);
        for (knight, man) in (0..).zip(&mut self.record.men).filter(|(_, man)| man.team.is_some()) {
            (man.hp, man.standing) = (midway.hp[usize::from(knight)], !midway.put_out.contains(&knight));
            (man.felled, man.slain) = (midway.felled.contains(&knight), midway.slain.contains(&knight));
        }
        self.record
            .standing
            .iter_mut()
            .for_each(|team| team.retain(|knight| !midway.put_out.contains(knight)));
        self.free_for_all = Side::BOTH.into_iter().find(|side| self.record.standing[side.other()].is_empty());
        self.free_for_all.into_iter().for_each(|team| self.record.leave_to(team));
        for (knight, foe) in (0..).zip(&midway.foes) {
            foe.iter().for_each(|&foe| self.set_on(knight, foe));
        }
    }

    fn line_up(&mut self) {
        for file in 0..self.record.standing[0].len().min(self.record.standing[1].len()) {
            let [a, b] = Side::BOTH.map(|side| self.record.standing[side][file]);
            self.observer.observe(Happening::Faces([a, b]));
            self.set_on(a, b);
            self.set_on(b, a);
        }
    }

    /// Fights one round. Gives whether the melee is over, with its winner in the record.
    pub fn round(&mut self) -> bool {
        self.rounds += 1;
        self.observer.observe(Happening::MeleeRound(self.rounds));
        if !self.take_turns() {
            if self.rounds < self.melee.rules.melee.max_rounds as u32 {
                return false;
            }
            self.observer.observe(Happening::OutOfRounds);
        }
        let team = match self.free_for_all {
            Some(team) => team,
            None => {
                let team = self.end_team_fight();
                if !self.is_decided() {
                    self.observer.observe(Happening::FreeForAll(&self.record.standing[team]));
                    return false;
                }
                team
            }
        };
        let MeleeRecord { men, standing, .. } = &*self.record;
        self.record.winner =
            self.dice.best(standing[team].iter().copied(), |knight| men[usize::from(knight)].hp);
        true
    }

    /// Leaves the field to the team that has won.
    fn end_team_fight(&mut self) -> Side {
        let MeleeRecord { men, standing, .. } = &*self.record;
        let hp_left =
            |side: Side| standing[side].iter().map(|&knight| men[usize::from(knight)].hp).sum::<i32>();
        let team = self.dice.best(Side::BOTH.into_iter(), |side| (!standing[side].is_empty(), hp_left(side)));
        self.observer.observe(Happening::TeamWins(team));
        (self.free_for_all, self.rounds) = (team, 0);
        let team = team.expect("there are two teams");
        self.record.leave_to(team);
        team
    }

    fn is_decided(&self) -> bool {
        match self.free_for_all {
            None => self.record.standing.iter().any(Vec::is_empty),
            Some(team) => self.record.standing[team].len() == 1,
        }
    }

    /// Gives each knight his turn, until the phase is decided. Gives whether it is.
    fn take_turns(&mut self) -> bool {
        self.record.order.clear();
        self.record.order.extend(self.record.standing.iter().flatten());
        self.dice.shuffle(&mut self.record.order);
        (0..self.record.order.len()).any(|turn| {
            let knight = self.record.order[turn];
            self.man(knight).standing && self.take_turn(knight) && self.is_decided()
        })
    }

    /// Gives whether he puts a foe out.
    fn take_turn(&mut self, knight: KnightId) -> bool {
        let foe = match self.record.men[usize::from(knight)].foe {
            Some(foe) if self.record.men[usize::from(foe)].standing => Some(foe),
            // The odd man out of the line-up.
            None if self.rounds == 1 && self.free_for_all.is_none() => None,
            _ => self.choose_foe(knight),
        };
        match foe {
            Some(foe) => self.swing(knight, foe),
            None => {
                self.observer.observe(Happening::Waits(knight));
                false
            }
        }
    }

    fn choose_foe(&mut self, knight: KnightId) -> Option<KnightId> {
        let MeleeRecord { men, standing, .. } = &*self.record;
        let man = |knight: KnightId| &men[usize::from(knight)];
        let (enemies, most) = match self.free_for_all {
            Some(team) => (team, i32::MAX),
            None => (man(knight).team?.other(), self.melee.rules.melee.max_attackers),
        };
        let open =
            standing[enemies].iter().copied().filter(|&enemy| enemy != knight && man(enemy).attackers < most);
        let foe = match self.dice.any(open.clone().filter(|&enemy| man(enemy).foe == Some(knight))) {
            Some(attacker) => attacker,
            None => self.dice.best(open, |enemy| -man(enemy).attackers)?,
        };
        self.observer.observe(Happening::SetsOn { knight, foe });
        self.set_on(knight, foe);
        Some(foe)
    }

    fn set_on(&mut self, knight: KnightId, foe: KnightId) {
        self.man(knight).foe = Some(foe);
        self.man(foe).attackers += 1;
    }

    /// Gives whether the swing puts the foe out.
    fn swing(&mut self, knight: KnightId, foe: KnightId) -> bool {
        let rules = &self.melee.rules;
        let need = self.brawler(knight).fighter.against(self.brawler(foe).fighter, rules);
        let roll = self.rolls.get(knight, 0).unwrap_or_else(|| self.dice.roll(need.die as u32) as i32);
        if !need.hits(roll) {
            self.observer.observe(Happening::Misses { knight, foe, roll, need: need.number });
            return false;
        }
        let wound = self.wound(knight, foe, self.rolls.get(knight, 1));
        self.observer.observe(Happening::Hits { knight, foe, roll, need: need.number, wound });
        if !self.melee.is_felled(wound.hp_left) {
            if !self.brawler(foe).yields(wound.hp_left) {
                return false;
            }
            let spared = self.dice.happens(self.melee.brawlers[usize::from(knight)].mercy);
            let unspared = (!spared).then(|| self.wound(knight, foe, None));
            self.observer.observe(Happening::Yields { knight: foe, foe: knight, unspared });
        }
        self.put_out(foe);
        true
    }

    fn wound(&mut self, knight: KnightId, foe: KnightId, rolled: Option<i32>) -> Wound {
        let damage = self.melee.brawlers[usize::from(knight)].damage;
        let damage =
            rolled.unwrap_or_else(|| self.dice.total(damage)).max(self.melee.rules.melee.least_damage);
        self.man(foe).hp -= damage;
        Wound { damage, hp_left: self.man(foe).hp }
    }

    fn put_out(&mut self, knight: KnightId) {
        let hp = self.man(knight).hp;
        self.record.put_out(self.melee, knight, hp);
        let Man { team, foe, felled, slain, .. } = *self.man(knight);
        if felled {
            self.observer.observe(Happening::Felled { knight, slain });
        }
        if let Some(foe) = foe {
            self.man(foe).attackers -= 1;
        }
        if let Some(team) = team {
            self.record.standing[team].retain(|&other| other != knight);
        }
    }
}

//! The melee: two armies on Chainmail's mass combat table.

use std::cmp::Reverse;

use super::record::{Man, MeleeRecord, Prisoner, Record};
use super::{fc, harm};
use crate::Result;
use crate::contest::{Capture, Happening, Observer, OwnRolls, Side, enter, entrants};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Knight;
use crate::rules::vionhous::{Hits, Vionhous};

/// The most dice that one knight rolls: the bound on `melee.strength`.
const MOST_DICE: usize = 20;

#[derive(Debug)]
pub struct Melee {
    pub rules: Vionhous,
    pub entrants: Vec<KnightId>,
    /// By knight; a blank for one who stays out.
    pub horsemen: Vec<Horseman>,
    pub known: Option<KnownMelee>,
}

/// What is known of the melee before any run.
#[derive(Debug, Default)]
pub struct KnownMelee {
    /// Those who withdraw before it begins.
    pub withdrawn: Vec<KnightId>,
    /// In the order of picking, each general first.
    pub armies: Option<[Vec<KnightId>; 2]>,
    pub midway: Option<Midway>,
    pub end: Option<MeleeEnd>,
}

/// The field between two rounds, or after the last.
#[derive(Clone, Debug, Default)]
pub struct Midway {
    pub rounds: u32,
    /// By knight: the hits that he has taken.
    pub hits: Vec<i32>,
    pub on_foot: Vec<KnightId>,
    pub prisoners: Vec<Prisoner>,
    /// Those who have left the field, and are nobody's prisoners.
    pub free: Vec<KnightId>,
    pub injured: Vec<KnightId>,
    /// As in [`MeleeEnd`].
    pub heirs: Vec<KnightId>,
}

/// How a melee that has been fought ended.
#[derive(Debug, Default)]
pub struct MeleeEnd {
    /// Each prisoner, and his captor.
    pub captured: Vec<[KnightId; 2]>,
    pub injured: Vec<KnightId>,
    /// Those to whom lots gave the honour of a captured general's army.
    pub heirs: Vec<KnightId>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Horseman {
    pub fc: i32,
    /// The dice that he rolls, and the hits that knock him out.
    pub strength: i32,
    pub saddle_need: i32,
}

impl Melee {
    pub fn new(knights: &[Knight], rules: &Vionhous) -> Result<Self> {
        let horseman = |knight: &Knight| {
            let (fc, melee) = (fc(knight, Event::Melee)?, rules.melee);
            let strength = match fc {
                _ if fc >= melee.superhero_fc => melee.strength.superhero,
                _ if fc >= melee.hero_fc => melee.strength.hero,
                _ => melee.strength.knight,
            };
            Ok(Horseman { fc, strength, saddle_need: harm::saddle_need(fc, rules) })
        };
        let horsemen = enter(knights, |knight| knight.enters(Event::Melee).then(|| horseman(knight)))?;
        let entrants = entrants(&horsemen);
        Ok(Self {
            rules: rules.clone(),
            entrants,
            horsemen: horsemen.into_iter().map(Option::unwrap_or_default).collect(),
            known: None,
        })
    }

    pub(super) fn end(&self) -> Option<&MeleeEnd> {
        self.known.as_ref()?.end.as_ref()
    }

    /// Those who take part.
    #[inline]
    pub fn fit(&self, record: &Record) -> impl Iterator<Item = KnightId> {
        self.entrants.iter().copied().filter(|&knight| !record.has_withdrawn(knight))
    }

    /// The two most honourable of `fit` pick their armies in turn. False if there are not two.
    pub fn pick(
        &self,
        fit: &mut [KnightId],
        honour: &[i32],
        armies: &mut [Vec<KnightId>; 2],
        dice: &mut impl Dice,
    ) -> bool {
        if fit.len() < 2 {
            return false;
        }
        for general in 0..2 {
            let first = dice.best(general..fit.len(), |at| honour[usize::from(fit[at])]);
            fit[general..=first.unwrap_or(general)].rotate_right(1);
        }
        dice.rank(&mut fit[2..], |&knight| self.horsemen[usize::from(knight)].fc);
        for side in Side::BOTH {
            armies[side].clear();
            armies[side].extend(fit.iter().skip(side as usize).step_by(2));
        }
        true
    }

    pub fn play(&self, record: &mut Record, dice: &mut impl Dice, observer: &mut impl Observer) {
        observer.observe(Happening::Opens(Event::Melee));
        for &knight in self.known.iter().flat_map(|known| &known.withdrawn) {
            record.withdraw(knight, observer);
        }
        let mut field = Fight { melee: self, record, rolls: OwnRolls::default(), dice, observer };
        if !field.muster() {
            return field.observer.observe(Happening::NotHeld);
        }
        for side in Side::BOTH {
            field.observer.observe(Happening::Team { side, knights: &field.record.melee.on_field[side] });
        }
        if let Some(end) = self.end() {
            field.recall(end);
            return field.ransom();
        }
        let (mut rounds, mut is_over) = field.take_up();
        while !is_over {
            rounds += 1;
            is_over = field.round(rounds);
        }
        field.ransom();
    }
}

/// A melee in progress.
pub(super) struct Fight<'a, D, H> {
    pub melee: &'a Melee,
    pub record: &'a mut Record,
    pub rolls: OwnRolls<'a>,
    pub dice: &'a mut D,
    pub observer: &'a mut H,
}

impl<D: Dice, H: Observer> Fight<'_, D, H> {
    /// Brings the armies onto the field. False if there are none.
    pub fn muster(&mut self) -> bool {
        let mut fit = std::mem::take(&mut self.record.melee.listed);
        fit.clear();
        fit.extend(self.melee.fit(self.record));
        let Record { melee: own, honour, .. } = &mut *self.record;
        own.men.clear();
        own.men.resize(honour.len(), Man::default());
        (own.generals, own.winner, own.guards, own.listed) = (None, None, [0; 2], fit);
        if let Some(armies) = self.melee.known.as_ref().and_then(|known| known.armies.as_ref()) {
            own.on_field.clone_from(armies);
        } else if !self.melee.pick(&mut own.listed, honour, &mut own.on_field, self.dice) {
            return false;
        }
        own.generals = Some(Side::BOTH.map(|side| own.on_field[side][0]));
        for side in Side::BOTH {
            own.prisoners[side].clear();
            own.on_field[side].iter().for_each(|&knight| own.men[usize::from(knight)].army = Some(side));
        }
        true
    }

    /// Puts the field back as it was left, if it is half fought. Gives the rounds fought, and whether that is all.
    pub fn take_up(&mut self) -> (u32, bool) {
        let Some(midway) = self.melee.known.as_ref().and_then(|known| known.midway.as_ref()) else {
            return (0, false);
        };
        for &knight in &midway.injured {
            self.record.day_mut(Event::Melee).injured[usize::from(knight)] = true;
        }
        let own = &mut self.record.melee;
        own.men.iter_mut().zip(&midway.hits).for_each(|(man, &hits)| man.hits = hits);
        midway.on_foot.iter().for_each(|&knight| own.men[usize::from(knight)].on_foot = true);
        for &prisoner in &midway.prisoners {
            let army = own.men[usize::from(prisoner.captor)].army.expect("a captor is in an army");
            own.prisoners[army].push(prisoner);
            own.men[usize::from(prisoner.knight)].captured = true;
        }
        for army in &mut own.on_field {
            army.retain(|knight| !own.men[usize::from(*knight)].captured && !midway.free.contains(knight));
        }
        // Only the unguarded escape, so the guards are as many as they were before the escapes.
        own.guards = Side::BOTH.map(|side| self.melee.guards(own, side));
        (midway.rounds, self.rout() || midway.rounds >= self.melee.rules.melee.rounds as u32)
    }

    /// Fights the round of this number. Gives whether the fighting is over.
    pub fn round(&mut self, round: u32) -> bool {
        self.observer.observe(Happening::MeleeRound(round));
        self.pair();
        self.strike();
        self.take_prisoners(round);
        if self.rout() {
            return true;
        }
        self.guard_and_escape();
        round >= self.melee.rules.melee.rounds as u32
    }

    /// Shuffles each army's fighters. The n-th of each then strikes at the n-th of the other, going round
    /// again if that line is shorter.
    fn pair(&mut self) {
        let own = &mut self.record.melee;
        for side in Side::BOTH {
            own.fighters[side].clear();
            own.fighters[side].extend(&own.on_field[side][..own.on_field[side].len() - own.guards[side]]);
            self.dice.shuffle(&mut own.fighters[side]);
        }
    }

    fn strike(&mut self) {
        let own = &mut self.record.melee;
        for side in Side::BOTH {
            own.dealt[side].clear();
            for (&knight, &foe) in own.fighters[side].iter().zip(own.fighters[side.other()].iter().cycle()) {
                let dice = &mut [0; MOST_DICE][..self.melee.horsemen[usize::from(knight)].strength as usize];
                for (place, die) in dice.iter_mut().enumerate() {
                    *die = self.rolls.get(knight, place).map_or_else(|| self.dice.roll(6), |own| own as u32);
                }
                let hits = dice.iter().filter(|&&die| die as i32 >= self.melee.rules.melee.hit_target).count()
                    as i32;
                self.observer.observe(Happening::Strikes { knight, foe, dice, hits });
                own.dealt[side].push(hits);
            }
        }
    }

    fn take_prisoners(&mut self, round: u32) {
        for side in Side::BOTH {
            let enemy = side.other();
            let [line, enemies] = [side, enemy].map(|side| self.record.melee.fighters[side].len());
            for place in 0..line {
                let own = &self.record.melee;
                let (knight, attackers) = (own.fighters[side][place], (place..enemies).step_by(line));
                let hits = attackers.clone().map(|at| own.dealt[enemy][at]).sum();
                let Some(how) = self.suffer(knight, hits, attackers.len().max(1) as i32) else { continue };
                let own = &mut self.record.melee;
                let captor =
                    self.dice.best(attackers, |at| own.dealt[enemy][at]).map(|at| own.fighters[enemy][at]);
                let captor = captor.expect("somebody hit him");
                self.observer.observe(Happening::Taken { knight, captor, how });
                let general = own.generals.is_some_and(|generals| generals[side] == knight);
                own.prisoners[enemy].push(Prisoner { knight, captor, general, taken: Reverse(round) });
                own.men[usize::from(knight)].captured = true;
            }
            let MeleeRecord { men, on_field, .. } = &mut self.record.melee;
            on_field[side].retain(|&knight| !men[usize::from(knight)].captured);
        }
    }

    /// What this round's `hits`, from among `faced` men, do to a knight: how he is taken, if he is.
    fn suffer(&mut self, knight: KnightId, hits: i32, faced: i32) -> Option<Capture> {
        if hits == 0 {
            return None;
        }
        let (rules, horseman) = (&self.melee.rules, self.melee.horsemen[usize::from(knight)]);
        let man = &mut self.record.melee.men[usize::from(knight)];
        man.hits = hits + if rules.melee.hits == Hits::Cumulative { man.hits } else { 0 };
        if man.hits >= horseman.strength {
            self.injures(knight, rules.knockout_injury);
            return Some(Capture::KnockedOut);
        }
        if !man.on_foot {
            let own = [0, 1].map(|die| self.rolls.get(knight, horseman.strength as usize + die));
            let dice = own.map(|own| own.map_or_else(|| self.dice.roll(6), |own| own as u32));
            man.on_foot = harm::falls((dice[0] + dice[1]) as i32, horseman.saddle_need);
            self.observer.observe(Happening::Saddle {
                knight,
                dice,
                need: horseman.saddle_need,
                falls: man.on_foot,
            });
            if !man.on_foot {
                return None;
            }
            if self.injures(knight, rules.fall_injury) {
                return Some(Capture::Hurt);
            }
        }
        (faced >= rules.melee.surrender_odds).then_some(Capture::Outnumbered)
    }

    fn injures(&mut self, knight: KnightId, up_to: i32) -> bool {
        let roll = self.dice.roll(6);
        let injured = harm::injures(roll as i32, up_to);
        self.observer.observe(Happening::Injury { knight, roll, up_to, injured });
        self.record.day_mut(Event::Melee).injured[usize::from(knight)] |= injured;
        injured
    }
}

//! The melee's prisoners: routs, guards, escapes and ransom.

use std::cmp::Reverse;

use super::melee::{Fight, Melee, MeleeEnd};
use super::record::{MeleeRecord, Prisoner, Record};
use crate::contest::{Happening, Observer, Side};
use crate::dice::Dice;
use crate::game::{Event, KnightId};

impl<D: Dice, H: Observer> Fight<'_, D, H> {
    /// An army with nobody on the field is routed, and may lose its prisoners. Whether the fighting is over.
    pub(super) fn rout(&mut self) -> bool {
        let own = &mut self.record.melee;
        for side in Side::BOTH.into_iter().filter(|&side| own.on_field[side].is_empty()) {
            own.listed.clear();
            if self.melee.rules.melee.rout_frees {
                own.listed.extend(own.prisoners[side].drain(..).map(|prisoner| prisoner.knight));
            }
            own.listed.iter().for_each(|&knight| own.men[usize::from(knight)].captured = false);
            self.observer.observe(Happening::Routed { side, freed: &own.listed });
        }
        own.on_field.iter().any(Vec::is_empty)
    }

    pub(super) fn guard_and_escape(&mut self) {
        let (own, rules) = (&mut self.record.melee, &self.melee.rules.melee);
        let per_guard = rules.prisoners_per_guard as usize;
        for side in Side::BOTH {
            own.guards[side] = self.melee.guards(own, side);
            let (on_field, prisoners) = (&own.on_field[side], &mut own.prisoners[side]);
            self.dice.rank(prisoners, |prisoner| (prisoner.general, prisoner.taken));
            for (&guard, watched) in
                on_field.iter().rev().zip(prisoners.chunks(per_guard)).take(own.guards[side])
            {
                own.listed.clear();
                own.listed.extend(watched.iter().map(|prisoner| prisoner.knight));
                self.observer.observe(Happening::Guards { guard, prisoners: &own.listed });
            }
            let mut watched = 0..own.guards[side] * per_guard;
            prisoners.retain(|&Prisoner { knight, .. }| {
                if watched.next().is_some() {
                    return true;
                }
                let roll = self.dice.roll(6);
                let escapes = roll as i32 >= rules.escape_target;
                self.observer.observe(Happening::Escape { knight, roll, need: rules.escape_target, escapes });
                own.men[usize::from(knight)].captured = !escapes;
                !escapes
            });
        }
    }

    pub(super) fn recall(&mut self, end: &MeleeEnd) {
        for &knight in &end.injured {
            self.observer.observe(Happening::Hurt(knight));
            self.record.day_mut(Event::Melee).injured[usize::from(knight)] = true;
        }
        let own = &mut self.record.melee;
        for &[knight, captor] in &end.captured {
            let army = own.men[usize::from(captor)].army.expect("a captor is in an army");
            let general = own.generals.is_some_and(|generals| generals.contains(&knight));
            own.prisoners[army].push(Prisoner { knight, captor, general, taken: Reverse(0) });
            own.men[usize::from(knight)].captured = true;
        }
    }

    pub(super) fn ransom(&mut self) {
        let rules = &self.melee.rules.melee;
        let mut gained = [0; 2];
        for side in Side::BOTH {
            for at in 0..self.record.melee.prisoners[side].len() {
                let Prisoner { knight, captor, general, .. } = self.record.melee.prisoners[side][at];
                let (silver, honour) = (rules.ransom.of(general), rules.honour_lost.of(general));
                self.observer.observe(Happening::Ransom { knight, captor, silver, honour });
                self.record.silver[usize::from(knight)] -= i64::from(silver);
                self.record.silver[usize::from(captor)] += i64::from(silver);
                self.record.gain(Event::Melee, knight, -honour);
                gained[side] += honour;
            }
        }
        for side in Side::BOTH.into_iter().filter(|&side| gained[side] > 0) {
            let knight = self.heir(side).expect("every army has a general");
            self.record.gain(Event::Melee, knight, gained[side]);
            self.observer.observe(Happening::Honoured { knight, honour: gained[side] });
        }
        self.record.melee.winner = Side::ahead(gained);
        self.observer.observe(Happening::TeamWins(self.record.melee.winner));
    }

    fn heir(&mut self, side: Side) -> Option<KnightId> {
        let heirs = self.melee.heirs(self.record, side);
        let known = self.melee.end().and_then(|end| heirs.clone().find(|knight| end.heirs.contains(knight)));
        known.or_else(|| self.dice.any(heirs))
    }
}

impl Melee {
    /// How many guards an army posts.
    pub(super) fn guards(&self, field: &MeleeRecord, side: Side) -> usize {
        // The enemy has a man on the field, so the general, who is first, is never spare.
        let spare = field.on_field[side].len().saturating_sub(field.on_field[side.other()].len());
        field.prisoners[side].len().div_ceil(self.rules.melee.prisoners_per_guard as usize).min(spare)
    }

    /// Who may have an army's honour: its general if he is free, and otherwise its most honourable free knights.
    /// If nobody is free, the general has it after all.
    pub fn heirs(&self, record: &Record, side: Side) -> impl Iterator<Item = KnightId> + Clone {
        let own = &record.melee;
        let army = self
            .entrants
            .iter()
            .copied()
            .filter(move |&knight| own.men[usize::from(knight)].army == Some(side));
        let claim = move |knight: KnightId| {
            (
                !own.men[usize::from(knight)].captured,
                own.generals.is_some_and(|generals| generals[side] == knight),
                record.honour[usize::from(knight)],
            )
        };
        let best = army.clone().map(claim).max();
        army.filter(move |&knight| Some(claim(knight)) == best)
    }
}

//! A melee that is fought one round at a time, with the players rolling for their own knights.

use super::melee::{Fight, Melee, Midway};
use super::record::{Prisoner, Record};
use crate::contest::{Happening, Observer, OwnRolls, Side};
use crate::dice::Dice;
use crate::game::{Event, KnightId};

impl Melee {
    /// The dice that a player rolls for his knight in each round.
    pub fn rolls(&self, knight: KnightId) -> String {
        format!("{}d6", self.horsemen[usize::from(knight)].strength)
    }

    /// Checks what a player rolled for one round: his dice to strike, and then perhaps two for the saddle.
    pub fn check_rolls(&self, knight: KnightId, rolls: &[i32]) -> Result<(), String> {
        let strength = self.horsemen[usize::from(knight)].strength as usize;
        match rolls.iter().find(|roll| !(1..=6).contains(*roll)) {
            Some(roll) => Err(format!("a d6 cannot show {roll}; give each die by itself")),
            None if [strength, strength + 2].contains(&rolls.len()) => Ok(()),
            None => {
                Err(format!("give his {strength}d6 to strike, and then if you wish his 2d6 for the saddle"))
            }
        }
    }

    /// Fights one more round between armies that are known, or with `to_the_end` all that are left. `record` is as
    /// the days of challenges left it. Gives the field afterwards, and whether the melee is over.
    pub fn fight_on(
        &self,
        record: &mut Record,
        to_the_end: bool,
        rolls: OwnRolls,
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> (Midway, bool) {
        observer.observe(Happening::Opens(Event::Melee));
        let mut fight = Fight { melee: self, record, rolls, dice, observer };
        fight.muster();
        let (mut rounds, mut is_over) = fight.take_up();
        while !is_over {
            rounds += 1;
            is_over = fight.round(rounds);
            if !to_the_end {
                break;
            }
        }
        let before_ransom = fight.record.honour.clone();
        if is_over {
            fight.ransom();
        }
        let after = std::mem::replace(&mut record.honour, before_ransom);
        let heir = |side| {
            let heirs = self.heirs(record, side);
            heirs
                .clone()
                .max_by_key(|&knight| after[usize::from(knight)])
                .filter(|_| is_over && heirs.count() > 1)
        };
        let (own, injured) = (&record.melee, &record.days[Record::span(Event::Melee).start].injured);
        let those = |is: &dyn Fn(usize) -> bool| -> Vec<KnightId> {
            self.entrants.iter().copied().filter(|&knight| is(knight.into())).collect()
        };
        let is_on_field = |at: usize| own.on_field.iter().any(|army| army.contains(&(at as KnightId)));
        let midway = Midway {
            rounds,
            hits: own.men.iter().map(|man| man.hits).collect(),
            on_foot: those(&|at| own.men[at].on_foot),
            prisoners: own.prisoners.iter().flatten().copied().collect::<Vec<Prisoner>>(),
            free: those(&|at| own.men[at].army.is_some() && !own.men[at].captured && !is_on_field(at)),
            injured: those(&|at| injured[at]),
            heirs: Side::BOTH.into_iter().filter_map(heir).collect(),
        };
        record.honour = after;
        (midway, is_over)
    }
}

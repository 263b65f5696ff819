//! A melee that is fought one round at a time, with the players rolling for their own knights.

use super::Melee;
use super::fight::Fight;
use super::melee::Midway;
use super::melee_record::MeleeRecord;
use crate::contest::{Happening, Observer, OwnRolls};
use crate::dice::Dice;
use crate::game::{Event, KnightId};

impl Melee {
    /// The dice that a player rolls for his knight in each round.
    pub fn rolls(&self, knight: KnightId) -> String {
        format!("d{} and {}", self.rules.die, self.brawlers[usize::from(knight)].damage)
    }

    /// Checks what a player rolled for one round: his roll to hit, and then perhaps the damage that a hit would do.
    pub fn check_rolls(&self, knight: KnightId, rolls: &[i32]) -> Result<(), String> {
        let (die, damage) = (self.rules.die, self.brawlers[usize::from(knight)].damage);
        match *rolls {
            [] | [_, _, _, ..] => Err(format!("give his d{die} to hit, and then his damage ({damage})")),
            [roll, ..] if !(1..=die).contains(&roll) => {
                Err(format!("a d{die} cannot show {roll}; give the bare roll"))
            }
            [_, done] if damage.chances().all(|(total, _)| total != done) => {
                Err(format!("his damage is {damage}, which cannot come to {done}"))
            }
            _ => Ok(()),
        }
    }

    /// Fights one more round between teams that are known. Gives the field after it, and the winner if it is over.
    pub fn fight_round(
        &self,
        rolls: OwnRolls,
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> (Midway, Option<KnightId>) {
        observer.observe(Happening::Opens(Event::Melee));
        let mut record = MeleeRecord::default();
        record.begin(self);
        record.standing = self.known.teams.clone().expect("the teams are picked before a round is fought");
        let teams = record.standing.clone();
        record.muster(self, &teams);
        record.standing.iter_mut().for_each(|team| dice.shuffle(team));
        let mut fight = Fight::new(self, &mut record, rolls, dice, observer);
        fight.take_up();
        let is_over = fight.round();
        let rounds = fight.rounds;
        let winner = record.winner.filter(|_| is_over);
        winner.into_iter().for_each(|winner| observer.observe(Happening::Wins(winner)));

        let field = || teams.iter().flatten().map(|&knight| (knight, &record.men[usize::from(knight)]));
        // When the rounds run out, the beaten team leaves the field unhurt.
        let beaten = field().filter(|(knight, man)| !man.standing && !record.put_out.contains(knight));
        let standing = |foe: &KnightId| record.men[usize::from(*foe)].standing;
        let midway = Midway {
            rounds,
            hp: record.men.iter().map(|man| man.hp).collect(),
            foes: record.men.iter().map(|man| man.foe.filter(|foe| man.standing && standing(foe))).collect(),
            put_out: record.put_out.iter().copied().chain(beaten.map(|(knight, _)| knight)).collect(),
            felled: field().filter(|(_, man)| man.felled).map(|(knight, _)| knight).collect(),
            slain: field().filter(|(_, man)| man.slain).map(|(knight, _)| knight).collect(),
        };
        (midway, winner)
    }
}

//! Rolling a part of an event that a player has a hand in: one challenge, or one round of a melee.

use super::Simulator;
use crate::contest::{Observer, OwnRolls};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::state::{Fact, planchet, vionhous};

impl Simulator {
    fn mounted_melee(&self) -> Option<&crate::vionhous::Melee> {
        self.tournament.days.as_ref()?.melee.as_ref()
    }

    /// The dice that a player rolls for his knight in each round of the melee.
    pub fn melee_rolls(&self, knight: KnightId) -> String {
        let rolls = self.tournament.melee.as_ref().map(|melee| melee.rolls(knight));
        rolls.or_else(|| Some(self.mounted_melee()?.rolls(knight))).unwrap_or_default()
    }

    pub fn check_melee_rolls(&self, knight: KnightId, rolls: &[i32]) -> Result<(), String> {
        self.tournament.melee.iter().try_for_each(|melee| melee.check_rolls(knight, rolls))?;
        self.mounted_melee().map_or(Ok(()), |melee| melee.check_rolls(knight, rolls))
    }

    /// Fights the `round` of this number in a melee whose sides are known, and gives what it changed.
    pub fn melee_round(
        &self,
        round: u32,
        rolls: OwnRolls,
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Vec<Fact> {
        match (&self.tournament.melee, &self.tournament.days) {
            (Some(melee), _) => planchet::fight_round(melee, round, rolls, dice, observer),
            (_, Some(days)) => vionhous::fight_round(days, round, rolls, dice, observer),
            _ => Vec::new(),
        }
    }

    /// Rolls one challenge that is allowed. None if `event` is no day of challenges.
    pub fn roll_challenge(
        &self,
        event: Event,
        knights: [KnightId; 2],
        dice: &mut impl Dice,
        observer: &mut impl Observer,
    ) -> Option<Vec<Fact>> {
        vionhous::roll_challenge(self.tournament.days.as_ref()?, event, knights, dice, observer)
    }
}

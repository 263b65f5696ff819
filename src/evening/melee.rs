//! A melee with a player in it: fought a round at a time, or fought at the table and entered whole.

use super::draft::{Draft, result_facts};
use super::files::File;
use super::{Change, Evening, MeleeResult, Roll};
use crate::contest::{Observer, OwnRolls, Side};
use crate::dice::Dice;
use crate::game::{Event, KnightId, Outcome};
use crate::state::{Condition, Dealing, Fact, Fate, Scene};
use crate::{Error, Result};

impl Evening {
    /// Fights one round, if each of the `players` on the field has rolled. Gives its number.
    pub(super) fn fight_round(
        &self,
        draft: &mut Draft,
        roll: &Roll,
        players: &[KnightId],
        observer: &mut impl Observer,
    ) -> Result<Option<u32>> {
        let scene = &self.progress(Event::Melee)?.scene;
        let fighting =
            || scene.field.iter().filter(|man| man.condition.is_on_the_field()).map(|man| man.knight);
        let mut rolls: Vec<(KnightId, Vec<i32>)> = Vec::new();
        for (name, dice) in &roll.dice {
            let knight = self.find(name)?;
            let checked = match fighting().any(|own| own == knight) {
                false => Err("he is not on the field".to_owned()),
                true if rolls.iter().any(|(own, _)| *own == knight) => {
                    Err("his dice are given twice; keep one".to_owned())
                }
                true => self.simulator.check_melee_rolls(knight, dice),
            };
            checked.map_err(|fault| Error::input(format!("{}: {fault}", self.name(knight))))?;
            rolls.push((knight, dice.clone()));
        }
        let waiting = fighting()
            .filter(|knight| players.contains(knight) && rolls.iter().all(|(own, _)| own != knight));
        let faults = waiting.filter_map(|knight| {
            Some(format!(
                "{} has not rolled; {}",
                self.name(knight),
                self.simulator.check_melee_rolls(knight, &[]).err()?
            ))
        });
        let faults: Vec<String> = faults.collect();
        if !faults.is_empty() && rolls.is_empty() {
            return Ok(None);
        }
        Error::unless_empty(faults)?;
        let dice = &mut self.scenario.dice(roll.seed.unwrap_or(self.settings.seed));
        let facts = self.simulator.melee_round(scene.rounds + 1, OwnRolls(&rolls), dice, observer);
        draft.add_facts(Event::Melee, facts, self.roster())?;
        Ok(Some(scene.rounds + 1))
    }

    pub(super) fn enter_melee(&self, draft: &mut Draft, result: &MeleeResult) -> Result<Change> {
        if result.correct {
            draft.edit(File::Results, |table| {
                let facts = result_facts(table, self.roster());
                let stays = |fact| matches!(fact, Fact::Drawn(..) | Fact::Befalls(Fate::Withdraws, _));
                table.retain(|row| {
                    facts[row].is_none_or(|(event, fact)| event != Event::Melee || stays(fact))
                });
            })?;
            let afresh = MeleeResult { correct: false, ..result.clone() };
            return Self::of(draft.clone())?.enter_melee(draft, &afresh);
        }
        let progress = self.progress(Event::Melee)?;
        if progress.finished {
            return Err(Error::input("the melee is over; to change how it ended, correct it"));
        } else if progress.scene.field.is_empty() {
            return Err(Error::input("the melee's sides have not been picked; roll until they are"));
        }
        let member = |name: &String| match self.find(name)? {
            knight if progress.scene.field.iter().any(|man| man.knight == knight) => Ok(knight),
            knight => Err(Error::input(format!("{} is not in the melee", self.name(knight)))),
        };
        let members = |names: &[String]| names.iter().map(member).collect::<Result<Vec<_>>>();
        let (places, injured) = (members(&result.places)?, members(&result.injured)?);
        let captured = result.captured.iter().map(|[knight, captor]| Ok([member(knight)?, member(captor)?]));
        let captured: Vec<_> = captured.collect::<Result<_>>()?;
        let facts = if self.simulator.measures.iter().any(|own| own.outcome == Outcome::Captured) {
            if !places.is_empty() {
                return Err(Error::input(
                    "no one knight wins this melee; give its prisoners, each with his captor",
                ));
            }
            self.ransoms(&progress.scene, &captured, &injured)
        } else if captured.is_empty() && injured.is_empty() {
            placings(&places, progress.scene.field.len())?
        } else {
            return Err(Error::input(
                "this melee has no prisoners or injuries; name its winner, then the second and third",
            ));
        };
        draft.add_facts(Event::Melee, facts, self.roster())?;
        let places = places.into_iter().map(|knight| self.name(knight)).collect();
        Ok(Change::MeleeResult { places, prisoners: captured.len() })
    }

    /// The rows that end a melee with these prisoners held, each beside his captor.
    fn ransoms(&self, scene: &Scene, captured: &[[KnightId; 2]], injured: &[KnightId]) -> Vec<Fact> {
        let is_held = |knight: KnightId| captured.iter().any(|&[own, _]| own == knight);
        let was_held = |knight: KnightId| {
            scene
                .field
                .iter()
                .any(|man| man.knight == knight && matches!(man.condition, Condition::Prisoner(_)))
        };
        let freed = scene.field.iter().filter(|man| was_held(man.knight) && !is_held(man.knight));
        let mut facts: Vec<Fact> = freed.map(|man| Fact::Befalls(Fate::Free, man.knight)).collect();
        facts.extend(
            captured
                .iter()
                .filter(|[knight, _]| !was_held(*knight))
                .map(|&pair| Fact::Between(Dealing::Captured, pair)),
        );
        facts.extend(injured.iter().map(|&knight| Fact::Befalls(Fate::Injured, knight)));
        let dice = &mut self.scenario.dice(self.settings.seed);
        for side in Side::BOTH {
            // Lots choose the heir of a captured general, among the most honourable of his free knights.
            let army = scene.field.iter().filter(|man| man.side == side).map(|man| man.knight);
            let has_gained = captured.iter().any(|&[_, captor]| army.clone().any(|own| own == captor));
            if has_gained && army.clone().next().is_some_and(is_held) {
                let heir = dice.best(army.filter(|&knight| !is_held(knight)), |knight| {
                    scene.honour[usize::from(knight)]
                });
                facts.extend(heir.map(|heir| Fact::Befalls(Fate::Heir, heir)));
            }
        }
        facts.push(Fact::Ended);
        facts
    }
}

/// The rows for the first three `places`, or for those of the whole `field`.
fn placings(places: &[KnightId], field: usize) -> Result<Vec<Fact>> {
    const FIRST: [Fate; 3] = [Fate::Wins, Fate::Second, Fate::Third];
    let is_repeated = (1..places.len()).any(|at| places[..at].contains(&places[at]));
    if places.is_empty() || is_repeated || (places.len() > FIRST.len() && places.len() < field) {
        return Err(Error::input(
            "name the melee's winner, and then the second and third, or else every knight in order",
        ));
    }
    let rest = places.iter().skip(FIRST.len()).rev().map(|&knight| Fact::Befalls(Fate::Yielded, knight));
    Ok(rest.chain(FIRST.into_iter().zip(places).map(|(fate, &knight)| Fact::Befalls(fate, knight))).collect())
}

//! Picking the melee's teams, and rolling it.

use super::melee;
use crate::contest::Observer;
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::planchet::{Melee, MeleeRecord};
use crate::rules::planchet::Captains;
use crate::state::fact::{Fact, Fate, Lot};
use crate::state::{Progress, Round, sides};

/// The event that the melee must wait for, since its captains come from there.
pub fn awaited(melee: &Melee, progress: &[Progress]) -> Option<Event> {
    finalists(melee, progress).is_none().then_some(Event::Joust)
}

/// The joust's finalists; None if they are to be the captains and are not yet known.
fn finalists(melee: &Melee, progress: &[Progress]) -> Option<[Option<KnightId>; 2]> {
    match progress.iter().find(|own| own.event == Event::Joust) {
        Some(joust) if joust.finished => Some([0, 1].map(|place| joust.places.get(place).copied())),
        _ if melee.rules.melee.captains == Captains::JoustFinalists && melee.known.teams.is_none() => None,
        _ => Some([None; 2]),
    }
}

/// The teams, if they can be picked now.
pub fn lots(melee: &Melee, progress: &[Progress], dice: &mut impl Dice) -> Vec<Fact> {
    let mut teams = Default::default();
    let is_open = melee.known.teams.is_none() && melee.draft.rated.len() > 1;
    if let Some(finalists) = finalists(melee, progress).filter(|_| is_open) {
        melee.draft.pick(finalists, &mut teams, &mut Vec::new(), dice);
    }
    sides::facts(Lot::Team, teams)
}

/// Rolls the melee, unless a knight in `skip` has a part in it. The teams must have been picked.
pub fn next_round(
    melee: &Melee,
    skip: &[KnightId],
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Round {
    if melee::field(melee).iter().any(|own| skip.contains(own)) {
        return Round { facts: Vec::new(), left: vec!["the melee".into()] };
    }
    Round { facts: fight(melee, dice, observer), left: Vec::new() }
}

fn fight(melee: &Melee, dice: &mut impl Dice, observer: &mut impl Observer) -> Vec<Fact> {
    let mut record = MeleeRecord::default();
    melee.play(&mut record, [None; 2], dice, observer);
    let earlier = melee.known.midway.as_ref().map_or(0, |midway| midway.put_out.len());
    let fates = record.put_out[earlier..].iter().map(|&knight| match record.men[usize::from(knight)] {
        man if man.slain => Fact::Befalls(Fate::Slain, knight),
        man if man.felled => Fact::Befalls(Fate::Felled, knight),
        _ => Fact::Befalls(Fate::Yielded, knight),
    });
    fates.chain(record.winner.map(|winner| Fact::Befalls(Fate::Wins, winner))).collect()
}

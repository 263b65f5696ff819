//! Drawing the lots that are due, and rolling the rest of a day.

use super::melee::fight;
use crate::contest::{Happening, NoObserver, Observer, OwnRolls, Side};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Roster;
use crate::state::fact::{Dealing, Fact, Fate, Lot};
use crate::state::{Progress, Round, sides};
use crate::vionhous::{Challenges, Melee, Record, Tournament};

fn days(tournament: &Tournament) -> impl Iterator<Item = &Challenges> {
    [&tournament.jousts, &tournament.duels].into_iter().flatten()
}

/// How things stand in `event`, if the days before it are over.
pub fn now(tournament: &Tournament, event: Event) -> Record {
    let mut record = Record::default();
    record.begin(&tournament.honour);
    for day in days(tournament).filter(|day| day.event <= event) {
        for &deed in day.known.iter().flat_map(|known| &known.deeds) {
            day.recall(deed, &mut record, &mut NoObserver);
        }
    }
    let known = tournament.melee.iter().flat_map(|melee| &melee.known).filter(|_| event == Event::Melee);
    known.flat_map(|known| &known.withdrawn).for_each(|&knight| record.withdraw(knight, &mut NoObserver));
    record
}

/// The lots that can be drawn now: the armies once the challenges are over, and with `afresh` a day's turns.
pub fn lots(
    tournament: &Tournament,
    event: Event,
    afresh: bool,
    progress: &[Progress],
    dice: &mut impl Dice,
) -> Vec<Fact> {
    if let Some(day) = days(tournament).find(|day| afresh && day.event == event) {
        let mut turns = Vec::new();
        day.draw(&mut turns, dice);
        return sides::facts(Lot::Turn, turns.into_iter().map(Some));
    }
    let is_due = event == Event::Melee
        && days(tournament).all(|day| progress.iter().any(|own| own.event == day.event && own.finished));
    let is_open = |melee: &&Melee| is_due && melee.known.as_ref().is_none_or(|known| known.armies.is_none());
    let mut armies = Default::default();
    if let Some(melee) = tournament.melee.as_ref().filter(is_open) {
        let record = now(tournament, event);
        melee.pick(&mut melee.fit(&record).collect::<Vec<_>>(), &record.honour, &mut armies, dice);
    }
    sides::facts(Lot::Army, armies)
}

/// Rolls the rest of the day, as far as the first turn that a knight in `skip` has a part in.
pub fn next_round(
    tournament: &Tournament,
    event: Event,
    skip: &[KnightId],
    roster: &Roster,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Round {
    let mut record = now(tournament, event);
    match (days(tournament).find(|day| day.event == event), &tournament.melee) {
        (Some(day), _) => challenges(day, &mut record, skip, roster, dice, observer),
        (_, Some(melee)) if melee.fit(&record).all(|knight| !skip.contains(&knight)) => Round {
            facts: fight(melee, &mut record, None, OwnRolls::default(), dice, observer),
            left: Vec::new(),
        },
        _ => Round { facts: Vec::new(), left: vec!["the melee".into()] },
    }
}

fn challenges(
    day: &Challenges,
    record: &mut Record,
    skip: &[KnightId],
    roster: &Roster,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Round {
    let (mut turns, mut round) = (Vec::new(), Round::default());
    observer.observe(Happening::Opens(day.event));
    day.draw(&mut turns, dice);
    let (gone, ordered) =
        (day.entrants.len() - turns.len(), day.known.as_ref().map_or(0, |known| known.next.len()));
    for (at, &challenger) in turns.iter().enumerate() {
        if record.has_withdrawn(challenger) {
            continue;
        }
        let Some(challenged) = day.choose(challenger, record, dice) else {
            observer.observe(Happening::NobodyToChallenge(challenger));
            round.facts.push(Fact::Befalls(Fate::Passes, challenger));
            continue;
        };
        let knights = [challenger, challenged];
        if knights.iter().any(|knight| skip.contains(knight)) {
            // The later turns hang on this one's honour, so they wait for it.
            round.facts.extend((at >= ordered).then_some(Fact::Drawn(Lot::Turn, challenger, gone + at)));
            let ([a, b], declared) =
                (knights.map(|own| roster.name(own)), day.declared(challenger, record).is_some());
            if declared || !skip.contains(&challenger) {
                round.facts.extend((!declared).then_some(Fact::Between(Dealing::Challenges, knights)));
                round.left.push(format!("{a}'s challenge to {b}"));
            } else {
                round.left.push(format!("{a}'s turn to challenge"));
            }
            break;
        }
        round.facts.extend(challenge(day, knights, record, dice, observer));
    }
    round
}

fn challenge(
    day: &Challenges,
    knights: [KnightId; 2],
    record: &mut Record,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Vec<Fact> {
    let Some(ending) = day.challenge(knights, record, dice, observer) else {
        return vec![Fact::Between(Dealing::Forfeit, knights)];
    };
    let injured = Side::BOTH.into_iter().filter(|&side| ending.injured[side]);
    [Fact::of(knights, ending)]
        .into_iter()
        .chain(injured.map(|side| Fact::Befalls(Fate::Injured, knights[side])))
        .collect()
}

/// Rolls one challenge that is allowed. None if `event` is no day of challenges.
pub fn roll_challenge(
    tournament: &Tournament,
    event: Event,
    knights: [KnightId; 2],
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Option<Vec<Fact>> {
    let day = days(tournament).find(|day| day.event == event)?;
    observer.observe(Happening::Opens(event));
    Some(challenge(day, knights, &mut now(tournament, event), dice, observer))
}

/// Fights the `round` of this number in a melee whose armies are known.
pub fn fight_round(
    tournament: &Tournament,
    round: u32,
    rolls: OwnRolls,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Vec<Fact> {
    let record = &mut now(tournament, Event::Melee);
    tournament
        .melee
        .as_ref()
        .map(|melee| fight(melee, record, Some(round), rolls, dice, observer))
        .unwrap_or_default()
}

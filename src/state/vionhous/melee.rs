//! The melee's armies, the rounds that have been fought one at a time, and how it ended.

use std::cmp::Reverse;

use crate::Result;
use crate::contest::{NoObserver, Observer, OwnRolls, Side};
use crate::diagnostic::PlayProblem;
use crate::dice::{Dice, Stream};
use crate::game::{Event, KnightId};
use crate::rules::vionhous::Hits;
use crate::state::entry::Entry;
use crate::state::fact::{Dealing, Fact, Fate, Gauge, Lot};
use crate::state::{Combatant, Condition, Progress, sides};
use crate::vionhous::{KnownMelee, Melee, MeleeEnd, Midway, Prisoner, Record};

/// `record` is as the days of challenges left it, which are over if `begun`. It is brought up to date.
pub fn apply(melee: &mut Melee, entries: &[Entry], record: &mut Record, begun: bool) -> Result<Progress> {
    let (mut known, mut fates) = (KnownMelee::default(), Vec::<&Entry>::new());
    let is_by_rounds = entries.iter().any(|entry| matches!(entry.fact, Fact::Round(_)));
    let has_ended = |fates: &[&Entry]| !is_by_rounds || fates.iter().any(|entry| entry.fact == Fact::Ended);
    for entry in entries {
        match entry.fact {
            Fact::Drawn(Lot::Army, ..) => {}
            Fact::Befalls(Fate::Withdraws, knight) if fates.is_empty() => known.withdrawn.push(knight),
            Fact::Befalls(Fate::Withdraws, _) => fates.extend((!has_ended(&fates)).then_some(entry)),
            Fact::Between(Dealing::Captured, _)
            | Fact::Befalls(Fate::Injured | Fate::Heir | Fate::Unhorsed | Fate::Free, _)
            | Fact::Has(Gauge::Hits, ..)
            | Fact::Round(_)
            | Fact::Ended => fates.push(entry),
            _ => {
                return Err(entry.misfit(
                    "captured, injured, heir, ended, withdraws, army, round, hits, unhorsed or free",
                ));
            }
        }
    }
    known.withdrawn.iter().for_each(|&knight| record.withdraw(knight, &mut NoObserver));
    let fit: Vec<_> = melee.fit(record).collect();
    if let Some((armies, last)) = sides::two(entries, Lot::Army, &fit)? {
        check_generals(melee, &armies, record, &last)?;
        known.armies = Some(armies);
    }
    let mut field = unhurt(melee);
    if let Some(last) = fates.last().filter(|_| fit.len() > 1) {
        let unknown = || last.fault(PlayProblem::ArmiesUnknown);
        let armies = known.armies.as_ref().ok_or_else(unknown)?;
        fates.iter().try_for_each(|entry| enter(&mut field, entry, armies))?;
        if has_ended(&fates) {
            known.end = Some(end(melee, &field, armies, last)?);
        } else {
            known.midway = Some(field.clone());
        }
    }
    let mut progress = Progress::new(Event::Melee, &melee.entrants);
    progress.out.extend(melee.entrants.iter().filter(|knight| !fit.contains(knight)));
    progress.finished = known.end.is_some() || (begun && fit.len() < 2);
    progress.scene.rounds = field.rounds;
    for (side, army) in Side::BOTH.into_iter().zip(known.armies.iter().flatten()) {
        for &knight in army {
            let at = usize::from(knight);
            progress.scene.field.push(Combatant {
                knight,
                side,
                condition: condition(&field, knight),
                foe: None,
            });
            progress.scene.endurance.push(melee.horsemen[at].strength - field.hits[at]);
        }
    }
    let is_over = known.end.is_some();
    melee.known = Some(known);
    if is_over {
        let honour = record.honour.clone();
        melee.play(record, &mut Stream::new(0, &[]), &mut NoObserver);
        let mut before_ransom = record.clone();
        before_ransom.honour = honour;
        check_heirs(melee, &before_ransom, &fates, &field)?;
    }
    progress.scene.honour.clone_from(&record.honour);
    Ok(progress)
}

fn unhurt(melee: &Melee) -> Midway {
    Midway { hits: vec![0; melee.horsemen.len()], ..Midway::default() }
}

fn condition(field: &Midway, knight: KnightId) -> Condition {
    match field.prisoners.iter().find(|prisoner| prisoner.knight == knight) {
        Some(prisoner) => Condition::Prisoner(prisoner.captor),
        None if field.free.contains(&knight) => Condition::Left,
        None if field.on_foot.contains(&knight) => Condition::OnFoot,
        None => Condition::Fighting,
    }
}

/// Fights the `round` of this number, or with none all that are left, and gives the rows that say what changed.
/// `record` is as the days of challenges left it.
pub fn fight(
    melee: &Melee,
    record: &mut Record,
    round: Option<u32>,
    rolls: OwnRolls,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Vec<Fact> {
    let before = melee.known.as_ref().and_then(|known| known.midway.clone()).unwrap_or_else(|| unhurt(melee));
    let (after, is_over) = melee.fight_on(record, round.is_none(), rolls, dice, observer);
    let mut facts = Vec::from_iter(round.map(Fact::Round));
    let newly = |fate: Fate, after: &[KnightId], before: &[KnightId]| -> Vec<Fact> {
        after
            .iter()
            .filter(|knight| !before.contains(knight))
            .map(|&knight| Fact::Befalls(fate, knight))
            .collect()
    };
    if !is_over {
        let is_on_the_field = |knight: KnightId| condition(&after, knight).is_on_the_field();
        let counts = |knight: KnightId| melee.rules.melee.hits == Hits::Cumulative && is_on_the_field(knight);
        let hit = (0..)
            .zip(after.hits.iter().zip(&before.hits))
            .filter(|&(knight, (now, then))| now != then && counts(knight));
        facts.extend(hit.map(|(knight, (&hits, _))| Fact::Has(Gauge::Hits, knight, hits)));
        let on_foot: Vec<_> =
            after.on_foot.iter().copied().filter(|&knight| is_on_the_field(knight)).collect();
        facts.extend(newly(Fate::Unhorsed, &on_foot, &before.on_foot));
    }
    facts.extend(newly(Fate::Injured, &after.injured, &before.injured));
    let was_held = |knight: KnightId| before.prisoners.iter().any(|prisoner| prisoner.knight == knight);
    let taken = after.prisoners.iter().filter(|prisoner| !was_held(prisoner.knight));
    facts.extend(taken.map(|prisoner| Fact::Between(Dealing::Captured, [prisoner.knight, prisoner.captor])));
    let free: Vec<_> =
        after.free.iter().copied().filter(|&knight| round.is_some() || was_held(knight)).collect();
    facts.extend(newly(Fate::Free, &free, &before.free));
    facts.extend(newly(Fate::Heir, &after.heirs, &[]));
    facts.extend(is_over.then_some(Fact::Ended));
    facts
}

fn check_generals(melee: &Melee, armies: &[Vec<KnightId>; 2], record: &Record, last: &Entry) -> Result<()> {
    let mut by_rule = Default::default();
    melee.pick(&mut armies.concat(), &record.honour, &mut by_rule, &mut Stream::new(0, &[]));
    let generals = |armies: &[Vec<KnightId>; 2]| [armies[0][0], armies[1][0]];
    let honour = |armies| {
        let [a, b] = generals(armies).map(|general| record.honour[usize::from(general)]);
        (a.max(b), a.min(b))
    };
    if honour(armies) == honour(&by_rule) {
        return Ok(());
    }
    let [given, wanted] = [armies, &by_rule].map(|armies| last.names(&generals(armies)));
    Err(last.fault(PlayProblem::OtherGenerals { given, wanted }))
}

/// Adds what one row says to the `field`.
fn enter(field: &mut Midway, entry: &Entry, armies: &[Vec<KnightId>; 2]) -> Result<()> {
    let army = |knight: &KnightId| armies.iter().position(|army| army.contains(knight));
    let absent = entry.fact.knights().iter().find(|knight| army(knight).is_none());
    match (entry.fact, absent) {
        (Fact::Befalls(Fate::Withdraws, knight), _) => {
            field
                .free
                .extend((absent.is_none() && condition(field, knight).is_on_the_field()).then_some(knight));
        }
        (_, Some(&absent)) => {
            let name = entry.name(absent);
            return Err(entry.fault(PlayProblem::InNoArmy(name)));
        }
        (Fact::Between(_, knights @ [knight, captor]), _) => {
            if army(&knight) == army(&captor) {
                let names = entry.names(&knights);
                return Err(entry.fault(PlayProblem::OneArmy { names }));
            } else if !condition(field, knight).is_on_the_field() {
                let name = entry.name(knight);
                return Err(entry.fault(PlayProblem::OffTheField(name)));
            }
            let general = armies.iter().any(|army| army[0] == knight);
            field.prisoners.push(Prisoner { knight, captor, general, taken: Reverse(field.rounds) });
        }
        (Fact::Befalls(Fate::Free, knight), _) => {
            field.prisoners.retain(|prisoner| prisoner.knight != knight);
            field.free.push(knight);
        }
        (Fact::Befalls(Fate::Heir, knight), _) => field.heirs.push(knight),
        (Fact::Befalls(Fate::Unhorsed, knight), _) => field.on_foot.push(knight),
        (Fact::Befalls(_, knight), _) => field.injured.push(knight),
        (Fact::Has(_, knight, hits), _) if hits >= 0 => field.hits[usize::from(knight)] = hits,
        (Fact::Has(..), _) => {
            return Err(entry.fault(PlayProblem::NegativeHits));
        }
        (Fact::Round(_), _) => field.rounds += 1,
        _ => {}
    }
    Ok(())
}

fn end(melee: &Melee, field: &Midway, armies: &[Vec<KnightId>; 2], last: &Entry) -> Result<MeleeEnd> {
    for side in Side::BOTH {
        let lost = field.prisoners.iter().filter(|prisoner| armies[side].contains(&prisoner.knight)).count();
        if melee.rules.melee.rout_frees && lost == armies[side].len() && lost < field.prisoners.len() {
            return Err(last.fault(PlayProblem::Routed { army: Lot::Army.label(side as usize) }));
        }
    }
    let captured = field.prisoners.iter().map(|prisoner| [prisoner.knight, prisoner.captor]).collect();
    Ok(MeleeEnd { captured, injured: field.injured.clone(), heirs: field.heirs.clone() })
}

/// `record` has the melee's prisoners, and the honour from before their ransom.
fn check_heirs(melee: &Melee, record: &Record, fates: &[&Entry], field: &Midway) -> Result<()> {
    for side in Side::BOTH {
        let heirs: Vec<_> = melee.heirs(record, side).collect();
        let army = |knight: KnightId| record.melee.men[usize::from(knight)].army;
        let (mut named, mut gains) = (false, None);
        for entry in fates {
            match entry.fact {
                Fact::Between(_, [knight, captor])
                    if army(captor) == Some(side) && !field.free.contains(&knight) =>
                {
                    gains = Some(entry);
                }
                Fact::Befalls(Fate::Heir, knight) if army(knight) == Some(side) => {
                    if named || !heirs.contains(&knight) {
                        return Err(
                            entry.fault(PlayProblem::OtherHeir { army: Lot::Army.label(side as usize) })
                        );
                    }
                    named = true;
                }
                _ => {}
            }
        }
        if let Some(entry) = gains.filter(|_| heirs.len() > 1 && !named) {
            return Err(entry.fault(PlayProblem::HeirUnknown {
                army: Lot::Army.label(side as usize),
                names: entry.names(&heirs),
            }));
        }
    }
    Ok(())
}

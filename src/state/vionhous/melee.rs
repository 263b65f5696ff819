//! Holding the melee to its armies, and to how it ended.

use crate::Result;
use crate::contest::{NoObserver, Side};
use crate::dice::Stream;
use crate::game::{Event, KnightId};
use crate::state::fact::{Dealing, Entry, Fact, Fate, Lot};
use crate::state::{Progress, sides};
use crate::vionhous::{KnownMelee, Melee, MeleeEnd, Record};

/// `record` is as the days of challenges left it, which are over if `begun`. It is brought up to date.
pub fn apply(melee: &mut Melee, entries: &[Entry], record: &mut Record, begun: bool) -> Result<Progress> {
    let (mut known, mut fates) = (KnownMelee::default(), Vec::new());
    for entry in entries {
        match entry.fact {
            Fact::Drawn(Lot::Army, ..) => {}
            Fact::Befalls(Fate::Withdraws, knight) => {
                known.withdrawn.extend(fates.is_empty().then_some(knight))
            }
            Fact::Between(Dealing::Captured, _)
            | Fact::Befalls(Fate::Injured | Fate::Heir, _)
            | Fact::Ended => {
                fates.push(entry);
            }
            _ => return Err(entry.misfit("captured, injured, heir, ended, withdraws or army")),
        }
    }
    known.withdrawn.iter().for_each(|&knight| record.withdraw(knight, &mut NoObserver));
    let fit: Vec<_> = melee.fit(record).collect();
    if let Some((armies, last)) = sides::two(entries, Lot::Army, &fit)? {
        check_generals(melee, &armies, record, &last)?;
        known.armies = Some(armies);
    }
    if let Some(last) = fates.last().filter(|_| fit.len() > 1) {
        let unknown =
            || last.fault("the armies are not known; give an `army` row for each knight, each general first");
        known.end = Some(end(&fates, known.armies.as_ref().ok_or_else(unknown)?)?);
    }
    let mut progress = Progress::new(Event::Melee, &melee.entrants);
    progress.out.extend(melee.entrants.iter().filter(|knight| !fit.contains(knight)));
    progress.finished = known.end.is_some() || (begun && fit.len() < 2);
    let is_over = known.end.is_some();
    melee.known = Some(known);
    if is_over {
        let honour = record.honour.clone();
        melee.play(record, &mut Stream::new(0, &[]), &mut NoObserver);
        let mut before_ransom = record.clone();
        before_ransom.honour = honour;
        check_heirs(melee, &before_ransom, &fates)?;
    }
    Ok(progress)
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
    Err(last.fault(format!(
        "the armies are led by {given}, but the most honourable are {wanted}; list each general first in his army"
    )))
}

fn end(fates: &[&Entry], armies: &[Vec<KnightId>; 2]) -> Result<MeleeEnd> {
    let mut end = MeleeEnd::default();
    let army = |knight: &KnightId| Side::BOTH.into_iter().find(|&side| armies[side].contains(knight));
    for entry in fates {
        if let Some(&absent) = entry.fact.knights().iter().find(|knight| army(knight).is_none()) {
            let name = entry.name(absent);
            return Err(entry.fault(format!(
                "{name} is injured or has withdrawn, and is in neither army; mend the name"
            )));
        }
        match entry.fact {
            Fact::Between(_, knights @ [knight, captor]) => {
                if army(&knight) == army(&captor) {
                    let names = entry.names(&knights);
                    return Err(
                        entry.fault(format!("{names} are in one army; the captor, in `b`, is an enemy"))
                    );
                } else if end.captured.iter().any(|&[other, _]| other == knight) {
                    return Err(
                        entry.fault(format!("{} is a prisoner already; keep one row", entry.name(knight)))
                    );
                }
                end.captured.push(knights);
            }
            Fact::Befalls(Fate::Heir, knight) => end.heirs.push(knight),
            fact => end.injured.extend(fact.knights()),
        }
    }
    for side in Side::BOTH {
        let lost = end.captured.iter().filter(|[knight, _]| army(knight) == Some(side)).count();
        if lost == armies[side].len() && lost < end.captured.len() {
            return Err(fates[fates.len() - 1].fault(format!(
                "all of army {side:?} is captured, so its prisoners go free; keep rows only for those who are still held"
            )));
        }
    }
    Ok(end)
}

/// `record` has the melee's prisoners, and the honour from before their ransom.
fn check_heirs(melee: &Melee, record: &Record, fates: &[&Entry]) -> Result<()> {
    for side in Side::BOTH {
        let heirs: Vec<_> = melee.heirs(record, side).collect();
        let army = |knight: KnightId| record.melee.men[usize::from(knight)].army;
        let (mut named, mut gains) = (false, None);
        for entry in fates {
            match entry.fact {
                Fact::Between(_, [_, captor]) if army(captor) == Some(side) => gains = Some(entry),
                Fact::Befalls(Fate::Heir, knight) if army(knight) == Some(side) => {
                    if named || !heirs.contains(&knight) {
                        return Err(entry.fault(format!(
                            "army {side:?} has one heir: its general if he is free, or else its most honourable free knight; mend or delete the row"
                        )));
                    }
                    named = true;
                }
                _ => {}
            }
        }
        if let Some(entry) = gains.filter(|_| heirs.len() > 1 && !named) {
            return Err(entry.fault(format!(
                "army {side:?}'s general is a prisoner, and {} are level in honour; add an `heir` row for the one whom lots chose",
                entry.names(&heirs)
            )));
        }
    }
    Ok(())
}

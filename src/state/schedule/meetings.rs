//! Results in a bracket.

use super::score::{check_present, check_score};
use crate::contest::{Ending, Side};
use crate::diagnostic::{Diagnostic, Next, PlayProblem};
use crate::formats::{Begun, Course, Encounter, Place};
use crate::game::KnightId;
use crate::state::entry::Entry;
use crate::state::fact::Fact;
use crate::tournament::ScheduledEvent;
use crate::{Error, Result};

/// Enters one match, or the forfeit of a whole series.
pub fn enter(
    event: &mut ScheduledEvent,
    entry: &Entry,
    knights: [KnightId; 2],
    ending: Ending,
) -> Result<()> {
    let course = event.course();
    // A row may repeat a walkover that a withdrawal has given already.
    let lacks_result =
        |key: &[usize; 2]| event.position.meetings.get(key).is_none_or(|begun| begun.series.winner.is_none());
    let Some((key, encounter)) =
        course.encounters().find(|(key, own)| is_between(own, knights) && lacks_result(key))
    else {
        return Err(plainer_fault(event, entry).unwrap_or_else(|| not_due(event, &course, entry, knights)));
    };
    let Some(winner) = ending.winner else {
        return Err(entry.fault(PlayProblem::DrawnKnockout));
    };
    check_present(entry, knights[winner], &event.position.withdrawn)?;
    check_score(event, entry, knights, &[ending.winner, None])?;
    let is_reversed = encounter.knights() != Some(knights);
    let side = if is_reversed { winner.other() } else { winner };
    let score = entry.fact.score().map(|[a, b]| if is_reversed { [b, a] } else { [a, b] });
    let series = event.schedule.rounds[key[0]].meetings[key[1]].series;
    let begun = event.position.meetings.entry(key).or_insert(Begun { series, matches: Vec::new() });
    let is_forfeit = matches!(entry.fact, Fact::Between(..));
    begun.series = if is_forfeit { begun.series.taken_by(side) } else { begun.series.after(side) };
    begun.matches.push((side, score));
    Ok(())
}

/// Refuses a bye that the bracket does not give. After groups a knight may also have sat out a round, which is
/// worth a word.
pub fn check_bye(event: &ScheduledEvent, entry: &Entry, knight: KnightId) -> Result<Option<Diagnostic>> {
    let (course, name) = (event.course(), entry.name(knight));
    let is_bye = |places: [Place; 2]| places.contains(&Place::Bye) && places.contains(&Place::Known(knight));
    if course.encounters().any(|(_, own)| is_bye(own.places)) {
        Ok(None)
    } else if event.schedule.groups.is_empty() {
        let next = next_for(event, &course, entry, knight);
        Err(entry.fault(PlayProblem::NoBye { name, next }))
    } else {
        Ok(Some(entry.warning(PlayProblem::ByeInGroup(name))))
    }
}

fn is_between(encounter: &Encounter, [a, b]: [KnightId; 2]) -> bool {
    encounter.knights().is_some_and(|own| own == [a, b] || own == [b, a])
}

/// The last meeting that `knight` is known to be in.
fn latest<'a>(course: &'a Course<'_>, knight: KnightId) -> Option<([usize; 2], &'a Encounter)> {
    course.encounters().rfind(|(_, own)| own.places.contains(&Place::Known(knight)))
}

/// The fault of a result that no draw could allow: it is given twice, or one of its knights is out.
pub fn plainer_fault(event: &ScheduledEvent, entry: &Entry) -> Option<Error> {
    let (course, (knights, _)) = (event.course(), entry.fact.result()?);
    let beaten_by = |knight: KnightId| {
        let (key, encounter) = latest(&course, knight).filter(|_| course.finish.contains(&Some(knight)))?;
        let winner = encounter.knights()?[event.position.meetings.get(&key)?.series.winner?];
        (winner != knight).then_some([knight, winner])
    };
    let has_result =
        |(key, own): (_, &Encounter)| is_between(own, knights) && event.position.meetings.contains_key(&key);
    let fault = match knights.into_iter().find_map(beaten_by) {
        _ if course.encounters().any(has_result) => PlayProblem::ResultTwice { names: entry.names(&knights) },
        Some([loser, winner]) => PlayProblem::Beaten { loser: entry.name(loser), winner: entry.name(winner) },
        None => return None,
    };
    Some(entry.fault(fault))
}

fn not_due(event: &ScheduledEvent, course: &Course<'_>, entry: &Entry, knights: [KnightId; 2]) -> Error {
    let next = Box::new(knights.map(|knight| next_for(event, course, entry, knight)));
    entry.fault(PlayProblem::NotDue { names: entry.names(&knights), next })
}

fn next_for(event: &ScheduledEvent, course: &Course<'_>, entry: &Entry, knight: KnightId) -> Next {
    let name = entry.name(knight);
    match latest(course, knight).and_then(|(_, own)| Some((own.due()?, own.series))) {
        Some((knights, series)) => {
            let side = if knights[0] == knight { Side::A } else { Side::B };
            let (foe, won) = (entry.name(knights[side.other()]), series.won);
            if won == [0; 2] {
                return Next::Meets { name, foe };
            }
            Next::InSeries { name, foe, won: [won[side], won[side.other()]], best_of: series.best_of }
        }
        None if event.position.withdrawn.contains(&knight) => Next::Withdrawn(name),
        None => Next::Waits(name),
    }
}

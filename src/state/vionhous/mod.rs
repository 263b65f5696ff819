//! An evening of Vionhous, where each day builds on the honour and the injuries of those before it.

mod day;
mod melee;
mod reach;
mod round;

pub use round::{fight_round, lots, next_round, now, roll_challenge};

use super::Progress;
use super::entry::Entry;
use super::fact::{Dealing, Fact, Fate, Lot};
use crate::Result;
use crate::game::{Event, EventKind, Game};
use crate::knight::Roster;
use crate::rules::vionhous::Ties;
use crate::vionhous::{Record, Tournament};
use reach::Reach;

/// Enters the draw and the results of each day that is played, and tells where it stands.
pub(super) fn apply(
    tournament: &mut Tournament,
    entries: &[Entry],
    roster: &Roster,
    ties: Ties,
) -> Result<Vec<Progress>> {
    let Tournament { honour, jousts, duels, melee } = &mut *tournament;
    let played = [jousts.is_some(), duels.is_some(), melee.is_some()];
    let [first, second, third] = by_day(entries, played);
    let (mut record, mut days) = (Record::default(), Vec::<Progress>::new());
    record.begin(honour);
    // Those whose honour can no longer change.
    let mut gone = Vec::new();
    let mut touched = false;
    for (day, entries, later) in
        [(jousts, &first, [&second[..], &third].concat()), (duels, &second, third.clone())]
    {
        let Some(day) = day else { continue };
        let begun = days.iter().all(|day| day.finished);
        touched |= !entries.is_empty();
        let mut state = day::Day::new(day, &mut record, ties);
        entries.iter().try_for_each(|entry| state.enter(entry))?;
        later.iter().find(|entry| is_result(entry.fact)).map_or(Ok(()), |entry| state.close(entry))?;
        days.push(state.progress(begun, entries));
        day.known.take_if(|_| !touched);
        if begun {
            gone.clone_from(&record.withdrawn);
        }
    }
    if let Some(melee) = melee {
        let begun = days.iter().all(|day| day.finished);
        days.push(melee::apply(melee, &third, &mut record, begun)?);
        melee.known.take_if(|_| !touched && third.is_empty());
        if begun {
            gone.clone_from(&record.withdrawn);
        }
    }
    if played == [true; 3] {
        let mut all = Progress::new(Event::All, &roster.ids().collect::<Vec<_>>());
        all.finished = days.iter().all(|day| day.finished);
        all.outranked = Reach::new(tournament, &days, &record.honour, &gone).outranked();
        all.out.extend(all.entrants.iter().filter(|&&knight| all.outranked[usize::from(knight)] > 0));
        days.push(all);
    }
    Ok(days)
}

/// The entries of each day that is `played`. One for `all` belongs to the day of the result before it.
fn by_day<'a>(entries: &[Entry<'a>], played: [bool; 3]) -> [Vec<Entry<'a>>; 3] {
    let mut days: [Vec<Entry>; 3] = Default::default();
    let mut today = played.iter().position(|&played| played).unwrap_or_default();
    for &entry in
        entries.iter().filter(|entry| Game::Vionhous.kind(entry.row.event) != Some(EventKind::Scheduled))
    {
        let day = Game::Vionhous.events().iter().position(|&own| own == entry.row.event).unwrap_or(today);
        if is_result(entry.fact) {
            today = day;
        }
        days[day].extend(played[day].then_some(entry));
    }
    days
}

/// Whether a fact shows that its day has come.
fn is_result(fact: Fact) -> bool {
    !matches!(
        fact,
        Fact::Drawn(Lot::Turn, ..)
            | Fact::Between(Dealing::Challenges, _)
            | Fact::Befalls(Fate::Withdraws, _)
    )
}

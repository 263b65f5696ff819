//! Holding the joust to its groups, results and lots.

use super::groups::Group;
use super::knockout::{self, Course, SOMEBODY};
use crate::contest::{Ending, Side};
use crate::game::{Event, KnightId};
use crate::planchet::JoustEvent;
use crate::state::fact::{Entry, Fact, Fate, Lot};
use crate::state::{Progress, sides};
use crate::words::{counted, list};
use crate::{Error, Result};

pub fn apply(joust: &mut JoustEvent, entries: &[Entry]) -> Result<Progress> {
    draw(joust, entries)?;
    let mut after_groups = Vec::new();
    for entry in entries {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(Lot::Group, ..), _) => {}
            (Fact::Befalls(Fate::Withdraws, knight), _) => {
                if !is_grouped(joust) || !Group::of(joust, knight).is_finished() {
                    joust.held.groups.withdrawn.push(knight);
                }
                after_groups.push(entry);
            }
            (Fact::Drawn(Lot::Place | Lot::Seed, ..), _) | (_, Some(_)) if !is_grouped(joust) => {
                return Err(entry.fault(
                    "the joust's groups are not known; give --draw, or a `group` row for each knight, or --set draw=seeded",
                ));
            }
            (_, Some((knights @ [a, b], ending)))
                if Group::of(joust, a).knights.contains(&b) && !joust.held.groups.have_met(knights) =>
            {
                group_match(joust, entry, knights, ending)?;
            }
            (Fact::Drawn(Lot::Place | Lot::Seed, ..), _) | (_, Some(_)) => after_groups.push(entry),
            _ => return Err(entry.misfit("a winner's name, draw, forfeit, withdraws, group, place or seed")),
        }
    }
    // Lots first, since a match can only guess at them.
    after_groups.sort_by_key(|entry| !matches!(entry.fact, Fact::Drawn(..)));
    let mut known = None;
    for entry in after_groups {
        match (entry.fact, entry.fact.result()) {
            (Fact::Drawn(lot, knight, number), _) => settle(joust, entry, lot, knight, number)?,
            (_, Some((knights, ending))) => {
                knockout_match(joust, entry, knights, ending, entries, &mut known)?
            }
            (fact, None) => joust.held.knockout.withdrawn.extend(fact.knights()),
        }
    }
    let mut progress = Progress::new(Event::Joust, &joust.entrants);
    if !entries.is_empty() && is_grouped(joust) {
        check_scores(joust, entries)?;
        progress.out.extend(Group::all(joust).flat_map(Group::out));
        progress.advanced.extend(Group::all(joust).flat_map(Group::advanced));
    }
    course(joust, &seeded(joust)).tell(&joust.held.knockout, &mut progress);
    Ok(progress)
}

pub fn is_grouped(joust: &JoustEvent) -> bool {
    !joust.by_lots() || joust.groups.len() == 1
}

/// By seed, [`SOMEBODY`] where it is not yet known.
pub fn seeded(joust: &JoustEvent) -> Vec<KnightId> {
    let mut seeded = vec![SOMEBODY; joust.going_on()];
    for group in Group::all(joust).filter(|group| is_grouped(joust) && group.is_finished()) {
        for claim in group.claims() {
            if let ([_], &[(_, seed)]) = (&claim.ranks[..], &group.seeds(&claim)[..]) {
                seeded[seed] = claim.knight;
            }
        }
    }
    seeded
}

pub fn course(joust: &JoustEvent, seeded: &[KnightId]) -> Course {
    Course::of(&joust.seeding.places(seeded).collect::<Vec<_>>(), &joust.held.knockout)
}

fn draw(joust: &mut JoustEvent, entries: &[Entry]) -> Result<()> {
    let Some((groups, last)) = sides::dealt(entries, Lot::Group, joust.groups.len(), &joust.entrants)? else {
        return Ok(());
    };
    if !groups.iter().map(Vec::len).eq(joust.groups.iter().map(|span| span.len())) {
        let given: Vec<_> = groups.iter().map(|group| group.len().to_string()).collect();
        let wanted: Vec<_> = joust.groups.iter().map(|span| span.len().to_string()).collect();
        return Err(last.fault(format!(
            "the groups hold {} knights, and the rules make them {}; move a knight, or change `joust.group_size`",
            list(&given, "and"),
            list(&wanted, "and")
        )));
    }
    (joust.entrants, joust.held.grouped) = (groups.concat(), true);
    Ok(())
}

fn group_match(joust: &mut JoustEvent, entry: &Entry, knights: [KnightId; 2], ending: Ending) -> Result<()> {
    let results = &joust.held.groups;
    for side in Side::BOTH.into_iter().filter(|&side| ending.winner != Some(side.other())) {
        knockout::check_present(entry, knights[side], results)?;
    }
    check_score(joust, entry, knights, &[ending.winner])?;
    let unscored = matches!(entry.fact, Fact::Match { score: None, .. }) && results.ending(knights).is_none();
    joust.held.groups.enter(knights, ending, unscored.then_some(&joust.group_matches));
    Ok(())
}

/// Refuses a score that gives none of `winners`, before any tie-break.
fn check_score(
    joust: &JoustEvent,
    entry: &Entry,
    knights: [KnightId; 2],
    winners: &[Option<Side>],
) -> Result<()> {
    match entry.fact.score() {
        Some(score) if !winners.iter().any(|&winner| joust.can_end(knights, winner, score)) => {
            let [a, b] = Side::BOTH
                .map(|side| format!("{} to {}", counted(score[side], "flag"), entry.name(knights[side])));
            let result =
                winners[0].map_or("a draw".into(), |side| format!("a win for {}", entry.name(knights[side])));
            Err(entry.fault(format!("no joust with {a} and {b} is {result}; mend the score or the winner")))
        }
        _ => Ok(()),
    }
}

/// Refuses a finished group whose order hangs on flags that were not given.
fn check_scores(joust: &JoustEvent, entries: &[Entry]) -> Result<()> {
    let faults = Group::all(joust).filter(|group| group.is_finished()).filter_map(|group| {
        let claims = group.claims();
        let first = claims.iter().find(|claim| claim.unscored && group.is_open(claim))?;
        let level: Vec<_> = claims.iter().filter(|claim| claim.ranks == first.ranks).map(|claim| claim.knight).collect();
        let rows = group.pairs().filter(|&pair| joust.held.groups.lacks_score(pair)).filter_map(|[a, b]| {
            let is_theirs = |entry: &&Entry| [&[a, b][..], &[b, a]].contains(&entry.fact.knights());
            entries.iter().find(is_theirs).filter(|_| level.contains(&a) || level.contains(&b))
        });
        let mut rows: Vec<&Entry> = rows.collect();
        rows.sort_by_key(|entry| (entry.row.origin.len(), &entry.row.origin));
        let matches = rows.iter().map(|entry| format!("\n  {}: {}", entry.row.origin, entry.names(entry.fact.knights())));
        Some(format!(
            "{} are level on {} in group {}, so its order hangs on flags; give their `place` rows, or `score_a` and `score_b` for:{}",
            rows.first()?.names(&level),
            counted(first.points, "point"),
            group.number + 1,
            matches.collect::<String>()
        ))
    });
    Error::unless_empty(faults.collect())
}

/// Enters a knight's place in his group, or his seed.
fn settle(joust: &mut JoustEvent, entry: &Entry, lot: Lot, knight: KnightId, number: usize) -> Result<()> {
    let group = Group::of(joust, knight);
    check_finished(group, entry, &format!("{} cannot have a {lot} yet", entry.name(knight)))?;
    let claim = group.claim(knight);
    let choices = match lot {
        Lot::Seed => group.seeds(&claim),
        _ => claim.ranks.iter().map(|&rank| (rank, rank)).collect(),
    };
    let Some(&(rank, _)) = choices.iter().find(|&&(_, own)| own == number) else {
        let (name, label) = (entry.name(knight), lot.label(number));
        let labels: Vec<_> = choices.iter().map(|&(_, own)| lot.label(own)).collect();
        return Err(entry.fault(match &labels[..] {
            [] => format!(
                "{name} does not go on from group {}, so he has no seed; delete the row",
                group.number + 1
            ),
            _ => format!(
                "{name} cannot have {lot} {label}; the results and the other lots leave him {}",
                list(&labels, "or")
            ),
        }));
    };
    joust.held.ranks.insert(knight, rank);
    joust.held.seeds.extend((lot == Lot::Seed).then_some((knight, number)));
    Ok(())
}

fn check_finished(group: Group, entry: &Entry, fault: &str) -> Result<()> {
    group.due().next().map_or(Ok(()), |pair| {
        let (number, names) = (group.number + 1, entry.names(&pair));
        Err(entry.fault(format!(
            "{fault}: {names} have yet to ride in group {number}; mend this row, or add theirs"
        )))
    })
}

/// `known` keeps the seeds from one match to the next.
fn knockout_match(
    joust: &mut JoustEvent,
    entry: &Entry,
    knights: [KnightId; 2],
    ending: Ending,
    entries: &[Entry],
    known: &mut Option<Vec<KnightId>>,
) -> Result<()> {
    let (groups, names) = (knights.map(|knight| Group::of(joust, knight)), entry.names(&knights));
    let not_in_group = match groups.map(|group| group.number + 1) {
        [a, b] if a == b => format!("{names} have a result already, and the knockout has not begun"),
        [a, b] => format!("{names} are in groups {a} and {b}, and the knockout has not begun"),
    };
    Group::all(joust).try_for_each(|group| check_finished(group, entry, &not_in_group))?;
    knockout::check_result(entry, knights, ending, &joust.held.knockout)?;
    check_score(joust, entry, knights, &[ending.winner, None])?;
    let choices = Side::BOTH.map(|side| groups[side].seeds(&groups[side].claim(knights[side])));
    if let Some(side) = Side::BOTH.into_iter().find(|&side| choices[side].is_empty()) {
        let (name, number) = (entry.name(knights[side]), groups[side].number + 1);
        return Err(
            entry.fault(format!("{name} did not go on from group {number}; mend this row, or the group's"))
        );
    }
    let seeded = known.take().unwrap_or_else(|| seeded(joust));
    if knights.iter().all(|knight| seeded.contains(knight)) {
        course(joust, &seeded).check(entry, knights, &joust.held.knockout)?;
        *known = Some(seeded);
    } else {
        let Some(lots) = only_lots(joust, knights, &choices, &seeded, entry)? else {
            check_scores(joust, entries)?;
            return Err(entry.fault(format!(
                "{names} could meet in more than one part of the bracket; add a `seed` row for each of them"
            )));
        };
        for (knight, (rank, seed)) in knights.into_iter().zip(lots) {
            joust.held.ranks.insert(knight, rank);
            joust.held.seeds.insert(knight, seed);
        }
    }
    joust.held.knockout.enter(knights, ending, None);
    Ok(())
}

/// The ranks and seeds that two knights must have drawn, since they met. None if there is a choice.
fn only_lots(
    joust: &JoustEvent,
    knights: [KnightId; 2],
    choices: &[Vec<(usize, usize)>; 2],
    known: &[KnightId],
    entry: &Entry,
) -> Result<Option<[(usize, usize); 2]>> {
    let one_group = Group::of(joust, knights[0]).knights.contains(&knights[1]);
    let all = choices[0].iter().flat_map(|&a| choices[1].iter().map(move |&b| [a, b]));
    let mut ways =
        all.filter(|[a, b]| a.1 != b.1 && !(one_group && a.0 == b.0)).filter(|&[(_, a), (_, b)]| {
            let mut seeded = known.to_vec();
            (seeded[a], seeded[b]) = knights.into();
            course(joust, &seeded).meet(knights)
        });
    let [a, b] = ways.next().ok_or_else(|| {
        entry.fault(format!(
            "no lots have {} meet next: a runner-up goes to the half without his group's winner; mend the names, or put the earlier results first",
            entry.names(&knights)
        ))
    })?;
    // It does not matter which of two equals stands above the other.
    Ok(ways.all(|way| way == [b, a] && a.0 == b.0).then_some([a, b]))
}

//! Drawing the lots that are due, and rolling the rest of a round.

use super::groups::Group;
use super::knockout::Course;
use super::{joust, melee};
use crate::contest::{Ending, NoObserver};
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::knight::Roster;
use crate::planchet::{Bracket, JoustEvent, JoustRecord, Melee, MeleeRecord, SwordEvent, Tournament};
use crate::rules::planchet::Captains;
use crate::state::fact::{Fact, Fate, Lot};
use crate::state::{Progress, Round, SilentObserver, sides};

/// The event that must go on for `wanted` to: the melee may wait for its captains.
pub fn due(tournament: &Tournament, wanted: Event, progress: &[Progress]) -> Event {
    let waits = tournament.melee.as_ref().is_some_and(|melee| finalists(melee, progress).is_none());
    if wanted == Event::Melee && waits { Event::Joust } else { wanted }
}

/// The joust's finalists; None if they are to be the captains and are not yet known.
fn finalists(melee: &Melee, progress: &[Progress]) -> Option<[Option<KnightId>; 2]> {
    match progress.iter().find(|own| own.event == Event::Joust) {
        Some(joust) if joust.finished => Some([0, 1].map(|place| joust.places.get(place).copied())),
        _ if melee.rules.melee.captains == Captains::JoustFinalists && melee.known.teams.is_none() => None,
        _ => Some([None; 2]),
    }
}

/// The lots that can be drawn now. With `afresh`, a seeded bracket or group counts as one too.
pub fn lots(
    tournament: &Tournament,
    event: Event,
    afresh: bool,
    progress: &[Progress],
    dice: &mut impl Dice,
) -> Vec<Fact> {
    let facts = match event {
        Event::Sword => {
            let open = tournament.sword.as_ref().filter(|sword| afresh || sword.places().is_none());
            open.map(|sword| pairs(&bracket(sword, dice)))
        }
        Event::Joust => tournament.joust.as_ref().map(|joust| joust_lots(joust, afresh, dice)),
        _ => tournament.melee.as_ref().and_then(|melee| teams(melee, finalists(melee, progress)?, dice)),
    };
    facts.unwrap_or_default()
}

fn bracket(sword: &SwordEvent, dice: &mut impl Dice) -> Vec<Option<KnightId>> {
    let mut bracket = Bracket::default();
    sword.draw(&mut bracket, &mut Vec::new(), dice);
    bracket.places
}

fn pairs(places: &[Option<KnightId>]) -> Vec<Fact> {
    sides::facts(Lot::Pair, places.chunks(2).map(|pair| pair.iter().flatten().copied()))
}

fn joust_lots(event: &JoustEvent, afresh: bool, dice: &mut impl Dice) -> Vec<Fact> {
    let mut record = JoustRecord::default();
    if afresh || !joust::is_grouped(event) {
        event.draw(&mut record.standings, dice);
        let groups =
            event.groups.iter().map(|span| record.standings[span.clone()].iter().map(|line| line.knight));
        return sides::facts(Lot::Group, groups);
    } else if !Group::all(event).all(Group::is_finished) {
        return Vec::new();
    }
    event.play(&mut record, dice, &mut NoObserver);
    let (mut facts, known) = (Vec::new(), joust::seeded(event));
    for (group, span) in Group::all(event).zip(&event.groups) {
        let going_on =
            record.standings[span.clone()].iter().take(event.rules.joust.advance as usize).enumerate();
        let by_lots = going_on.filter(|(_, line)| group.is_open(&group.claim(line.knight)));
        facts.extend(by_lots.map(|(rank, line)| Fact::Drawn(Lot::Place, line.knight, rank)));
    }
    let seeds = event.seeding.seeds.iter().zip(&record.bracket.places);
    let mut seeds: Vec<_> = seeds.filter_map(|(&seed, &knight)| Some((seed, knight?))).collect();
    seeds.retain(|&(seed, knight)| seed >= event.groups.len() && known[seed] != knight);
    seeds.sort_unstable();
    facts.extend(seeds.into_iter().map(|(seed, knight)| Fact::Drawn(Lot::Seed, knight, seed)));
    facts
}

fn teams(melee: &Melee, finalists: [Option<KnightId>; 2], dice: &mut impl Dice) -> Option<Vec<Fact>> {
    (melee.known.teams.is_none() && melee.draft.rated.len() > 1).then(|| {
        let mut teams = Default::default();
        melee.draft.pick(finalists, &mut teams, &mut Vec::new(), dice);
        sides::facts(Lot::Team, teams)
    })
}

/// Rolls what is left of the event's round, but nothing that a knight in `skip` has a part in. The lots that
/// are due must have been drawn.
pub fn next_round(
    tournament: &Tournament,
    event: Event,
    skip: &[KnightId],
    roster: &Roster,
    dice: &mut impl Dice,
) -> Round {
    let roll = |due: Vec<[KnightId; 2]>, meet: &mut dyn FnMut([KnightId; 2]) -> Ending| {
        let (left, rolled): (Vec<_>, Vec<_>) =
            due.into_iter().partition(|pair| pair.iter().any(|own| skip.contains(own)));
        Round {
            facts: rolled.into_iter().map(|pair| Fact::of(pair, meet(pair))).collect(),
            left: left.into_iter().map(|[a, b]| format!("{} v {}", roster.name(a), roster.name(b))).collect(),
        }
    };
    match (event, tournament) {
        (Event::Sword, Tournament { sword: Some(sword), .. }) => {
            let due = Course::of(&bracket(sword, dice), &sword.results).due(&sword.results);
            roll(due, &mut |pair| sword.meet(pair, dice, &mut SilentObserver))
        }
        (Event::Joust, Tournament { joust: Some(joust), .. }) => {
            let mut due: Vec<_> = Group::all(joust).flat_map(Group::due).collect();
            let knockout = due.is_empty();
            if knockout {
                due = joust::course(joust, &joust::seeded(joust)).due(&joust.held.knockout);
            }
            roll(due, &mut |pair| joust.meet(pair, knockout, dice, &mut SilentObserver))
        }
        (_, Tournament { melee: Some(melee), .. })
            if melee::field(melee).iter().all(|own| !skip.contains(own)) =>
        {
            Round { facts: fight(melee, dice), left: Vec::new() }
        }
        _ => Round { facts: Vec::new(), left: vec!["the melee".into()] },
    }
}

fn fight(melee: &Melee, dice: &mut impl Dice) -> Vec<Fact> {
    let mut record = MeleeRecord::default();
    melee.play(&mut record, [None; 2], dice, &mut NoObserver);
    let fates = record.put_out.iter().map(|&knight| match record.men[usize::from(knight)] {
        man if man.slain => Fact::Befalls(Fate::Slain, knight),
        man if man.felled => Fact::Befalls(Fate::Felled, knight),
        _ => Fact::Befalls(Fate::Yielded, knight),
    });
    fates.chain(record.winner.map(|winner| Fact::Befalls(Fate::Wins, winner))).collect()
}

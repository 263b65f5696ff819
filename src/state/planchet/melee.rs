//! The melee's teams, the rounds that have been fought one at a time, and how it ended.

use crate::Result;
use crate::contest::{Observer, OwnRolls, Side};
use crate::diagnostic::PlayProblem;
use crate::dice::Dice;
use crate::game::{Event, KnightId};
use crate::planchet::{Melee, MeleeEnd, Midway};
use crate::state::entry::Entry;
use crate::state::fact::{Dealing, Fact, Fate, Gauge, Lot};
use crate::state::{Combatant, Condition, Progress, sides};

/// The first three places.
const PLACES: [Fate; 3] = [Fate::Wins, Fate::Second, Fate::Third];

pub fn apply(melee: &mut Melee, entries: &[Entry]) -> Result<Progress> {
    let mut progress = Progress::new(Event::Melee, &field(melee));
    let (mut fates, mut played) = (Vec::<(&Entry, Fate, KnightId)>::new(), Vec::new());
    for entry in entries {
        match entry.fact {
            Fact::Drawn(Lot::Team, ..) => continue,
            Fact::Befalls(Fate::Withdraws, knight) if played.is_empty() => {
                melee.withdraw(knight);
                continue;
            }
            // To withdraw in the middle of the fight is to yield.
            Fact::Befalls(Fate::Withdraws, knight) => {
                let is_past = |&(_, fate, other): &(_, Fate, KnightId)| fate == Fate::Wins || other == knight;
                if fates.iter().any(is_past) || !field(melee).contains(&knight) {
                    continue;
                }
                fates.push((entry, Fate::Yielded, knight));
            }
            Fact::Befalls(
                fate @ (Fate::Wins | Fate::Second | Fate::Third | Fate::Yielded | Fate::Felled | Fate::Slain),
                knight,
            ) => fates.push((entry, fate, knight)),
            Fact::Round(_) | Fact::Has(Gauge::Hp, ..) | Fact::Between(Dealing::Fights, _) => {}
            _ => {
                return Err(entry.misfit(
                    "wins, second, third, yielded, felled, slain, withdraws, team, round, hp or fights",
                ));
            }
        }
        played.push(entry);
    }
    let field = field(melee);
    melee.known.teams = sides::two(entries, Lot::Team, &field)?.map(|(teams, _)| teams);
    if let Some(last) = played.last() {
        let is_by_rounds = played.iter().any(|entry| matches!(entry.fact, Fact::Round(_)));
        let midway = melee.known.teams.as_ref().map(|teams| midway(melee, teams, &played));
        let midway =
            midway.filter(|_| is_by_rounds && fates.iter().all(|(_, fate, _)| !PLACES.contains(fate)));
        match midway.transpose()? {
            Some(midway) if midway.put_out.len() + 1 < field.len() => melee.known.midway = Some(midway),
            midway => {
                let is_left =
                    |knight: &&KnightId| midway.as_ref().is_some_and(|own| !own.put_out.contains(knight));
                fates.extend(field.iter().find(is_left).map(|&winner| (*last, Fate::Wins, winner)));
                let end = end(&fates, &field, last)?;
                progress.places =
                    std::iter::once(end.winner).chain(end.put_out.iter().rev().copied()).collect();
                melee.known.end = Some(end);
            }
        }
        if melee.known.teams.is_none() && field.len() > 1 {
            return Err(last.fault(PlayProblem::TeamsUnknown));
        }
    } else if field.len() < 2 {
        progress.places.clone_from(&field);
    }
    progress.finished = melee.known.end.is_some() || field.len() < 2;
    let put_out = melee.known.midway.as_ref().map_or(&[][..], |midway| &midway.put_out);
    let is_hopeful = |knight: &KnightId| match progress.finished {
        true => progress.places.first() == Some(knight),
        false => field.contains(knight) && !put_out.contains(knight),
    };
    progress.out = progress.entrants.iter().copied().filter(|knight| !is_hopeful(knight)).collect();
    progress.outranked = vec![0; melee.brawlers.len()];
    for (earlier, &knight) in put_out.iter().enumerate() {
        progress.outranked[usize::from(knight)] = field.len() - 1 - earlier;
    }
    progress.scene.rounds = played.iter().filter(|entry| matches!(entry.fact, Fact::Round(_))).count() as u32;
    (progress.scene.field, progress.scene.endurance) = combatants(melee).into_iter().unzip();
    Ok(progress)
}

/// Each knight of both teams, with his hit points.
fn combatants(melee: &Melee) -> Vec<(Combatant, i32)> {
    let (Some(teams), known) = (&melee.known.teams, &melee.known) else { return Vec::new() };
    let midway = known.midway.clone().unwrap_or_else(|| unhurt(melee));
    let (felled, slain) =
        known.end.as_ref().map_or((&midway.felled, &midway.slain), |end| (&end.felled, &end.slain));
    let combatant = |side: Side, knight: KnightId| {
        let condition = match &known.end {
            _ if slain.contains(&knight) => Condition::Slain,
            _ if felled.contains(&knight) => Condition::Felled,
            Some(end) if end.winner != knight => Condition::Left,
            _ if midway.put_out.contains(&knight) => Condition::Left,
            _ => Condition::Fighting,
        };
        (
            Combatant { knight, side, condition, foe: midway.foes[usize::from(knight)] },
            midway.hp[usize::from(knight)],
        )
    };
    let members =
        Side::BOTH.into_iter().flat_map(|side| teams[side].iter().map(move |&knight| (side, knight)));
    members.map(|(side, knight)| combatant(side, knight)).collect()
}

fn unhurt(melee: &Melee) -> Midway {
    let hp = melee.brawlers.iter().map(|brawler| brawler.hp).collect();
    Midway { hp, foes: vec![None; melee.brawlers.len()], ..Midway::default() }
}

/// The field as the rows that have been `played` leave it.
fn midway(melee: &Melee, teams: &[Vec<KnightId>; 2], played: &[&Entry]) -> Result<Midway> {
    let mut field = unhurt(melee);
    let team = |knight: KnightId| teams.iter().position(|team| team.contains(&knight));
    let is_all_against_all =
        |field: &Midway| teams.iter().any(|team| team.iter().all(|own| field.put_out.contains(own)));
    for entry in played {
        if let Some(&absent) = entry.fact.knights().iter().find(|&&knight| team(knight).is_none()) {
            let name = entry.name(absent);
            return Err(entry.fault(PlayProblem::LeftMelee(name)));
        }
        match entry.fact {
            Fact::Round(_) => field.rounds += 1,
            Fact::Has(_, knight, hp) => field.hp[usize::from(knight)] = hp,
            Fact::Between(_, knights @ [knight, foe]) => {
                if team(knight) == team(foe) && !is_all_against_all(&field) {
                    let names = entry.names(&knights);
                    return Err(entry.fault(PlayProblem::OneTeam { names }));
                }
                field.foes[usize::from(knight)] = Some(foe);
            }
            Fact::Befalls(fate, knight) => {
                let was_by_teams = !is_all_against_all(&field);
                put_out([&mut field.put_out, &mut field.felled, &mut field.slain], fate, knight);
                if was_by_teams && is_all_against_all(&field) {
                    field.rounds = 0;
                    field.foes.fill(None);
                }
            }
            _ => {}
        }
    }
    for (knight, foe) in (0..).zip(&mut field.foes) {
        foe.take_if(|foe| field.put_out.contains(foe) || field.put_out.contains(&knight));
    }
    for entry in played {
        if let Fact::Has(_, knight, hp) = entry.fact
            && hp == field.hp[usize::from(knight)]
            && melee.is_felled(hp)
            && !field.put_out.contains(&knight)
        {
            let name = entry.name(knight);
            return Err(entry.fault(PlayProblem::CannotStand { name, hp }));
        }
    }
    Ok(field)
}

/// Adds a knight to those who are put out, felled and slain, as far as his `fate` goes. One who yields and is not
/// spared may have two rows.
fn put_out(lists: [&mut Vec<KnightId>; 3], fate: Fate, knight: KnightId) {
    let reach =
        1 + usize::from(matches!(fate, Fate::Felled | Fate::Slain)) + usize::from(fate == Fate::Slain);
    for list in lists.into_iter().take(reach).filter(|list| !list.contains(&knight)) {
        list.push(knight);
    }
}

/// Fights one more round, and gives the rows that say what it changed.
pub fn fight_round(
    melee: &Melee,
    round: u32,
    rolls: OwnRolls,
    dice: &mut impl Dice,
    observer: &mut impl Observer,
) -> Vec<Fact> {
    let before = melee.known.midway.clone().unwrap_or_else(|| unhurt(melee));
    let (after, winner) = melee.fight_round(rolls, dice, observer);
    let mut facts = vec![Fact::Round(round)];
    let standing = || {
        field(melee)
            .into_iter()
            .filter(|knight| !after.put_out.contains(knight))
            .map(|knight| (knight, usize::from(knight)))
    };
    let hurt = standing().filter(|&(_, at)| after.hp[at] != before.hp[at]);
    facts.extend(hurt.map(|(knight, at)| Fact::Has(Gauge::Hp, knight, after.hp[at])));
    facts.extend(after.put_out[before.put_out.len()..].iter().map(|&knight| match knight {
        _ if after.slain.contains(&knight) => Fact::Befalls(Fate::Slain, knight),
        _ if after.felled.contains(&knight) => Fact::Befalls(Fate::Felled, knight),
        _ => Fact::Befalls(Fate::Yielded, knight),
    }));
    let turned = standing().filter(|&(_, at)| winner.is_none() && after.foes[at] != before.foes[at]);
    facts.extend(
        turned.filter_map(|(knight, at)| Some(Fact::Between(Dealing::Fights, [knight, after.foes[at]?]))),
    );
    facts.extend(winner.map(|winner| Fact::Befalls(Fate::Wins, winner)));
    facts
}

/// Those who take part, in the roster's order.
pub fn field(melee: &Melee) -> Vec<KnightId> {
    let mut field: Vec<_> = melee.draft.rated.iter().map(|&(knight, _)| knight).collect();
    field.sort_unstable();
    field
}

fn end(fates: &[(&Entry, Fate, KnightId)], field: &[KnightId], last: &Entry) -> Result<MeleeEnd> {
    let (mut end, mut places) = (MeleeEnd::default(), [None; 3]);
    for &(entry, fate, knight) in fates {
        let name = entry.name(knight);
        if !field.contains(&knight) {
            return Err(entry.fault(PlayProblem::LeftMelee(name)));
        } else if let Some(place) = PLACES.iter().position(|&own| own == fate) {
            let clashes = |(at, other): (usize, &Option<KnightId>)| {
                other.filter(|&other| (at == place) != (other == knight))
            };
            if let Some(other) = places.iter().enumerate().find_map(clashes) {
                return Err(entry.fault(PlayProblem::PlacedTwice(entry.name(other))));
            }
            places[place] = Some(knight);
        } else {
            put_out([&mut end.put_out, &mut end.felled, &mut end.slain], fate, knight);
        }
        if let Some(winner) = places[0].filter(|winner| end.put_out.contains(winner)) {
            return Err(entry.fault(PlayProblem::WinnerPutOut(entry.name(winner))));
        }
    }
    let (winner, placed) = match places {
        [None, ..] => {
            return Err(last.fault(PlayProblem::NoMeleeWinner));
        }
        [_, None, Some(_)] => {
            return Err(last.fault(PlayProblem::NoSecond));
        }
        [Some(winner), second, third] => (winner, third.into_iter().chain(second).collect::<Vec<_>>()),
    };
    end.put_out.retain(|knight| !placed.contains(knight));
    if end.put_out.len() + placed.len() + 1 < field.len() {
        // Those who have no row may have outlasted them.
        end.put_out.clear();
    }
    end.put_out.extend(placed);
    Ok(MeleeEnd { winner, ..end })
}

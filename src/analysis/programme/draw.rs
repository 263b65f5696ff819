//! What the lots and the results so far have settled. It holds no odds, so the players may see it.

use crate::game::{Event, KnightId};
use crate::planchet::{self, Results};
use crate::sim::{Simulator, Tournament};
use crate::state::planchet::{SOMEBODY, is_grouped, seeded};
use crate::vionhous;

/// One place in a round of a knockout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Bye,
    /// Lots or a match have yet to fill it.
    Open,
    Held(KnightId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawn {
    /// Each round from the top, down to the winner's single place.
    Knockout(Vec<Vec<Place>>),
    Groups(Vec<Vec<KnightId>>),
    /// Teams or armies, each with its leader first.
    Sides([Vec<KnightId>; 2]),
    /// The turns to come, in order, and whom each knight has said that he will challenge.
    Turns(Vec<(KnightId, Option<KnightId>)>),
}

/// All that is known, in the order of play.
pub fn draw(simulator: &Simulator) -> Vec<(Event, Drawn)> {
    let known = match &simulator.tournament {
        Tournament::Planchet(held) => of_planchet(held),
        Tournament::Vionhous(held) => of_vionhous(held),
    };
    let is_contested =
        |event: Event| simulator.progress.iter().any(|own| own.event == event && own.entrants.len() > 1);
    known
        .into_iter()
        .filter_map(|(event, drawn)| Some((event, drawn.filter(|_| is_contested(event))?)))
        .collect()
}

fn of_planchet(held: &planchet::Tournament) -> Vec<(Event, Option<Drawn>)> {
    let sword = held.sword.as_ref().and_then(|sword| Some(knockout(sword.places()?, &sword.results)));
    let joust =
        held.joust.as_ref().filter(|joust| is_grouped(joust) && (joust.is_held() || !joust.by_lots()));
    let groups = joust.map(|joust| {
        Drawn::Groups(joust.groups.iter().map(|span| joust.entrants[span.clone()].into()).collect())
    });
    let last_rounds = joust.and_then(|joust| {
        let seeded = seeded(joust);
        let has_begun = seeded.iter().any(|&knight| knight != SOMEBODY);
        has_begun.then(|| knockout(joust.seeding.places(&seeded).collect(), &joust.held.knockout))
    });
    let teams = held.melee.as_ref().and_then(|melee| melee.known.teams.clone()).map(Drawn::Sides);
    vec![(Event::Sword, sword), (Event::Joust, groups), (Event::Joust, last_rounds), (Event::Melee, teams)]
}

fn of_vionhous(held: &vionhous::Tournament) -> Vec<(Event, Option<Drawn>)> {
    let turns = |day: &vionhous::Challenges| {
        let held = day.known.as_ref()?;
        let declaring = held.later.iter().filter(|knight| held.declared.contains_key(knight));
        let turns =
            held.next.iter().chain(declaring).map(|knight| (*knight, held.declared.get(knight).copied()));
        Some(turns.collect::<Vec<_>>()).filter(|turns| !turns.is_empty()).map(Drawn::Turns)
    };
    let armies = held.melee.as_ref().and_then(|melee| melee.known.as_ref()?.armies.clone()).map(Drawn::Sides);
    let days = [&held.jousts, &held.duels].into_iter().flatten().map(|day| (day.event, turns(day)));
    days.chain([(Event::Melee, armies)]).collect()
}

fn knockout(places: Vec<Option<KnightId>>, results: &Results) -> Drawn {
    let place = |knight| match knight {
        None => Place::Bye,
        Some(SOMEBODY) => Place::Open,
        Some(knight) => Place::Held(knight),
    };
    let through = |pair: &[Place]| match *pair {
        [Place::Bye, other] | [other, Place::Bye] => other,
        [Place::Held(a), Place::Held(b)] => {
            let winner = results.ending([a, b]).and_then(|ending| ending.winner);
            winner.map_or(Place::Open, |side| Place::Held([a, b][side]))
        }
        _ => Place::Open,
    };
    let next = |round: &Vec<Place>| (round.len() > 1).then(|| round.chunks(2).map(through).collect());
    Drawn::Knockout(std::iter::successors(Some(places.into_iter().map(place).collect()), next).collect())
}

#[cfg(test)]
mod tests {
    use super::Place::*;
    use super::*;
    use crate::contest::{Ending, Side};

    #[test]
    fn byes_and_results_carry_knights_through_a_bracket() {
        let mut results = Results::default();
        results.enter([2, 1], Ending { winner: Some(Side::A), ..Ending::default() }, None);
        let rounds = vec![vec![Held(0), Bye, Held(1), Held(2)], vec![Held(0), Held(2)], vec![Open]];
        assert_eq!(knockout(vec![Some(0), None, Some(1), Some(2)], &results), Drawn::Knockout(rounds));
    }
}

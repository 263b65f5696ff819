//! The best mix of aims and defences in every situation of a joust.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Edge, vionhous};
use crate::Result;
use crate::contest::{Detail, Side};
use crate::game::Event;
use crate::sim::Scenario;
use crate::solve::{Die, Next, Steps};
use crate::vionhous::{Charge, Joust, Lists, Plan, Rider, Situation, Strategy};

type State = <Joust as Steps>::State;

#[derive(Clone, Debug)]
pub struct JoustAdvice {
    /// Those whose plan is optimal are the ones advised.
    pub lists: Lists,
    /// Every situation that any choices can lead to, by tilt and then by score.
    pub moments: Vec<Moment>,
    /// By side: what he may strike off his list, all of it together, and lose nothing by in any situation.
    pub never: [Vec<Charge>; 2],
    pub edge: Edge,
}

/// One situation, before a tilt.
#[derive(Clone, Debug)]
pub struct Moment {
    pub situation: Situation,
    /// The chance that the joust comes to it.
    pub arises: f64,
    /// The challenger's chance from here.
    pub value: f64,
    /// By side: each charge that he makes and how often, the likeliest first.
    pub mixes: [Vec<(Charge, f64)>; 2],
}

impl Moment {
    /// Nothing that `side` chooses gives him any chance against best play.
    pub fn is_lost(&self, side: Side) -> bool {
        (self.value - f64::from(side == Side::B)).abs() < 1e-15
    }
}

impl JoustAdvice {
    /// Both ride their best, unless just one of them states other tactics: then the other has the best reply.
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let (rules, knights) = (vionhous(scenario)?, scenario.roster.knights());
        let riders = [Rider::new(&knights[0], rules)?, Rider::new(&knights[1], rules)?];
        let riding =
            |plans: [Plan; 2]| Lists::new([0, 1].map(|at| Rider { plan: plans[at], ..riders[at] }), rules);
        let habit = |at: usize| {
            knights[at]
                .fields(Event::Joust)
                .tactics
                .map(|_| riders[at].plan)
                .filter(|&plan| plan != Plan::Optimal)
        };
        let lists = riding(match [habit(0), habit(1)] {
            [Some(_), Some(_)] => [Plan::Optimal; 2],
            habits => habits.map(|habit| habit.unwrap_or(Plan::Optimal)),
        });
        let value =
            |plans| Strategy::solve(&riding(plans)).map(|strategy| strategy.0[&Situation::default()].value);
        let edge = Edge {
            both_random: value([Plan::Random; 2])?,
            one_best: [value([Plan::Optimal, Plan::Random])?, value([Plan::Random, Plan::Optimal])?],
            both_best: value([Plan::Optimal; 2])?,
        };
        let moments = moments(&lists)?;
        Ok(Self { never: Side::BOTH.map(|side| never(&lists, &moments, side)), lists, moments, edge })
    }

    pub fn advised(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.lists.riders[side].plan == Plan::Optimal)
    }
}

/// Follows the joust's own steps forwards, tilt by tilt.
fn moments(lists: &Lists) -> Result<Vec<Moment>> {
    let (strategy, joust) = (Strategy::solve(lists)?, Joust::new(lists.clone(), Detail::Lead)?);
    let mut ahead = BTreeMap::from([(Situation::default(), (joust.start(), 1.0))]);
    let mut moments = Vec::new();
    while let Some((situation, (state, arises))) = ahead.pop_first() {
        let (play, mut clashes) = (&strategy.0[&situation], FxHashMap::default());
        let [for_a, for_b] = &play.mixes;
        for (face, chosen) in (0..).zip(for_a.iter().flat_map(|a| for_b.iter().map(move |b| a * b))) {
            *clashes.entry(joust.after(&state, face)).or_insert(0.0) += arises * chosen;
        }
        for (clashed, chosen) in clashes {
            for (next, chance) in settle(&joust, clashed) {
                if matches!(joust.next(&next), Next::Roll(_)) {
                    ahead.entry(joust.situation(&next)).or_insert((next, 0.0)).1 += chosen * chance;
                }
            }
        }
        let mixes = Side::BOTH.map(|side| {
            let charges =
                lists.charges(situation.held[side]).into_iter().zip(play.mixes[side].iter().copied());
            let mut mix: Vec<_> = charges.filter(|&(_, share)| share > 0.0).collect();
            mix.sort_by(|a, b| b.1.total_cmp(&a.1));
            mix
        });
        moments.push(Moment { situation, arises, value: play.value, mixes });
    }
    Ok(moments)
}

/// Where the dice lead from `state` before anyone chooses again, with the chance of each.
fn settle(joust: &Joust, state: State) -> Vec<(State, f64)> {
    let Next::Roll(die @ (Die::Plain(_) | Die::Pair)) = joust.next(&state) else {
        return vec![(state, 1.0)];
    };
    let mut faces: Vec<(State, u64)> = Vec::new();
    die.each_face(|face, ways| match (faces.last_mut(), joust.after(&state, face)) {
        (Some((last, sum)), next) if *last == next => *sum += ways,
        (_, next) => faces.push((next, ways)),
    });
    let all: u64 = faces.iter().map(|(_, ways)| ways).sum();
    let onwards = |(next, ways): (State, u64)| {
        settle(joust, next).into_iter().map(move |(end, chance)| (end, chance * ways as f64 / all as f64))
    };
    faces.into_iter().flat_map(onwards).collect()
}

/// The free choices that have no part in his mix in any situation, but for those in which he is lost anyway.
fn never(lists: &Lists, moments: &[Moment], side: Side) -> Vec<Charge> {
    let open = moments.iter().filter(|moment| !moment.situation.held[side] && !moment.is_lost(side));
    let used: Vec<Charge> = open.flat_map(|moment| &moment.mixes[side]).map(|&(charge, _)| charge).collect();
    lists.charges(false).into_iter().filter(|charge| !used.contains(charge)).collect()
}

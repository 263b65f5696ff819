//! The best terms, armour and weapon for a duel, and the best reply to each.

use std::collections::BTreeSet;

use super::{Edge, vionhous};
use crate::Result;
use crate::contest::{Endings, Side};
use crate::knight::Terms;
use crate::sim::Scenario;
use crate::solve::first_best;
use crate::vionhous::{Arms, Duel, Duellist, EQUALLY_GOOD, Ring};

#[derive(Clone, Debug)]
pub struct DuelAdvice {
    pub ring: Ring,
    /// All that the challenger may name, in the table's order.
    pub openings: Vec<Opening>,
    /// The place of the best in `openings`.
    pub best: usize,
    /// How the duel ends when both choose their best.
    pub endings: Endings,
    /// By side: the weapons that are not his best under any terms and armour, or against any weapon.
    pub never: [Vec<usize>; 2],
    pub edge: Edge,
}

/// The terms, the armour and the challenger's weapon, with every reply.
#[derive(Clone, Debug)]
pub struct Opening {
    pub replies: Vec<Reply>,
    /// The place of the best in `replies`.
    pub best: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub arms: Arms,
    /// The challenger's.
    pub chance: f64,
}

impl Opening {
    /// The best reply, and so what the challenger can count on.
    pub fn answer(&self) -> Reply {
        self.replies[self.best]
    }

    fn against_lots(&self) -> f64 {
        mean(self.replies.iter().map(|reply| reply.chance))
    }
}

impl DuelAdvice {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let (rules, knights) = (vionhous(scenario)?, scenario.roster.knights());
        let ring = Ring::new([Duellist::new(&knights[0], rules)?, Duellist::new(&knights[1], rules)?], rules);
        let openings = openings(&ring);
        let sure: Vec<f64> = openings.iter().map(|opening| opening.answer().chance).collect();
        let best = first_best(&sure, EQUALLY_GOOD);
        let edge = Edge {
            both_random: mean(openings.iter().map(Opening::against_lots)),
            one_best: [
                openings.iter().map(Opening::against_lots).fold(0.0, f64::max),
                mean(sure.iter().copied()),
            ],
            both_best: sure[best],
        };
        let endings = endings(&ring, openings[best].answer().arms);
        Ok(Self { never: Side::BOTH.map(|side| never(&openings, side)), ring, openings, best, endings, edge })
    }

    /// The openings under each terms and armour.
    pub fn settings(&self) -> impl Iterator<Item = &[Opening]> {
        settings(&self.openings)
    }

    /// The most that the challenger can count on under these terms, if he may name them.
    pub fn best_under(&self, terms: Terms) -> Option<f64> {
        let answers = self.openings.iter().map(Opening::answer).filter(|answer| answer.arms.terms == terms);
        answers.map(|answer| answer.chance).reduce(f64::max)
    }
}

fn openings(ring: &Ring) -> Vec<Opening> {
    let mut odds = ring.odds();
    let opening = |replies: Vec<Arms>| {
        let replies: Vec<Reply> =
            replies.into_iter().map(|arms| Reply { arms, chance: odds(arms) }).collect();
        let best = first_best(&replies.iter().map(|reply| -reply.chance).collect::<Vec<_>>(), EQUALLY_GOOD);
        Opening { replies, best }
    };
    ring.options().into_iter().map(opening).collect()
}

fn settings(openings: &[Opening]) -> impl Iterator<Item = &[Opening]> {
    let setting = |opening: &Opening| (opening.answer().arms.terms, opening.answer().arms.armour);
    openings.chunk_by(move |a, b| setting(a) == setting(b))
}

/// The duel with every choice pinned.
fn endings(ring: &Ring, arms: Arms) -> Endings {
    let pinned = |side: Side| Duellist {
        weapon: Some(arms.weapons[side]),
        armour: Some(arms.armour),
        terms: Some(arms.terms),
        ..ring.duellists[side]
    };
    Duel::new(Ring { duellists: Side::BOTH.map(pinned), ..ring.clone() }).endings()
}

fn never(openings: &[Opening], side: Side) -> Vec<usize> {
    // Each time that he has a weapon to pick: the weapons, with his own chance.
    let mut picks: Vec<Vec<(usize, f64)>> = match side {
        Side::A => {
            let pick = |opening: &Opening| (opening.answer().arms.weapons[side], opening.answer().chance);
            settings(openings).map(|openings| openings.iter().map(pick).collect()).collect()
        }
        Side::B => {
            let pick = |reply: &Reply| (reply.arms.weapons[side], 1.0 - reply.chance);
            openings.iter().map(|opening| opening.replies.iter().map(pick).collect()).collect()
        }
    };
    // Where nothing that he picks matters, no weapon earns its place or loses it.
    picks.retain(|pick| pick.iter().any(|own| (own.1 - pick[0].1).abs() > EQUALLY_GOOD));
    let mut weapons: BTreeSet<usize> = picks.iter().flatten().map(|&(weapon, _)| weapon).collect();
    for pick in &picks {
        let best = pick.iter().map(|own| own.1).fold(0.0, f64::max);
        weapons.retain(|&weapon| !pick.iter().any(|own| own.0 == weapon && own.1 >= best - EQUALLY_GOOD));
    }
    weapons.into_iter().collect()
}

fn mean(chances: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = chances.len();
    chances.sum::<f64>() / count as f64
}

//! The melee's captains, and the teams that they pick.

use super::Brawler;
use crate::contest::Side;
use crate::dice::{Dice, Expression};
use crate::game::{Event, KnightId};
use crate::knight::Roster;
use crate::rules::planchet::{Captains, Planchet};
use crate::{Error, Result};

#[derive(Debug, PartialEq)]
pub struct Draft {
    /// The entrants, the best rated first, each with a merit that is equal where the rating is.
    pub rated: Vec<(KnightId, u64)>,
    captains: Captains,
    named: [Option<KnightId>; 2],
    first_pick: usize,
    picks: usize,
}

impl Draft {
    pub fn new(roster: &Roster, entrants: &[KnightId], rules: &Planchet) -> Result<Self> {
        // A rating is against the whole roster, as far as the others' figures are known.
        let all: Vec<_> = roster.knights().iter().map(|knight| Brawler::new(knight, rules).ok()).collect();
        // A rating is never negative, so its bits are in its order.
        let mut rated: Vec<_> =
            entrants.iter().map(|&knight| (knight, rating(knight, &all, rules).to_bits())).collect();
        rated.sort_by_key(|&(_, merit)| std::cmp::Reverse(merit));
        let melee = &rules.melee;
        let named = match &melee.captains {
            Captains::Named(names) => named_captains(names, roster)
                .map_err(|fault| Error::input(format!("rule `melee.captains`: {fault}")))?,
            _ => [None; 2],
        };
        let (first_pick, picks) = (melee.first_pick as usize, melee.picks as usize);
        Ok(Self { rated, captains: melee.captains.clone(), named, first_pick, picks })
    }

    /// Fills `teams` in the order of picking, each captain first. There must be two entrants at least.
    pub fn pick(
        &self,
        joust_finalists: [Option<KnightId>; 2],
        teams: &mut [Vec<KnightId>; 2],
        left: &mut Vec<(KnightId, u64)>,
        dice: &mut impl Dice,
    ) {
        left.clone_from(&self.rated);
        dice.rank(left, |&(_, merit)| merit);
        let wanted = match self.captains {
            Captains::Lots => [None; 2],
            Captains::BestRated => [Some(left[0].0), Some(left[1].0)],
            Captains::JoustFinalists => joust_finalists,
            Captains::Named(_) => self.named,
        };
        let present = wanted
            .map(|captain| Some(left.remove(left.iter().position(|&(knight, _)| Some(knight) == captain)?)));
        // Lots also stand in for a finalist who stays out of the melee.
        let captains = present.map(|captain| captain.unwrap_or_else(|| left.remove(dice.lots(left.len()))).0);
        self.share_out(captains, left.iter().map(|&(knight, _)| knight), teams);
    }

    /// Every way to pick the teams, if lots for the captains are all that decides it. They are equally likely.
    pub fn all_by_lots(&self) -> Option<Vec<[Vec<KnightId>; 2]>> {
        let is_strict = self.rated.is_sorted_by(|a, b| a.1 > b.1);
        let knights = self.rated.iter().map(|&(knight, _)| knight);
        let pairs =
            knights.clone().flat_map(|a| knights.clone().map(move |b| [a, b])).filter(|[a, b]| a != b);
        let picked = |captains: [KnightId; 2]| {
            let mut teams = Default::default();
            self.share_out(captains, knights.clone().filter(|knight| !captains.contains(knight)), &mut teams);
            teams
        };
        (self.captains == Captains::Lots && is_strict).then(|| pairs.map(picked).collect())
    }

    /// The captains pick from those who are `left`, the best first.
    #[inline]
    fn share_out(
        &self,
        captains: [KnightId; 2],
        left: impl Iterator<Item = KnightId>,
        teams: &mut [Vec<KnightId>; 2],
    ) {
        for side in Side::BOTH {
            teams[side].clear();
            teams[side].push(captains[side]);
        }
        let (mut side, mut picks) = (Side::A, self.first_pick);
        for knight in left {
            teams[side].push(knight);
            picks -= 1;
            if picks == 0 {
                (side, picks) = (side.other(), self.picks);
            }
        }
    }
}

fn named_captains(names: &[String; 2], roster: &Roster) -> Result<[Option<KnightId>; 2], String> {
    let find = |name: &String| match roster.find(name)? {
        knight if roster.knight(knight).enters(Event::Melee) => Ok(Some(knight)),
        _ => Err(format!("{name} does not enter the melee; name another")),
    };
    match [find(&names[0])?, find(&names[1])?] {
        [a, b] if a == b => Err(format!("{} is named twice; name two knights", names[0])),
        captains => Ok(captains),
    }
}

/// Mean damage × mean chance to hit × hp ÷ mean chance of being hit.
pub fn rating(knight: KnightId, roster: &[Option<Brawler>], rules: &Planchet) -> f64 {
    let own = roster[usize::from(knight)].unwrap_or_default();
    let (mut hits, mut is_hit) = (0, 0);
    for (_, other) in (0..).zip(roster).filter(|&(other, _)| other != knight) {
        if let Some(other) = other {
            hits += own.fighter.against(other.fighter, rules).ways();
            is_hit += other.fighter.against(own.fighter, rules).ways();
        }
    }
    // Whole numbers and one division, so that equal ratings come out equal.
    let threat = mean_damage(own.damage, rules.melee.least_damage) * f64::from(hits) * f64::from(own.hp);
    if threat > 0.0 { threat / f64::from(is_hit) } else { 0.0 }
}

fn mean_damage(damage: Expression, least: i32) -> f64 {
    let raised = damage.chances().filter(|&(total, _)| total < least);
    damage.mean() + raised.map(|(total, chance)| f64::from(least - total) * chance).sum::<f64>()
}

//! A melee's numbers as bytes, in tables by knight.

use super::super::runs::out_at;
use crate::planchet::{Brawler, Melee};
use crate::sim::kernels::byte_sets::KnightTable;

pub const MOST_KNIGHTS: usize = 64;
/// A knight with more damage dice would have too many of his rolls thrown away.
const MOST_DICE: usize = 6;
/// Dice share a random byte while they have at most this many ways to fall together.
const MOST_WAYS: u32 = 36;

pub struct Tables {
    /// By knight: the damage that puts him out.
    pub endurance: Vec<u8>,
    /// The faces that hit are the striker's `offence` and his foe's `defence`, less [`Tables::BIAS`], kept
    /// within `ways`.
    pub offence: KnightTable,
    pub defence: KnightTable,
    pub ways: [u8; 2],
    /// The die to hit, and the low bytes that would make it unfair.
    pub die: [u8; 2],
    pub damage_dice: Vec<DamageDie>,
    /// The damage when every die shows 1, as a signed byte.
    pub lowest_damage: KnightTable,
    pub least_damage: u8,
    pub max_attackers: u8,
    pub unfair_lots: KnightTable,
}

/// The n-th damage die of every knight.
pub struct DamageDie {
    /// It is 1 for a knight who has no such die.
    pub sides: KnightTable,
    /// For the last die that is rolled from a random byte: the low bytes that would make that byte's dice unfair.
    pub unfair: Option<KnightTable>,
}

impl Tables {
    pub const BIAS: u8 = 128;

    /// None if the knights or their numbers do not fit.
    pub fn new(melee: &Melee) -> Option<Self> {
        let (rules, knights) = (&melee.rules, &melee.brawlers);
        if knights.len() > MOST_KNIGHTS {
            return None;
        }
        let bytes = |number: &dyn Fn(&Brawler) -> i32, most: u8| -> Option<Vec<u8>> {
            knights.iter().map(|own| u8::try_from(number(own)).ok().filter(|&byte| byte <= most)).collect()
        };
        let ways = |own: &Brawler, foe: &Brawler| own.fighter.against(foe.fighter, rules).ways();
        let all_ways = knights.iter().flat_map(|own| knights.iter().map(|foe| ways(own, foe)));
        let [fewest, most] = [all_ways.clone().min()?, all_ways.max()?];
        let half_bias = i32::from(Self::BIAS / 2);
        let offence = bytes(&|own| rules.die + 1 - own.fighter.thac0 + half_bias, 127)?;
        let defence = bytes(&|own| own.fighter.ac + half_bias, 127)?;
        let is_additive = knights.iter().zip(&offence).all(|(own, offence)| {
            let added = |defence| (i32::from(offence + defence) - i32::from(Self::BIAS)).clamp(fewest, most);
            knights.iter().zip(&defence).all(|(foe, defence)| added(defence) == ways(own, foe))
        });
        let dice: Vec<Vec<u32>> = knights.iter().map(|own| own.damage.dice().collect()).collect();
        let lowest = knights.iter().zip(&dice).map(|(own, dice)| {
            let [lowest, highest] =
                [dice.len() as u32, dice.iter().sum()].map(|sum| sum as i32 + own.damage.plus);
            i8::try_from(highest).and(i8::try_from(lowest)).ok().map(|lowest| lowest as u8)
        });
        Some(Self {
            endurance: bytes(&|own| own.hp - out_at(melee, own), u8::MAX).filter(|_| is_additive)?,
            offence: KnightTable::new(offence),
            defence: KnightTable::new(defence),
            ways: [fewest as u8, most as u8],
            die: [rules.die as u8, (256 % rules.die) as u8],
            damage_dice: damage_dice(&dice)?,
            lowest_damage: KnightTable::new(lowest.collect::<Option<Vec<_>>>()?),
            least_damage: rules.melee.least_damage as u8,
            max_attackers: rules.melee.max_attackers as u8,
            unfair_lots: KnightTable::unfair_lots(),
        })
    }

    /// The random bytes that one turn takes: for who acts, to hit, and for damage.
    pub fn bytes_per_turn(&self) -> usize {
        2 + self.damage_dice.iter().filter(|die| die.unfair.is_some()).count()
    }
}

/// `dice` is each knight's list of sides.
fn damage_dice(dice: &[Vec<u32>]) -> Option<Vec<DamageDie>> {
    let most = dice.iter().map(Vec::len).max().filter(|&most| most <= MOST_DICE)?;
    let sides = |nth: usize| dice.iter().map(move |own| own.get(nth).copied().unwrap_or(1));
    let mut ways = vec![1; dice.len()];
    let die = |nth: usize| {
        ways.iter_mut().zip(sides(nth)).for_each(|(ways, sides)| *ways *= sides);
        let is_last =
            nth + 1 == most || ways.iter().zip(sides(nth + 1)).any(|(ways, next)| ways * next > MOST_WAYS);
        let unfair = is_last
            .then(|| KnightTable::new(ways.iter_mut().map(|ways| (256 % std::mem::replace(ways, 1)) as u8)));
        DamageDie { sides: KnightTable::new(sides(nth).map(|sides| sides as u8)), unfair }
    };
    Some((0..most).map(die).collect())
}

//! A day of challenges, with a set of knights for each level of honour.

use std::hint::select_unpredictable;

use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::rules::vionhous::Injury;
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::cup::{Cup, Orders};
use crate::sim::kernels::set::Set;
use crate::vionhous::Challenges;

/// A result's bits: the challenger has won, and he and the other are injured.
const WON: u32 = 1;
const INJURED: [u32; 2] = [2, 4];
/// In place of a match's number.
const FORFEIT: u32 = u32::MAX;

pub struct Day<'a> {
    pub challenges: &'a Challenges,
    /// By pair of knights: their match's number in `results`.
    numbers: Vec<u32>,
    results: Alias,
}

impl<'a> Day<'a> {
    pub fn new(challenges: &'a Challenges) -> Option<Self> {
        let (mut numbers, distinct) =
            (!challenges.entrants.is_empty()).then(|| challenges.matches.numbered())?;
        let knights = challenges.matches.knights();
        for (pair, number) in numbers.iter_mut().enumerate() {
            if challenges.forfeits([pair / knights, pair % knights].map(|knight| knight as KnightId)) {
                *number = FORFEIT;
            }
        }
        let pack = |ending: Ending| {
            let injured = Side::BOTH.map(|side| u32::from(ending.injured[side]) * INJURED[side]);
            (u32::from(ending.winner == Some(Side::A)) * WON) | injured[0] | injured[1]
        };
        Some(Self {
            challenges,
            numbers,
            results: Alias::new(distinct.iter().map(|contest| &contest.solved), pack)?,
        })
    }

    /// Plays the day among those of `entrants` who are `fit`. Gives those whom it injures.
    #[inline(always)]
    pub fn play<const WORDS: usize>(
        &self,
        entrants: Set<WORDS>,
        fit: &mut Set<WORDS>,
        ladder: &mut Ladder<WORDS>,
        orders: &mut Orders,
        cup: &mut Cup,
    ) -> Set<WORDS> {
        let Challenges { entrants: listed, stake, injury, matches, .. } = self.challenges;
        let (mut injured, mut present) = (Set::EMPTY, entrants & *fit);
        let withdraws = if *injury == Injury::Withdraw { !Set::EMPTY } else { Set::EMPTY };
        for turn in orders.take(listed.len(), cup) {
            let challenger = listed[usize::from(turn)] as u8;
            let betters =
                select_unpredictable(present.has(challenger), ladder.above(challenger) & present, Set::EMPTY);
            if betters.is_empty() {
                continue;
            }
            let challenged = betters.any(&mut cup.spare);
            let (number, bits) = (
                self.numbers[usize::from(challenger) * matches.knights() + usize::from(challenged)],
                cup.spare.word(),
            );
            let result =
                if number == FORFEIT { WON } else { self.results.draw(number, bits as u16, &mut cup.spare) };
            let [winner, loser] =
                select_unpredictable(result & WON != 0, [challenger, challenged], [challenged, challenger]);
            for _ in 0..*stake {
                ladder.pass(winner, loser);
            }
            let mut hurt = Set::EMPTY;
            hurt.add_if(result & INJURED[0] != 0, challenger);
            hurt.add_if(result & INJURED[1] != 0, challenged);
            injured = injured | hurt;
            present = present & !(hurt & withdraws);
        }
        *fit = *fit & !(injured & withdraws);
        injured
    }
}

/// Everyone's honour, and for each level the knights who are above it.
pub struct Ladder<const WORDS: usize> {
    /// By knight: his rung, which is his honour plus a constant.
    pub rungs: [i32; 256],
    above: Vec<Set<WORDS>>,
    start: (Vec<i32>, Vec<Set<WORDS>>),
}

impl<const WORDS: usize> Ladder<WORDS> {
    /// `reach` is the most that challenges can move a knight.
    pub fn new(honour: &[i32], reach: i32) -> Self {
        let lowest = honour.iter().min().map_or(0, |lowest| lowest - reach);
        let rungs: Vec<i32> = honour.iter().map(|honour| honour - lowest).collect();
        let above = |rung: i32| {
            (0..=u8::MAX).zip(&rungs).filter(|&(_, &own)| own > rung).map(|(knight, _)| knight).collect()
        };
        let above: Vec<_> =
            (0..=rungs.iter().max().map_or(0, |highest| highest + reach)).map(above).collect();
        let own = std::array::from_fn(|knight| rungs.get(knight).copied().unwrap_or(0));
        Self { rungs: own, above: above.clone(), start: (rungs, above) }
    }

    #[inline(always)]
    fn above(&self, knight: u8) -> Set<WORDS> {
        self.above[self.rungs[usize::from(knight)] as usize]
    }

    /// Passes one honour.
    #[inline(always)]
    fn pass(&mut self, winner: u8, loser: u8) {
        let (up, down) = (self.rungs[usize::from(winner)], self.rungs[usize::from(loser)] - 1);
        self.above[up as usize].flip(winner);
        self.above[down as usize].flip(loser);
        (self.rungs[usize::from(winner)], self.rungs[usize::from(loser)]) = (up + 1, down);
    }

    /// Puts everyone back where he started. Only the rungs between have changed.
    #[inline(always)]
    pub fn reset(&mut self) {
        let (mut lowest, mut highest) = (i32::MAX, 0);
        for (rung, &start) in self.rungs.iter_mut().zip(&self.start.0) {
            (lowest, highest) = (lowest.min(start.min(*rung)), highest.max(start.max(*rung)));
            *rung = start;
        }
        let changed = lowest as usize..highest as usize;
        self.above[changed.clone()].copy_from_slice(&self.start.1[changed]);
    }
}

//! A row of days of challenges: in each, one knight takes his turn at a time.

use super::Company;
use super::ladders::Climbing;
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::rules::vionhous::Injury;
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::cup::{Cup, ROW};
use crate::solve::Solved;
use crate::vionhous::Challenges;

/// A result's bits: the challenger has won, and he and the other are injured.
const WON: u8 = 1;
const INJURED: [u8; 2] = [2, 4];

pub struct Day<'a> {
    pub challenges: &'a Challenges,
    pub entrants: Vec<u8>,
    /// By challenger and challenged: where their match is in `results`.
    first_slots: Vec<u32>,
    results: Alias,
}

impl<'a> Day<'a> {
    pub fn new(challenges: &'a Challenges) -> Option<Self> {
        let (mut numbers, distinct) =
            (!challenges.entrants.is_empty()).then(|| challenges.matches.numbered())?;
        let knights = challenges.matches.knights();
        for (pair, number) in numbers.iter_mut().enumerate() {
            if challenges.forfeits([pair / knights, pair % knights].map(|knight| knight as KnightId)) {
                *number = distinct.len() as u32;
            }
        }
        let forfeit =
            Solved::new([(Ending { winner: Some(Side::A), ..Ending::default() }, 1.0)].into_iter().collect());
        let pack = |ending: Ending| {
            let injured = Side::BOTH.map(|side| u8::from(ending.injured[side]) * INJURED[side]);
            u32::from((u8::from(ending.winner == Some(Side::A)) * WON) | injured[0] | injured[1])
        };
        let results = Alias::new(distinct.iter().map(|contest| &contest.solved).chain([&forfeit]), pack)?;
        Some(Self {
            challenges,
            entrants: challenges.entrants.iter().map(|&knight| knight as u8).collect(),
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            results,
        })
    }

    /// The `ladders` hold the day's entrants who are fit.
    #[inline(always)]
    pub fn play(&self, company: &mut Company, mut ladders: Climbing<'_>, cup: &mut Cup) {
        let (honour, fit, injured) = (&mut *company.honour, &mut *company.fit, &mut *company.injured);
        let (knights, first_slots) = (self.challenges.matches.knights(), self.first_slots.as_slice());
        let mut turns = vec![[0; ROW]; self.entrants.len()];
        cup.rank(&mut turns);
        if self.entrants.len() < knights {
            turns.as_flattened_mut().iter_mut().for_each(|turn| *turn = self.entrants[usize::from(*turn)]);
        }
        for challengers in &turns {
            let (mut betters, mut challenged, mut pairs) = ([0; ROW], [0; ROW], [0; ROW]);
            for (lane, &knight) in challengers.iter().enumerate() {
                betters[lane] =
                    u16::from(*ladders.betters(lane, honour[knight][lane])) * u16::from(fit[knight][lane]);
            }
            let lots = cup.lots_among(&betters);
            for lane in 0..ROW {
                challenged[lane] = ladders.nth(lane, lots[lane] as u8);
            }
            for lane in 0..ROW {
                pairs[lane] = u16::from(challengers[lane]) * knights as u16 + u16::from(challenged[lane]);
            }
            let drawn = self.results.draw_row(|lane| first_slots[usize::from(pairs[lane])], cup);
            let [mut results, mut winners, mut losers] = [[0; ROW]; 3];
            for lane in 0..ROW {
                results[lane] = drawn[lane] as u8;
                let swap = (challengers[lane] ^ challenged[lane]) & (results[lane] & WON).wrapping_neg();
                (winners[lane], losers[lane]) = (challenged[lane] ^ swap, challengers[lane] ^ swap);
            }
            let fought = cup.width.lanes_where(|lane| betters[lane] > 0);
            for _ in 0..self.challenges.stake {
                for lane in fought {
                    ladders.climb(lane, winners[lane], &mut honour[winners[lane]][lane]);
                    ladders.drop(lane, losers[lane], &mut honour[losers[lane]][lane]);
                }
            }
            for (bit, knights) in INJURED.into_iter().zip([challengers, &challenged]) {
                for lane in cup.width.lanes_where(|lane| results[lane] & bit != 0) & fought {
                    injured[knights[lane]][lane] = true;
                    if self.challenges.injury == Injury::Withdraw {
                        fit[knights[lane]][lane] = false;
                        ladders.leave(lane, knights[lane]);
                    }
                }
            }
        }
    }
}

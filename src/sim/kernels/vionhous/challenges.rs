//! A row of days of challenges: in each, one knight takes his turn at a time.

use super::company::{Company, Fortune};
use super::ladders::Climbing;
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::rules::vionhous::Injury;
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::lane_rng::{LaneRng, ROW};
use crate::vionhous::{Challenges, Record};

/// A result's bits: the challenger has won; he and the other are injured; they were level; it was fought.
const WON: u8 = 1;
const INJURED: [u8; 2] = [2, 4];
const LEVEL: u8 = 8;
const FOUGHT: u8 = 16;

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
        let pack = |ending: Ending| {
            let injured = Side::BOTH.map(|side| u8::from(ending.injured[side]) * INJURED[side]);
            let (won, level) =
                (u8::from(ending.winner == Some(Side::A)) * WON, u8::from(ending.level) * LEVEL);
            u32::from(won | injured[0] | injured[1] | level | FOUGHT)
        };
        let fought = distinct.iter().map(|contest| {
            contest.solved.endings.iter().map(|(ending, chance)| (pack(ending), chance)).collect()
        });
        let results = Alias::new(fought.chain([vec![(WON.into(), 1.0)]]))?;
        Some(Self {
            challenges,
            entrants: challenges.entrants.iter().map(|&knight| knight as u8).collect(),
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            results,
        })
    }

    /// The `ladders` hold the day's entrants who are fit.
    #[inline(always)]
    pub fn play(&self, company: &mut Company, mut ladders: Climbing<'_>, rng: &mut LaneRng) {
        let day = Record::span(self.challenges.event).start;
        company.begin_day(day);
        let Fortune { injured, matches, ties, .. } = &mut company.days[day];
        let (honour, fit, injured) = (&mut *company.honour, &mut *company.fit, &mut **injured);
        (*matches, *ties) = ([0; ROW], [0; ROW]);
        let (knights, first_slots) = (self.challenges.matches.knights(), self.first_slots.as_slice());
        let mut turns = vec![[0; ROW]; self.entrants.len()];
        rng.rank(&mut turns);
        if self.entrants.len() < knights {
            turns.as_flattened_mut().iter_mut().for_each(|turn| *turn = self.entrants[usize::from(*turn)]);
        }
        for challengers in &turns {
            let (mut betters, mut challenged, mut pairs) = ([0; ROW], [0; ROW], [0; ROW]);
            for (lane, &knight) in challengers.iter().enumerate() {
                betters[lane] =
                    u16::from(*ladders.betters(lane, honour[knight][lane])) * u16::from(fit[knight][lane]);
            }
            let lots = rng.lots_among(&betters);
            for lane in 0..ROW {
                challenged[lane] = ladders.nth(lane, lots[lane] as u8);
            }
            for lane in 0..ROW {
                pairs[lane] = u16::from(challengers[lane]) * knights as u16 + u16::from(challenged[lane]);
            }
            let drawn = self.results.draw_row(|lane| first_slots[usize::from(pairs[lane])], rng);
            let [mut results, mut winners, mut losers] = [[0; ROW]; 3];
            for lane in 0..ROW {
                results[lane] = drawn[lane] as u8 & u8::from(betters[lane] > 0).wrapping_neg();
                matches[lane] += u8::from(results[lane] & FOUGHT != 0);
                ties[lane] += u8::from(results[lane] & LEVEL != 0);
                let swap = (challengers[lane] ^ challenged[lane]) & (results[lane] & WON).wrapping_neg();
                (winners[lane], losers[lane]) = (challenged[lane] ^ swap, challengers[lane] ^ swap);
            }
            let challenging = rng.width.lanes_where(|lane| betters[lane] > 0);
            for _ in 0..self.challenges.stake {
                for lane in challenging {
                    ladders.climb(lane, winners[lane], &mut honour[winners[lane]][lane]);
                    ladders.drop(lane, losers[lane], &mut honour[losers[lane]][lane]);
                }
            }
            for (bit, knights) in INJURED.into_iter().zip([challengers, &challenged]) {
                for lane in rng.width.lanes_where(|lane| results[lane] & bit != 0) {
                    injured[knights[lane]][lane] = true;
                    if self.challenges.injury == Injury::Withdraw {
                        fit[knights[lane]][lane] = false;
                        ladders.leave(lane, knights[lane]);
                    }
                }
            }
        }
        company.end_day(day);
    }
}

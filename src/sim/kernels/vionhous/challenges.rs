//! A day of challenges in every lane, with one knight's turn in each at a time.
//!
//! A knight who is not there today has the sign bit of his honour set until the day ends. He is then nobody's
//! better, so counting a challenger's betters and finding the one that lots name are two passes over the knights.

use super::batch::{Batch, DayResult};
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::rules::vionhous::Injury;
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::lane_rng::{LaneArray, LaneRng, ROW};
use crate::vionhous::{Challenges, Record};

/// A result's bits: the challenger has won; he and the other are injured; they were level; it was fought.
const WON: u8 = 1;
const INJURED: [u8; 2] = [2, 4];
const LEVEL: u8 = 8;
const FOUGHT: u8 = 16;

const ABSENT: i16 = i16::MIN;

pub struct Day<'a> {
    pub challenges: &'a Challenges,
    /// What has happened today already, in a tournament where nothing else has.
    so_far: Record,
    /// Those whose turns come first, in order, and those who follow them by lots.
    next: Vec<u8>,
    later: Vec<u8>,
    /// By challenger, if anyone has declared a challenge: whom he has named, or else himself.
    declared: Option<[u8; 256]>,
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
        let (known, mut so_far) = (challenges.known.as_ref(), Record::default());
        so_far.begin(&vec![0; knights]);
        challenges.recall_all(&mut so_far, &mut crate::contest::NoObserver);
        let (next, later) = challenges.turns();
        let bytes = |knights: &[KnightId]| knights.iter().map(|&knight| knight as u8).collect();
        let declared = known.map(|known| &known.declared).filter(|declared| !declared.is_empty());
        Some(Self {
            challenges,
            so_far,
            next: bytes(next),
            later: bytes(later),
            declared: declared.map(|declared| {
                std::array::from_fn(|knight| {
                    declared.get(&(knight as KnightId)).map_or(knight as u8, |&other| other as u8)
                })
            }),
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            results,
        })
    }

    /// `turns` is only room to work in.
    #[inline(always)]
    pub fn play(&self, batch: &mut Batch, turns: &mut Vec<LaneArray<u8>>, rng: &mut LaneRng) {
        let day = Record::span(self.challenges.event).start;
        batch.begin_day(day);
        self.take_up(batch, day);
        turns.clear();
        turns.extend(self.next.iter().map(|&knight| [knight; ROW]));
        turns.resize(self.next.len() + self.later.len(), [0; ROW]);
        let by_lots = &mut turns[self.next.len()..];
        rng.rank(by_lots);
        if !(0..).zip(&self.later).all(|(rank, &knight)| rank == knight) {
            by_lots.as_flattened_mut().iter_mut().for_each(|turn| *turn = self.later[usize::from(*turn)]);
        }
        for challengers in &*turns {
            self.take_turn(batch, day, challengers, rng);
        }
        batch.honour.first_mut(batch.knights).as_flattened_mut().iter_mut().for_each(|own| *own &= !ABSENT);
        batch.end_day(day);
    }

    /// Enters what has happened already, and marks those who are absent.
    #[inline(always)]
    fn take_up(&self, batch: &mut Batch, day: usize) {
        let (known, today) = (&self.so_far.days[day], &mut batch.days[day]);
        (today.matches, today.ties) = ([known.matches as u8; ROW], [0; ROW]);
        for (at, knight) in (0..batch.knights).zip(0..=u8::MAX) {
            let enters = self.challenges.entrants.binary_search(&knight.into()).is_ok();
            let (honour, fit) = (&mut batch.honour[knight], &mut batch.fit[knight]);
            let (gained, stays) = (known.honour[at] as i16, !self.so_far.withdrawn[at]);
            for lane in 0..ROW {
                fit[lane] &= stays;
                honour[lane] = (honour[lane] + gained) | (ABSENT & (i16::from(fit[lane] & enters) - 1));
            }
            today.injured[knight][..batch.lanes].fill(known.injured[at]);
        }
    }

    #[inline(always)]
    fn take_turn(&self, batch: &mut Batch, day: usize, challengers: &LaneArray<u8>, rng: &mut LaneRng) {
        let (challenged, challenges) = self.choose(batch, challengers, rng);
        let (knights, first_slots, mut pairs) = (batch.knights as u16, self.first_slots.as_slice(), [0; ROW]);
        for lane in 0..ROW {
            pairs[lane] = u16::from(challengers[lane]) * knights + u16::from(challenged[lane]);
        }
        let drawn = self.results.draw_row(|lane| first_slots[usize::from(pairs[lane])], rng);
        let DayResult { injured, matches, ties, .. } = &mut batch.days[day];
        let (stake, mut results, mut gains) = (self.challenges.stake as i16, [0; ROW], [0; ROW]);
        for lane in 0..ROW {
            results[lane] = drawn[lane] as u8 & u8::from(challenges[lane]).wrapping_neg();
            matches[lane] += u8::from(results[lane] & FOUGHT != 0);
            ties[lane] += u8::from(results[lane] & LEVEL != 0);
        }
        for lane in 0..ROW {
            gains[lane] = stake * (2 * i16::from(results[lane] & WON) - i16::from(challenges[lane]));
        }
        let (honour, fit) = (&mut *batch.honour, &mut *batch.fit);
        for lane in 0..ROW {
            honour[challengers[lane]][lane] += gains[lane];
            honour[challenged[lane]][lane] -= gains[lane];
        }
        let leaves = self.challenges.injury == Injury::Withdraw;
        for (bit, knights) in INJURED.into_iter().zip([challengers, &challenged]) {
            for lane in rng.width.lanes_where(|lane| results[lane] & bit != 0) {
                injured[knights[lane]][lane] = true;
                fit[knights[lane]][lane] = !leaves;
                honour[knights[lane]][lane] |= if leaves { ABSENT } else { 0 };
            }
        }
    }

    /// Whom each challenger picks, and whether he has anyone to pick.
    #[inline(always)]
    fn choose(
        &self,
        batch: &Batch,
        challengers: &LaneArray<u8>,
        rng: &mut LaneRng,
    ) -> (LaneArray<u8>, LaneArray<bool>) {
        let (honour, mut own, mut betters) = (&*batch.honour, [0; ROW], [0; ROW]);
        for lane in 0..ROW {
            own[lane] = honour[challengers[lane]][lane];
        }
        // A challenger who is absent has no betters.
        own.iter_mut().for_each(|own| *own = (*own | *own >> 15) & i16::MAX);
        for other in honour.first(batch.knights) {
            for lane in 0..ROW {
                betters[lane] += u16::from(other[lane] > own[lane]);
            }
        }
        // The chosen knight's number is that of the knights who go by before the lot has been counted off.
        let (mut left, mut passed) = (rng.lots_among(&betters), [0_u16; ROW]);
        for other in honour.first(batch.knights - 1) {
            for lane in 0..ROW {
                left[lane] = left[lane].wrapping_sub(u16::from(other[lane] > own[lane]));
                passed[lane] += u16::from(left[lane] as i16 >= 0);
            }
        }
        let (mut challenged, mut challenges) = ([0; ROW], [false; ROW]);
        for lane in 0..ROW {
            (challenged[lane], challenges[lane]) = (passed[lane] as u8, betters[lane] > 0);
        }
        if let Some(declared) = &self.declared {
            for lane in 0..ROW {
                let named = declared[usize::from(challengers[lane])];
                challenged[lane] =
                    std::hint::select_unpredictable(honour[named][lane] > own[lane], named, challenged[lane]);
            }
        }
        (challenged, challenges)
    }
}

//! A day of challenges in every lane, with one knight's turn in each at a time.
//!
//! A knight who is not there today has the sign bit of his honour set until the day ends. He is then nobody's
//! better, so counting a challenger's betters and finding the one that lots name are two passes over the knights.

use super::batch::{Batch, DayResult};
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::rules::vionhous::Injury;
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng, pairs};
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
    next: &'a [KnightId],
    later: &'a [KnightId],
    /// By challenger, if anyone has declared a challenge: whom he has named, or else himself.
    declared: Option<Vec<KnightId>>,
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
        let declared = known.map(|known| &known.declared).filter(|declared| !declared.is_empty());
        Some(Self {
            challenges,
            so_far,
            next,
            later,
            declared: declared.map(|declared| {
                (0..knights as KnightId)
                    .map(|knight| declared.get(&knight).copied().unwrap_or(knight))
                    .collect()
            }),
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            results,
        })
    }

    /// `turns` is only room to work in.
    #[inline(always)]
    pub fn play(&self, batch: &mut Batch, turns: &mut Vec<LaneArray>, rng: &mut LaneRng) {
        let day = Record::span(self.challenges.event).start;
        batch.begin_day(day);
        self.take_up(batch, day);
        turns.clear();
        turns.extend(self.next.iter().map(|&knight| [knight; LANES]));
        turns.resize(self.next.len() + self.later.len(), [0; LANES]);
        rng.deal(self.later, &mut turns[self.next.len()..], &mut Vec::new());
        for challengers in &*turns {
            self.take_turn(batch, day, challengers, rng);
        }
        for honour in batch.honour.iter_mut() {
            honour.iter_mut().for_each(|own| *own &= !ABSENT);
        }
        batch.end_day(day);
    }

    /// Enters what has happened already, and marks those who are absent.
    #[inline(always)]
    fn take_up(&self, batch: &mut Batch, day: usize) {
        let (known, today) = (&self.so_far.days[day], &mut batch.days[day]);
        (today.matches, today.ties) = ([known.matches as u16; LANES], [0; LANES]);
        for (at, knight) in (0..batch.knights).zip(0..) {
            let enters = self.challenges.entrants.binary_search(&knight).is_ok();
            let (honour, fit) = (&mut batch.honour[knight], &mut batch.fit[knight]);
            let (gained, stays) = (known.honour[at] as i16, !self.so_far.withdrawn[at]);
            for lane in 0..LANES {
                fit[lane] &= stays;
                honour[lane] = (honour[lane] + gained) | (ABSENT & (i16::from(fit[lane] & enters) - 1));
            }
            today.injured[knight][..batch.lanes].fill(known.injured[at]);
        }
    }

    #[inline(always)]
    fn take_turn(&self, batch: &mut Batch, day: usize, challengers: &LaneArray, rng: &mut LaneRng) {
        let (challenged, challenges) = self.choose(batch, challengers, rng);
        let (pairs, first_slots) =
            (pairs(challengers, &challenged, batch.knights), self.first_slots.as_slice());
        let drawn = self.results.draw_each(|lane| first_slots[pairs[lane] as usize], rng);
        let DayResult { injured, matches, ties, .. } = &mut batch.days[day];
        let (stake, mut results, mut gains) = (self.challenges.stake as i16, [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            results[lane] = drawn[lane] as u8 & u8::from(challenges[lane]).wrapping_neg();
            matches[lane] += u16::from(results[lane] & FOUGHT != 0);
            ties[lane] += u16::from(results[lane] & LEVEL != 0);
        }
        for lane in 0..LANES {
            gains[lane] = stake * (2 * i16::from(results[lane] & WON) - i16::from(challenges[lane]));
        }
        let (honour, fit) = (&mut batch.honour, &mut batch.fit);
        honour.scatter(challengers, |own, lane| *own += gains[lane]);
        honour.scatter(&challenged, |own, lane| *own -= gains[lane]);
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
        challengers: &LaneArray,
        rng: &mut LaneRng,
    ) -> (LaneArray, LaneArray<bool>) {
        let (honour, mut own, mut betters) = (&batch.honour, batch.honour.gather(challengers), [0; LANES]);
        // A challenger who is absent has no betters.
        own.iter_mut().for_each(|own| *own = (*own | *own >> 15) & i16::MAX);
        for other in honour.iter() {
            for lane in 0..LANES {
                betters[lane] += u16::from(other[lane] > own[lane]);
            }
        }
        // The chosen knight's number is that of the knights who go by before the lot has been counted off.
        let (mut left, mut challenged) = (rng.lots_among(&betters), [0_u16; LANES]);
        for other in honour.iter().take(batch.knights - 1) {
            for lane in 0..LANES {
                left[lane] = left[lane].wrapping_sub(u16::from(other[lane] > own[lane]));
                challenged[lane] += u16::from(left[lane] as i16 >= 0);
            }
        }
        let mut challenges = [false; LANES];
        for lane in 0..LANES {
            challenges[lane] = betters[lane] > 0;
        }
        if let Some(declared) = &self.declared {
            for lane in 0..LANES {
                let named = declared[usize::from(challengers[lane])];
                challenged[lane] =
                    std::hint::select_unpredictable(honour[named][lane] > own[lane], named, challenged[lane]);
            }
        }
        (challenged, challenges)
    }
}

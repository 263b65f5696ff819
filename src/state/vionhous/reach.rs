//! How far each knight's honour can still move, and so who can no longer be champion.
//!
//! The bounds are loose but sure, since bets are settled on them.

use crate::game::KnightId;
use crate::state::Progress;
use crate::vionhous::{Challenges, Melee, Tournament};

pub struct Reach<'a> {
    /// By knight: his honour can no longer change.
    gone: &'a [bool],
    /// By knight: the least and the most honour that he can end with.
    least: Vec<i64>,
    most: Vec<i64>,
    /// Honour only changes hands, so one of those who are left will end with at least their mean, rounded up.
    mean: Option<i64>,
}

impl<'a> Reach<'a> {
    /// `days` says where each of the three stands, and `honour` is as their results have left it.
    pub fn new(tournament: &Tournament, days: &[Progress], honour: &[i32], gone: &'a [bool]) -> Self {
        let now: Vec<i64> = honour.iter().map(|&own| own.into()).collect();
        let left: Vec<i64> = now.iter().zip(gone).filter(|(_, gone)| !**gone).map(|(&own, _)| own).collect();
        let count = left.len() as i64;
        let mean = (left.iter().sum::<i64>() + count - 1).checked_div_euclid(count);
        let mut reach = Self { gone, least: now.clone(), most: now, mean };
        for (day, progress) in [&tournament.jousts, &tournament.duels].into_iter().zip(days) {
            day.iter().filter(|_| !progress.finished).for_each(|day| reach.allow_challenges(day));
        }
        tournament.melee.iter().filter(|_| !days[2].finished).for_each(|melee| reach.allow_melee(melee));
        reach
    }

    fn present(&self, knights: &[KnightId]) -> Vec<usize> {
        knights.iter().map(|&knight| usize::from(knight)).filter(|&at| !self.gone[at]).collect()
    }

    /// Any knight may have a part in every turn that is left.
    fn allow_challenges(&mut self, day: &Challenges) {
        let waiting = day.known.as_ref().map(|known| [&known.next[..], &known.later].concat());
        let turns = self.present(waiting.as_ref().unwrap_or(&day.entrants)).len();
        let at_stake = i64::from(day.stake) * turns as i64;
        for at in self.present(&day.entrants) {
            self.least[at] -= at_stake;
            self.most[at] += at_stake;
        }
    }

    /// Any knight may be captured, or fall heir to the honour of the whole enemy.
    fn allow_melee(&mut self, melee: &Melee) {
        let [knight, general] = [false, true].map(|leads| i64::from(melee.rules.melee.honour_lost.of(leads)));
        let worth = |army: usize| general + knight * army.saturating_sub(1) as i64;
        let Some([a, b]) = melee.known.as_ref().and_then(|known| known.armies.as_ref()) else {
            let fit = self.present(&melee.entrants);
            for &at in &fit {
                self.least[at] -= general.max(knight);
                self.most[at] += worth(fit.len() - 1);
            }
            return;
        };
        for (own, enemy) in [(a, b), (b, a)] {
            for (pick, at) in own.iter().map(|&man| usize::from(man)).enumerate() {
                self.least[at] -= if pick == 0 { general } else { knight };
                self.most[at] += worth(enemy.len());
            }
        }
    }

    /// By knight: how many are sure to end with more honour.
    pub fn outranked(mut self) -> Vec<usize> {
        self.least.sort_unstable();
        let ahead = |&most: &i64| {
            let beyond_reach = self.least.len() - self.least.partition_point(|&least| least <= most);
            beyond_reach.max(usize::from(Some(most) < self.mean))
        };
        self.most.iter().map(ahead).collect()
    }
}

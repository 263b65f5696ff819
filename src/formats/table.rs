//! A group's table, and how it is ranked.

use std::cmp::Reverse;
use std::ops::Range;

use super::settings::{Criterion, Settings};
use crate::contest::{Ending, Side, Standing};
use crate::game::KnightId;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub standings: Vec<Standing>,
    /// The matches that count, with their winners.
    results: Vec<([KnightId; 2], Option<Side>)>,
    /// Once it is ranked: each set of two or more that nothing parts.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tie {
    /// Counted from 0.
    pub ranks: Range<usize>,
    /// Scores that nobody wrote down might part them.
    pub lacks_scores: bool,
}

impl Table {
    /// Empties the table and enters these knights, of whom some may have `left` the group.
    #[inline]
    pub fn begin(&mut self, knights: &[KnightId], left: &[KnightId]) {
        let line = |&knight| Standing { knight, has_left: left.contains(&knight), ..Standing::default() };
        self.standings.clear();
        self.standings.extend(knights.iter().map(line));
        self.results.clear();
    }

    /// Enters a match between the knights on two `lines` of the table.
    #[inline]
    pub fn enter(&mut self, lines: [usize; 2], ending: Ending, settings: &Settings) {
        for side in Side::BOTH {
            self.standings[lines[side]].enter(ending, side, settings.points.taken(ending.winner, side));
        }
        self.results.push((lines.map(|line| self.standings[line].knight), ending.winner));
    }

    /// Sorts the table: those who have left come last, and the rest go by points and then by `rank_by`. No score
    /// parts a set that has a knight in it who is `unscored`.
    pub fn rank(&mut self, settings: &Settings, unscored: &[KnightId]) {
        self.ties.clear();
        self.standings.sort_by_key(|line| (line.has_left, Reverse(line.points)));
        let key = |table: &Self, rank: usize| (table.standings[rank].has_left, table.standings[rank].points);
        self.each_level(0..self.standings.len(), key, |table, level| {
            table.part(level, &settings.rank_by, settings, unscored);
        });
    }

    fn part(
        &mut self,
        ranks: Range<usize>,
        criteria: &[Criterion],
        settings: &Settings,
        unscored: &[KnightId],
    ) {
        let Some((&criterion, later)) = criteria.split_first() else {
            return self.ties.push(Tie { ranks, lacks_scores: false });
        };
        let level = &mut self.standings[ranks.clone()];
        let reads_scores = matches!(criterion, Criterion::Difference | Criterion::Scored);
        if reads_scores && level.iter().any(|line| unscored.contains(&line.knight)) {
            return self.ties.push(Tie { ranks, lacks_scores: true });
        }
        let mut among_level = Vec::new();
        if criterion == Criterion::HeadToHead {
            among_level.extend(level.iter().map(|line| (line.knight, 0)));
            for &(knights, winner) in &self.results {
                if let [Some(a), Some(b)] =
                    knights.map(|own| level.iter().position(|line| line.knight == own))
                {
                    among_level[a].1 += settings.points.taken(winner, Side::A);
                    among_level[b].1 += settings.points.taken(winner, Side::B);
                }
            }
        }
        let merit = |line: &Standing| match criterion {
            Criterion::Difference => line.scored - line.against,
            Criterion::Scored => line.scored,
            Criterion::Wins => line.wins,
            Criterion::HeadToHead => {
                among_level.iter().find(|own| own.0 == line.knight).map_or(0, |own| own.1)
            }
        };
        level.sort_by_key(|line| Reverse(merit(line)));
        let key = |table: &Self, rank: usize| merit(&table.standings[rank]);
        self.each_level(ranks, key, |table, level| table.part(level, later, settings, unscored));
    }

    /// Visits each run of two or more of `ranks` with one `key`.
    fn each_level<K: PartialEq>(
        &mut self,
        mut ranks: Range<usize>,
        key: impl Fn(&Self, usize) -> K,
        mut visit: impl FnMut(&mut Self, Range<usize>),
    ) {
        while !ranks.is_empty() {
            let end =
                ranks.clone().find(|&rank| key(self, rank) != key(self, ranks.start)).unwrap_or(ranks.end);
            if end - ranks.start > 1 {
                visit(self, ranks.start..end);
            }
            ranks.start = end;
        }
    }
}

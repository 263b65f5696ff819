//! The state of play in one scheduled event: the draw and the results so far.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::builder::snake;
use super::lots::Lots;
use super::schedule::Schedule;
use super::series::Series;
use super::settings::WithdrawnResults;
use super::table::Table;
use crate::contest::{Ending, Side};
use crate::game::KnightId;
use crate::solve::Solved;

#[derive(Clone, Debug, Default)]
pub struct Position {
    /// The first round, or the groups, are known.
    pub is_drawn: bool,
    /// Without a draw: the stretches of the bracket that the results show, the widest first. None is a bye.
    pub stretches: Vec<Vec<Option<KnightId>>>,
    /// By slot: its knight before the `opening` lots.
    pub start: Vec<KnightId>,
    /// The lots that are left to draw before play: all of the draw, a part of it, or the ties in finished groups.
    pub opening: Lots,
    /// By group: it is finished, and `start` has its knights in their order.
    pub ranked: Vec<bool>,
    /// Each group match that has been played, both ways round.
    group_results: FxHashMap<[KnightId; 2], GroupResult>,
    /// Those who withdrew from an unfinished group, the first first. They come last in it.
    pub left_group: Vec<KnightId>,
    /// By round: the lots that are left to draw before it.
    pub lots: Vec<Lots>,
    /// The meetings that have begun, by round and number.
    pub meetings: FxHashMap<[usize; 2], Begun>,
    /// All who have withdrawn, the first first. Each gives a walkover to whoever he meets.
    pub withdrawn: Vec<KnightId>,
}

/// A meeting with at least one result.
#[derive(Clone, Debug)]
pub struct Begun {
    pub series: Series,
    /// Each match's winner, and its score if that was given.
    pub matches: Vec<(Side, Option<[i16; 2]>)>,
}

/// A match in a group that needs no playing.
#[derive(Clone, Debug, Default)]
pub struct GroupResult {
    pub ending: Ending,
    /// Where nobody wrote the score down: the endings that fit the result.
    pub unscored: Option<Arc<Solved>>,
    pub walkover: bool,
    /// It counts for nobody.
    pub annulled: bool,
}

impl Position {
    /// Before any lots are drawn. The `entrants` are in the order of their seeds, which is kept unless `by_lots`.
    pub fn new(schedule: &Schedule, entrants: &[KnightId], by_lots: bool) -> Self {
        let is_dealt = !by_lots && schedule.groups.len() > 1;
        let has_draw = by_lots && schedule.groups.len() != 1;
        Self {
            is_drawn: !has_draw,
            start: if is_dealt { snake(entrants, &schedule.groups) } else { entrants.to_vec() },
            opening: Lots::among(has_draw.then(|| (0..entrants.len()).collect())),
            ranked: vec![false; schedule.groups.len()],
            lots: schedule.rounds.iter().map(|round| round.lots.clone()).collect(),
            ..Self::default()
        }
    }

    pub fn enter_group_result(&mut self, knights: [KnightId; 2], result: GroupResult) {
        self.group_results.insert(knights, result);
    }

    /// Whether a result has been entered for these two in their group.
    pub fn have_met_in_group(&self, knights: [KnightId; 2]) -> bool {
        self.group_results.contains_key(&knights)
    }

    /// Whether any match in a group needs no playing.
    #[inline]
    pub fn has_group_results(&self) -> bool {
        !(self.group_results.is_empty() && self.left_group.is_empty())
    }

    /// How these two knights' match in their group ends, if it needs no playing.
    pub fn group_result(&self, knights: [KnightId; 2], schedule: &Schedule) -> Option<GroupResult> {
        let walkover = winner_by_walkover(&self.left_group, knights);
        let result = self.group_results.get(&knights).cloned().or_else(|| {
            let ending = Ending { winner: Some(walkover?), ..Ending::default() };
            Some(GroupResult { ending, walkover: true, ..GroupResult::default() })
        })?;
        let annulled =
            walkover.is_some() && schedule.settings.withdrawn_results == WithdrawnResults::Annulled;
        Some(if annulled { GroupResult { annulled, ..GroupResult::default() } } else { result })
    }

    /// Each pair of group `number`, as lines of its table and as knights.
    pub fn group_pairs(
        &self,
        schedule: &Schedule,
        number: usize,
    ) -> impl Iterator<Item = ([usize; 2], [KnightId; 2])> + Clone + use<'_> {
        let knights = &self.start[schedule.groups[number].clone()];
        let lines = (0..knights.len()).flat_map(|a| (a + 1..knights.len()).map(move |b| [a, b]));
        lines.map(|lines| (lines, lines.map(|line| knights[line])))
    }

    /// The table of group `number` as the results so far leave it, the best first.
    pub fn table(&self, schedule: &Schedule, number: usize) -> Table {
        let (mut table, mut unscored) = (Table::default(), Vec::new());
        table.begin(&self.start[schedule.groups[number].clone()], &self.left_group);
        for (lines, knights) in self.group_pairs(schedule, number) {
            if let Some(result) = self.group_result(knights, schedule).filter(|result| !result.annulled) {
                table.enter(lines, result.ending, &schedule.settings);
                unscored.extend(result.unscored.iter().flat_map(|_| knights));
            }
        }
        if !self.ranked[number] {
            table.rank(&schedule.settings, &unscored);
        }
        table
    }

    /// Who wins a meeting of these two because the other has withdrawn.
    #[inline]
    pub fn walkover(&self, knights: [KnightId; 2]) -> Option<Side> {
        winner_by_walkover(&self.withdrawn, knights)
    }

    /// The chance that the first of `knights` wins `series`, if he wins each match with the chance `each`.
    pub fn chance(&self, knights: [KnightId; 2], series: Series, each: f64) -> f64 {
        self.walkover(knights).map_or_else(|| series.chance(each), |side| f64::from(side == Side::A))
    }
}

/// If both have withdrawn, the first to do so gives the walkover.
#[inline]
fn winner_by_walkover(withdrawn: &[KnightId], knights: [KnightId; 2]) -> Option<Side> {
    let gone = withdrawn.iter().find(|knight| knights.contains(knight))?;
    Some(if *gone == knights[Side::A] { Side::B } else { Side::A })
}

//! Where a scheduled event stands.

use super::groups;
use crate::contest::Side;
use crate::formats::{self, Course, Step};
use crate::game::Outcome;
use crate::state::{Due, Progress};
use crate::tournament::ScheduledEvent;

pub fn of(event: &ScheduledEvent) -> Progress {
    let ScheduledEvent { schedule, position, .. } = event;
    let (course, mut progress) = (event.course(), Progress::new(event.event, &event.entrants));
    let best_ranks: Vec<usize> =
        (0..schedule.groups.len()).flat_map(|number| best_ranks(event, number)).collect();
    let reach = formats::reach(schedule, position, &course.steps, |slot| best_ranks[slot]);
    progress.finished = course.finish.iter().all(Option::is_some)
        || (position.opening.is_empty() && course.steps.iter().all(|step| matches!(step, Step::Swap(_))));
    for (&knight, reach) in position.start.iter().zip(&reach) {
        let is_sure = |best: usize| reach.end <= best;
        let has_gone = position.withdrawn.contains(&knight);
        progress.out.extend((reach.start > 0 || (has_gone && !is_sure(1))).then_some(knight));
        for (outcome, positions) in &schedule.outcomes {
            let has_it = positions.start <= reach.start && is_sure(positions.end);
            let is_settled =
                has_it || has_gone || reach.end <= positions.start || positions.end <= reach.start;
            // Nothing is settled before the first lot is drawn, even in a field so small that all reach the final.
            if is_settled && (position.is_drawn || has_gone || !position.stretches.is_empty()) {
                progress.settled.push((*outcome, knight));
                progress.finalists.extend((has_it && *outcome == Outcome::Final).then_some(knight));
            }
        }
    }
    progress.out.sort_unstable();
    if progress.finished {
        let alone = schedule.places.iter().take_while(|level| level.len() == 1);
        progress.places = alone.filter_map(|level| course.finish[level.start]).collect();
    }
    progress.due = due(event, &course);
    progress
}

/// Every match that can be played now, in the order of play.
pub fn due(event: &ScheduledEvent, course: &Course<'_>) -> Vec<Due> {
    let (schedule, mut all) = (&event.schedule, Vec::new());
    for (number, group) in schedule.groups.iter().enumerate().filter(|_| event.position.is_drawn) {
        all.extend(groups::due(event, number).map(|(lines, knights)| Due {
            knights,
            stage: schedule.group_stage(number),
            // Groups before a bracket are one round. A round robin has many, in which each knight plays once.
            round: if schedule.rounds.is_empty() { circle_round(lines, group.len()) } else { 0 },
            must_have_winner: false,
            best_of: 1,
            won: [0; 2],
        }));
    }
    all.extend(course.encounters().filter_map(|([round, _], encounter)| {
        Some(Due {
            knights: encounter.due()?,
            stage: schedule.rounds[round].stage,
            round: round + 1,
            must_have_winner: true,
            best_of: encounter.series.best_of,
            won: encounter.series.won,
        })
    }));
    all.sort_by_key(|due| due.round);
    all
}

/// The round in which lines `a` and `b`, the lower first, meet in a round robin by the circle method.
fn circle_round([a, b]: [usize; 2], knights: usize) -> usize {
    let rounds = knights.next_multiple_of(2) - 1;
    (a + if b == rounds { a } else { b }) % rounds
}

/// By line of group `number`: the best rank that its knight can still reach on points.
fn best_ranks(event: &ScheduledEvent, number: usize) -> Vec<usize> {
    /// Every result of up to so many matches is tried, in a group of up to so many knights. Beyond that, a knight
    /// is taken to win all his own matches while his rivals lose theirs.
    const MOST_TRIED: [usize; 2] = [8, 16];
    let ScheduledEvent { schedule, position, .. } = event;
    let knights = &position.start[schedule.groups[number].clone()];
    if !position.is_drawn || !position.has_group_results() {
        return vec![0; knights.len()];
    }
    let (table, points) = (position.table(schedule, number), schedule.settings.points);
    let line = |&knight| table.standings.iter().find(|line| line.knight == knight);
    let now: Vec<_> = knights.iter().filter_map(line).map(|line| (!line.has_left, line.points)).collect();
    let due: Vec<_> = groups::due(event, number).map(|(lines, _)| lines).collect();
    let after = |taken: &dyn Fn(usize, Side) -> i32| {
        let mut after = now.clone();
        for (nth, lines) in due.iter().enumerate() {
            Side::BOTH.into_iter().for_each(|side| after[lines[side]].1 += taken(nth, side));
        }
        after
    };
    let ranks = |own: &[(bool, i32)], rivals: &[(bool, i32)]| {
        Vec::from_iter(own.iter().map(|own| rivals.iter().filter(|&rival| rival > own).count()))
    };
    if due.len() > MOST_TRIED[0] || knights.len() > MOST_TRIED[1] {
        let all = [points.win, points.draw, points.loss];
        let [most, least] = [all.iter().max(), all.iter().min()].map(|own| own.copied().unwrap_or_default());
        return ranks(&after(&|_, _| most), &after(&|_, _| least));
    }
    let winner =
        |way: usize, nth: usize| [Some(Side::A), Some(Side::B), None][way / 3_usize.pow(nth as u32) % 3];
    let ways = (0..3_usize.pow(due.len() as u32))
        .map(|way| after(&|nth, side| points.taken(winner(way, nth), side)));
    let best =
        |best: Vec<usize>, ranks: Vec<usize>| best.into_iter().zip(ranks).map(|(a, b)| a.min(b)).collect();
    ways.map(|after| ranks(&after, &after)).reduce(best).unwrap_or_default()
}

//! One group in every lane, played out and ranked.
//!
//! # Layout
//! All that ranks a knight is packed into whole numbers, his *merits*, so that the greater number ranks higher. Each
//! criterion has a weight above all that the later ones can add up to. Usually one merit holds them all, and below
//! them a lot and the knight himself. A further merit begins where one would overflow, and for `head_to_head`, which
//! counts only the matches among knights whom the merit before leaves level. It carries that order on in its highest
//! bits. A match is drawn as a *result*, which is the number of a table entry that says what it adds to each side's merits.

use std::collections::{BTreeMap, BTreeSet};

use crate::contest::{Ending, Side};
use crate::formats::{Criterion, Points};
use crate::sim::kernels::alias::Alias;
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng, look_up, pairs};
use crate::tournament::ScheduledEvent;

pub struct Groups<'a> {
    event: &'a ScheduledEvent,
    /// By pair of knights: where their match is in `results`.
    first_slots: Vec<u32>,
    results: Alias,
    merits: Vec<Merit>,
    /// The bits that hold a knight, at the bottom of the last merit. His lot is just above them.
    knight_bits: u32,
}

#[derive(Default)]
struct Merit {
    /// By result: what it adds for each side.
    gains: Vec<[i32; 2]>,
    /// The weight of the order so far. Before the first merit, that is only whether he has left the group.
    carry: i32,
    is_among_level: bool,
}

/// Room to work in.
#[derive(Default)]
pub struct Room {
    merits: Vec<LaneArray<i32>>,
    before: Vec<LaneArray<i32>>,
    results: Vec<LaneArray<u32>>,
    lots: Vec<LaneArray<u8>>,
}

/// What one match adds to a criterion for `side`. None stands for points.
fn gain(criterion: Option<Criterion>, ending: &Ending, side: Side, points: Points) -> i32 {
    match criterion {
        None | Some(Criterion::HeadToHead) => points.taken(ending.winner, side),
        Some(Criterion::Difference) => i32::from(ending.score[side]) - i32::from(ending.score[side.other()]),
        Some(Criterion::Scored) => ending.score[side].into(),
        Some(Criterion::Wins) => (ending.winner == Some(side)).into(),
    }
}

impl<'a> Groups<'a> {
    /// None if a match can end in too many ways, or a merit would not fit.
    pub fn new(event: &'a ScheduledEvent) -> Option<Self> {
        let ScheduledEvent { schedule, position, .. } = event;
        let (mut numbers, distinct) = event.drawable.as_ref()?.numbered();
        let mut matches: Vec<Vec<_>> =
            distinct.iter().map(|solved| solved.endings.iter().collect()).collect();
        // An annulled match is left out for all of a knight's rivals alike, which ranks as a draw for each would.
        let mut known = BTreeMap::new();
        for &a in event.entrants.iter().filter(|_| position.has_group_results()) {
            for (b, result) in
                event.entrants.iter().filter_map(|&b| Some((b, position.group_result([a, b], schedule)?)))
            {
                let mut add = |endings| {
                    matches.push(endings);
                    matches.len() as u32 - 1
                };
                numbers[usize::from(a) * event.knights() + usize::from(b)] = match &result.unscored {
                    Some(fitting) => add(fitting.endings.iter().collect()),
                    None => *known.entry(result.ending).or_insert_with(|| add(vec![(result.ending, 1.0)])),
                };
            }
        }
        // Results are numbered in their own order, so that a match that a change leaves alone keeps its dice.
        let bare = |Ending { winner, score, .. }| Ending { winner, score, ..Ending::default() };
        let endings =
            Vec::from_iter(BTreeSet::from_iter(matches.iter().flatten().map(|&(own, _)| bare(own))));
        let number = |&(own, chance): &(Ending, f64)| {
            (endings.partition_point(|&other| other < bare(own)) as u32, chance)
        };
        let results = Alias::new(matches.iter().map(|own| own.iter().map(number).collect()))?;
        let knight_bits = event.knights().next_power_of_two().ilog2();
        Some(Self {
            event,
            first_slots: numbers.iter().map(|&number| results.first_slot(number)).collect(),
            merits: merits(event, &endings, knight_bits)?,
            results,
            knight_bits,
        })
    }

    /// Plays the group in `slots`, and leaves them in the order of their rank.
    #[inline(always)]
    pub fn play(&self, slots: &mut [LaneArray], room: &mut Room, rng: &mut LaneRng) {
        let Room { merits, before, results, lots } = room;
        let (size, position) = (slots.len(), &self.event.position);
        merits.resize(size, [0; LANES]);
        results.clear();
        for (nth, merit) in self.merits.iter().enumerate() {
            if nth == 0 {
                for (own, knights) in merits.iter_mut().zip(&*slots) {
                    *own = [0; LANES];
                    for &gone in &position.left_group {
                        for lane in 0..LANES {
                            own[lane] |= -merit.carry & -i32::from(knights[lane] == gone);
                        }
                    }
                }
            } else {
                before.clone_from(merits);
                carry_on(before, merits, merit.carry);
            }
            let mut played = 0;
            for a in 0..size {
                for b in a + 1..size {
                    let drawn = if nth == 0 { self.draw(&slots[a], &slots[b], rng) } else { results[played] };
                    if nth == 0 && self.merits.len() > 1 {
                        results.push(drawn);
                    }
                    played += 1;
                    let mut gains = look_up(&merit.gains, &drawn);
                    if merit.is_among_level {
                        for lane in (0..LANES).filter(|&lane| before[a][lane] != before[b][lane]) {
                            gains[lane] = [0; 2];
                        }
                    }
                    let [own, other] = merits.get_disjoint_mut([a, b]).expect("no knight meets himself");
                    for lane in 0..LANES {
                        own[lane] += gains[lane][0];
                        other[lane] += gains[lane][1];
                    }
                }
            }
        }
        // If the slots were dealt by lots, to settle a tie by the slot is to settle it by lots.
        lots.resize(size, [0; LANES]);
        if position.is_drawn {
            rng.rank(lots);
        } else {
            lots.iter_mut().zip(0..=u8::MAX).for_each(|(lot, slot)| lot.fill(slot));
        }
        for ((own, lot), knights) in merits.iter_mut().zip(&*lots).zip(&*slots) {
            for lane in 0..LANES {
                own[lane] += i32::from(lot[lane]) << self.knight_bits | i32::from(knights[lane]);
            }
        }
        for (rank, knights) in slots.iter_mut().enumerate() {
            let (best, rest) = merits[rank..].split_first_mut().expect("there is a knight of this rank");
            for other in rest {
                for lane in 0..LANES {
                    (best[lane], other[lane]) = (best[lane].max(other[lane]), best[lane].min(other[lane]));
                }
            }
            for lane in 0..LANES {
                knights[lane] = (best[lane] & ((1 << self.knight_bits) - 1)) as u16;
            }
        }
    }

    #[inline(always)]
    fn draw(&self, a: &LaneArray, b: &LaneArray, rng: &mut LaneRng) -> LaneArray<u32> {
        let (pairs, first_slots) = (pairs(a, b, self.event.knights()), self.first_slots.as_slice());
        self.results.draw_each(|lane| first_slots[pairs[lane] as usize], rng)
    }
}

/// Starts each knight's next merit with `weight` for every knight whom the merit `before` puts below him.
#[inline(always)]
fn carry_on(before: &[LaneArray<i32>], merits: &mut [LaneArray<i32>], weight: i32) {
    for (own, merit) in before.iter().zip(merits) {
        *merit = [0; LANES];
        for other in before {
            for lane in 0..LANES {
                merit[lane] += weight & -i32::from(other[lane] < own[lane]);
            }
        }
    }
}

/// A criterion as a part of a merit, with the least that a match adds to it and how many sums it can come to.
type Digit = (Option<Criterion>, i32, i64);

/// Packs the criteria into as few merits as will hold them. `endings` are by result.
fn merits(event: &ScheduledEvent, endings: &[Ending], knight_bits: u32) -> Option<Vec<Merit>> {
    let (settings, size) = (&event.schedule.settings, event.schedule.groups[0].len() as i64);
    let criteria = std::iter::once(None).chain(settings.rank_by.iter().copied().map(Some));
    let mut lists: Vec<Vec<Digit>> = vec![Vec::new()];
    let product = |list: &[(_, i32, i64)]| list.iter().map(|&(_, _, sums)| sums).product::<i64>();
    let fits = |sums: i64| sums.checked_mul(size.max(2)).is_some_and(|all| all <= i32::MAX.into());
    for criterion in criteria {
        let gains =
            endings.iter().flat_map(|own| Side::BOTH.map(|side| gain(criterion, own, side, settings.points)));
        let (least, most) = (gains.clone().min()?, gains.max()?);
        let sums = (size - 1) * i64::from(most - least) + 1;
        let last = lists.last()?;
        let is_among_level = |own| own == Some(Criterion::HeadToHead);
        let follows_one = last.first().is_some_and(|&(own, ..)| is_among_level(own));
        if is_among_level(criterion) || follows_one || !fits(product(last) * sums) {
            lists.push(Vec::new());
        }
        fits(sums).then_some(())?;
        lists.last_mut()?.push((criterion, least, sums));
    }
    let lot_and_knight = size << knight_bits;
    if !fits(product(lists.last()?) * lot_and_knight) {
        lists.push(Vec::new());
    }
    let merit = |(nth, list): (usize, &Vec<Digit>)| {
        let mut weight = if nth + 1 == lists.len() { lot_and_knight as i32 } else { 1 };
        let mut gains = vec![[0; 2]; endings.len().next_power_of_two()];
        for &(criterion, least, sums) in list.iter().rev() {
            for (gains, ending) in gains.iter_mut().zip(endings) {
                for side in Side::BOTH {
                    // Knights who are compared have played as many matches, so the least may be taken off each.
                    gains[side] += weight * (gain(criterion, ending, side, settings.points) - least);
                }
            }
            weight *= sums as i32;
        }
        let is_among_level = list.first().is_some_and(|&(own, ..)| own == Some(Criterion::HeadToHead));
        Merit { gains, carry: weight, is_among_level }
    };
    Some(lists.iter().enumerate().map(merit).collect())
}

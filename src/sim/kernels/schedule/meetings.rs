//! One meeting of a bracket in every lane. A whole series is drawn at once, from its exact chance.

use crate::dice::Dice;
use crate::formats::{Series, Step};
use crate::game::KnightId;
use crate::sim::kernels::alias::cut;
use crate::sim::kernels::lane_rng::{LANES, LaneArray, LaneRng, look_up, pairs};
use crate::solve::Numbering;
use crate::tournament::ScheduledEvent;

pub struct Meetings<'a> {
    event: &'a ScheduledEvent,
    /// By kind of series, and then by pair of knights: the first one's chance, in 16 bits.
    cuts: Vec<Vec<u16>>,
    /// By meeting, in the order of play: its kind of series.
    tables: Vec<usize>,
}

impl<'a> Meetings<'a> {
    pub fn new(event: &'a ScheduledEvent, steps: &[Step<'_>]) -> Self {
        let mut kinds = Numbering::default();
        let series = steps
            .iter()
            .filter_map(|step| if let Step::Meet(_, series) = step { Some(*series) } else { None });
        let tables: Vec<usize> = series.map(|series| kinds.insert_full(series).0).collect();
        let mut meetings = Self { event, cuts: Vec::new(), tables };
        if meetings.tables.is_empty() {
            return meetings;
        }
        let ((numbers, distinct), knights) = (event.decisive.numbered(), event.knights());
        let each: Vec<f64> = distinct.iter().map(|solved| solved.endings.win()).collect();
        for &series in &kinds {
            let by_match: Vec<u16> = each.iter().map(|&each| cut(series.chance(each), 16).0).collect();
            let mut cuts: Vec<u16> = numbers.iter().map(|&number| by_match[number as usize]).collect();
            for (&gone, &other) in event
                .position
                .withdrawn
                .iter()
                .flat_map(|own| event.entrants.iter().map(move |other| (own, other)))
            {
                for [a, b] in [[gone, other], [other, gone]] {
                    cuts[usize::from(a) * knights + usize::from(b)] =
                        cut(meetings.chance([a, b], series), 16).0;
                }
            }
            cuts.resize(cuts.len().next_power_of_two(), 0);
            meetings.cuts.push(cuts);
        }
        meetings
    }

    /// What [`Meetings::play`] knows each meeting by, in the order of play.
    pub fn tables(&self) -> impl Iterator<Item = usize> {
        self.tables.iter().copied()
    }

    fn chance(&self, knights: [KnightId; 2], series: Series) -> f64 {
        self.event.position.chance(knights, series, self.event.decisive.get(knights).endings.win())
    }

    /// Leaves each lane's winner in `a` and its loser in `b`.
    #[inline(always)]
    pub fn play(&self, table: usize, series: Series, [a, b]: [&mut LaneArray; 2], rng: &mut LaneRng) {
        let cuts = look_up(&self.cuts[table], &pairs(a, b, self.event.knights()));
        let (bits, mut nearest) = (rng.bits(), u16::MAX);
        for lane in 0..LANES {
            let swap = (a[lane] ^ b[lane]) & u16::from(bits[lane] > cuts[lane]).wrapping_neg();
            (a[lane], b[lane]) = (a[lane] ^ swap, b[lane] ^ swap);
            nearest = nearest.min(bits[lane] ^ cuts[lane]);
        }
        if nearest == 0 {
            for lane in (0..LANES).filter(|&lane| bits[lane] == cuts[lane]) {
                if !rng.spare.happens(cut(self.chance([a[lane], b[lane]], series), 16).1) {
                    std::mem::swap(&mut a[lane], &mut b[lane]);
                }
            }
        }
    }
}

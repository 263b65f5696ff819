//! How a match between two knights ends.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

use crate::game::Outcome;

/// One of two knights, teams or armies. In Vionhous, A is the challenger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// The side with more, unless they are level.
    pub fn ahead<T: Ord>([a, b]: [T; 2]) -> Option<Self> {
        match a.cmp(&b) {
            Ordering::Greater => Some(Self::A),
            Ordering::Less => Some(Self::B),
            Ordering::Equal => None,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// All that is known of a finished match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    /// Tie-breaks included. None only where a draw may stand: in a group, or in one bout.
    pub winner: Option<Side>,
    /// They were level before any tie-break.
    pub level: bool,
    /// Flags, points or bouts, before any tie-break.
    pub score: [i16; 2],
    /// At least once, before any tie-break.
    pub unhorsed: [bool; 2],
    pub injured: [bool; 2],
    /// A bit for each of a stated event's marks that he has had, before any tie-break.
    pub marks: [u8; 2],
}

/// As one word, since hashing states is most of the work of writing out a match.
impl Hash for Ending {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let flags = [self.level, self.unhorsed[0], self.unhorsed[1], self.injured[0], self.injured[1]];
        let word = flags
            .iter()
            .fold(self.winner.map_or(2, |side| side as u64), |word, &flag| 2 * word + u64::from(flag));
        let word = word << 16 | u64::from(u16::from_le_bytes(self.marks));
        hasher
            .write_u64(word << 32 | u64::from(self.score[0] as u16) << 16 | u64::from(self.score[1] as u16));
    }
}

impl Ending {
    /// The ending by the score alone, with no tie-break yet.
    pub fn on_score(self) -> Self {
        let winner = Side::ahead(self.score);
        Self { winner, level: winner.is_none(), ..self }
    }

    /// The ending of a level match when the lot falls on `side`.
    pub fn by_lots(self, side: Side) -> Self {
        Self { winner: Some(side), level: true, ..self }
    }

    /// The same ending as the other side sees it.
    pub fn mirrored(self) -> Self {
        fn turned<T>([a, b]: [T; 2]) -> [T; 2] {
            [b, a]
        }
        let Self { winner, level, score, unhorsed, injured, marks } = self;
        let (unhorsed, injured) = (turned(unhorsed), turned(injured));
        Self {
            winner: winner.map(Side::other),
            level,
            score: turned(score),
            unhorsed,
            injured,
            marks: turned(marks),
        }
    }

    /// What this ending adds to one side's `outcome`.
    pub fn measure(&self, outcome: Outcome, side: Side) -> i16 {
        match outcome {
            Outcome::Win => (self.winner == Some(side)).into(),
            Outcome::WinOutright => (self.winner == Some(side) && !self.level).into(),
            Outcome::Draw => self.level.into(),
            Outcome::Score => self.score[side],
            Outcome::Unhorsed => self.unhorsed[side].into(),
            Outcome::Injured => self.injured[side].into(),
            _ => 0,
        }
    }
}

/// How much of the score a match keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    Score,
    /// Only who is ahead and by how much, which is far quicker to solve.
    Lead,
}

impl Detail {
    pub fn keep(self, score: [i16; 2]) -> [i16; 2] {
        match self {
            Self::Score => score,
            Self::Lead => score.map(|own| own - score[0].min(score[1])),
        }
    }
}

/// Every way that a match can end, with its chance, in the endings' own order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Endings(Vec<(Ending, f64)>);

impl Endings {
    pub fn iter(&self) -> impl Iterator<Item = (Ending, f64)> + Clone {
        self.0.iter().copied()
    }

    #[inline]
    pub fn nth(&self, index: usize) -> Ending {
        self.0[index].0
    }

    /// The probability, or the mean, of one side's `outcome`.
    pub fn exact(&self, outcome: Outcome, side: Side) -> f64 {
        Self::mean(self.iter(), outcome, side)
    }

    /// The same for endings in any order.
    #[inline]
    pub fn mean(endings: impl Iterator<Item = (Ending, f64)>, outcome: Outcome, side: Side) -> f64 {
        Self::mean_of(endings, |ending| ending.measure(outcome, side))
    }

    /// The mean `amount` of some endings.
    #[inline]
    pub fn mean_of(endings: impl Iterator<Item = (Ending, f64)>, amount: impl Fn(&Ending) -> i16) -> f64 {
        let (weighed, total) = endings.fold((0.0, 0.0), |(weighed, total), (ending, chance)| {
            (weighed + f64::from(amount(&ending)) * chance, total + chance)
        });
        // Over the total, so that a certainty is 1 whatever the rounding.
        weighed / total
    }

    /// The chance that A wins.
    pub fn win(&self) -> f64 {
        self.exact(Outcome::Win, Side::A)
    }
}

/// Adds up the chances of equal endings, and drops impossible ones.
impl FromIterator<(Ending, f64)> for Endings {
    fn from_iter<I: IntoIterator<Item = (Ending, f64)>>(endings: I) -> Self {
        let mut endings: Vec<_> = endings.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
        endings.sort_by_key(|&(ending, _)| ending);
        endings.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            if same {
                kept.1 += next.1;
            }
            same
        });
        Self(endings)
    }
}

//! Lots that are drawn among the knights in some of a schedule's slots.

use crate::dice::{Dice, Stream};

/// One of a schedule's places for a knight. There is one for each entrant.
pub type Slot = usize;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lots {
    /// The exchanges, in order, that lots already drawn have made. They come before the pools.
    pub swaps: Vec<[Slot; 2]>,
    /// The knights in each pool are shuffled among its slots.
    pub pools: Vec<Vec<Slot>>,
    pub apart: Option<Apart>,
}

/// Keeps knights of one group from meeting in the next round: lots are drawn again until as few meet as can be.
#[derive(Clone, Debug, PartialEq)]
pub struct Apart {
    /// By slot, after the swaps: the group that its knight comes from.
    groups: Vec<usize>,
    /// The slots that meet.
    pairs: Vec<[Slot; 2]>,
    fewest: usize,
}

impl Lots {
    /// Lots in these pools. A pool of one needs none.
    pub fn among(pools: impl IntoIterator<Item = Vec<Slot>>) -> Self {
        Self { pools: pools.into_iter().filter(|pool| pool.len() > 1).collect(), ..Self::default() }
    }

    /// The same lots, drawn so that the `pairs` are of different `groups`. Gives how many must still be of one.
    pub fn keep_apart(&mut self, groups: Vec<usize>, pairs: Vec<[Slot; 2]>) -> usize {
        self.apart = Some(Apart { groups, pairs, fewest: 0 });
        self.find_fewest()
    }

    /// About one draw in eight has no such pair, however many the groups, so a short search finds one if there is one.
    fn find_fewest(&mut self) -> usize {
        const TRIES: usize = 4000;
        let Some(apart) = &mut self.apart else { return 0 };
        let (dice, mut from) = (&mut Stream::new(0, &[]), Vec::from_iter(0..apart.groups.len()));
        apart.fewest = usize::MAX;
        for _ in 0..TRIES {
            shuffle(&self.pools, &mut from, dice);
            apart.fewest = apart.fewest.min(apart.rematches(&from));
            if apart.fewest == 0 {
                break;
            }
        }
        apart.fewest
    }

    pub fn is_empty(&self) -> bool {
        self.swaps.is_empty() && self.pools.is_empty()
    }

    /// Draws the lots among `slots`.
    #[inline]
    pub fn draw<T: Copy>(&self, slots: &mut [T], dice: &mut impl Dice) {
        self.swaps.iter().for_each(|&[a, b]| slots.swap(a, b));
        let Some(apart) = &self.apart else { return shuffle(&self.pools, slots, dice) };
        let (mut from, before) = (Vec::from_iter(0..slots.len()), slots.to_vec());
        shuffle(&self.pools, &mut from, dice);
        while apart.rematches(&from) > apart.fewest {
            shuffle(&self.pools, &mut from, dice);
        }
        slots.iter_mut().zip(from).for_each(|(slot, from)| *slot = before[from]);
    }

    /// The slots that the lots may take the knight in `slot` to.
    pub fn destinations(&self, slot: Slot) -> Vec<Slot> {
        let slot = self.swapped(slot);
        self.pools.iter().find(|pool| pool.contains(&slot)).cloned().unwrap_or_else(|| vec![slot])
    }

    /// Settles that the knight in `slot` goes to `destination`, which must be one of his.
    pub fn settle(&mut self, slot: Slot, destination: Slot) {
        let slot = self.swapped(slot);
        self.swaps.push([slot, destination]);
        self.apart.iter_mut().for_each(|apart| apart.groups.swap(slot, destination));
        self.exclude(destination);
    }

    /// Takes `slot` out of its pool.
    pub fn exclude(&mut self, slot: Slot) {
        self.pools.iter_mut().for_each(|pool| pool.retain(|&own| own != slot));
        self.pools.retain(|pool| pool.len() > 1);
        self.find_fewest();
    }

    fn swapped(&self, slot: Slot) -> Slot {
        self.swaps.iter().fold(slot, |at, &[a, b]| {
            if at == a {
                b
            } else if at == b {
                a
            } else {
                at
            }
        })
    }
}

impl Apart {
    /// `from` gives, by slot, the slot that its knight has come from.
    fn rematches(&self, from: &[Slot]) -> usize {
        self.pairs.iter().filter(|&&[a, b]| self.groups[from[a]] == self.groups[from[b]]).count()
    }
}

#[inline]
fn shuffle<T: Copy>(pools: &[Vec<Slot>], slots: &mut [T], dice: &mut impl Dice) {
    /// Pools up to this size need no allocation.
    const SMALL: usize = 16;
    for pool in pools {
        if pool.len() == slots.len() {
            dice.shuffle(slots);
            continue;
        }
        let (mut small, mut large) = ([slots[pool[0]]; SMALL], Vec::new());
        let drawn = small.get_mut(..pool.len()).unwrap_or_else(|| {
            large.resize(pool.len(), slots[pool[0]]);
            &mut large
        });
        drawn.iter_mut().zip(pool).for_each(|(own, &slot)| *own = slots[slot]);
        dice.shuffle(drawn);
        drawn.iter().zip(pool).for_each(|(&own, &slot)| slots[slot] = own);
    }
}
